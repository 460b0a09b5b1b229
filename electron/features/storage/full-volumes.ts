// A volume that can take no more, on any kind of disk.
import type { Container, Destination, StorageFinding, Volume } from '../../api/storage';
import { STARTUP_DISK, unusedReserveOf } from '../../api/storage-wording';
import { byteSize, GB } from '../../api/units';
import type { DiskFacts } from './disk-probes';
import { findingOf, type Verdict } from './finding';

const LEAST_ROOM_BYTES = GB;
/** So that a small volume, such as an installer on a stick, is not always full. */
const LEAST_ROOM_SHARE = 0.1;

/** Time Machine fills its volume by design, and nobody saves to the system's or to a read-only one. */
function isWrittenByUser(
  { device, name, roles, mountPoint }: Volume,
  { infos, mounts }: DiskFacts,
  destinations: readonly Destination[],
): boolean {
  const isBackup = destinations.some((each) =>
    each.mountPoint ? each.mountPoint === mountPoint : each.kind === 'Local' && each.name === name,
  );
  const isReadOnly =
    infos.get(device ?? '')?.value?.isWritable === false ||
    mounts.value?.some((mount) => mount.device === `/dev/${device}` && mount.options.includes('read-only'));
  return roles.every((role) => role === 'Data' || role === 'User') && !isBackup && !isReadOnly;
}

function judgeRoom(volume: Volume, container: Container, isDiskKnownFull: boolean): Verdict | null {
  const { quotaBytes, usedBytes } = volume;
  const { capacityBytes, freeBytes, volumes } = container;
  const isLow = (roomBytes: number, sizeBytes: number | null): boolean =>
    roomBytes < LEAST_ROOM_BYTES && roomBytes < (sizeBytes ?? 0) * LEAST_ROOM_SHARE;

  const underQuotaBytes = Math.max(0, (quotaBytes ?? Infinity) - (usedBytes ?? -Infinity));
  if (isLow(underQuotaBytes, quotaBytes))
    return {
      state: 'warn',
      summary: `The volume’s size limit (its quota) of ${byteSize(quotaBytes ?? 0)} leaves room for only ${byteSize(underQuotaBytes)} more.`,
      remedy:
        'Move or delete some files. A quota cannot be raised, so for more room add a new volume in Disk Utility and move your files there.',
    };
  const roomBytes = (freeBytes ?? Infinity) + unusedReserveOf(volume);
  if (isDiskKnownFull || !isLow(roomBytes, quotaBytes ?? capacityBytes)) return null;
  const isReservedByOthers = volumes.some((other) => other !== volume && unusedReserveOf(other) > 0);
  return {
    state: 'warn',
    summary: `The volume has room for only ${byteSize(roomBytes)} more${isReservedByOthers ? ', as the rest of the disk is reserved for other volumes' : ''}.`,
    remedy: 'Move or delete some files, and empty the Trash. Apps cannot save to a full volume.',
  };
}

/** `ofDisks` are the findings about whole disks: one that is already called full need not be again. */
export function fullVolumeFindings(
  containers: readonly Container[],
  startup: Container | undefined,
  ofDisks: readonly StorageFinding[],
  facts: DiskFacts,
  destinations: readonly Destination[],
): StorageFinding[] {
  return containers
    .filter(({ system }) => !system)
    .flatMap((container) => {
      const isDiskKnownFull = ofDisks.some(
        ({ id, state }) => state === 'warn' && container.disks.some((disk) => id === `space:${disk}`),
      );
      return container.volumes.flatMap((volume) => {
        const { device, name, usedBytes, quotaBytes } = volume;
        const verdict =
          isWrittenByUser(volume, facts, destinations) && judgeRoom(volume, container, isDiskKnownFull);
        if (!verdict) return [];
        const about = device ?? container.device;
        const output = `${about}: ${usedBytes ?? '?'} bytes in use, quota ${quotaBytes ?? 'none'}\n${container.device}: ${container.freeBytes} of ${container.capacityBytes} bytes free`;
        const source = (container.kind === 'apfs' ? facts.apfs : facts.infos.get(about))?.evidence ?? [];
        const evidence = source.map((each) => ({ ...each, output }));
        // The Finder never shows the startup disk's Data volume by that name.
        const subjectName = container === startup && volume.roles.includes('Data') ? STARTUP_DISK : undefined;
        return findingOf(
          {
            kind: 'space',
            about: `volume-${about}`,
            title: 'Free space',
            subject: name ?? about,
            subjectName,
            evidence,
          },
          verdict,
        );
      });
    });
}
