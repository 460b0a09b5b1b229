import { Refusal } from '../base/errors';
import { sharingReference } from '../features/fleet/shared-reference';
import { summariseSnapshots, type SummaryOptions } from '../features/fleet/summarise';
import { TABLE_WRITERS } from '../features/fleet/table-formats';
import { requireFolder } from '../features/reference/folder-source';
import { isFeedUrl, parseMirrorUrl } from '../features/reference/network-source';
import { interruptionSignal, withCastellan } from './session';
import { deliver, formatOf, type StatusFlags } from './status-output';

const onlyForOne = (flag: string): Refusal => new Refusal(`${flag} is for one Mac, not for many snapshots.`);

export async function showTable(
  paths: string[],
  what: Pick<SummaryOptions, 'scope' | 'only'>,
  flags: StatusFlags,
): Promise<void> {
  const format = formatOf(flags);
  if (format === 'jamf' || format === 'prometheus') throw onlyForOne(`--format ${format}`);
  for (const flag of ['evidence', 'quick'] as const) {
    if (flags[flag] !== undefined) throw onlyForOne(`--${flag}`);
  }
  // A mistyped feed is one refusal, not the same fault in every row.
  const { feed } = flags;
  if (feed !== undefined && isFeedUrl(feed)) parseMirrorUrl(feed);
  else if (feed !== undefined) await requireFolder(feed);

  const report = await withCastellan((castellan) => {
    const open = (name: string) => castellan.open({ kind: 'snapshot', name }, flags);
    return summariseSnapshots(paths, {
      open: feed === undefined ? open : sharingReference(open),
      ...what,
      nowMs: Date.now(),
      signal: interruptionSignal(),
    });
  });
  await deliver(report.state, flags, (paint) => TABLE_WRITERS[format](report, paint));
}
