// What the window and the terminal both say about storage.
import { grouped, percentRoundedDown } from './format';
import type {
  BackupProgress,
  BundleReport,
  Container,
  Destination,
  Disk,
  LocalSnapshot,
  StorageFinding,
  Volume,
} from './storage';
import { byteSize, duration } from './units';

const joined = (parts: readonly (string | false | null | undefined | 0)[]): string =>
  parts.filter(Boolean).join(' · ');

export const sizeOrDash = (bytes: number | null): string => (bytes === null ? '—' : byteSize(bytes));

export const STARTUP_DISK = 'Your startup disk';

export const modelAndDevice = ({ model, device }: Pick<Disk, 'model' | 'device'>): string =>
  model ? `${model} (${device})` : device;

/** One that spans two disks is shown once, under the first. */
export const containersOn = ({ device }: Disk, containers: readonly Container[]): Container[] =>
  containers.filter(({ disks }) => disks[0] === device);

export const containersOnNoneOf = (disks: readonly Disk[], containers: readonly Container[]): Container[] =>
  containers.filter((container) => !disks.some(({ device }) => device === container.disks[0]));

/** Space that is promised to a volume, and not yet written. Where its use is not known, none is counted. */
export const unusedReserveOf = ({ reserveBytes, usedBytes }: Volume): number =>
  Math.max(0, (reserveBytes ?? 0) - (usedBytes ?? Infinity));

export const findingTitle = ({ title, subjectName }: StorageFinding): string =>
  subjectName ? `${title} · ${subjectName}` : title;

export const isSlowLink = ({ kind, state }: StorageFinding): boolean => kind === 'link' && state === 'warn';

export const TRY_ANOTHER_CABLE = 'To speed up the connection, try another cable or port.';

const SNAPSHOT_MAKERS: Record<LocalSnapshot['madeBy'], string> = {
  'time-machine': 'Time Machine',
  'macos-update': 'A macOS update',
  other: 'Another app',
};

export const describeLocalSnapshot = ({ madeBy, localTime, name }: LocalSnapshot): string =>
  `${SNAPSHOT_MAKERS[madeBy]}${localTime ? `, ${localTime.slice(0, 16)}` : madeBy === 'other' ? `: ${name}` : ''}`;

export function describeDisk(disk: Disk): string {
  const { sizeBytes, internal, solidState, diskImage, protocol, link } = disk;
  const place = internal === null ? null : internal ? 'internal' : 'external';
  const medium = solidState === null ? 'disk' : solidState ? 'SSD' : 'hard disk';
  const kind = diskImage ? 'disk image' : [place, medium].filter(Boolean).join(' ');
  return joined([
    `${sizeBytes === null ? '' : byteSize(sizeBytes)} ${kind}`.trim(),
    !diskImage && protocol,
    link,
    !diskImage && modelAndDevice(disk),
  ]);
}

export function describeSpace({ kind, freeBytes, capacityBytes, volumes }: Container): string {
  const space =
    freeBytes === null
      ? `${sizeOrDash(capacityBytes)}, free space not known`
      : `${byteSize(freeBytes)} free of ${sizeOrDash(capacityBytes)}`;
  return kind === 'apfs' && volumes.length > 1 ? `${space}, shared by ${volumes.length} volumes` : space;
}

export const containerTitle = ({ kind, device }: Container): string =>
  `${kind === 'apfs' ? 'APFS container' : 'Partition'} ${device}`;

const SYSTEM_ROLES = new Set(['Preboot', 'Recovery', 'Update', 'VM', 'xART', 'Hardware']);

export const isUsedByMacos = ({ roles }: Pick<Volume, 'roles'>): boolean =>
  roles.some((role) => SYSTEM_ROLES.has(role));

function describeEncryption(volume: Volume): string | null {
  const { encrypted, fileVault, locked } = volume;
  if (fileVault) return 'FileVault';
  if (encrypted === null) return null;
  // Without FileVault, an encrypted volume opens with no password.
  const opensFreely = fileVault === false && !locked;
  if (isUsedByMacos(volume))
    return encrypted ? 'Used by macOS' : 'Used by macOS; not encrypted, as is normal';
  if (!encrypted) return 'Not encrypted';
  return opensFreely ? 'Not protected by a password: FileVault is off' : 'Encrypted';
}

export function volumeTraits(volume: Volume): string {
  const { quotaBytes, reserveBytes, locked } = volume;
  return joined([
    describeEncryption(volume),
    locked && 'locked',
    quotaBytes && `limited to ${byteSize(quotaBytes)}`,
    reserveBytes && `${byteSize(reserveBytes)} reserved`,
  ]);
}

export const describeDestination = ({ kind, mountPoint }: Destination): string =>
  joined([
    kind === 'Network' ? 'Backup disk on the network' : 'Backup disk',
    mountPoint ? `connected at ${mountPoint}` : 'not connected now',
  ]);

export const describeProgress = ({
  phase,
  ratio,
  copiedBytes,
  totalBytes,
  remainingSeconds,
}: BackupProgress): string =>
  joined([
    phase?.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`) ?? 'Starting',
    ratio !== null && percentRoundedDown(ratio),
    copiedBytes !== null && totalBytes && `${byteSize(copiedBytes)} of ${byteSize(totalBytes)}`,
    remainingSeconds && `about ${duration(remainingSeconds)} left`,
  ]);

export const bundleFacts = (bundle: BundleReport): [label: string, value: string][] => [
  ['Band size', byteSize(bundle.bandBytes)],
  ['Bands', `${grouped(bundle.bandCount)}, of at most ${grouped(bundle.mostBands)}`],
  ['Takes up', byteSize(bundle.realBytes)],
  ['Can hold', byteSize(bundle.virtualBytes)],
];
