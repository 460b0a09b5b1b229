import type { FleetReport } from '../../api/fleet';
import { FIRST_QUERY, queried, type FleetQuery, type ShownReport } from '../../api/fleet-query';
import { CSV_FILE_MARK, csvRows } from '../../base/csv';
import { Refusal } from '../../base/errors';
import { printable } from '../../base/text';
import { html } from './html';
import { changesCsv } from './table-csv';
import { TABLE_WRITERS } from './table-formats';

/** The note is a column, so that every row still stands for one Mac or one change. */
function csvFile(csv: string, note: string | undefined): string {
  const withNote = (_record: string, cells: string, offset: number): string =>
    `${cells},${csvRows([[offset === 0 ? 'filter' : note]])}`;
  return CSV_FILE_MARK + (note ? csv.replace(/(.+)\r\n/g, withNote) : csv);
}

const WRITERS = {
  text: (shown) => (shown.filter ? `${printable(shown.filter)}\n\n` : '') + TABLE_WRITERS.text(shown),
  json: TABLE_WRITERS.json,
  csv: (shown) => csvFile(TABLE_WRITERS.csv(shown), shown.filter),
  changes({ comparison, filter }) {
    if (!comparison) throw new Refusal('Compare with an earlier folder first.');
    return csvFile(changesCsv(comparison), filter);
  },
  html(shown) {
    const notice = shown.filter ? html`<p class="notice"><strong>${shown.filter}</strong></p>`.source : '';
    return TABLE_WRITERS.html(shown).replace('</h1>', (end) => end + notice);
  },
} satisfies Record<string, (shown: ShownReport) => string>;

/** What the window shows of a table, as a file. One that is filtered says so. */
export function writeShown(report: FleetReport, query: FleetQuery, format: keyof typeof WRITERS): string {
  // The printed report says that the worst come first.
  const { sortBy, isDescending } = format === 'html' ? FIRST_QUERY : query;
  return WRITERS[format](queried(report, { ...query, sortBy, isDescending }));
}
