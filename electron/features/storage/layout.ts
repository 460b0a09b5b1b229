// One picture of disks and the space on them, from tools that each show a part.
import type { Container, Disk, Volume } from '../../api/storage';
import { isUsedByMacos } from '../../api/storage-wording';
import { wholeDiskOf, type Partition } from '../../macos/diskutil';
import type { MountedVolume } from '../../macos/drives';
import { drivesOf, type DiskFacts } from './disk-probes';

const SYSTEM_PARTITION =
  /^(EFI|Apple_Boot|Apple_APFS_(ISC|Recovery)|Microsoft Reserved|Apple_partition_map)$/;

const NOTHING_KNOWN: Volume = {
  device: null,
  name: null,
  roles: [],
  mountPoint: null,
  usedBytes: null,
  quotaBytes: null,
  reserveBytes: null,
  encrypted: null,
  fileVault: null,
  locked: null,
};

export type UnnamedDisk = Omit<Disk, 'name'>;

/** Where diskutil did not say, only the first is taken to be: another may just have been ejected. */
export const isBuiltIn = ({ internal, device }: UnnamedDisk): boolean => internal ?? device === 'disk0';

export function disksOf(facts: DiskFacts): UnnamedDisk[] | null {
  const drives = drivesOf(facts).map(({ drive }) => drive);
  const listed = facts.list.value?.disks ?? [];
  const devices = [...new Set([...listed, ...drives].map(({ device }) => device))];
  // Every Mac has a disk.
  if (devices.length === 0) return null;
  return devices.map((device) => {
    const drive = drives.find((each) => each.device === device);
    const info = facts.infos.get(device)?.value;
    const smarts = [info?.smart, drive?.smart];
    return {
      device,
      model: drive?.model ?? info?.model ?? null,
      sizeBytes: listed.find((each) => each.device === device)?.sizeBytes ?? drive?.sizeBytes ?? null,
      protocol: info?.protocol ?? drive?.bus ?? null,
      link: drive?.link ?? null,
      internal: info?.isInternal ?? null,
      solidState: drive?.isSolidState ?? info?.isSolidState ?? null,
      diskImage: info?.protocol === 'Disk Image',
      trim: drive?.trim ?? null,
      smart: ['Failing', 'Verified'].find((word) => smarts.includes(word)) ?? smarts.find(Boolean) ?? null,
      percentUsed: info?.wear.percentUsed ?? null,
      writtenBytes: info?.wear.writtenBytes ?? null,
    };
  });
}

function fromPartition(
  { device, name, content, sizeBytes, mountPoint }: Partition,
  facts: DiskFacts,
): Container {
  const info = facts.infos.get(device)?.value;
  const freeBytes = mountPoint ? (info?.freeBytes ?? null) : null;
  const usedBytes = sizeBytes === null || freeBytes === null ? null : Math.max(0, sizeBytes - freeBytes);
  return {
    device,
    kind: 'partition',
    disks: [wholeDiskOf(device)],
    system: SYSTEM_PARTITION.test(content ?? ''),
    capacityBytes: sizeBytes,
    freeBytes,
    volumes: [
      {
        ...NOTHING_KNOWN,
        device,
        name: name ?? content,
        mountPoint,
        usedBytes,
        encrypted: info?.encrypted ?? null,
      },
    ],
  };
}

/** Each APFS volume repeats its container's size and free space, and names its disk only by model. */
function fromMountedVolumes(mounted: readonly MountedVolume[], disks: readonly UnnamedDisk[]): Container[] {
  const containers = new Map<string, Container>();
  for (const { device, name, mountPoint, sizeBytes, freeBytes, model } of mounted.filter(
    ({ isApfs }) => isApfs,
  )) {
    const twins = disks.filter((disk) => model !== null && disk.model === model);
    const container = containers.get(wholeDiskOf(device)) ?? {
      device: wholeDiskOf(device),
      kind: 'apfs',
      disks: twins.length === 1 ? twins.map((disk) => disk.device) : [],
      system: false,
      capacityBytes: sizeBytes,
      freeBytes,
      volumes: [],
    };
    container.volumes.push({ ...NOTHING_KNOWN, device, name, mountPoint });
    containers.set(container.device, container);
  }
  return [...containers.values()];
}

export function containersOf(facts: DiskFacts, disks: readonly UnnamedDisk[]): Container[] | null {
  const { list, apfs, mounted } = facts;
  if (!apfs.ok && !mounted?.ok) return null;
  const shared = (apfs.value ?? []).flatMap(
    ({ device, capacityBytes, freeBytes, stores, volumes }): Container[] => {
      if (device === null) return [];
      return [
        {
          device,
          kind: 'apfs',
          disks: [...new Set(stores.map(wholeDiskOf))],
          system: volumes.length > 0 && volumes.every(isUsedByMacos),
          capacityBytes,
          freeBytes,
          volumes: volumes.map((volume) => ({
            ...volume,
            mountPoint: list.value?.mountPoints[volume.device ?? ''] ?? null,
          })),
        },
      ];
    },
  );
  const stores = new Set(apfs.value?.flatMap((container) => container.stores));
  const partitions = (list.value?.disks ?? [])
    .flatMap((disk) => disk.partitions)
    .filter(({ device, content }) => (apfs.ok ? !stores.has(device) : !content?.startsWith('Apple_APFS')));
  return [
    ...shared,
    ...fromMountedVolumes(mounted?.value ?? [], disks),
    ...partitions.map((each) => fromPartition(each, facts)),
  ];
}
