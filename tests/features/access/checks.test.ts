// The expected verdicts are model-labelled.
import { describe, expect, test } from 'vitest';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { subjectOfSnapshot } from '../../../electron/features/snapshots/subject';
import { checkMac, examine } from '../../../electron/features/verdict/examine';
import { reportText } from '../../../electron/features/verdict/report-text';
import { CONSOLE_OWNER } from '../../../electron/macos/console-user';
import { FILEVAULT_STATUS } from '../../../electron/macos/fdesetup';
import {
  MANAGED_ACCOUNTS,
  MANAGED_LOGIN_WINDOW,
  MANAGED_SCREEN_SAVER,
  NO_AUTOMATIC_LOGIN_KEY,
} from '../../../electron/macos/managed-login';
import { ENROLLMENT_STATUS } from '../../../electron/macos/profiles';
import { serviceCommand, SHARING_SERVICES } from '../../../electron/macos/sharing';
import {
  AUTOMATIC_LOGIN_STATUS,
  GUEST_STATUS,
  SCREEN_LOCK_STATUS,
  screenLockOfUserCommand,
} from '../../../electron/macos/sysadminctl';
import { LIST_VOLUME_USERS } from '../../../electron/macos/volume-users';
import { withAccess } from '../../../electron/samples/made-up-access';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { startupDisk, withStorage } from '../../../electron/samples/made-up-storage';
import { judge, subjectOf } from '../../support/judge';

const macWith = (changes?) => withAccess(new MadeUpMac(), changes);
const SSHD = serviceCommand(SHARING_SERVICES.remoteLogin);
const NEVER_LOCKS = { screenLock: 'screenLock is off' };
const LOGS_IN = { automaticLogin: 'Automatic login user: ada.lovelace' };
const HAS_GUEST = { guest: 'Guest account enabled.' };
const PROBES = /sysadminctl|listUsers|print system\/|\/dev\/console/;

const altered = (mac, change) => ({ snapshot: (reference) => change(mac.snapshot(reference)) });
const asRoot = (mac) => altered(mac, (snapshot) => ({ ...snapshot, asRoot: true }));
const checkOf = async (id, mac, area = 'access') =>
  (await examine(area, subjectOf(mac))).results.checks.find((check) => check.id === id);

const lockProfile = (keys, own?) => macWith(own).plist(MANAGED_SCREEN_SAVER, keys);
const guestProfile = (keys, own?) => macWith(own).plist(MANAGED_ACCOUNTS, keys);
const loginProfile = (isForbidden) =>
  macWith(LOGS_IN).plist(MANAGED_LOGIN_WINDOW, { [NO_AUTOMATIC_LOGIN_KEY]: isForbidden });

