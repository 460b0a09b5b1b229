import { grouped, plural } from '../../api/format';
import { groupBy } from '../../api/group-by';
import { joinWithAnd } from '../../base/text';

export interface ComparedRule {
  name: string;
  family: string | null;
  hash: string;
  isPrivate?: boolean;
}

export interface RuleChanges {
  added: string[];
  removed: string[];
  changed: string[];
  renamed: { from: string; to: string }[];
}

/** More would not fit a notification. */
const MAX_FAMILIES_NAMED = 6;

const detectionsOf = (rules: readonly ComparedRule[]): Map<string, ComparedRule> =>
  new Map(rules.filter((rule) => !rule.isPrivate).map((rule) => [rule.name, rule]));

/** Matches by name, and what is left by body. Private rules are left out. */
export function compareRules(before: readonly ComparedRule[], after: readonly ComparedRule[]): RuleChanges {
  const [earlier, later] = [detectionsOf(before), detectionsOf(after)];
  const gone = [...earlier.keys()].filter((name) => !later.has(name)).toSorted();
  const goneByHash = groupBy(gone, (name) => earlier.get(name)?.hash);
  const changes: RuleChanges = { added: [], removed: [], changed: [], renamed: [] };
  for (const name of [...later.keys()].toSorted()) {
    const hash = later.get(name)?.hash;
    if (earlier.has(name)) {
      if (earlier.get(name)?.hash !== hash) changes.changed.push(name);
      continue;
    }
    const from = goneByHash.get(hash)?.shift();
    if (from === undefined) changes.added.push(name);
    else changes.renamed.push({ from, to: name });
  }
  changes.removed = [...goneByHash.values()].flat().toSorted();
  changes.renamed.sort((left, right) => (left.from < right.from ? -1 : 1));
  return changes;
}

/** Apple writes newer families in capitals, and older ones such as `iWorm` as they are spelled. */
const familyTitle = (family: string): string =>
  family === family.toUpperCase() ? family.charAt(0) + family.slice(1).toLowerCase() : family;

/** In the order of their names. */
export function familiesIn(rules: readonly ComparedRule[]): { name: string; ruleCount: number }[] {
  const families = rules.flatMap(({ family }) => family ?? []);
  return [...groupBy(families, (family) => family.toUpperCase())]
    .map(([key, group]) => ({ name: familyTitle(group[0] ?? key), ruleCount: group.length }))
    .sort((left, right) => left.name.localeCompare(right.name, 'en'));
}

function byFamily(names: readonly string[], rules: ReadonlyMap<string, ComparedRule>): string {
  const listed = names.flatMap((name) => rules.get(name) ?? []);
  const unnamed = listed.filter(({ family }) => family === null).length;
  if (unnamed === names.length) return ' for unnamed malware';
  const counts = familiesIn(listed).sort((left, right) => right.ruleCount - left.ruleCount);
  if (counts.length === 1 && unnamed === 0) return ` for ${counts[0]?.name}`;
  const others = counts.length > MAX_FAMILIES_NAMED ? counts.splice(MAX_FAMILIES_NAMED - 1) : [];
  const parts = counts.map(({ name, ruleCount }) => `${grouped(ruleCount)} for ${name}`);
  const otherRules = others.reduce((total, { ruleCount }) => total + ruleCount, 0);
  if (others.length > 0) parts.push(`${grouped(otherRules)} for ${others.length} other families`);
  if (unnamed > 0) parts.push(`${grouped(unnamed)} for unnamed malware`);
  return `: ${joinWithAnd(parts)}`;
}

export interface ChangeWording {
  /** What made the change, such as "5284". */
  to: string;
  /** Give it to name both ends, as when versions were skipped. */
  from?: string | null;
  /** "rule" unless given, such as "script rule". */
  noun?: string;
}

/** "5284 added 13 rules: 8 for Adload and 5 for Bundlore." Each further kind of change gets a sentence. */
export function describeChanges(
  before: readonly ComparedRule[],
  after: readonly ComparedRule[],
  { to, from = null, noun = 'rule' }: ChangeWording,
): string {
  const { added, removed, changed, renamed } = compareRules(before, after);
  const [earlier, later] = [detectionsOf(before), detectionsOf(after)];
  const clause = (verb: string, names: string[], rules: typeof later): string[] =>
    names.length === 0 ? [] : [`${verb} ${plural(names.length, noun)}${byFamily(names, rules)}.`];
  const [first = `changed no ${noun}s.`, ...rest] = [
    ...clause('added', added, later),
    ...clause('changed', changed, later),
    ...clause('removed', removed, earlier),
    ...(renamed.length === 0 ? [] : [`renamed ${plural(renamed.length, noun)}.`]),
  ];
  const subject = from === null ? to : `Compared with ${from}, ${to}`;
  return [`${subject} ${first}`, ...rest.map((text) => `It ${text}`)].join(' ');
}
