// What one check leaves for the next, for --cached and for other programs.
import Sqlite from 'better-sqlite3';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { QUARANTINE_FOLDER } from '../../electron/host/machine';
import { signatureCommand } from '../../electron/macos/codesign';
import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { LIST_PACKAGES } from '../../electron/macos/pkgutil';
import { SCAN_LOG } from '../../electron/macos/remediator-log';
import { UPDATE_LIST } from '../../electron/macos/softwareupdate-list';
import { addApp, addReceipt } from '../../electron/samples/made-up-kexts';
import { withLogs } from '../../electron/samples/made-up-logs';
import { withStorage } from '../../electron/samples/made-up-storage';
import { openDatabase } from '../../electron/store/database';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan, PROJECT, startCli } from '../support/cli';
import { feedOfToday } from '../support/feed-server';
import { ID, JOB, KEXT, orphanMac } from '../support/kexts';
import { folderOf, scratchFolder, writeDeep } from '../support/scratch';
import { macOfToday } from '../support/storage';
import { expectStoredWhole } from '../support/stored';

const OFF = { stdout: 'FileVault is Off.\n' };
const statusArgs = (flags) => ['status', '--json', '--feed', folderOf(feedOfToday()), ...flags];
const status = async (mac, ...flags) => (await castellan(statusArgs(flags), mac)).json();
const cached = (mac, ...flags) => status(mac, '--cached', ...flags);
const checkOf = (report, id) => report.checks.find((check) => check.id === id);
const withOrphan = () => withStorage(withLogs(orphanMac()));

function connect(mac) {
  const connection = new Sqlite(join(mac.home, 'castellan.db'));
  onTestFinished(() => connection.close());
  return connection;
}
const rowsOf = (mac, sql) => connect(mac).prepare(sql).raw().all();
const hasRun = (mac, tool) => expect.poll(() => mac.calls().join('\n'), { timeout: 20_000 }).toContain(tool);
const toolsOf = ({ pid }) =>
  spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' })
    .stdout.split('\n')
    .filter(Boolean);
const onlyHeldIsLeft = (child) => expect.poll(() => toolsOf(child), { timeout: 20_000 }).toHaveLength(1);

test('every area reaches --cached, the formats, History and the new views; the old ones keep their scope', async () => {
  const mac = new FakeMac(withOrphan());
  expect((await status(mac, '--all')).state).toBe('warn');
  // A later plain check must not wipe out the other areas.
  expect((await status(mac)).state).toBe('pass');

  const [plain, whole] = [await cached(mac), await cached(mac, '--all')];
  expect([plain.state, plain.checks.length, whole.state, whole.headlineCheck]).toEqual([
    'pass',
    18,
    'warn',
    'kexts',
  ]);
  expect(Date.parse(checkOf(whole, 'kexts').checkedAt)).toBeLessThan(
    Date.parse(checkOf(whole, 'sip').checkedAt),
  );
  const printed = async (...flags) => (await castellan(['status', '--cached', ...flags], mac)).stdout;
  expect(await printed('--check', 'kexts', '--format', 'jamf')).toMatch(/^<result>warn: 1 kernel extension/);
  expect(await printed('--all', '--format', 'prometheus')).toContain(
    'castellan_check_status{check="kexts",state="warn"} 1',
  );

  expect(rowsOf(mac, 'SELECT state FROM castellan_status')).toEqual([['pass']]);
  expect(rowsOf(mac, 'SELECT id FROM castellan_checks').flat()).toEqual(plain.checks.map(({ id }) => id));
  expect(rowsOf(mac, 'SELECT state, headline_check FROM castellan_all_status')).toEqual([['warn', 'kexts']]);
  expect(Object.fromEntries(rowsOf(mac, 'SELECT id, state FROM castellan_all_checks'))).toEqual(
    Object.fromEntries(whole.checks.map(({ id, state }) => [id, state])),
  );
  const ofKexts = (view) => rowsOf(mac, `SELECT title FROM ${view} WHERE subject = 'kexts'`).flat();
  expect([ofKexts('castellan_history'), ofKexts('castellan_all_history')]).toEqual([
    [],
    ['Kernel extensions at the first check: Warning'],
  ]);
});

test('each area ages by itself, and one that was never checked is unknown', async () => {
  const mac = new FakeMac(withOrphan());
  await status(mac);
  expect(rowsOf(mac, 'SELECT headline FROM castellan_all_status')[0][0]).toMatch(
    / No result of castellan status --all is stored\.$/,
  );
  expect(checkOf(await cached(mac, '--all'), 'kexts')).toMatchObject({
    state: 'unknown',
    reason: 'not-stored',
  });
  await status(mac, '--check', 'kexts');
  connect(mac).exec(
    `UPDATE area_results SET checks_json = json_set(checks_json, '$[0].checkedAt', '2020-01-01T00:00:00Z') WHERE area = 'kexts'`,
  );
  const report = await cached(mac, '--all');
  expect([checkOf(report, 'kexts').reason, checkOf(report, 'sip').state]).toEqual(['expired', 'pass']);
  expect(rowsOf(mac, `SELECT state, stored_state FROM castellan_all_checks WHERE id = 'kexts'`)).toEqual([
    ['unknown', 'warn'],
  ]);
});