test.each([
  ['screen-lock', 'pass', 'as soon as', macWith()],
  ['screen-lock', 'pass', '5 minutes after', macWith({ screenLock: 'screenLock delay is 300 seconds' })],
  ['screen-lock', 'info', '301 seconds after', macWith({ screenLock: 'screenLock delay is 301 seconds' })],
  ['screen-lock', 'warn', 'never locks', macWith(NEVER_LOCKS)],
  ['screen-lock', 'unknown', 'not recognised', macWith({ screenLock: 'screenLock delay is 5 hours' })],
  ['screen-lock', 'unknown', 'no answer', macWith().command(SCREEN_LOCK_STATUS, { error: 'ENOENT' })],
  [
    'screen-lock',
    'pass',
    'profile',
    lockProfile({ askForPassword: true, askForPasswordDelay: 5 }, NEVER_LOCKS),
  ],
  ['screen-lock', 'warn', 'profile', lockProfile({ askForPassword: false })],
  ['screen-lock', 'warn', 'never locks', lockProfile({ askForPasswordDelay: 2 ** 31 - 1 })],
  ['screen-lock', 'info', '1 hour after', lockProfile({ askForPasswordDelay: 3600 })],
  ['screen-lock', 'warn', 'never locks', lockProfile({ askForPasswordDelay: 0 }, NEVER_LOCKS)],
  ['screen-lock', 'unknown', 'how soon', lockProfile({ askForPassword: true }, NEVER_LOCKS)],
  ['screen-lock', 'unknown', 'not recognised', lockProfile({ askForPassword: 'maybe' })],
  ['automatic-login', 'pass', 'Off.', macWith({ automaticLogin: 'Automatic login is OFF.' })],
  ['automatic-login', 'warn', 'without a password', macWith(LOGS_IN)],
  [
    'automatic-login',
    'unknown',
    'not recognised',
    macWith({ automaticLogin: 'Error 5\nAutomatic login is OFF.' }),
  ],
  ['automatic-login', 'pass', 'profile', loginProfile(true)],
  ['automatic-login', 'warn', 'without a password', loginProfile(false)],
  ['guest-account', 'pass', 'Off.', macWith()],
  ['guest-account', 'info', 'guest', macWith(HAS_GUEST)],
  ['guest-account', 'info', 'guest', guestProfile({ dontAllowFDEDisable: true }, HAS_GUEST)],
  ['guest-account', 'pass', 'profile', guestProfile({ DisableGuestAccount: true }, HAS_GUEST)],
  ['guest-account', 'info', 'profile', guestProfile({ DisableGuestAccount: true, EnableGuestAccount: true })],
  ['guest-account', 'unknown', 'could not be read', macWith().file(MANAGED_ACCOUNTS, { error: 'EACCES' })],
  [
    'guest-account',
    'unknown',
    'stopped before it had finished',
    macWith().command(GUEST_STATUS, { stderr: 'Guest account disabled.\n', exit: 137 }),
  ],
  ['remote-login', 'pass', 'Off.', macWith({ sharing: [SHARING_SERVICES.fileSharing] })],
  ['remote-login', 'info', 'is on', macWith({ sharing: [SHARING_SERVICES.remoteLogin] })],
  [
    'remote-login',
    'unknown',
    'failed (Bad request)',
    macWith().command(SSHD, { stderr: 'Bad request.\n', exit: 113 }),
  ],
  ['remote-login', 'unknown', 'not recognised', macWith().command(SSHD, '')],
  ['screen-sharing', 'info', 'is on', macWith({ sharing: [SHARING_SERVICES.screenSharing] })],
  ['file-sharing', 'info', 'is on', macWith({ sharing: [SHARING_SERVICES.fileSharing] })],
  ['filevault-recovery-key', 'pass', 'key exists', macWith()],
  ['filevault-recovery-key', 'info', 'lists no', macWith({ volumeUsers: ['Local Open Directory User'] })],
  ['filevault-recovery-key', 'skipped', 'not on', macWith().command(FILEVAULT_STATUS, 'FileVault is Off.\n')],
  [
    'filevault-recovery-key',
    'unknown',
    'not recognised',
    macWith().command(
      LIST_VOLUME_USERS,
      'Cryptographic users for disk1s1 (2 found)\n|\n+-- 1\n|   Type: Local Open Directory User\n',
    ),
  ],
  ['management', 'info', 'is not enrolled', macWith()],
  ['management', 'pass', 'is enrolled', macWith().command(ENROLLMENT_STATUS, 'MDM enrollment: Yes\n')],
])('%s is %s: %s (case %#)', async (id, state, words, mac) => {
  expect(await checkOf(id, mac)).toMatchObject({
    state,
    essential: false,
    summary: expect.stringContaining(words),
  });
});

describe('as root', () => {
  const atScreen = (uid) =>
    asRoot(
      macWith()
        .command(CONSOLE_OWNER, `${uid}\n`)
        .command(screenLockOfUserCommand(502), { stderr: 'screenLock is off\n' }),
    );

  test('the screen lock is the console user’s, also in a snapshot', async () => {
    expect((await checkOf('screen-lock', atScreen(502))).state).toBe('warn');
    const copy = JSON.parse(await captureSnapshot(subjectOf(atScreen(502))));
    expect((await checkOf('screen-lock', { snapshot: () => copy })).state).toBe('warn');
  });

  test('at the login window it is unknown', async () => {
    expect(await checkOf('screen-lock', atScreen(0))).toMatchObject({
      state: 'unknown',
      summary: expect.stringContaining('nobody is logged in'),
    });
  });
});

