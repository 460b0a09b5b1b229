import { describe, expect, test } from 'vitest';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { storageVerdicts } from '../../../electron/features/storage/checks';
import { readStorage } from '../../../electron/features/storage/read-storage';
import {
  parseStartupSnapshots,
  parseVolumeSnapshots,
  STARTUP_SNAPSHOTS,
  volumeSnapshotsCommand,
} from '../../../electron/macos/local-snapshots';
import { plistText } from '../../../electron/macos/plist-text';
import { SAMPLE_TIME } from '../../../electron/samples/made-up-feed';
import { backupRecord } from '../../../electron/samples/made-up-logs';
import { startupDisk } from '../../../electron/samples/made-up-storage';
import { subjectOf } from '../../support/judge';
import { capturesOf, hasCaptures } from '../../support/shared';
import { macWithStorage, withBackupLog } from '../../support/storage';

const read = (mac) => readStorage(subjectOf(mac).host);
const findingOf = (report, id) => report.findings.find((finding) => finding.id === id);
const at = (hoursAgo, message) => backupRecord(Date.parse(SAMPLE_TIME) - hoursAgo * 3_600_000, message);
const afterSuccess = (ending) => withBackupLog([at(3, 'Backup succeeded'), at(2, `Backup failed${ending}`)]);
const external = (name, gigabytes = 10, model = 'Pocket') => ({
  model,
  gigabytes: 1000,
  protocol: 'USB',
  volumes: [[name, gigabytes]],
});

async function captured(mac) {
  const text = await captureSnapshot(subjectOf(mac));
  return { text, snapshot: () => JSON.parse(text) };
}

test.each([
  [': BACKUP_FAILED_TARGETVOL_DISK_FULL (56)', 'warn', 'the backup disk is full', 'larger disk'],
  [': BACKUP_FAILED_AUTHENTICATION_ERROR', 'warn', 'password', 'current user name and password'],
  [': BACKUP_FAILED_A_NEW_NAME (53)', 'warn', 'encrypted backup', 'when you encrypted'],
  [' with error 50: text', 'warn', 'nearly full', 'not on the backup disk'],
  [' with error 18', 'info', 'not connected', 'Connect the backup disk'],
  [': BACKUP_FAILED_NEW (999)', 'warn', 'does not know (BACKUP_FAILED_NEW, error 999)', 'own message'],
  ['', 'warn', 'the log does not give', 'own message'],
])('“Backup failed%s” has its own cause and remedy', async (ending, state, cause, remedy) => {
  const finding = findingOf(await read(afterSuccess(ending)), 'backup');
  expect(finding).toMatchObject({
    state,
    summary: expect.stringContaining(cause),
    remedy: expect.stringContaining(remedy),
  });
  expect(finding.evidence.at(-1).output).toContain(`Backup failed${ending}`);
});

test.each([22, 46, 100, 101, 102, 103, 104, 105, 106, 107, 703, 704])(
  'error %i is no failure',
  async (number) => {
    expect(findingOf(await read(afterSuccess(`: BACKUP_FAILED_X (${number})`)), 'backup').state).toBe('pass');
  },
);

test('a failure that is logged twice counts once', async () => {
  const failure = 'Backup failed: BACKUP_FAILED_TARGETVOL_DISK_FULL (56)';
  const records = [6, 4].flatMap((hours) => [
    at(hours, failure),
    at(hours - 0.001, failure),
    at(hours - 1, 'Backup succeeded'),
  ]);
  const mac = withBackupLog(records, macWithStorage({ destinations: [{ Name: 'A' }, { Name: 'B' }] }));
  expect(findingOf(await read(mac), 'backup').state).toBe('pass');
});

test('a snapshot keeps an error’s number', async () => {
  expect(
    findingOf(await read(await captured(afterSuccess(' with error 53: Ann’s disk'))), 'backup'),
  ).toMatchObject({
    reason: 'error-53',
    summary: expect.stringContaining('encrypted backup'),
  });
});

test('disks go by their owners’ names, no two alike, while "I Know" still goes by the model', async () => {
  const disks = [
    startupDisk(250, 210, 3),
    external('Photos', 950),
    external('A'),
    external('A'),
    external('A', 10, 'Bolt'),
  ];
  const report = await read(macWithStorage({ disks }));
  expect(report.disks.map(({ name }) => name)).toEqual([
    'Your startup disk',
    'Photos',
    'A (disk4)',
    'A (disk6)',
    'A (Bolt)',
  ]);
  expect(findingOf(report, 'space:disk0').subject).toBe('APPLE SSD AP0256Z (disk0)');
  expect(storageVerdicts(report)['disk-space']).toMatchObject({
    summary: expect.stringMatching(
      /^Your startup disk is short of free space\..* The disk “Photos” is short of free space\.$/,
    ),
    causes: ['space APPLE SSD AP0256Z', 'space Pocket'],
  });
});

test('a full disk lists its local snapshots, and a saved file keeps only Time Machine’s names', async () => {
  const name = 'com.apple.TimeMachine.2026-08-22-192400.local';
  const mac = macWithStorage({ disks: [startupDisk(250, 210, 3), external('Ann’s films', 950)] });
  expect(findingOf(await read(mac), 'space:disk0')).toMatchObject({
    state: 'warn',
    localSnapshots: null,
    remedy: expect.stringContaining('could not list'),
  });
  mac
    .command(STARTUP_SNAPSHOTS, `Snapshots for disk /:\n${name} (dataless)\nAnn’s own\n`)
    .command(volumeSnapshotsCommand('disk3s1'), plistText({ Snapshots: [{ SnapshotName: 'Ann’s copy' }] }));
  const copy = await captured(mac);
  expect(copy.text).not.toContain('Ann’s');
  for (const report of [await read(mac), await read(copy)]) {
    expect(findingOf(report, 'space:disk0')).toMatchObject({
      localSnapshots: [{ name, localTime: '2026-08-22 19:24:00' }, { madeBy: 'other' }],
      advice: {
        link: 'storage',
        text: expect.stringMatching(/General ▸ Storage.*1 local snapshot.*by itself/),
      },
    });
    expect(findingOf(report, 'space:disk2').localSnapshots).toMatchObject([{ madeBy: 'other' }]);
  }
});

describe.skipIf(!hasCaptures)('real Macs (skipped without the captures folder)', () => {
  test.each([
    ['dataless', parseStartupSnapshots, 'time-machine'],
    ['os-update', parseStartupSnapshots, 'macos-update'],
    ['listSnapshots', parseVolumeSnapshots, 'macos-update'],
  ])('%s', (name, parse, madeBy) => {
    const { text } = capturesOf('images').find(({ file }) => file.includes(name));
    expect([...new Set(parse(text).map((snapshot) => snapshot.madeBy))]).toEqual([madeBy]);
  });
});

test('unplugging a full backup disk does not hide that it is full', async () => {
  const [full, away] = ['Backup failed with error 56', 'Backup failed with error 18'];
  const findingAfter = async (...messages) =>
    findingOf(await read(withBackupLog(messages.map((message, index) => at(5 - index, message)))), 'backup');
  expect(await findingAfter('Backup succeeded', full, away)).toMatchObject({
    state: 'warn',
    summary: expect.stringContaining('the backup disk is full'),
  });
  expect((await findingAfter(full, 'Backup succeeded', away)).state).toBe('info');
});
