import { fieldsOf, textOf, type Fields } from '../../base/loose';
import type { Snapshot } from '../../host/snapshot-format';
import { BACKUP_LOG, parseBackupMessage } from '../../macos/backup-log';
import { APFS_LIST, DISK_LIST, diskInfoCommand, DISKUTIL } from '../../macos/diskutil';
import { parseThrottle, THROTTLE_SETTINGS } from '../../macos/io-throttle';
import {
  localSnapshotOf,
  parseStartupSnapshots,
  STARTUP_SNAPSHOTS,
  UPDATE_SNAPSHOT_PREFIX,
  volumeSnapshotsCommand,
} from '../../macos/local-snapshots';
import { entryOf } from '../../macos/log/record';
import { parsePlistOrNull } from '../../macos/plist';
import { plistText } from '../../macos/plist-text';
import { isThunderboltDevice } from '../../macos/thunderbolt';
import { BACKUP_DESTINATIONS, BACKUP_STATUS, parseDestinations, statusPlistOf } from '../../macos/tmutil';
import { isUsbDrive } from '../../macos/usb';
import { logEntries, logRefusal } from '../logs/redact';
import { REDACTED } from '../readings/identifiers';
import {
  all,
  byKey,
  figure,
  matching,
  plist,
  profile,
  pruned,
  text,
  verbatim,
  type Shape,
} from '../snapshots/keep-fields';
import { asLines, firstOf, phrases, rebuilt, withAnyLast } from '../snapshots/keep-text';
import type { Redactor } from '../snapshots/redaction';
import { redactMountPoint, redactVolumeName } from '../snapshots/volume-names';

const DEVICE = /^disk\d+(s\d+)*$/;
const WHOLE_DISK = /^disk\d+$/;
const device = matching(DEVICE);
const mountPoint = text(redactMountPoint);
const volumeName = text(redactVolumeName);

const PARTITION = {
  DeviceIdentifier: device,
  VolumeName: volumeName,
  MountPoint: mountPoint,
  Content: verbatim,
  Size: figure,
};
const DISK: Shape = {
  ...PARTITION,
  Partitions: [PARTITION],
  APFSPhysicalStores: [{ DeviceIdentifier: device }],
  APFSVolumes: [
    {
      DeviceIdentifier: device,
      MountPoint: mountPoint,
      MountedSnapshots: [{ SnapshotMountPoint: mountPoint }],
    },
  ],
};
const CONTAINER: Shape = {
  ContainerReference: device,
  ...all(figure, 'CapacityCeiling CapacityFree'),
  PhysicalStores: [{ DeviceIdentifier: device }],
  Volumes: [
    {
      DeviceIdentifier: device,
      Name: volumeName,
      Roles: [verbatim],
      ...all(figure, 'CapacityInUse CapacityQuota CapacityReserve Encryption FileVault Locked'),
    },
  ],
};
const DISK_INFO: Shape = {
  ...all(figure, 'Error ExitCode Internal SolidState Encryption FileVault Writable WritableVolume'),
  ...all(figure, 'FreeSpace APFSContainerFree'),
  ...all(verbatim, 'BusProtocol FilesystemType SMARTStatus RAIDSetStatus'),
  MountPoint: mountPoint,
  APFSPhysicalStores: [{ APFSPhysicalStore: device }],
  SMARTDeviceSpecificKeysMayVaryNotGuaranteed: all(
    figure,
    'PERCENTAGE_USED AVAILABLE_SPARE AVAILABLE_SPARE_THRESHOLD MEDIA_ERRORS_0 DATA_UNITS_WRITTEN_0',
  ),
  // For a partition, a RAID set or another virtual disk, this is a label that its owner chose.
  MediaName: text((name, { argv }, { RAIDMaster, RAIDSetStatus, VirtualOrPhysical }) =>
    WHOLE_DISK.test(argv.at(-1) ?? '') && !RAIDMaster && !RAIDSetStatus && VirtualOrPhysical !== 'Virtual'
      ? name
      : undefined,
  ),
};

const DRIVE_CONTROLLER: Shape = {
  ...all(verbatim, 'spsata_negotiatedlinkspeed spsata_linkspeed spsata_linkwidth'),
  _items: [
    {
      bsd_name: device,
      size_in_bytes: figure,
      ...all(verbatim, '_name device_model smart_status spsata_medium_type spsata_trim_support'),
      ...all(verbatim, 'spnvme_trim_support spnvme_linkspeed spnvme_linkwidth'),
    },
  ],
};
const MOUNTED_VOLUME: Shape = {
  _name: volumeName,
  bsd_name: device,
  mount_point: mountPoint,
  file_system: verbatim,
  ...all(figure, 'size_in_bytes free_space_in_bytes'),
  physical_drive: { device_name: verbatim },
};

