import { percentRoundedDown } from '../../api/format';
import type { Container, Disk, StorageFinding } from '../../api/storage';
import { modelAndDevice, unusedReserveOf } from '../../api/storage-wording';
import { byteSize, GB } from '../../api/units';
import { sum } from '../../base/statistics';
import { causeOf, couldNotTell, findingOf, type Verdict } from './finding';
import { isBuiltIn } from './layout';
import type { DiskFacts } from './disk-probes';

/** An SSD borrows its write cache from free space, and that cache is from 2.5% to over 10% of its size. */
const LEAST_FREE_SHARE = 0.1;
/** On any kind of disk, macOS needs about this much to swap and to update itself. */
const LEAST_STARTUP_BYTES = 10 * GB;
const MEMBER_OF_A_SET = /^Apple_(RAID|CoreStorage)/;

/** A reserve is not free to other volumes, but until it is written the SSD can use it. */
const unwrittenBytesOf = ({ freeBytes, volumes }: Container): number =>
  (freeBytes ?? 0) + sum(volumes.map(unusedReserveOf));

function judgeStartupSpace(disk: Disk, held: readonly Container[]): Verdict | null {
  const startup = held.find(
    ({ disks, volumes }) =>
      disks[0] === disk.device &&
      volumes.some(
        ({ mountPoint, roles }) => mountPoint === '/' || (roles.includes('Data') && isBuiltIn(disk)),
      ),
  );
  const freeBytes = startup?.freeBytes ?? Infinity;
  if (freeBytes >= LEAST_STARTUP_BYTES) return null;
  return {
    state: 'warn',
    summary: `Only ${byteSize(freeBytes)} is free for macOS and your files.`,
    remedy: `Free at least ${byteSize(LEAST_STARTUP_BYTES - freeBytes)} more: move or delete files, and empty the Trash. macOS needs room to work and to update itself.`,
  };
}

function judgeSpace(disk: Disk, held: readonly Container[], cause: string): Verdict {
  const capacityBytes = sum(held.map((each) => each.capacityBytes ?? NaN));
  if (!(capacityBytes > 0)) return couldNotTell(cause);
  const wantedBytes = capacityBytes * LEAST_FREE_SHARE;
  // Once for each container, never for each of the volumes that share it.
  const freeBytes = sum(held.map(unwrittenBytesOf));
  const unseenBytes = sum(held.map((each) => (each.freeBytes === null ? (each.capacityBytes ?? 0) : 0)));
  const reservedBytes = freeBytes - sum(held.map((each) => each.freeBytes ?? 0));
  const reserve =
    reservedBytes > 0
      ? `, counting ${byteSize(reservedBytes)} that is reserved for a volume but still empty`
      : '';
  const figure = `The disk has ${unseenBytes > 0 ? 'at least ' : ''}${byteSize(freeBytes)} free (${percentRoundedDown(freeBytes / capacityBytes)})${reserve}`;

  if (freeBytes >= wantedBytes) return { state: 'pass', summary: `${figure}.` };
  if (freeBytes + unseenBytes >= wantedBytes)
    return couldNotTell(
      'macOS does not report the free space on part of this disk, which may not be mounted',
    );
  if (
    held.every(({ volumes }) => volumes.length > 0 && volumes.every(({ roles }) => roles.includes('Backup')))
  )
    return {
      state: 'info',
      summary: `${figure}. Time Machine is meant to fill its disk, though backups may then be slower.`,
    };
  const remedy = `Free at least ${byteSize(wantedBytes - freeBytes)} more: move or delete files, and empty the Trash. The Finder may show more space as available, because it also counts files that macOS could clear.`;
  return disk.solidState
    ? { state: 'warn', summary: `${figure}. An SSD can slow down when less than a tenth is free.`, remedy }
    : {
        state: 'info',
        summary: `${figure}. That is too little for an SSD, but macOS does not say whether this disk is an SSD.`,
        remedy,
      };
}

export function spaceFindings(
  disk: Disk,
  containers: readonly Container[] | null,
  facts: DiskFacts,
): StorageFinding[] {
  const held = (containers ?? []).filter(({ disks, system }) => disks.includes(disk.device) && !system);
  // A Fusion Drive keeps its SSD full on purpose, and a set's space is on the disk that it presents.
  const isShared = held.some(
    ({ disks, kind, volumes }) =>
      disks.length > 1 || (kind === 'partition' && MEMBER_OF_A_SET.test(volumes[0]?.name ?? '')),
  );
  const mayHaveCache = disk.solidState !== false && disk.protocol !== 'Secure Digital' && !isShared;
  const ofCache = mayHaveCache || containers === null ? judgeSpace(disk, held, causeOf(facts.apfs)) : null;
  const verdict = ofCache?.state === 'warn' ? ofCache : (judgeStartupSpace(disk, held) ?? ofCache);
  if (verdict === null) return [];
  const source = facts.apfs.ok || !facts.mounted?.ok ? facts.apfs : facts.mounted;
  const output = held
    .map((each) => `${each.device}: ${each.freeBytes ?? '?'} of ${each.capacityBytes ?? '?'} bytes free`)
    .join('\n');
  return [
    findingOf(
      {
        kind: 'space',
        about: disk.device,
        title: 'Free space',
        subject: modelAndDevice(disk),
        subjectName: disk.name,
        essential:
          isBuiltIn(disk) && !held.some(({ freeBytes, kind }) => kind === 'partition' && freeBytes === null),
        evidence: source.evidence.map((evidence) => (output ? { ...evidence, output } : evidence)),
      },
      verdict,
    ),
  ];
}
