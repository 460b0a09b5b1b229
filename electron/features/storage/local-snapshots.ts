// Where a full disk's space may be, and where to look. Only a full disk is asked, and nothing is deleted.
import { plural } from '../../api/format';
import type { Container, LocalSnapshot, StorageFinding } from '../../api/storage';
import type { Host } from '../../host/host';
import { DISKUTIL_TIMEOUT_MS } from '../../macos/diskutil';
import {
  parseStartupSnapshots,
  parseVolumeSnapshots,
  STARTUP_SNAPSHOTS,
  volumeSnapshotsCommand,
} from '../../macos/local-snapshots';
import { evidenceOf, readCommand, type Reading } from '../readings/reading';

const SETTINGS = 'System Settings ▸ General ▸ Storage';

function describeSnapshots(snapshots: readonly LocalSnapshot[] | null): string {
  if (snapshots === null)
    return 'Castellan could not list the disk’s local snapshots, which can also take up space.';
  const count = snapshots.filter(({ madeBy }) => madeBy === 'time-machine').length;
  if (count === 0) return '';
  return `Time Machine keeps ${plural(count, 'local snapshot')} here: recent copies of your files, whose size macOS does not report. macOS deletes Time Machine’s snapshots by itself when it needs the space.`;
}

/** Adds the local snapshots, and the way to System Settings, to a warning about space. */
export async function withWhereSpaceWent(
  finding: StorageFinding,
  containers: readonly Container[],
  startup: Container | undefined,
  host: Host,
  signal?: AbortSignal,
): Promise<StorageFinding> {
  if (finding.kind !== 'space' || finding.state !== 'warn') return finding;
  const full = containers
    .filter(({ system }) => !system)
    .flatMap((container) =>
      container.volumes
        .filter(({ device }) =>
          [...container.disks, `volume-${device}`].some((about) => finding.id === `space:${about}`),
        )
        .map((volume) => ({ container, volume })),
    );
  const isStartup = full.some(({ container }) => container === startup);
  const others = full.flatMap(({ container, volume: { device, mountPoint, roles } }) =>
    // The snapshots on a backup volume are the backups themselves.
    container.kind === 'apfs' && container !== startup && device && mountPoint && !roles.includes('Backup')
      ? [[volumeSnapshotsCommand(device), parseVolumeSnapshots] as const]
      : [],
  );
  const readings: Reading<LocalSnapshot[]>[] = await Promise.all(
    [...(isStartup ? [[STARTUP_SNAPSHOTS, parseStartupSnapshots] as const] : []), ...others].map(
      ([argv, parse]) =>
        readCommand(host, {
          argv,
          parse: ({ stdout }) => parse(stdout),
          excerpt: (all) => all.map(({ name }) => name).join('\n') || 'No snapshots.',
          timeoutMs: DISKUTIL_TIMEOUT_MS,
          signal,
        }),
    ),
  );
  const localSnapshots = readings.every(({ ok }) => ok) ? readings.flatMap(({ value }) => value ?? []) : null;
  const where = isStartup
    ? `${SETTINGS} shows what takes up the space.`
    : `To see what takes up the space, open ${SETTINGS} and choose All Volumes.`;
  const remedy = [finding.remedy, where, describeSnapshots(localSnapshots)].filter(Boolean).join(' ');
  return {
    ...finding,
    remedy,
    advice: { text: remedy, link: 'storage' },
    ...(readings.length > 0 && { localSnapshots }),
    evidence: [...finding.evidence, ...evidenceOf(...readings)],
  };
}
