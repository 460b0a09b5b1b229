import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isoTime } from '../../electron/base/time';
import { STANDARD_ACCOUNT, troubleWith } from '../../electron/features/logs/run-log';
import { speedTestsOf } from '../../electron/features/storage/time-machine';
import { BACKUP_LOG, backupEventsOf, parseBackupMessage } from '../../electron/macos/backup-log';
import {
  DISK_LIST,
  parseApfsContainers,
  parseDiskList,
  parseVolumeInfo,
} from '../../electron/macos/diskutil';
import { parseDrives } from '../../electron/macos/drives';
import { parseThrottle, THROTTLE_SETTINGS } from '../../electron/macos/io-throttle';
import { recordsOf } from '../../electron/macos/log/reader';
import { entryOf, parseRecord } from '../../electron/macos/log/record';
import { parsePlist } from '../../electron/macos/plist';
import { parseBundleInfo } from '../../electron/macos/sparse-bundle';
import { profilerCommand, profilerItems } from '../../electron/macos/system-profiler';
import { parseThunderbolt } from '../../electron/macos/thunderbolt';
import {
  BACKUP_DESTINATIONS,
  BACKUP_STATUS,
  needsFullDiskAccess,
  parseBackupStatus,
  parseDestinations,
} from '../../electron/macos/tmutil';
import { parseUsb } from '../../electron/macos/usb';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { SAMPLE_STORAGE } from '../../electron/samples/sample-storage';
import { damaged } from '../support/arbitraries';
import { capturesOf, hasCaptures } from '../support/shared';

const count = (items, isCounted) => items.filter(isCounted).length;

function drives(text, type) {
  const all = parseDrives(text, type);
  const [{ model, trim, smart, sizeBytes, isSolidState, link, raw }] = all;
  return {
    physicalDisks: all.length,
    model,
    trim,
    smart,
    bytes: sizeBytes,
    medium: isSolidState && 'Solid State',
    link,
    sizeText: raw.size,
  };
}

function speeds(events) {
  const [{ destination, largeFileMBps, smallFilesMBps } = {}] = speedTestsOf(events);
  return { destination, largeFileMBps, smallFilesMBps };
}

/** By the start of a capture's name. */
const READERS = {
  'system_profiler/nvme': (text) => drives(text, 'SPNVMeDataType'),
  'system_profiler/sata': (text) => drives(text, 'SPSerialATADataType'),
  'system_profiler/thunderbolt'(text) {
    const { devices, idlePortCount } = parseThunderbolt(text);
    return { devices, idlePorts: idlePortCount };
  },
  'system_profiler/usbhost': (text) => ({ devices: parseUsb(text, 'SPUSBHostDataType') }),
  'system_profiler/usb-legacy'(text) {
    const devices = parseUsb(text, 'SPUSBDataType');
    const at = (wanted) => count(devices, ({ gbps }) => gbps === wanted);
    return {
      buses: profilerItems(text, 'SPUSBDataType').length,
      devicesWithSpeed: devices.length - at(null),
      speeds: { full_speed: at(0.012), high_speed: at(0.48), super_speed: at(5) },
      storageDevice: devices.flatMap(({ isDrive, name }) => (isDrive ? name : [])).join(),
    };
  },
  'diskutil/apfs-list'(text) {
    const containers = parseApfsContainers(text);
    const volumes = containers.flatMap((container) => container.volumes);
    return {
      containers: containers.map(({ device }) => device),
      ...Object.fromEntries(
        containers.map((each) => [
          each.device,
          { ceiling: each.capacityBytes, free: each.freeBytes, volumes: each.volumes.length },
        ]),
      ),
      volumesWithQuota: count(volumes, ({ quotaBytes }) => quotaBytes !== null),
      volumesWithReserve: count(volumes, ({ reserveBytes }) => reserveBytes !== null),
    };
  },
  'diskutil/list'(text) {
    const { disks, mountPoints } = parseDiskList(text);
    const deviceAt = (wanted) =>
      Object.keys(mountPoints).findLast((device) => mountPoints[device] === wanted);
    return {
      wholeDisks: parsePlist(text).WholeDisks,
      physical: disks.map(({ device }) => device),
      rootDevice: deviceAt('/'),
      dataDevice: deviceAt('/System/Volumes/Data'),
    };
  },
  'diskutil/info'(text) {
    const { freeBytes, stores, smart, raw } = parseVolumeInfo(text);
    return { freeBytes, FreeSpaceKey: raw.FreeSpace, physicalStore: stores.join(), smart };
  },
  'tmutil/status'(text) {
    const { running, phase, ratio, copiedBytes, remainingSeconds } = parseBackupStatus(text);
    return {
      running,
      phase,
      percent: ratio,
      fraction: ratio,
      bytes: copiedBytes,
      timeRemaining: remainingSeconds,
    };
  },
  'tmutil/destinationinfo'(text) {
    const all = parseDestinations(text);
    const mounted = all.map(({ mountPoint }) => mountPoint !== null);
    return {
      destinations: all.length,
      kinds: all.map(({ kind }) => kind),
      mounted: all.length === 1 ? mounted[0] : mounted,
    };
  },
  'tmutil/latestbackup': (text) => ({ reason: needsFullDiskAccess(text) && 'needs-full-disk-access' }),
  'log-show/not-admin': (stderr) => ({
    reason: troubleWith({ stderr, exit: 0 }, '') === STANDARD_ACCOUNT && 'no-permission',
  }),
  'log-show/time-machine-io-messages': (text) =>
    speeds(
      text
        .trim()
        .split('\n')
        .map((line) => ({ ...parseBackupMessage(line), timeMs: 0 })),
    ),
  'log-show/'(text) {
    const { records, tally } = recordsOf(text);
    const [entries, events] = [records.map(entryOf), backupEventsOf(records)];
    expect(tally.badCount).toBe(0);
    return {
      events: entries.length,
      ...speeds(events),
      firstUtc: entries[0].timeMs && isoTime(entries[0].timeMs),
      errorLevel: count(entries, ({ level }) => level === 'error'),
      backupFailed: events.some(({ kind }) => kind === 'failed'),
      redacted: count(entries, ({ message }) => message.includes('<private>')),
      trailerCount: tally.isFinished && parseRecord(text.trim().split('\n').at(-1)).count,
      signposts: count(records, ({ eventType }) => eventType === 'signpostEvent'),
      messageType: entries[0].level,
    };
  },
  'sparsebundle/'(text) {
    const { bandBytes, virtualBytes, mostBands } = parseBundleInfo(parsePlist(text));
    return { bandBytes, sizeBytes: virtualBytes, maxBands: mostBands };
  },
  'sysctl/'(text) {
    const [tier1WindowMs, tier2WindowMs] = [1, 2].map((tier) =>
      parseThrottle(text).get(`debug.lowpri_throttle_tier${tier}_window_msecs`),
    );
    return { tier1WindowMs, tier2WindowMs };
  },
};

