import { describe, expect, test } from 'vitest';
import { readStorage } from '../../../electron/features/storage/read-storage';
import { createSnapshotHost } from '../../../electron/host/snapshot-host';
import { BACKUP_LOG } from '../../../electron/macos/backup-log';
import { APFS_LIST, DISK_LIST, diskInfoCommand } from '../../../electron/macos/diskutil';
import { THROTTLE_SETTINGS } from '../../../electron/macos/io-throttle';
import { plistText } from '../../../electron/macos/plist-text';
import { profilerCommand } from '../../../electron/macos/system-profiler';
import { BACKUP_STATUS } from '../../../electron/macos/tmutil';
import { SAMPLE_TIME } from '../../../electron/samples/made-up-feed';
import { backupRecord, ndjsonOf } from '../../../electron/samples/made-up-logs';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { startupDisk, thunderboltBuses } from '../../../electron/samples/made-up-storage';
import { capturesOf, hasCaptures } from '../../support/shared';
import { macWithStorage, withBackupLog } from '../../support/storage';

/** The report, with each finding also under its id. */
async function read(mac) {
  const report = await readStorage(createSnapshotHost(mac.snapshot()));
  return { ...Object.fromEntries(report.findings.map((finding) => [finding.id, finding])), ...report };
}
const withDisk = (disk) =>
  macWithStorage({
    disks: [
      startupDisk(500, 100, 1),
      { model: 'X', gigabytes: 1000, protocol: 'USB', volumes: [['A', 10]], ...disk },
    ],
  });
const wear = (keys) => ({ info: { SMARTDeviceSpecificKeysMayVaryNotGuaranteed: keys } });

test('a sound Mac is in order, and an older snapshot is "not recorded"', async () => {
  expect(await read(macWithStorage())).toMatchObject({ state: 'pass', headline: 'Storage is in order.' });
  const old = await read(new MadeUpMac());
  expect(old).toMatchObject({
    state: 'unknown',
    disks: null,
    containers: null,
    timeMachine: { destinations: null, progress: null },
  });
  for (const text of [old.headline, ...old.findings.map(({ summary }) => summary)])
    expect(text).toContain('not recorded');
});

test('no single probe that fails leaves "in order" standing', async () => {
  const probes = macWithStorage()
    .snapshot()
    .commands.map(({ argv }) => argv);
  const ofStorage = probes.filter((argv) =>
    /diskutil.*-plist|SP(NVMe|Thunderbolt|USBHost)|lowpri|MB\/s/.test(argv.join()),
  );
  expect(ofStorage).toHaveLength(8);
  for (const argv of ofStorage) {
    for (const fault of [{ error: 'ETIMEDOUT' }, { stdout: 'something new' }]) {
      const { headline, state } = await read(macWithStorage().command(argv, fault));
      expect(headline, argv.join(' ')).toContain('Castellan could not check');
      expect(state).not.toBe('warn');
    }
  }
});

