import { Refusal } from '../base/errors';
import { summariseSnapshots, type SummaryOptions } from '../features/fleet/summarise';
import { TABLE_WRITERS } from '../features/fleet/table-formats';
import { interruptionSignal, withCastellan } from './session';
import { deliver, formatOf, type StatusFlags } from './status-output';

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
  const report = await withCastellan(async (castellan) => {
    return summariseSnapshots(paths, {
      open: await castellan.snapshotOpener(flags),
      ...what,
      nowMs: Date.now(),
      signal: interruptionSignal(),
    });
  });
  await deliver(report.state, flags, (paint) => TABLE_WRITERS[format](report, paint));
}
