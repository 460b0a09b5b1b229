import { GB } from '../api/units';
import { APFS_LIST, DISK_LIST, diskInfoCommand } from '../macos/diskutil';
import { THROTTLE_DEFAULTS, THROTTLE_SETTINGS } from '../macos/io-throttle';
import { plistText } from '../macos/plist-text';
import { profilerCommand } from '../macos/system-profiler';
import { BACKUP_DESTINATIONS, BACKUP_STATUS } from '../macos/tmutil';
import type { MadeUpMac } from './made-up-mac';

export interface MadeUpDisk {
  model: string;
  gigabytes: number;
  protocol: string;
  /** Each has a name, the gigabytes that it uses, and any further keys of `diskutil apfs list`. */
  volumes: [name: string, gigabytes: number, keys?: object][];
  /** Lists it as an NVMe or a SATA drive. */
  trim?: { bus: 'NVMe' | 'SATA'; answer: 'Yes' | 'No' };
  info?: object;
}

const FILEVAULT = { Encryption: true, FileVault: true };

export const startupDisk = (
  gigabytes: number,
  dataGigabytes: number,
  percentUsed: number,
  hasFileVault = true,
): MadeUpDisk => ({
  model: `APPLE SSD AP${String(Math.round(gigabytes / 250) * 256).padStart(4, '0')}Z`,
  gigabytes,
  protocol: 'Apple Fabric',
  trim: { bus: 'NVMe', answer: 'Yes' },
  volumes: [
    ['Macintosh HD', 12.4, { ...FILEVAULT, FileVault: hasFileVault, Roles: ['System'] }],
    ['Data', dataGigabytes, { ...FILEVAULT, FileVault: hasFileVault, Roles: ['Data'] }],
    ['Preboot', 7.1, { Roles: ['Preboot'] }],
    ['Recovery', 1.1, { Roles: ['Recovery'] }],
    ['VM', 2.1, { Roles: ['VM'] }],
  ],
  info: {
    Internal: true,
    SMARTDeviceSpecificKeysMayVaryNotGuaranteed: {
      PERCENTAGE_USED: percentUsed,
      AVAILABLE_SPARE: 100,
      AVAILABLE_SPARE_THRESHOLD: 99,
      DATA_UNITS_WRITTEN_0: percentUsed * 21e6,
    },
  },
});

const port = (speed: string, isConnected: boolean) => ({
  current_speed_key: speed,
  receptacle_status_key: isConnected ? 'receptacle_connected' : 'receptacle_no_devices_connected',
});

/** Two buses: an idle one, and one with the device if there is one. */
export const thunderboltBuses = (
  topGbps: number,
  device?: { name: string; mode: string; gbps: number },
): object[] => [
  { _name: 'thunderboltusb4_bus_0', receptacle_1_tag: port(`Up to ${topGbps} Gb/s`, false) },
  ...(device
    ? [
        {
          _name: 'thunderboltusb4_bus_1',
          receptacle_1_tag: port(`${device.gbps} Gb/s`, true),
          _items: [
            {
              _name: device.name,
              mode_key: device.mode,
              receptacle_upstream_ambiguous_tag: port(`${device.gbps} Gb/s`, true),
            },
          ],
        },
      ]
    : []),
];

export interface MadeUpStorage {
  disks: MadeUpDisk[];
  thunderbolt: object[];
  usb: object[];
  destinations: object[];
  throttle: Record<string, number>;
}

const USUAL: Omit<MadeUpStorage, 'destinations'> = {
  disks: [startupDisk(994.7, 402, 2)],
  thunderbolt: thunderboltBuses(120),
  usb: [{ _name: 'USB 3.1 Bus' }],
  throttle: {},
};

/** tmutil gives a mount point only while the disk is connected. */
function usualDestination(disks: readonly MadeUpDisk[]): object {
  const isConnected = disks.some(({ volumes }) => volumes.some(([name]) => name === 'Backups'));
  return { Name: 'Backups', Kind: 'Local', ...(isConnected && { MountPoint: '/Volumes/Backups' }) };
}