test.each([[[]], [['--quick']]])('a slow check does not replace a newer one with flags %j', async (flags) => {
  const mac = new FakeMac(macOfToday());
  await status(mac);
  mac.set('calls', '').hold(UPDATE_LIST);
  const slow = startCli(statusArgs([]), mac);
  onTestFinished(() => slow.child.kill());
  await hasRun(mac, 'fdesetup');
  await onlyHeldIsLeft(slow.child);
  await status(mac.delay(UPDATE_LIST, 0).answer(FILEVAULT_STATUS, OFF), ...flags);
  mac.fault('held', false);

  expect(checkOf((await slow.done).json(), 'filevault').state).toBe('pass');
  expect(await cached(mac)).toMatchObject({ state: 'fail', headlineCheck: 'filevault' });
  expect(rowsOf(mac, `SELECT title FROM castellan_history WHERE subject = 'filevault'`)).toEqual([
    ['FileVault changed from “OK” to “Problem”'],
  ]);
});

test('what a check had found when it was interrupted is kept, and the rest is unknown', async () => {
  const mac = new FakeMac(macOfToday()).answer(FILEVAULT_STATUS, OFF).hold(UPDATE_LIST);
  const { child, done } = startCli(statusArgs([]), mac);
  await hasRun(mac, 'fdesetup');
  await onlyHeldIsLeft(child);
  child.kill('SIGINT');
  expect((await done).exit).toBe(3);
  const report = await cached(mac);
  expect([report.state, checkOf(report, 'xprotect').state]).toEqual(['fail', 'unknown']);
});

test('a result that could not be stored withdraws the one before it, until the next is stored', async () => {
  const mac = new FakeMac(macOfToday());
  await status(mac);
  const holder = connect(mac).exec('BEGIN IMMEDIATE');
  const locked = await castellan(statusArgs([]), mac.answer(FILEVAULT_STATUS, OFF));
  expect([locked.exit, locked.stderr]).toEqual([2, expect.stringContaining('database is locked')]);
  expect(await cached(mac)).toMatchObject({
    state: 'unknown',
    headline: expect.stringContaining('A later check could not be stored'),
  });
  holder.exec('ROLLBACK');
  await status(mac);
  expect((await cached(mac)).state).toBe('fail');
});

test('a read-only home is named as the cause', async () => {
  const mac = new FakeMac(macOfToday());
  const user = mac.giveToOrdinaryUser();
  await status(user);
  chmodSync(mac.home, 0o555);
  onTestFinished(() => chmodSync(mac.home, 0o755));
  expect(await cached(user)).toMatchObject({
    state: 'unknown',
    headline: expect.stringMatching(/^The stored result could not be used: .*(readonly|written|open)/),
  });
});

test('a finding that an administrator read stays for a standard account, with its file, and travels in a snapshot', async () => {
  const finding = {
    module: 'Pirrit',
    status: 'ThreatDetected',
    code: 21,
    causedBy: ['/Users/ann/Library/bad.plist'],
  };
  const mac = new FakeMac(macOfToday().scans(finding)).fault('standard-account');
  const user = mac.giveToOrdinaryUser();
  const feed = ['--feed', folderOf(feedOfToday())];
  expect(checkOf(await status(user), 'remediator-scans').state).toBe('unknown');
  await castellan(['scans', '--yes', ...feed], user);

  const later = await status(user);
  expect([later.state, later.headlineCheck]).toEqual(['fail', 'remediator-scans']);
  expect(checkOf(later, 'remediator-scans').evidence[0].output).toContain(
    'caused by /Users/ann/Library/bad.plist',
  );
  const file = join(mac.home, 'mac.json');
  expect((await castellan(['capture', file, ...feed], user)).exit).toBe(0);
  expect((await castellan(['status', '--json', '--snapshot', file])).json().headlineCheck).toBe(
    'remediator-scans',
  );
  expect(readFileSync(file, 'utf8')).toMatch(/\/Users\/user\d*\/Library\/bad\.plist/);
  const { events } = (await castellan(['history', '--json', '--kind', 'finding', '--snapshot', file])).json();
  expect(events).toMatchObject([{ subject: 'Pirrit', state: 'fail' }]);
});

