// Background items in words, for the window and the terminal alike.
import { groupBy } from './group-by';
import type { CheckState, ShownFinding } from './finding';
import { dateAndTime, DAY_MS } from './format';
import type { Item, ItemRemoval } from './items';
import { foldedForSearch, wordsOfSearch } from './search';

export const ITEM_VERDICTS: Record<Item['verdict'], { word: string; state: CheckState }> = {
  orphan: { word: 'Left behind', state: 'warn' },
  unknown: { word: 'App not known', state: 'unknown' },
  owned: { word: 'App installed', state: 'pass' },
  inert: { word: 'Runs nothing', state: 'skipped' },
};

/** For someone who has never heard of a daemon. */
export const PLAIN_KINDS: Record<Item['kind'], string> = {
  daemon: 'Helper for the whole Mac',
  agent: 'Helper in every account',
  'user-agent': 'Helper in one account',
  'privileged-tool': 'Helper with full control',
  'in-app': 'Helper inside the app',
  cron: 'Scheduled command',
  'login-item': 'Login item',
};

const KIND_NAMES: Record<Item['kind'], string> = {
  daemon: 'Launch daemon',
  agent: 'Launch agent for every user',
  'user-agent': 'Launch agent for one user',
  'privileged-tool': 'Privileged helper tool',
  'in-app': 'Inside the app',
  cron: 'Cron job',
  'login-item': 'Login item',
};

const STAGES: Record<ItemRemoval['stage'], { word: string; state: CheckState }> = {
  interrupted: { word: 'Interrupted', state: 'fail' },
  reinstalled: { word: 'Other copy', state: 'info' },
  removed: { word: 'Removed', state: 'pass' },
  restored: { word: 'Restored', state: 'pass' },
};

export const itemRemovalFinding = ({ stage, id, summary }: ItemRemoval): ShownFinding => ({
  ...STAGES[stage],
  title: id,
  summary,
});

const NEW_FOR_MS = 14 * DAY_MS;

export const isRecent = ({ isNew, firstSeenAt }: Item): boolean =>
  isNew && Date.now() - Date.parse(firstSeenAt ?? '') < NEW_FOR_MS;

export const deservesALook = (item: Item): boolean =>
  item.verdict === 'orphan' || item.cautions.length > 0 || isRecent(item);

function activityOf({ running, disabled }: Item): string | null {
  if (disabled) return running ? 'Running, but turned off from now on' : 'Turned off';
  return running === null ? null : running ? 'Running' : 'Not running';
}

/** As label and value. */
export function itemFacts(item: Item): [string, string][] {
  const { kind, path, program, when, runsAs, signedBy, teamId, owner, firstSeenAt, isNew } = item;
  const facts: [string, string | null][] = [
    ['Kind', KIND_NAMES[kind]],
    ['Runs', program],
    ['When', when],
    ['Runs as', runsAs?.startsWith('Root') ? `${runsAs}, with full control of this Mac` : runsAs],
    ['Now', activityOf(item)],
    ['Signed by', signedBy && `${signedBy}${teamId ? ` (Team ID ${teamId})` : ''}`],
    ['App', owner],
    ['File', path === program ? null : path],
    ['First seen', firstSeenAt && `${dateAndTime(firstSeenAt)}${isNew ? '' : ', in Castellan’s first scan'}`],
  ];
  return facts.flatMap(([label, value]): [string, string][] => (value ? [[label, value]] : []));
}

const urgencyOf = (item: Item): number => (item.verdict === 'orphan' ? 2 : Number(deservesALook(item)));

/** By owner. Groups with an orphan come first, and then those with anything else that deserves a look. */
export function groupedItems(items: readonly Item[]): [name: string, items: Item[]][] {
  const ordered = items.toSorted(
    (left, right) =>
      urgencyOf(right) - urgencyOf(left) ||
      left.group.localeCompare(right.group) ||
      left.id.localeCompare(right.id),
  );
  return [...groupBy(ordered, ({ group }) => group)];
}

/** Every word of the search must be somewhere in what the item's row says. */
export function matchesSearch(item: Item, search: string): boolean {
  const text = foldedForSearch(
    [
      item.id,
      item.group,
      PLAIN_KINDS[item.kind],
      ITEM_VERDICTS[item.verdict].word,
      ...itemFacts(item).map(([, value]) => value),
    ]
      .concat(item.cautions.map((caution) => caution.text))
      .join('\n'),
  );
  return wordsOfSearch(search).every((word) => text.includes(word));
}
