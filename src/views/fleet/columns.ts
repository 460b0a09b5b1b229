import type { FleetCheck, FleetReport, FleetRow } from '../../../electron/api/fleet';
import {
  exposureFigure,
  FLAGGED_STATES,
  type FleetField,
  type FleetQuery,
} from '../../../electron/api/fleet-query';
import { ageInWords, grouped } from '../../../electron/api/format';

export interface Column {
  title: string;
  widthPixels: number;
  /** All but `name` and `text` are narrow, with a slanted heading. */
  kind: 'name' | 'text' | 'state' | 'figure' | 'check';
  sortBy: FleetQuery['sortBy'];
  /** The check that a click on a cell opens. */
  checkId: string | null;
  textOf?(mac: FleetRow): string | null;
}

const NARROW_PIXELS = 30;
export const NAME_PIXELS = 172;

const text = (
  field: FleetField,
  title: string,
  widthPixels: number,
  textOf: Column['textOf'],
  checkId: string | null = null,
): Column => ({ title, widthPixels, kind: 'text', sortBy: { field }, checkId, textOf });

const figure = (field: 'days' | 'cves' | 'exploited', title: string): Column => ({
  title,
  widthPixels: NARROW_PIXELS + 4,
  kind: 'figure',
  sortBy: { field },
  checkId: 'macos',
  textOf(mac) {
    const count = exposureFigure(mac, field);
    return count === null ? null : grouped(count);
  },
});

const worstFirst = (a: FleetCheck, b: FleetCheck): number =>
  TOTALS.flatMap(({ states }) => states).reduce(
    (order, state) => order || b.totals[state] - a.totals[state],
    0,
  );

/** From the whole report, so that no column moves when a filter changes. The checks with problems come first. */
export function columnsOf({ checks, macs }: FleetReport): Column[] {
  const ifAnyHas = (field: 'serialNumber' | 'hostName', title: string, widthPixels: number): Column[] =>
    macs.some((mac) => mac[field]) ? [text(field, title, widthPixels, (mac) => mac[field])] : [];
  return [
    { ...text('name', 'Mac', NAME_PIXELS, (mac) => mac.name), kind: 'name' },
    text('macos', 'macOS', 68, (mac) => mac.macos, 'macos'),
    {
      title: 'Overall',
      widthPixels: NARROW_PIXELS,
      kind: 'state',
      sortBy: { field: 'state' },
      checkId: null,
    },
    ...checks.toSorted(worstFirst).map(({ id, title }): Column => ({
      title,
      widthPixels: NARROW_PIXELS,
      kind: 'check',
      sortBy: { checkId: id },
      checkId: id,
    })),
    figure('days', 'Days behind'),
    figure('cves', 'Security flaws'),
    figure('exploited', 'Used in attacks'),
    text('capturedAt', 'File saved', 124, ({ ageSeconds }) =>
      ageSeconds === null ? null : ageInWords(ageSeconds * 1000),
    ),
    text('model', 'Model', 124, (mac) => mac.model),
    ...ifAnyHas('serialNumber', 'Serial number', 124),
    ...ifAnyHas('hostName', 'Host name', 200),
  ];
}

export const isSortedBy = ({ sortBy }: FleetQuery, column: Column): boolean =>
  JSON.stringify(sortBy) === JSON.stringify(column.sortBy);

/** A first click puts text in its usual order, and otherwise the worst first. A second turns the order round. */
export const sortingBy = (query: FleetQuery, column: Column): Partial<FleetQuery> => ({
  sortBy: column.sortBy,
  isDescending: isSortedBy(query, column) ? !query.isDescending : !['name', 'text'].includes(column.kind),
});

/** The rows between the headings and the Macs. A click on a total shows the Macs that it counts. */
export const TOTALS = [
  { filter: 'flagged', states: FLAGGED_STATES },
  { filter: 'unknown', states: ['unknown'] },
] as const;

export const HEADING_ROW = -1 - TOTALS.length;
