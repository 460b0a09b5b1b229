// Three tables, each with one kind of row, so that no script has to tell a Mac from a total.
import type { FleetComparison, FleetReport } from '../../api/fleet';
import { csvRows } from '../../base/csv';
import { COUNT_FIELDS, countsOf } from './audit';

const MAC_FIELDS = [
  'name',
  'state',
  'capturedAt',
  'ageSeconds',
  'model',
  'macos',
  'xprotect',
  'headline',
  'file',
  'isReadable',
  'serialNumber',
  'hostName',
] as const;

type Row = Parameters<typeof csvRows>[0][number];

/** The note is a column, so that every row still stands for one Mac or one change. */
const csvWithNote = (filter: string | undefined, rows: Row[]): string =>
  csvRows(filter ? rows.map((row, index) => [...row, index === 0 ? 'filter' : filter]) : rows);

export const macsCsv = ({ macs, checks, filter }: FleetReport): string =>
  csvWithNote(filter, [
    [
      ...MAC_FIELDS,
      'daysBehind',
      'missedReleases',
      'flaws',
      'exploitedFlaws',
      'sha256',
      ...checks.map(({ id }) => `check:${id}`),
    ],
    ...macs.map((mac) => [
      ...MAC_FIELDS.map((field) => mac[field]),
      mac.exposure?.days,
      mac.exposure?.releases,
      mac.exposure?.cves,
      mac.exposure?.exploited,
      mac.sha256,
      ...checks.map(({ id }) => mac.checks[id] ?? 'unknown'),
    ]),
  ]);

export const totalsCsv = ({ checks }: FleetReport): string =>
  csvRows([
    ['id', 'title', 'area', 'passRatio', ...COUNT_FIELDS],
    ...checks.map((check) => [check.id, check.title, check.area, check.passRatio, ...countsOf(check)]),
  ]);

export function changesCsv(comparison: FleetComparison, filter?: string): string {
  const { newMacs, missingMacs, outOfOrder, unreadable } = comparison;
  return csvWithNote(filter, [
    ['change', 'name', 'file', 'check', 'from', 'to'],
    ...(['worse', 'better', 'unclear'] as const).flatMap((change) =>
      comparison[change].map(({ name, file, check, from, to }) => [change, name, file, check, from, to]),
    ),
    ...Object.entries({ new: newMacs, missing: missingMacs, 'out-of-order': outOfOrder, unreadable }).flatMap(
      ([change, macs]) => macs.map(({ name, file }) => [change, name, file, null, null, null]),
    ),
  ]);
}