test.each([
  ['space', 'at a tenth', { volumes: [['A', 900]] }, 'pass'],
  [
    'space',
    'under a tenth, whatever the number of volumes',
    {
      volumes: [
        ['A', 301],
        ['B', 300],
        ['C', 300],
      ],
    },
    'warn',
  ],
  ['space', 'on a disk for backups', { volumes: [['A', 990, { Roles: ['Backup'] }]] }, 'info'],
  ['space', 'on a disk of unknown kind', { volumes: [['A', 990]], info: { SolidState: undefined } }, 'info'],
  ['space', 'on a hard disk', { volumes: [['A', 990]], info: { SolidState: false } }, undefined],
  ['space', 'in a disk image', { volumes: [['A', 999]], protocol: 'Disk Image' }, undefined],
  ['space', 'that is only reserved', { volumes: [['A', 70, { CapacityReserve: 950e9 }]] }, 'pass'],
  ['space', 'on a card', { volumes: [['A', 999]], protocol: 'Secure Digital' }, undefined],
  ['health', 'of a degraded mirror', { info: { RAIDSetStatus: 'Degraded' } }, 'fail'],
  ['trim', 'unreported', {}, 'unknown'],
  ['trim', 'in an unknown word', { trim: { bus: 'NVMe', answer: 'Peut-être' } }, 'unknown'],
  ['trim', 'off', { trim: { bus: 'SATA', answer: 'No' } }, 'warn'],
  ['health', 'failing', { info: { SMARTStatus: 'Failing' } }, 'fail'],
  ['health', 'unsupported', { info: { SMARTStatus: 'Not Supported' } }, 'unknown'],
  ['health', 'in an unknown word', { info: { SMARTStatus: 'Vérifié?' } }, 'unknown'],
  [
    'health',
    'at Apple’s spare threshold',
    wear({ AVAILABLE_SPARE: 99, AVAILABLE_SPARE_THRESHOLD: 99, PERCENTAGE_USED: 89 }),
    'pass',
  ],
  ['health', 'below it', wear({ AVAILABLE_SPARE: 9, AVAILABLE_SPARE_THRESHOLD: 10 }), 'fail'],
  ['health', 'worn', wear({ PERCENTAGE_USED: 90 }), 'warn'],
  ['health', 'with media errors', wear({ MEDIA_ERRORS_0: 2 }), 'warn'],
])('%s %s', async (kind, _case, disk, state) => {
  const finding = (await read(withDisk(disk)))[`${kind}:disk2`];
  expect(finding?.state).toBe(state);
  if (state === 'warn' || state === 'fail') expect(finding.remedy).toEqual(expect.any(String));
});

test.each([false, undefined])('a full startup disk warns even if SolidState is %s', async (SolidState) => {
  const disk = { ...startupDisk(1000, 977, 0), trim: undefined, info: { Internal: true, SolidState } };
  expect(await read(macWithStorage({ disks: [disk] }))).toMatchObject({
    state: 'warn',
    'space:disk0': { summary: 'Only 300 MB is free for macOS and your files.' },
  });
});

test('a disk that was ejected meanwhile does not spoil the whole answer', async () => {
  const mac = withDisk({}).command(diskInfoCommand('disk2'), { stdout: plistText({ Error: true }), exit: 1 });
  expect(await read(mac)).toMatchObject({ state: 'pass', 'health:disk2': { state: 'unknown' } });
});

test('a partition counts when it is mounted, and leaves doubt when it is not', async () => {
  const partition = { DeviceIdentifier: 'disk0s3', Content: 'Microsoft Basic Data', Size: 300e9 };
  const macWith = (keys) =>
    macWithStorage({ disks: [startupDisk(200, 160, 1)] })
      .command(
        DISK_LIST,
        plistText({
          AllDisksAndPartitions: [
            {
              DeviceIdentifier: 'disk0',
              Partitions: [{ DeviceIdentifier: 'disk0s2' }, { ...partition, ...keys }],
            },
          ],
        }),
      )
      .command(diskInfoCommand('disk0s3'), plistText({ FilesystemType: 'ntfs', FreeSpace: 200e9 }));
  expect((await read(macWith({ MountPoint: '/Volumes/BOOTCAMP' })))['space:disk0'].summary).toContain(
    '217 GB free',
  );
  expect((await read(macWith({})))['space:disk0'].state).toBe('unknown');
});

test.each([
  [120, 'usb_four_v2', 80, 'pass'],
  [120, 'usb_four_v2', 40, 'warn'],
  [120, 'thunderbolt_three', 40, 'info'],
  [40, 'usb_four_v2', 40, 'info'],
  [40, 'thunderbolt_three', 20, 'warn'],
  [40, 'usb_four', 20, 'info'],
  [120, 'a_new_mode', 40, 'unknown'],
])('a port for %i Gb/s with a %s device at %i Gb/s: %s', async (topGbps, mode, gbps, state) => {
  const report = await read(
    macWithStorage({ thunderbolt: thunderboltBuses(topGbps, { name: 'X', mode, gbps }) }),
  );
  expect(report['link:thunderbolt-1'].state).toBe(state);
});

