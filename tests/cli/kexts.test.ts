import { chmodSync, cpSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scanKexts } from '../../electron/features/kexts/scan-kexts';
import { QUARANTINE_FOLDER } from '../../electron/host/machine';
import { MOUNT } from '../../electron/macos/mount';
import { addKext } from '../../electron/samples/made-up-kexts';
import { FakeMac } from '../fake-mac/fake-mac';
import { act, FINISH, hostOf, REMOVE, RESTORE, stagesOf } from '../support/actions';
import { castellan } from '../support/cli';
import { fingerprint, ID, JOB, KEXT, orphanMac, placesOf } from '../support/kexts';
import { writeDeep } from '../support/scratch';

const contents = (mac) => [KEXT, JOB].map((path) => fingerprint(mac.path(path)));

test('several go with one password and one rebuild, and come back without the database', async () => {
  const odd = `/Library/Extensions/It's "odd" $(x) -n.kext`;
  const mac = new FakeMac(addKext(orphanMac({ loaded: true }), odd, 'com.other.b', { team: 'OTHERTEAM1' }));
  const options = mac.giveToOrdinaryUser();
  const kexts = (...args) => castellan(['kexts', ...args, '--offline', '--json'], options);
  const before = [...contents(mac), fingerprint(mac.path(odd))];

  expect((await kexts('remove', ID, 'com.other.b', '--force', '--yes')).json().outcome).toBe(
    'awaiting-restart',
  );
  expect(mac.calls().filter((call) => /^(sudo|kmutil rebuild|launchctl)/.test(call))).toEqual([
    'sudo',
    'launchctl bootout system/com.example.tuner.helper',
    `launchctl asuser 501 ${mac.root}/usr/bin/kmutil rebuild`,
    'kmutil rebuild',
  ]);
  expect(await stagesOf(mac)).toEqual(['awaiting-restart', 'awaiting-restart']);
  expect(await stagesOf(mac.restart())).toEqual(['removed', 'removed']);

  rmSync(`${mac.home}/castellan.db`);
  expect((await kexts('restore', ID, 'com.other.b', '--yes')).exit).toBe(0);
  expect([...contents(mac), fingerprint(mac.path(odd))]).toEqual(before);
  expect(await stagesOf(mac.restart())).toEqual(['restored', 'restored']);
});

test.each([
  [
    'replaced',
    (mac) => (
      renameSync(mac.path(KEXT), mac.path('/old')),
      cpSync(mac.path('/old'), mac.path(KEXT), { recursive: true })
    ),
    'has changed since it was shown',
  ],
  [
    'made a link',
    (mac) => (renameSync(mac.path(KEXT), mac.path('/old')), symlinkSync(mac.path('/old'), mac.path(KEXT))),
    'is a link',
  ],
  [
    'put behind a linked folder',
    (mac) => (
      renameSync(mac.path('/Library/Extensions'), mac.path('/old')),
      symlinkSync(mac.path('/old'), mac.path('/Library/Extensions'))
    ),
    'through a link',
  ],
])('a bundle that is %s while the dialog is up stops everything', async (_name, swap, cause) => {
  const mac = new FakeMac(orphanMac());
  expect(await act(mac, REMOVE, { duringDialog: () => swap(mac) })).toMatchObject({
    outcome: 'failed',
    summary: expect.stringContaining(cause),
  });
  expect([
    existsSync(mac.path(KEXT)),
    existsSync(mac.path(JOB)),
    readdirSync(mac.path(QUARANTINE_FOLDER)),
  ]).toEqual([true, true, []]);
});

test('a disk that is connected after the plan was shown still blocks it', async () => {
  const mac = new FakeMac(orphanMac({ loaded: true, libraries: ['com.apple.iokit.IOStorageFamily'] }));
  const connect = () => mac.answer(MOUNT, { stdout: '/dev/disk9 on /Volumes/Raid (hfs, local)\n' });
  await expect(act(mac, REMOVE, { duringPlan: connect })).rejects.toThrow('/Volumes/Raid');
});

test('restore never overwrites, even what appears while the dialog is up', async () => {
  const mac = new FakeMac(orphanMac());
  await act(mac, REMOVE);
  const result = await act(mac, RESTORE, { duringDialog: () => writeDeep(mac.path(`${KEXT}/new`), '') });
  expect(result.summary).toContain('never overwritten');
  expect([readdirSync(mac.path(KEXT)), existsSync(mac.path(JOB))]).toEqual([['new'], false]);
  await expect(act(mac, RESTORE)).rejects.toThrow('never overwrites');
  expect(await stagesOf(mac)).toEqual(['reinstalled']);
});

test('restore trusts no manifest that others can write, or that leads elsewhere', async () => {
  const mac = new FakeMac(orphanMac());
  await act(mac, REMOVE);
  const manifest = `${QUARANTINE_FOLDER}/${readdirSync(mac.path(QUARANTINE_FOLDER))[0]}/manifest`;
  chmodSync(mac.path(manifest), 0o666);
  expect((await act(mac, RESTORE)).summary).toContain('must belong to root');
  chmodSync(mac.path(manifest), 0o644);
  writeDeep(mac.path(manifest), mac.read(manifest).replace('/Library/Extensions/', '/usr/'));
  expect((await act(mac, RESTORE)).summary).toContain('not in a place');
});

