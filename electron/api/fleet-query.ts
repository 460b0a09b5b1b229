// The search, filters and order of the window's table. The window and its exports apply the same ones.
import * as z from 'zod/mini';
import { WORST_FIRST, type CheckState } from './finding';
import { checkStateSchema, overallStateSchema } from './finding-schema';
import type { FleetComparison, FleetReport, FleetRow } from './fleet';
import { reportOfMacs } from './fleet-totals';
import { grouped, plural } from './format';
import { foldedForSearch, wordsOfSearch } from './search';
import { STATE_WORDS } from './wording';

export const MAX_SEARCH_LENGTH = 200;

const SORT_KEYS = {
  name: (mac) => mac.name,
  state: (mac) => -WORST_FIRST.indexOf(mac.state),
  macos: (mac) => mac.macos,
  days: (mac) => exposureFigure(mac, 'days'),
  cves: (mac) => exposureFigure(mac, 'cves'),
  exploited: (mac) => exposureFigure(mac, 'exploited'),
  capturedAt: (mac) => (mac.capturedAt === null ? null : Date.parse(mac.capturedAt)),
  model: (mac) => mac.model,
  serialNumber: (mac) => mac.serialNumber,
  hostName: (mac) => mac.hostName,
} satisfies Record<string, (mac: FleetRow) => string | number | null>;

export type FleetField = keyof typeof SORT_KEYS;

const checkId = z.string().check(z.maxLength(100));
const checkFilterSchema = z.enum([...checkStateSchema.options, 'flagged', 'not-pass']);

export const fleetQuerySchema = z.strictObject({
  search: z.string().check(z.maxLength(MAX_SEARCH_LENGTH)),
  state: z.nullable(overallStateSchema),
  check: z.nullable(z.strictObject({ id: checkId, is: checkFilterSchema })),
  sortBy: z.union([
    z.strictObject({ field: z.enum(Object.keys(SORT_KEYS) as FleetField[]) }),
    z.strictObject({ checkId }),
  ]),
  /** A worse state counts as a greater one. */
  isDescending: z.boolean(),
});

export type FleetQuery = z.infer<typeof fleetQuerySchema>;
export type CheckFilter = z.infer<typeof checkFilterSchema>;

export const UNFILTERED = { search: '', state: null, check: null } as const;
export const FIRST_QUERY: FleetQuery = { ...UNFILTERED, sortBy: { field: 'state' }, isDescending: true };

export const CHECK_FILTER_WORDS: Record<CheckFilter, string> = {
  flagged: 'Problem, warning or note',
  'not-pass': 'Anything but OK',
  ...STATE_WORDS,
};

/** The worst first. A firewall that is off is only a note, yet an auditor counts it. */
export const FLAGGED_STATES = ['fail', 'warn', 'info'] as const;
const BEST_FIRST: CheckState[] = ['skipped', 'pass', 'info', 'warn', 'unknown', 'fail'];

export const stateOfCheck = (mac: FleetRow, id: string): CheckState => mac.checks[id] ?? 'unknown';

/** Zero only for a Mac whose macOS is known to be up to date. */
export const exposureFigure = (mac: FleetRow, figure: 'days' | 'cves' | 'exploited'): number | null =>
  mac.exposure?.[figure] ?? (mac.checks.macos === 'pass' ? 0 : null);

const searchTexts = new WeakMap<FleetRow, string>();

function searchTextOf(mac: FleetRow): string {
  let text = searchTexts.get(mac);
  if (text === undefined) {
    text = foldedForSearch([mac.name, mac.serialNumber, mac.hostName, mac.model, mac.macos].join('\n'));
    searchTexts.set(mac, text);
  }
  return text;
}

function isLike(state: CheckState, filter: CheckFilter): boolean {
  if (filter === 'flagged') return FLAGGED_STATES.some((flagged) => flagged === state);
  return filter === 'not-pass' ? state !== 'pass' : state === filter;
}

function filtered(macs: FleetRow[], { search, state, check }: FleetQuery): FleetRow[] {
  const words = wordsOfSearch(search);
  return macs.filter(
    (mac) =>
      (state === null || mac.state === state) &&
      (check === null || isLike(stateOfCheck(mac, check.id), check.is)) &&
      words.every((word) => searchTextOf(mac).includes(word)),
  );
}

/** Mac 9 comes before Mac 10, and É among the Es. `Intl.Collator` takes too long over thousands of rows. */
const sortable = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{Mark}/gu, '')
    .replace(/\d+/g, (digits) => digits.padStart(12, '0'));

const lastOrders = new WeakMap<FleetRow[], { key: string; macs: FleetRow[] }>();

/** Sorting text is the slow part, and typing in the search field need not repeat it. */
function sortedOnce(macs: FleetRow[], query: FleetQuery): FleetRow[] {
  const key = JSON.stringify([query.sortBy, query.isDescending]);
  let order = lastOrders.get(macs);
  if (order?.key !== key) lastOrders.set(macs, (order = { key, macs: sorted(macs, query) }));
  return order.macs;
}

/** What is not known comes last either way, and equals keep the report's order. */
function sorted(macs: FleetRow[], { sortBy, isDescending }: FleetQuery): FleetRow[] {
  const keyOf =
    'field' in sortBy
      ? SORT_KEYS[sortBy.field]
      : (mac: FleetRow) => BEST_FIRST.indexOf(stateOfCheck(mac, sortBy.checkId));
  const sign = isDescending ? -1 : 1;
  return macs
    .map((mac) => {
      const key = keyOf(mac);
      return { mac, key: typeof key === 'string' ? sortable(key) : key };
    })
    .sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return a === b ? 0 : a < b ? -sign : sign;
    })
    .map(({ mac }) => mac);
}

function describeFilter({ checks }: FleetReport, { search, state, check }: FleetQuery): string {
  const title = checks.find(({ id }) => id === check?.id)?.title ?? check?.id;
  return [
    search.trim() && `Search: “${search.trim()}”`,
    state && `State: ${STATE_WORDS[state]}`,
    check && `${title}: ${CHECK_FILTER_WORDS[check.is]}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** A missing Mac and an unreadable file stay, as no filter can rule them out. */
function comparisonOf(comparison: FleetComparison, macs: FleetRow[]): FleetComparison {
  const files = new Set(macs.map(({ file }) => file));
  const isShown = ({ file }: { file: string }): boolean => files.has(file);
  return {
    ...comparison,
    better: comparison.better.filter(isShown),
    worse: comparison.worse.filter(isShown),
    unclear: comparison.unclear.filter(isShown),
    newMacs: comparison.newMacs.filter(isShown),
    outOfOrder: comparison.outOfOrder.filter(isShown),
  };
}

/** The Macs that the query leaves, in its order, with their own totals. A filtered report says so. */
export function queried(report: FleetReport, query: FleetQuery): FleetReport {
  const macs = filtered(sortedOnce(report.macs, query), query);
  const description = describeFilter(report, query);
  if (!description) return { ...report, macs };
  const comparison = report.comparison && comparisonOf(report.comparison, macs);
  const filter = `Filtered to ${grouped(macs.length)} of ${plural(report.macs.length, 'Mac')}. ${description}.`;
  return { ...reportOfMacs({ ...report, comparison }, macs), filter };
}
