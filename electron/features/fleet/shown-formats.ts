import type { FleetReport } from '../../api/fleet';
import { FIRST_QUERY, queried, type FleetQuery } from '../../api/fleet-query';
import { CSV_FILE_MARK } from '../../base/csv';
import { Refusal } from '../../base/errors';
import { changesCsv } from './table-csv';
import { TABLE_WRITERS } from './table-formats';

const WRITERS = {
  ...TABLE_WRITERS,
  csv: (shown) => CSV_FILE_MARK + TABLE_WRITERS.csv(shown),
  changes({ comparison, filter }) {
    if (!comparison) throw new Refusal('Compare with an earlier folder first.');
    return CSV_FILE_MARK + changesCsv(comparison, filter);
  },
} satisfies Record<string, (shown: FleetReport) => string>;

/** What the window shows of a table, as a file. One that is filtered says so. */
export function writeShown(report: FleetReport, query: FleetQuery, format: keyof typeof WRITERS): string {
  // The printed report says that the worst come first.
  const { sortBy, isDescending } = format === 'html' ? FIRST_QUERY : query;
  return WRITERS[format](queried(report, { ...query, sortBy, isDescending }));
}