/** A bus, and the devices below it. Only one that is named by its maker, and not by its owner, keeps its name. */
function busOf(shapeOf: (key: string) => Shape | undefined, isProduct: (item: Fields) => boolean): Shape {
  const productName = text((name, _, item) => (isProduct(item) ? name : REDACTED));
  const itemOf = (name: Shape): Shape =>
    byKey((key) => (key === '_name' ? name : key === '_items' ? [itemOf(productName)] : shapeOf(key)));
  return itemOf(verbatim);
}

const THUNDERBOLT_BUS = busOf((key) => {
  if (key === 'mode_key') return verbatim;
  const isPort = /^receptacle_(\d+_tag|upstream[a-z_]*)$/.test(key);
  return isPort ? all(verbatim, 'receptacle_status_key current_speed_key') : undefined;
}, isThunderboltDevice);

const USB_FIELDS = new Map<string, Shape>([
  ['device_speed', verbatim],
  ['USBDeviceKeyLinkSpeed', verbatim],
  ['Media', [{ bsd_name: device }]],
]);

function usbBusOf({ commands }: Snapshot): Shape {
  const diskModels = commands
    .filter(({ argv }) => argv[0] === DISKUTIL && WHOLE_DISK.test(argv.at(-1) ?? ''))
    .map(({ stdout }) => fieldsOf(parsePlistOrNull(stdout ?? '')))
    .flatMap(({ BusProtocol, MediaName }) => (BusProtocol === 'USB' && textOf(MediaName)) || []);
  // Apple's devices take their owner's name, also those that show up as a disk.
  const isApples = (item: Fields): boolean =>
    /^(apple|0x05ac)/i.test(String(item.vendor_id ?? item.USBDeviceKeyVendorID));
  return busOf(
    (key) => USB_FIELDS.get(key),
    (item) => isUsbDrive(item, diskModels) && !isApples(item),
  );
}

const BACKUP_PROGRESS: Shape = {
  ...all(figure, 'Running Percent'),
  BackupPhase: verbatim,
  Progress: all(figure, 'Percent bytes totalBytes TimeRemaining'),
};
const backupStatus = rebuilt(statusPlistOf, (status, context) =>
  plistText(pruned(status, BACKUP_PROGRESS, context)),
);

const destinations = firstOf(
  phrases(/^\s*tmutil: No destinations configured/),
  rebuilt(parseDestinations, (found, context) =>
    plistText({
      Destinations: found.map((destination) => ({
        Name: destination.name === null ? undefined : redactVolumeName(destination.name, context),
        Kind: destination.kind ?? undefined,
        MountPoint:
          destination.mountPoint === null ? undefined : redactMountPoint(destination.mountPoint, context),
      })),
    }),
  ),
  phrases(/requires Full Disk Access/),
);

/** Another app may put anything in a snapshot's name. */
const snapshotName = (name: string): string =>
  ({ 'time-machine': name, 'macos-update': UPDATE_SNAPSHOT_PREFIX + REDACTED, other: REDACTED })[
    localSnapshotOf(name).madeBy
  ];
const startupSnapshots = rebuilt(parseStartupSnapshots, (found) =>
  asLines(['Snapshots for disk /:', ...found.map(({ name }) => snapshotName(name))]),
);

const throttle = rebuilt(parseThrottle, (settings) => asLines([...settings].map((pair) => pair.join(': '))));
const backupEvents = logEntries({ isRead: (record) => parseBackupMessage(entryOf(record).message) !== null });

export const redactStorage: Redactor = (recording) => {
  const usbBus = usbBusOf(recording);
  return {
    commands: [
      [DISK_LIST, plist({ AllDisksAndPartitions: [DISK] })],
      [APFS_LIST, plist({ Containers: [CONTAINER] })],
      [withAnyLast(diskInfoCommand, DEVICE), plist(DISK_INFO)],
      profile('SPStorageDataType', MOUNTED_VOLUME),
      profile('SPNVMeDataType', DRIVE_CONTROLLER),
      profile('SPSerialATADataType', DRIVE_CONTROLLER),
      profile('SPThunderboltDataType', THUNDERBOLT_BUS),
      profile('SPUSBDataType', usbBus),
      profile('SPUSBHostDataType', usbBus),
      [STARTUP_SNAPSHOTS, startupSnapshots],
      [
        withAnyLast(volumeSnapshotsCommand, DEVICE),
        plist({ Snapshots: [{ SnapshotName: text(snapshotName) }] }),
      ],
      [THROTTLE_SETTINGS, throttle],
      [BACKUP_STATUS, backupStatus],
      [BACKUP_DESTINATIONS, destinations, destinations],
      [BACKUP_LOG, backupEvents, logRefusal],
    ],
  };
};