test.each([
  ['rebuild-not-approved', 'the rebuild was not approved'],
  ['rebuild-cannot-ask', 'macOS could not ask for your approval from here'],
])('the fault %s leaves Terminal or Finish', async (fault, cause) => {
  const mac = new FakeMac(orphanMac({ loaded: true })).fault(fault);
  expect(await act(mac, REMOVE)).toMatchObject({
    outcome: 'failed',
    summary: expect.stringContaining(cause),
    manualCommands: ['sudo /usr/bin/kmutil rebuild'],
  });
  expect(await stagesOf(mac.restart())).toEqual(['needs-rebuild']);
  await act(mac.fault(fault, false), FINISH);
  expect(await stagesOf(mac.restart())).toEqual(['removed']);
});

test('a restart that changes nothing is said, and not asked for again (macfuse/macfuse#1033)', async () => {
  const mac = new FakeMac(orphanMac({ loaded: true })).fault('rebuild-has-no-effect');
  await act(mac, REMOVE);
  const { removals, state } = (await scanKexts(hostOf(mac.restart()))).report;
  expect([removals[0].stage, removals[0].summary, state]).toEqual([
    'unchanged',
    expect.stringContaining('Another restart will not help'),
    'info',
  ]);
});

test('clearing staging is proved by looking', async () => {
  const mac = new FakeMac(orphanMac({ installed: false, staged: true }));
  expect(await act(mac, REMOVE)).toMatchObject({ outcome: 'done', changes: [{ id: ID, after: 'gone' }] });
});

test('an unreadable folder, met as an ordinary user, makes no orphan', async () => {
  const mac = new FakeMac(orphanMac().file('/Applications/Vendor/x', { text: '' }));
  const options = mac.giveToOrdinaryUser();
  chmodSync(mac.path('/Applications/Vendor'), 0);
  const [kext] = (await castellan(['kexts', '--json', '--offline'], options)).json().kexts;
  chmodSync(mac.path('/Applications/Vendor'), 0o755);
  expect([kext.verdict, kext.reasons[0]]).toEqual([
    'unknown',
    expect.stringContaining('/Applications/Vendor'),
  ]);
});

test('a plug-in that is still loaded, or a kext with no code, is not called removed', async () => {
  const withPlugIn = new FakeMac(
    addKext(orphanMac(), `${KEXT}/Contents/PlugIns/P.kext`, 'com.example.p', { loaded: true }),
  );
  const codeless = new FakeMac(orphanMac({ code: 'none' }));
  for (const mac of [withPlugIn, codeless]) await act(mac.fault('rebuild-has-no-effect'), REMOVE);
  expect([await stagesOf(withPlugIn.restart()), await stagesOf(codeless.restart())]).toEqual([
    ['unchanged'],
    ['unverified'],
  ]);
});

test('a job that was installed again does not keep the kext from coming back', async () => {
  const mac = new FakeMac(orphanMac());
  await act(mac, REMOVE);
  writeDeep(mac.path(JOB), 'newer');
  expect((await act(mac, RESTORE)).summary).toContain('except for a background item');
  expect([existsSync(mac.path(KEXT)), mac.read(JOB), await stagesOf(mac.restart())]).toEqual([
    true,
    'newer',
    ['restored'],
  ]);
});

test('an app behind relative links is found, and a capture keeps that but no file names', async () => {
  const mac = new FakeMac(
    orphanMac()
      .file('/Users/user/Disk/Store/T.app/x', { text: '' })
      .file('/Users/user/Disk/Apps/secret-letter.pdf', { text: '' })
      .file('/Users/user/Disk/Apps/Tuner.app', { symlink: '../Store/T.app' })
      .file('/Users/user/Applications', { symlink: 'Disk/Apps' }),
  );
  await castellan(['capture', mac.path('/mac.json'), '--offline'], mac);
  expect(
    (await castellan(['kexts', '--json', '--snapshot', mac.path('/mac.json')])).json().kexts[0].verdict,
  ).toBe('owned');
  expect(mac.read('/mac.json')).not.toContain('secret-letter');
});

// A removal counts 10 points: before and after each of its 3 renames and its rebuild, the sync, and stopping the job.
const killPoints = (count) => Array.from({ length: count }, (_, index) => index + 1);

test.concurrent.each(
  killPoints(10).flatMap((point) => [
    [point, 'finish'],
    [point, 'undo'],
  ]),
)('a removal killed at point %i leaves each file in one place, and can %s', async (point, choice) => {
  const mac = new FakeMac(orphanMac({ loaded: true }));
  const before = contents(mac);
  expect((await act(mac.set('kill-at', String(point)), REMOVE)).outcome).toBe('failed');
  expect([KEXT, JOB].map((path) => placesOf(mac, path).length)).toEqual([1, 1]);
  // Before the manifest is in place, the removal has not begun.
  expect(await stagesOf(mac)).toEqual(
    point === 1 ? [] : [expect.stringMatching(/interrupted|needs-rebuild/)],
  );

  if (choice === 'finish' || point === 1) {
    await act(mac, point === 1 ? REMOVE : FINISH);
    expect(await stagesOf(mac.restart())).toEqual(['removed']);
  }
  await act(mac, RESTORE);
  expect([contents(mac), await stagesOf(mac.restart())]).toEqual([before, ['restored']]);
});

test.concurrent.each(killPoints(6))(
  'a restore killed at point %i leaves each file in one place, and can finish',
  async (point) => {
    const mac = new FakeMac(orphanMac({ loaded: true }));
    const before = contents(mac);
    await act(mac, REMOVE);
    expect((await act(mac.restart().set('kill-at', String(point)), RESTORE)).outcome).toBe('failed');
    expect([KEXT, JOB].map((path) => placesOf(mac, path).length)).toEqual([1, 1]);
    await act(mac, FINISH);
    expect([contents(mac), await stagesOf(mac.restart())]).toEqual([before, ['restored']]);
  },
);