describe('backup encryption', () => {
  const LOCAL = { Name: 'Backups', Kind: 'Local', MountPoint: '/Volumes/Backups' };
  const ENCRYPTED = { Encryption: true, FileVault: true };
  test.each([
    ['pass', ENCRYPTED, [LOCAL]],
    ['info', {}, [LOCAL]],
    ['info', { Encryption: true }, [LOCAL]],
    ['info', {}, [{ Name: 'NAS', Kind: 'Network' }, LOCAL]],
    ['skipped', ENCRYPTED, [LOCAL, { Name: 'Away', Kind: 'Local' }]],
    ['skipped', {}, []],
    ['unknown', ENCRYPTED, [{ ...LOCAL, MountPoint: '/Volumes/Other' }]],
  ])('is %s for %j and %j', async (state, keys, destinations) => {
    const disk = { model: 'Drive', gigabytes: 1000, protocol: 'USB', volumes: [['Backups', 10, keys]] };
    const mac = withStorage(new MadeUpMac(), { disks: [startupDisk(500, 100, 1), disk], destinations });
    expect((await checkOf('backup-encryption', mac, 'storage')).state).toBe(state);
  });
});

test('plain status runs none of these probes', async () => {
  const subject = subjectOf(macWith(NEVER_LOCKS));
  const asked = [];
  const run = (argv) => (asked.push(argv.join(' ')), subject.host.run(argv));
  expect((await checkMac({ ...subject, host: { ...subject.host, run } }, 'plain')).state).toBe('pass');
  expect(asked).toContain(FILEVAULT_STATUS.join(' '));
  expect(asked.filter((line) => PROBES.test(line))).toEqual([]);
});

test('a snapshot from before these checks gives unknown, and keeps its state', async () => {
  const old = altered(macWith(), (snapshot) => ({
    ...snapshot,
    commands: snapshot.commands.filter(({ argv }) => !PROBES.test(argv.join(' '))),
  }));
  const { state, checks } = await judge(old, undefined, { scope: 'all' });
  const states = checks
    .filter(({ area, id }) => area === 'access' && id !== 'management')
    .map((check) => check.state);
  expect([state, states]).toEqual(['pass', Array(7).fill('unknown')]);
});

test('neither a report nor a snapshot has the user’s name, a UUID or the server', async () => {
  const mac = macWith(LOGS_IN).command(
    ENROLLMENT_STATUS,
    'MDM enrollment: Yes\nMDM server: https://mdm.corp.example/\n',
  );
  const text = await captureSnapshot(subjectOf(mac));
  const report = await judge(mac, undefined, { scope: 'all' });
  expect(text + JSON.stringify(report)).not.toMatch(/lovelace|0000-4000-8000|corp\.example/);
  const replayed = await checkMac(subjectOfSnapshot(JSON.parse(text), report.source), 'all');
  expect(replayed.checks.find(({ id }) => id === 'automatic-login').state).toBe('warn');
});

test('a doubtful OFF stays in doubt in a snapshot', async () => {
  const mac = macWith().command(AUTOMATIC_LOGIN_STATUS, {
    stderr: 'No such user ada\nAutomatic login is OFF.\n',
  });
  const { commands } = JSON.parse(await captureSnapshot(subjectOf(mac)));
  expect(commands.find(({ argv }) => argv[1] === '-autologin').stderr).toBe(
    'redacted\nAutomatic login is OFF.\n',
  );
});

test('the related rules are in JSON, and in text only with the evidence', async () => {
  const report = await judge(macWith(), undefined, { scope: 'all' });
  expect(report['remote-login'].related).toEqual([{ mscp: 'system_settings_ssh_disable', cis: '2.3.3.4' }]);
  expect(report.tcc.related).toEqual([]);
  const text = reportText(report, { withEvidence: true });
  expect(text).toContain('Related to mSCP rule system_settings_ssh_disable and CIS 2.3.3.4.');
  expect(text).toContain('Related to mSCP rule os_mdm_require.');
  expect(reportText(report)).not.toContain('mSCP');
});
