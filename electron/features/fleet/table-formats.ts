import type { FleetReport } from '../../api/fleet';
import { printableJson } from '../../base/text';
import { fleetHtml } from './html-fleet';
import { macsCsv } from './table-csv';
import { fleetMarkdown, fleetText } from './table-text';

export const TABLE_WRITERS = {
  text: fleetText,
  json: (report: FleetReport): string => `${printableJson(report)}\n`,
  csv: macsCsv,
  markdown: fleetMarkdown,
  html: fleetHtml,
};