const captures = capturesOf('maintenance').filter(({ file }) =>
  /^(diskutil|tmutil|log-show|sparsebundle|sysctl|system_profiler(?!\/extensions))/.test(file),
);

describe.skipIf(!hasCaptures)('output of real Macs (skipped without the captures folder)', () => {
  test.each(captures)('$file', ({ file, text, expect: { exitCode: _exitCode, ...expected } }) => {
    const [, read] = Object.entries(READERS).find(([start]) => file.startsWith(start));
    expect(read(text)).toMatchObject(expected);
    expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toMatchObject(expected);
  });
});

const mac = SAMPLE_STORAGE['intel-t2'](new MadeUpMac());
const profile = (type) => mac.outputOf(profilerCommand(type));

test.each([
  ['diskutil list', parseDiskList, mac.outputOf(DISK_LIST)],
  ['SATA', (text) => parseDrives(text, 'SPSerialATADataType'), profile('SPSerialATADataType')],
  ['Thunderbolt', parseThunderbolt, profile('SPThunderboltDataType')],
  ['USB', (text) => parseUsb(text, 'SPUSBHostDataType'), profile('SPUSBHostDataType')],
  ['tmutil status', parseBackupStatus, mac.outputOf(BACKUP_STATUS)],
  ['tmutil destinationinfo', parseDestinations, mac.outputOf(BACKUP_DESTINATIONS)],
  ['the throttle', parseThrottle, mac.outputOf(THROTTLE_SETTINGS)],
  [
    'backups',
    (text) => backupEventsOf(recordsOf(text).records)[0] ?? null,
    mac.outputOf(BACKUP_LOG).slice(0, 900),
  ],
])('%s reads its sample, finds nothing in noise, and never throws on damage', (_name, parse, sample) => {
  expect(parse(sample)).not.toBeNull();
  expect(parse('noise')).toBeNull();
  fc.assert(fc.property(damaged(sample), (text) => void expect(() => parse(text)).not.toThrow()));
});

test.each([
  ['Backup succeeded\nElapsed time: About 33 minutes', { kind: 'succeeded' }],
  ['Completed backup: 2023-07-21-133634.backup', { kind: 'succeeded' }],
  [
    'Backup failed: BACKUP_VERIFICATION_FAILED_PREVIOUSLY (501)',
    { kind: 'failed', code: 'BACKUP_VERIFICATION_FAILED_PREVIOUSLY', number: 501 },
  ],
  ['Backup failed: BACKUP_DELAYED_NOT_ENOUGH_ELAPSED_TIME (107)', null],
  ['Backup requested to next destination in rotation', null],
  [
    'Wrote 1 50 MB file at 112,2 MB/s to "/Volumes/A "B"" in 0,4 seconds',
    { kind: 'large-file', megabytesPerSecond: 112.2, destination: '/Volumes/A "B"' },
  ],
  [
    'Wrote 1 50 MB file at 1.112,25 MB/s to "/V" in 0,04 seconds',
    { kind: 'large-file', megabytesPerSecond: 1112.25, destination: '/V' },
  ],
])('Time Machine’s “%s”', (message, meaning) => expect(parseBackupMessage(message)).toEqual(meaning));
