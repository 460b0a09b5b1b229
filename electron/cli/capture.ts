import type { Command } from 'commander';
import {
  describeIdentity,
  WHAT_A_SNAPSHOT_HOLDS,
  WHAT_AN_IDENTIFIED_SNAPSHOT_HOLDS,
} from '../api/snapshot-wording';
import { writeFileAtomically } from '../base/files';
import { inSession, withSourceFlags, type SourceFlags } from './session';
import { warn } from './terminal';

export function addCaptureCommand(program: Command): void {
  withSourceFlags(program.command('capture'))
    .description('save a redacted snapshot that any computer can open')
    .argument('<file>', 'where to write it')
    .option('--label <name>', 'name this Mac in a table of many snapshots; it is not redacted')
    .option('--identify', 'keep the serial number, the host name and the reasons for ignored checks')
    .addHelpText('after', '\nExample:\n  castellan capture ~/Desktop/my-mac.json')
    .action((file: string, flags: SourceFlags & { label?: string; identify?: boolean }) =>
      inSession(flags, async ({ subject, signal }) => {
        const { captureSnapshot, identityOf } = await import('../features/snapshots/capture');
        const identity = flags.identify ? await identityOf(subject, signal) : undefined;
        await writeFileAtomically(
          file,
          await captureSnapshot(subject, { signal, label: flags.label, identity }),
        );
        warn(`Saved ${file}. ${identity ? WHAT_AN_IDENTIFIED_SNAPSHOT_HOLDS : WHAT_A_SNAPSHOT_HOLDS}`);
        if (identity) warn(describeIdentity(identity));
      }),
    );
}