function mountPointOf(name: string, roles: unknown): string | undefined {
  const [role] = Array.isArray(roles) ? roles : [];
  if (role === 'System') return '/';
  if (role === 'Recovery') return undefined;
  return role && role !== 'Backup' ? `/System/Volumes/${name}` : `/Volumes/${name}`;
}

/** The disk `diskN` has one APFS container, `disk(N+1)`. */
function describe({ model, gigabytes, protocol, volumes, trim, info }: MadeUpDisk, index: number) {
  const [device, container, Size] = [`disk${index * 2}`, `disk${index * 2 + 1}`, Math.round(gigabytes * GB)];
  const stores = [{ DeviceIdentifier: `${device}s2` }];
  const apfsVolumes = volumes.map(([Name, used, keys], number) => ({
    Name,
    DeviceIdentifier: `${container}s${number + 1}`,
    CapacityInUse: Math.round(used * GB),
    CapacityQuota: 0,
    CapacityReserve: 0,
    Encryption: false,
    FileVault: false,
    Locked: false,
    Roles: [],
    ...keys,
  }));
  const CapacityFree = apfsVolumes.reduce(
    (free, each) => free - Math.max(each.CapacityInUse, each.CapacityReserve),
    Size,
  );
  const trimKey = trim?.bus === 'NVMe' ? 'spnvme_trim_support' : 'spsata_trim_support';
  return {
    device,
    bus: trim?.bus,
    listed: [
      { DeviceIdentifier: device, Size, Partitions: [{ ...stores[0], Content: 'Apple_APFS', Size }] },
      {
        DeviceIdentifier: container,
        APFSPhysicalStores: stores,
        APFSVolumes: apfsVolumes.map(({ Name, DeviceIdentifier, Roles }) => ({
          DeviceIdentifier,
          VolumeName: Name,
          MountPoint: mountPointOf(Name, Roles),
        })),
      },
    ],
    container: {
      ContainerReference: container,
      CapacityCeiling: Size,
      CapacityFree,
      PhysicalStores: stores,
      Volumes: apfsVolumes,
    },
    info: {
      MediaName: model,
      BusProtocol: protocol,
      Internal: false,
      SolidState: true,
      SMARTStatus: 'Verified',
      ...info,
    },
    controller: {
      _name: 'Controller',
      _items: [
        {
          _name: model,
          bsd_name: device,
          size_in_bytes: Size,
          spsata_medium_type: 'Solid State',
          [trimKey]: trim?.answer,
        },
      ],
    },
  };
}

export function withStorage(mac: MadeUpMac, changes: Partial<MadeUpStorage> = {}): MadeUpMac {
  const {
    disks,
    thunderbolt,
    usb,
    destinations = [usualDestination(disks)],
    throttle,
  } = { ...USUAL, ...changes };
  const described = disks.map(describe);
  const controllersOn = (bus: string): object[] =>
    described.flatMap((each) => (each.bus === bus ? [each.controller] : []));
  const profiles = {
    SPNVMeDataType: controllersOn('NVMe'),
    SPSerialATADataType: controllersOn('SATA'),
    SPThunderboltDataType: thunderbolt,
    SPUSBDataType: [],
    SPUSBHostDataType: usb,
  };
  for (const [type, items] of Object.entries(profiles))
    mac.command(profilerCommand(type), JSON.stringify({ [type]: items }, null, 2));
  for (const { device, info } of described) mac.command(diskInfoCommand(device), plistText(info));
  return mac
    .command(
      DISK_LIST,
      plistText({ AllDisksAndPartitions: described.flatMap(({ listed }): object[] => listed) }),
    )
    .command(APFS_LIST, plistText({ Containers: described.map(({ container }) => container) }))
    .command(
      THROTTLE_SETTINGS,
      [...THROTTLE_DEFAULTS].map(([name, value]) => `${name}: ${throttle[name] ?? value}\n`).join(''),
    )
    .command(BACKUP_DESTINATIONS, plistText(destinations.length > 0 ? { Destinations: destinations } : {}))
    .command(BACKUP_STATUS, 'Backup session status:\n{\n    Percent = "-1";\n    Running = 0;\n}\n');
}
