import type { FleetReport } from '../api/fleet';
import { describeEmptyFolder, describeUnreadFolders } from '../api/fleet-wording';
import { Refusal } from '../base/errors';
import { compareFleets } from '../features/fleet/compare';
import { summariseSnapshots, type SummaryOptions } from '../features/fleet/summarise';
import { changesCsv, totalsCsv } from '../features/fleet/table-csv';
import { TABLE_WRITERS } from '../features/fleet/table-formats';
import { interruptionSignal, withCastellan } from './session';
import { deliver, formatOf, type StatusFlags } from './status-output';
import { warn } from './terminal';

const onlyForOne = (flag: string): Refusal => new Refusal(`${flag} is for one Mac, not for many snapshots.`);

export async function showTable(
  paths: string[],
  what: Pick<SummaryOptions, 'scope' | 'only'>,
  flags: StatusFlags,
): Promise<void> {
  const format = formatOf(flags);
  if (format === 'jamf' || format === 'values' || format === 'prometheus')
    throw onlyForOne(`--format ${format}`);
  for (const flag of ['evidence', 'quick'] as const) {
    if (flags[flag] !== undefined) throw onlyForOne(`--${flag}`);
  }
  if (flags.totals && format !== 'csv')
    throw new Refusal('--totals needs --format csv. The other formats always give totals.');

  const report = await withCastellan(async (castellan): Promise<FleetReport> => {
    const options = {
      open: await castellan.snapshotOpener(flags),
      ...what,
      nowMs: Date.now(),
      signal: interruptionSignal(),
    };
    const later = await summariseSnapshots(paths, options);
    if (!flags.since) return later;
    return { ...later, comparison: compareFleets(await summariseSnapshots(flags.since, options), later) };
  });
  report.emptyFolders.map(describeEmptyFolder).forEach(warn);
  describeUnreadFolders(report.unreadFolders).forEach(warn);
  await deliver(report.state, flags, (paint) => {
    if (flags.totals) return totalsCsv(report);
    if (format === 'csv' && report.comparison) return changesCsv(report.comparison);
    return TABLE_WRITERS[format](report, paint);
  });
}
