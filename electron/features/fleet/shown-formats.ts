import { FIRST_QUERY, queried, type FleetQuery } from '../../api/fleet-query';
import type { FleetReport } from '../../api/fleet';
import { csvRows } from '../../base/csv';
import { printable } from '../../base/text';
import { html } from './html';
import { TABLE_WRITERS } from './table-formats';

/** JSON has the note as its field `filter`. */
const WITH_NOTE = {
  text: (text: string, note: string) => `${printable(note)}\n\n${text}`,
  json: (text: string) => text,
  // A column, so that every row still stands for one Mac.
  csv: (text: string, note: string) =>
    text.replace(
      /(.+)\r\n/g,
      (_line, cells: string, offset: number) => `${cells},${csvRows([[offset === 0 ? 'filter' : note]])}`,
    ),
  html: (text: string, note: string) =>
    text.replace('</h1>', (end) => `${end}${html`<p class="notice"><strong>${note}</strong></p>`.source}`),
};

/** What the window shows of a table, as a file. One that is filtered says so. */
export function writeShown(report: FleetReport, query: FleetQuery, format: keyof typeof WITH_NOTE): string {
  // The printed report says that the worst come first.
  const { sortBy, isDescending } = format === 'html' ? FIRST_QUERY : query;
  const shown = queried(report, { ...query, sortBy, isDescending });
  const text = TABLE_WRITERS[format](shown);
  return shown.filter ? WITH_NOTE[format](text, shown.filter) : text;
}
