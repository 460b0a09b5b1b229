import Sqlite from 'better-sqlite3';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { INSTALL_HISTORY } from '../../electron/macos/install-history';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { openDatabase } from '../../electron/store/database';
import { settingsFile } from '../../electron/store/settings-file';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { feedOfToday } from '../support/feed-server';
import { folderOf, scratchFile, scratchFolder, writeDeep } from '../support/scratch';
import { expectStoredWhole } from '../support/stored';
import { sonomaBehind } from '../support/updates';

const run = (mac, ...args) => castellan([...args, '--feed', folderOf(feedOfToday())], mac);
const titles = async (mac, ...flags) =>
  (await run(mac, 'history', '--json', ...flags)).json().events.map(({ title }) => title);

test('unchanged results take no new rows, and nor does a quick check', async () => {
  const installs = [
    {
      date: new Date('2019-10-01T00:00:00Z'),
      displayName: 'XProtectPlistConfigData',
      displayVersion: '2105',
    },
  ];
  const mac = new FakeMac(new MadeUpMac().plist(INSTALL_HISTORY, installs));
  expect(await titles(mac)).toEqual(['XProtect 2105 was installed']);
  await run(mac, 'status');
  const before = await titles(mac, '--all');
  await run(mac, 'status', '--quick');
  await run(mac, 'status');
  expect(await titles(mac, '--all')).toEqual(before);
  // The first check saw 5356, but did not see it arrive.
  expect((await run(mac, 'history', '--json')).json().xprotect.at(-1)).toMatchObject({
    version: '5356',
    daysToArrive: null,
  });

  await run(mac.answer(FILEVAULT_STATUS, { stdout: 'FileVault is Off.\n' }), 'status', '--quick');
  expect(await titles(mac, '--all')).toEqual(['FileVault changed from “OK” to “Problem”', ...before]);
});

test('an update leaves its action and its change', async () => {
  const mac = sonomaBehind();
  await run(mac, 'update', '--yes');
  expect(await titles(mac, '--kind', 'action')).toEqual(['Update XProtect: done']);
  expect(await titles(mac, '--search', 'XPROTECT 5355 changed')).toEqual([
    'XProtect changed from version 5355 to 5356, and from “Warning” to “OK”',
  ]);
});

test('a snapshot has a history of its own, and a damaged install record is named', async () => {
  const { events, modules } = (
    await castellan(['history', '--json', '--sample', '--since', '2026-08-18'])
  ).json();
  expect([events.map(({ title }) => title), modules.length]).toEqual([
    ['XProtect 5356 was installed', 'macOS 26.6.2 was installed'],
    9,
  ]);
  const damaged = scratchFile(
    'mac.json',
    JSON.stringify(new MadeUpMac().file(INSTALL_HISTORY, { text: '<plist><array>' }).snapshot()),
  );
  expect((await castellan(['history', '--snapshot', damaged])).stderr).toContain(
    'InstallHistory.plist could not be read: it is cut off',
  );
});

test('a database of version 1 opens whole', () => {
  const path = join(scratchFolder(), 'castellan.db');
  copyFileSync('tests/fixtures/database-v1.db', path);
  const dump = (connection) =>
    ['reference_files', 'last_status'].map((table) => connection.prepare(`SELECT * FROM ${table}`).all());
  const old = new Sqlite(path);
  const before = dump(old);
  expect([old.pragma('user_version', { simple: true }), before[0].length]).toEqual([1, 11]);
  old.close();

  const database = openDatabase(path, expect.unreachable);
  expect(database.use(dump)).toEqual(before);
  expectStoredWhole(database, before[1][0].report_json);
});

test('settings keep unknown keys; a damaged file means offline, and is kept', async () => {
  const folder = scratchFolder();
  const path = writeDeep(join(folder, 'settings.json'), '\uFEFF{"later": 1, "notifications": false}\r\n');
  const notices = [];
  const store = settingsFile(path, (notice) => notices.push(notice));
  await Promise.all([store.change({ menuBarItem: true }), store.change({ checkEveryHours: 1 })]);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    later: 1,
    notifications: false,
    menuBarItem: true,
    checkEveryHours: 1,
  });

  writeDeep(path, '{"offline": "maybe"}');
  expect(store.read().offline).toBe(true);
  expect(notices).toEqual([expect.stringContaining('"offline" is malformed')]);
  await store.change({ notifications: true });
  expect(readdirSync(folder).toSorted()).toEqual(['settings.json', expect.stringContaining('damaged')]);
});