test('a second check asks codesign and pkgutil only about what has changed', async () => {
  const app = '/Applications/Renamed.app';
  const described = addApp(addApp(withOrphan(), app, 'OTHERTEAM1'), '/Applications/Other.app', 'OTHERTEAM2');
  const mac = new FakeMac(described);
  const check = async () => {
    const { state } = checkOf(await status(mac.set('calls', ''), '--check', 'kexts'), 'kexts');
    return [state, mac.calls().filter((call) => /^(codesign|pkgutil)/.test(call))];
  };
  expect((await check())[1]).toHaveLength(7);
  expect(await check()).toEqual(['warn', []]);

  // A failure must be asked about again.
  writeDeep(mac.path(`${app}/Contents/MacOS/main`), 'one');
  mac.answer(signatureCommand(app), { stderr: 'Killed', exit: 137 });
  expect(await check()).toEqual(['pass', [`codesign -dvv ${app}`]]);
  mac.answer(signatureCommand(app), { stderr: 'Identifier=a\nTeamIdentifier=OTHERTEAM1\n' });
  expect(await check()).toEqual(['warn', [`codesign -dvv ${app}`]]);

  // Signed anew in place, with no change of size.
  writeDeep(mac.path(`${app}/Contents/MacOS/main`), 'two');
  mac.answer(signatureCommand(app), { stderr: 'Identifier=a\nTeamIdentifier=EXAMPLE001\n' });
  expect(await check()).toEqual(['pass', [`codesign -dvv ${app}`]]);
  mac.become(addReceipt(described, 'org.other.pkg', []));
  expect((await check())[1]).toContain(`pkgutil ${LIST_PACKAGES[1]}`);
});

describe('what the first release stored', () => {
  const FIXTURES = join(PROJECT, 'tests/fixtures/first-release');
  const verdicts = JSON.parse(readFileSync(join(FIXTURES, 'verdicts.json'), 'utf8'));

  test('its database opens whole, and a finding that it had read still stands', async () => {
    const mac = new FakeMac(macOfToday())
      .answer(SCAN_LOG, { stdout: '{"count":0,"finished":1}\n' })
      .answer(FILEVAULT_STATUS, OFF);
    for (const name of ['castellan.db', 'settings.json']) cpSync(join(FIXTURES, name), join(mac.home, name));
    const old = new Sqlite(join(mac.home, 'castellan.db'));
    const names = old
      .prepare(
        "SELECT name FROM sqlite_schema WHERE type = 'table' OR name IN ('castellan_history', 'castellan_actions')",
      )
      .pluck()
      .all();
    const dump = (connection) =>
      Object.fromEntries(names.map((name) => [name, connection.prepare(`SELECT * FROM ${name}`).all()]));
    const before = dump(old);
    expect([old.pragma('user_version', { simple: true }), before.actions.length]).toEqual([4, 1]);
    old.close();

    const database = openDatabase(join(mac.home, 'castellan.db'), expect.unreachable);
    expect(database.use(dump)).toMatchObject(before);
    expectStoredWhole(database, before.last_status[0].report_json);
    database.close();
    // Adload had scanned clean after its finding, and Pirrit had not.
    expect(checkOf(await status(mac), 'remediator-scans').summary).toBe(
      'Apple’s scanner reported malware: Pirrit (ThreatDetected).',
    );
    const settingsIn = (folder) => JSON.parse(readFileSync(join(folder, 'settings.json'), 'utf8'));
    expect(settingsIn(mac.home)).toEqual(settingsIn(FIXTURES));
  });

  test.each([
    ['status', 'checks'],
    ['kexts', 'kexts'],
    ['storage', 'findings'],
  ])('its snapshot gives the same %s, also when it is captured again', async (command, key) => {
    const [original, copy] = [join(FIXTURES, 'snapshot.json'), join(scratchFolder(), 'copy.json')];
    await castellan(['capture', copy, '--snapshot', original]);
    for (const file of [original, copy]) {
      const rows = (await castellan([command, '--json', '--snapshot', file])).json()[key];
      expect(Object.fromEntries(rows.map(({ id, state, verdict }) => [id, state ?? verdict]))).toEqual(
        verdicts[command],
      );
    }
  });

  test('its quarantine is listed, and restores', async () => {
    const mac = new FakeMac(orphanMac({ loaded: true }));
    for (const path of [KEXT, JOB]) rmSync(mac.path(path), { recursive: true });
    cpSync(join(FIXTURES, 'Quarantine'), mac.path(QUARANTINE_FOLDER), { recursive: true });
    // A checkout's modes follow its umask, and root trusts nothing that a group can write to.
    execFileSync('chmod', ['-R', 'go-w', mac.path(QUARANTINE_FOLDER)]);
    const { removals } = (await castellan(['kexts', '--json'], mac)).json();
    expect(removals).toMatchObject([{ id: ID, stage: 'awaiting-restart' }]);
    expect((await castellan(['kexts', 'restore', ID, '--yes'], mac)).exit).toBe(0);
    expect([mac.read(`${KEXT}/Contents/Info.plist`), mac.read(JOB)]).toEqual([
      expect.stringContaining(ID),
      expect.stringContaining('helper'),
    ]);
  });
});