test('a device behind a slower dock is not blamed on its cable, nor one whose port’s speed is not known', async () => {
  const buses = thunderboltBuses(120, { name: 'Dock', mode: 'thunderbolt_three', gbps: 40 });
  const [, fastDrive] = thunderboltBuses(120, { name: 'Drive', mode: 'usb_four_v2', gbps: 40 });
  buses[1]['_items'][0]['_items'] = fastDrive['_items'];
  expect((await read(macWithStorage({ thunderbolt: buses })))['link:thunderbolt-2']).toMatchObject({
    state: 'info',
    summary: expect.stringContaining('all that Dock allows'),
  });
  expect((await read(macWithStorage({ thunderbolt: [fastDrive] })))['link:thunderbolt-1'].state).toBe(
    'unknown',
  );
});

const usb = (_name, USBDeviceKeyLinkSpeed, _items) => ({ _name, USBDeviceKeyLinkSpeed, _items });
test.each([
  [usb('Portable SSD', '480 Mb/s'), 'warn', 'cable'],
  [usb('USB2.0 Hub', '480 Mb/s', [usb('Portable SSD', '480 Mb/s')]), 'warn', 'behind a hub'],
  [usb('Drive 3.2 Gen2', '5 Gb/s'), 'warn', 'cable'],
  [usb('Portable SSD', '5 Gb/s'), 'info', 'sold as faster'],
  [usb('Flash Drive', '480 Mb/s'), 'info', 'sold as faster'],
  [usb('Portable SSD', '10 Gb/s'), 'pass', null],
  [usb('USB3.2 Gen2 Hub', '480 Mb/s', [usb('Keyboard', '12 Mb/s')]), undefined, undefined],
])('USB, case %#', async (device, state, remedy) => {
  const finding = (await read(macWithStorage({ usb: [{ _name: 'USB 3.1 Bus', _items: [device] }] })))[
    'link:usb-1'
  ];
  expect([finding?.state, finding?.remedy]).toEqual([state, remedy && expect.stringContaining(remedy)]);
});

test('a USB disk is found by its model, and one that is not found is not passed over', async () => {
  const linksWith = async (name) => {
    const disks = [
      startupDisk(500, 100, 1),
      { model: 'Extreme 55AE', gigabytes: 1000, protocol: 'USB', volumes: [] },
    ];
    const { findings } = await read(
      macWithStorage({ disks, usb: [{ _name: 'USB 3.1 Bus', _items: [usb(name, '480 Mb/s')] }] }),
    );
    return findings.filter(({ kind }) => kind === 'link').map(({ state }) => state);
  };
  expect([await linksWith('Extreme 55AE'), await linksWith('RTL9210B')]).toEqual([['warn'], ['unknown']]);
});

