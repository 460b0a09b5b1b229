// The APFS snapshots that a volume holds. Neither tool gives their sizes.
import type { LocalSnapshot } from '../api/storage';
import { fieldsOf, textOf } from '../base/loose';
import { splitLines } from '../base/text';
import { DISKUTIL } from './diskutil';
import { parsePlistOrNull } from './plist';

export const STARTUP_SNAPSHOTS = ['/usr/bin/tmutil', 'listlocalsnapshots', '/'] as const;
export const volumeSnapshotsCommand = (device: string) =>
  [DISKUTIL, 'apfs', 'listSnapshots', '-plist', device] as const;

const TIME_MACHINES = /^com\.apple\.TimeMachine\.(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)\.local$/;
export const UPDATE_SNAPSHOT_PREFIX = 'com.apple.os.update-';

export function localSnapshotOf(name: string): LocalSnapshot {
  const [, date, ...time] = TIME_MACHINES.exec(name) ?? [];
  if (date) return { name, madeBy: 'time-machine', localTime: `${date} ${time.join(':')}` };
  return {
    name,
    madeBy: name.startsWith(UPDATE_SNAPSHOT_PREFIX) ? 'macos-update' : 'other',
    localTime: null,
  };
}

export function parseStartupSnapshots(stdout: string): LocalSnapshot[] | null {
  const [heading = '', ...names] = splitLines(stdout.trim()).map((line) => line.trim());
  if (!/^Snapshots for .*:$/.test(heading)) return null;
  return names.filter(Boolean).map((name) => localSnapshotOf(name.replace(/ \(dataless\)$/, '')));
}

export function parseVolumeSnapshots(stdout: string): LocalSnapshot[] | null {
  const { Snapshots: snapshots } = fieldsOf(parsePlistOrNull(stdout));
  if (!Array.isArray(snapshots)) return null;
  return snapshots.map((snapshot) => localSnapshotOf(textOf(fieldsOf(snapshot).SnapshotName) ?? ''));
}
