import { describe, expect, test } from 'vitest';
import { prepareAction } from '../../../electron/features/actions';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { createSnapshotHost } from '../../../electron/host/snapshot-host';
import { MOUNT } from '../../../electron/macos/mount';
import { addKext } from '../../../electron/samples/made-up-kexts';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { subjectOf } from '../../support/judge';
import { ID, KEXT } from '../../support/kexts';
import { liveAndReplayed } from './live-and-replayed';

const ROOT = '/dev/disk3s1s1 on / (apfs, sealed, local, read-only, journaled)';
const FIRMWARE = '/dev/disk1s2 on /System/Volumes/xarts (apfs, local, nobrowse)';
const HIDDEN = '(apfs, local, journaled, nobrowse)';
const IMAGE = '(apfs, sealed, local, read-only, nobrowse)';
const STORAGE = { libraries: ['com.apple.iokit.IOStorageFamily'] };
const FILE_SYSTEM_ID = 'com.example.filesystems.a';

const diskDriver = (loaded = true) => addKext(new MadeUpMac(), KEXT, ID, { ...STORAGE, loaded });
const fileSystem = () => addKext(new MadeUpMac(), KEXT, FILE_SYSTEM_ID, { loaded: true });
const mounting = (mac, ...lines) => mac.command(MOUNT, [ROOT, FIRMWARE, ...lines, ''].join('\n'));
const plan = (host) => prepareAction({ name: 'remove-kexts', targets: [KEXT], force: true }, { host });
const outcomeOf = (host) =>
  plan(host).then(
    () => 'free',
    ({ message }) =>
      /may depend on \S+ Make sure/.test(message)
        ? 'blocked'
        : message.includes('cannot tell which disks are connected')
          ? 'not known'
          : message,
  );
const outcomesOf = async (mac) => Promise.all((await liveAndReplayed(mac)).map(outcomeOf));

describe.each([
  // What is mounted, and what that means for a disk driver and for a file system.
  [`/dev/disk3s3 on /Volumes/Recovery ${HIDDEN}`, 'free', 'free'],
  ['/dev/disk3s7 on /Volumes/SECRET (apfs, local)', 'free', 'free'],
  [`/dev/disk1s4 on /Volumes/SECRET ${HIDDEN}`, 'free', 'free'],
  [`/dev/disk2s1 on /System/Volumes/Update/SFR/mnt1 ${HIDDEN}`, 'free', 'free'],
  [`com.apple.TimeMachine.1.local@/dev/disk3s5 on /Volumes/SECRET/Data ${IMAGE}`, 'free', 'free'],
  [`/dev/disk5s1 on /Library/Developer/CoreSimulator/Volumes/SECRET ${IMAGE}`, 'free', 'free'],
  [`/dev/disk5s1 on /private/var/run/com.apple.security.cryptexd/mnt/SECRET ${IMAGE}`, 'free', 'free'],
  [`/dev/disk5s1 on /System/Library/AssetsV2/SECRET.asset/.AssetData ${IMAGE}`, 'free', 'free'],
  ['devices -- file:///Users/SECRET/ on /Users/SECRET/DeviceFS (devicefs, nobrowse, fskit)', 'free', 'free'],
  ['macfuse://SECRET on /Volumes/SECRET (macfuse, noowners, fskit, mounted by SECRET)', 'free', 'free'],
  ['//SECRET@nas/a on /Volumes/SECRET (smbfs, nobrowse)', 'free', 'free'],
  [`/dev/disk7s1 on /Volumes/Recovery ${HIDDEN}`, 'blocked', 'free'],
  [`/dev/disk30s1 on /Volumes/Recovery ${HIDDEN}`, 'blocked', 'free'],
  [`SECRET.backup@/dev/disk7s2 on /Volumes/.timemachine/SECRET ${IMAGE}`, 'blocked', 'free'],
  [`/dev/disk7s1 on /System/Volumes/Data/mnt/SECRET ${HIDDEN}`, 'blocked', 'free'],
  [`/dev/disk7s1 on /Library/Developer/CoreSimulator/Caches ${HIDDEN}`, 'blocked', 'free'],
  [`/dev/disk7s1 on /Library/Developer/CoreSimulator-SECRET/a ${IMAGE}`, 'blocked', 'free'],
  ['/dev/disk7s1 on /Volumes/SECRET (exfat, local, fskit)', 'blocked', 'free'],
  ['exfat://disk7s1/SECRET on /Volumes/SECRET (lifs, local)', 'blocked', 'free'],
  ['/dev/SECRET on /Volumes/SECRET (hfs, local)', 'blocked', 'free'],
  ['SECRET@macfuse0 on /Volumes/a (fskit) (macfuse, nobrowse, mounted by fskit)', 'free', 'blocked'],
  ['/dev/disk7s1 on /Volumes/SECRET (ufsd_NTFS, local)', 'blocked', 'blocked'],
  ['/dev/disk7s1 on /Volumes/SECRET (apfs, loc', 'not known', 'not known'],
])('beside %s', (line, forDiskDriver, forFileSystem) => {
  test(`a disk driver is ${forDiskDriver} and a file system ${forFileSystem}, in a snapshot too`, async () => {
    expect(await outcomesOf(mounting(diskDriver(), line))).toEqual([forDiskDriver, forDiskDriver]);
    expect(await outcomesOf(mounting(fileSystem(), line))).toEqual([forFileSystem, forFileSystem]);
    expect(await captureSnapshot(subjectOf(mounting(diskDriver(), line)))).not.toContain('SECRET');
  });
});

test.each([
  ['lacks the root volume', `${FIRMWARE}\n`],
  ['ends in a failure', { stdout: `${ROOT}\n`, exit: 1 }],
  ['is empty', ''],
])('a list of mounts that %s clears no disk driver', async (_name, answer) => {
  expect(await outcomesOf(diskDriver().command(MOUNT, answer))).toEqual(['not known', 'not known']);
});

test('a refusal says that the Finder does not show the volume', async () => {
  const mac = mounting(diskDriver(), `/dev/disk7s1 on /Volumes/Recovery ${HIDDEN}`);
  for (const host of await liveAndReplayed(mac))
    await expect(plan(host)).rejects.toThrow(/^\/Volumes\/\w+ \(hidden from the Finder\) may depend/);
});

test('a driver that is not loaded serves no disk, but its plug-ins may', async () => {
  const [disk, plugIn] = ['/dev/disk7s1 on /Volumes/A (apfs, local)', `${KEXT}/Contents/PlugIns/B.kext`];
  const holding = (id, traits) => addKext(diskDriver(false), plugIn, id, traits);
  expect([
    await outcomesOf(mounting(diskDriver(false), disk)),
    await outcomesOf(mounting(holding('com.example.b', { code: 'none' }), disk)),
    await outcomesOf(mounting(holding(FILE_SYSTEM_ID, {}), 'tank on /Volumes/tank (zfs, local)')),
  ]).toEqual([
    ['free', 'free'],
    ['blocked', 'blocked'],
    ['blocked', 'blocked'],
  ]);
});

test('the mounts of a snapshot that kept neither nobrowse nor fskit still block nothing', async () => {
  const older = [
    '/dev/disk2s1 on /System/Volumes/<redacted> (apfs, local, journaled)',
    '/dev/disk5s1 on /Library/Developer/CoreSimulator/<redacted> (apfs, local, read-only)',
    '<redacted> on /Volumes/volume (devicefs, local)',
  ];
  for (const mac of [diskDriver(), fileSystem()])
    expect(await outcomeOf(createSnapshotHost(mounting(mac, ...older).snapshot()))).toBe('free');
});
