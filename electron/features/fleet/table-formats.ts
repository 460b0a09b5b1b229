import type { FleetReport, FleetRow } from '../../api/fleet';
import { ageInWords, plural } from '../../api/format';
import { STATE_WORDS } from '../../api/wording';
import { csvRows } from '../../base/csv';
import { printable, printableJson, shorten } from '../../base/text';
import type { Paint } from '../verdict/finding-text';
import { fleetHtml } from './html-fleet';
import { markdownTable } from './markdown';

const HEADINGS = ['State', 'Mac', 'Captured', 'Model', 'macOS', 'XProtect', 'Summary'];
const CSV_FIELDS = [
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
] as const;
// Every row is padded to the widest, so one long name must not set the width.
const MAX_COLUMN_LENGTH = 60;

const cellsOf = (row: FleetRow): string[] => [
  STATE_WORDS[row.state],
  row.name,
  row.ageSeconds === null ? '' : ageInWords(row.ageSeconds * 1000),
  row.model ?? '',
  row.macos ?? '',
  row.xprotect ?? '',
  row.headline,
];

function tally(rows: FleetRow[]): string {
  const counts = [...new Set(rows.map(({ state }) => state))].map(
    (state) => `${rows.filter((row) => row.state === state).length} ${STATE_WORDS[state]}`,
  );
  return `${plural(rows.length, 'snapshot')}, each as of its own time: ${counts.join(', ')}.\n`;
}

function asText({ macs }: FleetReport, paint: Paint = (_style, text) => text): string {
  const isLast = (column: number): boolean => column === HEADINGS.length - 1;
  const table = [HEADINGS, ...macs.map(cellsOf)].map((cells) =>
    cells.map((cell, column) => printable(isLast(column) ? cell : shorten(cell, MAX_COLUMN_LENGTH))),
  );
  const widths = HEADINGS.map((_heading, column) =>
    isLast(column) ? 0 : table.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  );
  const lines = table.map((cells, index) => {
    const [state = '', ...rest] = cells.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    const mac = macs[index - 1];
    return `${[mac ? paint(mac.state, state) : state, ...rest].join('  ')}\n`;
  });
  return `${lines.join('')}\n${tally(macs)}`;
}

export const TABLE_WRITERS = {
  text: asText,
  html: fleetHtml,
  json: (report: FleetReport): string => `${printableJson(report)}\n`,
  csv: ({ macs }: FleetReport): string =>
    csvRows([CSV_FIELDS, ...macs.map((row) => CSV_FIELDS.map((field) => row[field]))]),
  markdown: ({ macs }: FleetReport): string =>
    `${tally(macs)}\n${markdownTable(HEADINGS, macs.map(cellsOf))}`,
};
