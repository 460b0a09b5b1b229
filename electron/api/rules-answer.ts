// What the window and the terminal say about XProtect's rules, and the search that they share.
import type { CheckState } from './finding';
import { dateAndTime, plural } from './format';
import type { Comparison, KnownSince, RulesReport } from './rules';
import { foldedForSearch } from './search';

export interface KnownName {
  name: string;
  note: string | null;
  since: KnownSince | undefined;
  /** Only a Remediator module has one. */
  lastScan?: { time: string; state: CheckState; status: string } | null;
}

export interface KnownKind {
  title: string;
  purpose: string;
  /** The product whose version numbers `since` holds. */
  product: 'XProtect' | 'Remediator';
  /** Null when they could not be read. */
  names: KnownName[] | null;
}

const PLATFORM_WORDS = new Set(['osx', 'macos']);
const wordsOf = (text: string): string[] => foldedForSearch(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Keeps the names that hold every word. The press writes "OSX/Adload" for Apple's ADLOAD. */
export function searchRules(report: RulesReport, search: string): RulesReport {
  if (search.trim() === '') return report;
  const typed = wordsOf(search);
  const telling = typed.filter((word) => !PLATFORM_WORDS.has(word));
  const words = telling.length > 0 ? telling : typed;
  const matching = <Row extends { name: string; family?: string | null }>(rows: Row[] | null): Row[] | null =>
    rows?.filter(({ name, family }) => {
      const texts = [name, family ?? ''].map((text) => wordsOf(text).join(''));
      return words.length > 0 && words.every((word) => texts.some((text) => text.includes(word)));
    }) ?? null;
  return {
    ...report,
    rules: matching(report.rules),
    families: matching(report.families),
    scriptRules: matching(report.scriptRules),
    modules: matching(report.modules),
    behaviours: matching(report.behaviours),
  };
}

function otherRules({ families, rules }: RulesReport): RulesReport['rules'] {
  const listed = new Set(families?.map(({ name }) => name.toUpperCase()));
  return rules?.filter(({ family }) => !family || !listed.has(family.toUpperCase())) ?? null;
}

/** How the headline's count of rules is shared between the lists. */
export function rulesBreakdown(report: RulesReport): string | null {
  const others = otherRules(report);
  if (!report.rules || !others) return null;
  const count = report.rules.length;
  return `The count of ${plural(count, 'rule')} is made up of ${plural(count - others.length, 'rule')} for the malware families and ${plural(others.length, 'other rule')}. Script rules are counted separately.`;
}

export function knownKinds(report: RulesReport): KnownKind[] {
  const { families, scriptRules, modules, behaviours } = report;
  const plain = ({ name, since }: { name: string; since?: KnownSince }) => ({ name, note: null, since });
  return [
    {
      title: 'Malware families',
      purpose: 'Named kinds of malware. macOS checks apps against the rules that recognise each kind',
      product: 'XProtect',
      names: families?.map((row) => ({ ...plain(row), note: plural(row.ruleCount, 'rule') })) ?? null,
    },
    {
      title: 'Other rules',
      purpose: 'Further rules that macOS checks apps against, mostly for malware that Apple has not named',
      product: 'XProtect',
      names: otherRules(report)?.map(plain) ?? null,
    },
    {
      title: 'Script rules',
      purpose: 'Rules that recognise harmful scripts, such as AppleScripts',
      product: 'XProtect',
      names: scriptRules?.map(plain) ?? null,
    },
    {
      title: 'Malware scanners',
      purpose: 'XProtect Remediator’s modules, which scan the Mac for malware and remove what they find',
      product: 'Remediator',
      names: modules?.map((row) => ({ ...plain(row), lastScan: row.lastScan })) ?? null,
    },
    {
      title: 'Suspicious behaviours',
      purpose: 'What macOS watches running programs for. Apple calls this Bastion',
      product: 'Remediator',
      names: behaviours?.map(plain) ?? null,
    },
  ];
}

export const knownSince = (since: KnownName['since'], product: KnownKind['product']): string | null =>
  since ? `Known ${since.isAtLeast ? 'at least since' : 'since'} ${product} ${since.version}` : null;

export function lastScanText(scan: KnownName['lastScan']): string | null {
  if (!scan) return scan === null ? 'No recent scan on record' : null;
  return `Last scan ${dateAndTime(scan.time)}: ${scan.status === 'NoThreatDetected' ? 'nothing found' : scan.status}`;
}

export const holdings = ({ rules, families }: RulesReport): string =>
  `${plural(rules?.length ?? 0, 'rule')}, and knows ${plural(families?.length ?? 0, 'malware family', 'malware families')}`;

/** What the version in use knows, and then what its update changed. */
export function rulesHeadline(report: RulesReport): string[] {
  if (report.rules === null) return ['Castellan could not tell what XProtect knows.'];
  const update = report.updates.find(({ product, to }) => product === 'xprotect' && to === report.version);
  return [
    `XProtect ${report.version} has ${holdings(report)}.`,
    update?.sentence ?? 'Castellan has no earlier version to compare with.',
  ];
}

export function searchHeadline(kinds: readonly KnownKind[], search: string): string[] {
  const quoted = `“${search.trim()}”`;
  const found = kinds.flatMap(({ names, product }) => (names ?? []).map((name) => ({ ...name, product })));
  const isPartial = kinds.some(({ names }) => names === null);
  const caveat = isPartial ? ['Some of the lists could not be read.'] : [];
  const [first] = found;
  if (first) {
    const since = knownSince(first.since, first.product)?.replace('Known', 'known');
    return [
      `XProtect knows ${plural(found.length, 'name')} like ${quoted}.`,
      ...(since ? [`${first.name} has been ${since}.`] : []),
      ...caveat,
    ];
  }
  return [
    isPartial
      ? `Castellan could not tell whether Apple uses the name ${quoted}.`
      : `None of Apple’s names matches ${quoted}.`,
    ...caveat,
    'That does not mean that the Mac is unprotected or infected. Apple’s names often differ from those in the news, and many rules name no family.',
  ];
}

const PART_NOUNS = {
  rules: 'Rules',
  scriptRules: 'Script rules',
  modules: 'Scanners',
  behaviours: 'Behaviours',
};

/** Each list of names that is not empty, such as ["Rules added", "A, B"]. */
export function changedNames(changes: Comparison['changes']): [label: string, names: string][] {
  return (['rules', 'scriptRules', 'modules', 'behaviours'] as const).flatMap((part) => {
    const lists = changes[part];
    if (!lists) return [];
    const renamed = lists.renamed.map(({ from, to }) => `${from} → ${to}`);
    return Object.entries({ added: lists.added, changed: lists.changed, removed: lists.removed, renamed })
      .filter(([, names]) => names.length > 0)
      .map(([verb, names]): [string, string] => [`${PART_NOUNS[part]} ${verb}`, names.join(', ')]);
  });
}