describe('Time Machine', () => {
  const at = (hoursAgo, message) => backupRecord(Date.parse(SAMPLE_TIME) - hoursAgo * 3_600_000, message);
  const good = (hoursAgo) => at(hoursAgo, 'Backup succeeded');
  const bad = (hoursAgo, code) => at(hoursAgo, `Backup failed: BACKUP_${code} (1)`);

  test.each([
    ['a success after a failure', [bad(3, 'FAILED_X'), good(2)], 'pass'],
    ['a failure after a success', [good(3), bad(2, 'FAILED_X')], 'warn'],
    ['a delay', [good(3), bad(2, 'DELAYED_NOT_ENOUGH_ELAPSED_TIME')], 'pass'],
    ['a disk that is away for hours', [good(3), bad(2, 'FAILED_TARGETVOL_NOT_FOUND')], 'info'],
    ['a disk that is away for days', [good(50), bad(2, 'FAILED_TARGETVOL_NOT_FOUND')], 'warn'],
    ['a locked Mac', [good(3), bad(2, 'FAILED_DEVICE_LOCKED')], 'info'],
    ['a success six days ago', [good(144)], 'info'],
    ['an empty log', [], 'unknown'],
    ['another program’s claim', [{ ...good(1), processImagePath: '/tmp/backupd' }], 'unknown'],
  ])('%s', async (_name, records, state) =>
    expect((await read(withBackupLog(records))).backup.state).toBe(state),
  );

  test.each([
    [{ stdout: ndjsonOf([good(3)]).split('\n')[0] }, 'cut off'],
    [
      { stderr: 'log: Could not open local log store: Operation not permitted', exit: 77 },
      'standard account',
    ],
  ])('a log that is not whole proves nothing: %#', async (result, cause) => {
    expect((await read(macWithStorage().command(BACKUP_LOG, result))).backup).toMatchObject({
      state: 'unknown',
      summary: expect.stringContaining(cause),
    });
  });

  test('one destination’s successes do not hide another’s failures', async () => {
    const records = [8, 6, 4].flatMap((hours) => [
      bad(hours, 'FAILED_AUTHENTICATION_ERROR'),
      good(hours - 1),
    ]);
    const mac = macWithStorage({ destinations: [{ Name: 'A' }, { Name: 'B' }] });
    expect((await read(withBackupLog(records, mac))).backup).toMatchObject({
      state: 'warn',
      summary: expect.stringContaining('3 failed'),
    });
  });

  test('no destination, progress, and paired speed tests', async () => {
    const mac = macWithStorage({ destinations: [] }).command(
      BACKUP_STATUS,
      'Backup session status:\n{ Running = 1; Percent = "0.25"; }',
    );
    const { backup, timeMachine } = await read(mac);
    expect(backup.state).toBe('info');
    expect(timeMachine).toMatchObject({
      destinations: [],
      progress: { running: true, ratio: 0.25 },
      lastGoodBackup: '2026-08-22T19:25:35Z',
    });
    expect(timeMachine.speedTests).toHaveLength(35);
    expect(timeMachine.speedTests[0]).toMatchObject({ largeFileMBps: 680, smallFilesMBps: 75.56 });
  });

  test('a changed throttle comes with its way back, and half a reading is no all-clear', async () => {
    const name = 'debug.lowpri_throttle_tier3_window_msecs';
    expect((await read(macWithStorage({ throttle: { [name]: 50 } }))).throttle).toMatchObject({
      state: 'warn',
      command: `sudo /usr/sbin/sysctl ${name}=500`,
    });
    expect((await read(macWithStorage().command(THROTTLE_SETTINGS, `${name}: 500`))).throttle.state).toBe(
      'unknown',
    );
  });
});

describe.skipIf(!hasCaptures)('real Macs (skipped without the captures folder)', () => {
  const real = (name) => capturesOf('maintenance').find(({ file }) => file.includes(name)).text;

  test('shared space is counted once, and the system’s own containers not at all', async () => {
    const report = await read(
      macWithStorage().command(DISK_LIST, real('diskutil/list')).command(APFS_LIST, real('apfs-list')),
    );
    expect(report['space:disk0'].summary).toContain('1.9 TB free (95%)');
    expect(report.containers.map(({ device, system }) => [device, system])).toEqual([
      ['disk1', true],
      ['disk2', true],
      ['disk3', false],
    ]);
    expect(report.containers[2].volumes.filter(({ mountPoint }) => mountPoint === '/')).toMatchObject([
      { device: 'disk3s1' },
    ]);
  });

  test('without diskutil, system_profiler still shows a full disk', async () => {
    const mac = new MadeUpMac();
    for (const type of ['SPNVMeDataType', 'SPStorageDataType'])
      mac.command(profilerCommand(type), real('nvme-sata-storage'));
    expect((await read(mac))['space:disk0']).toMatchObject({
      state: 'warn',
      summary: expect.stringContaining('23.1 GB free (9%)'),
    });
  });

  test('a Thunderbolt 5 drive at 80 Gb/s beside a port for 120 is no fault, nor are twenty slow USB devices', async () => {
    const mac = macWithStorage()
      .command(profilerCommand('SPThunderboltDataType'), real('thunderbolt5'))
      .command(profilerCommand('SPUSBDataType'), real('usb-legacy'));
    const links = (await read(mac)).findings.filter(({ kind }) => kind === 'link');
    expect(links.map(({ subject, state }) => [subject, state])).toEqual([
      ['Extreme SSD', 'info'],
      ['Envoy Ultra', 'pass'],
    ]);
  });
});
