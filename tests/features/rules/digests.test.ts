import Sqlite from 'better-sqlite3';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { rulesReportSchema } from '../../../electron/api/rules';
import { readInstalled } from '../../../electron/features/rules/copies';
import { ruleProbes } from '../../../electron/features/rules/doctor-probes';
import { readRules } from '../../../electron/features/rules/read-rules';
import { trackRules } from '../../../electron/features/rules/track';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { subjectOfSnapshot } from '../../../electron/features/snapshots/subject';
import { createLiveHost } from '../../../electron/host/live-host';
import { parseSnapshot } from '../../../electron/host/snapshot-format';
import { createSnapshotHost } from '../../../electron/host/snapshot-host';
import { BUNDLES, infoPlistOf } from '../../../electron/macos/bundles';
import { rulesFileOf, scriptRulesFileOf } from '../../../electron/macos/defence-files';
import { plistText } from '../../../electron/macos/plist-text';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { BASTION_FILE, madeUpRules, moduleFile } from '../../../electron/samples/made-up-rules';
import { buildSample } from '../../../electron/samples/samples';
import { openDatabase } from '../../../electron/store/database';
import { MIGRATIONS } from '../../../electron/store/migrations';
import { storedDigests } from '../../../electron/store/rule-digests';
import { storedTimeline } from '../../../electron/store/timeline';
import { FakeMac } from '../../fake-mac/fake-mac';
import { scratchFolder, writeDeep } from '../../support/scratch';

const { legacyXProtect: LEGACY, newXProtect: NEW, remediator: REMEDIATOR } = BUNDLES;
const NEWS = 'XProtect 5356 added 3 rules: 2 for Adload and 1 for Soma.';

/** A Mac with one copy of XProtect, at 5355. Its files are real, and its commands are replayed. */
function open(path = join(scratchFolder(), 'castellan.db')) {
  const madeUp = new MadeUpMac({ macos: '14.8.9', xprotect: '5355', remediator: '156' });
  const mac = new FakeMac(madeUp);
  const live = createLiveHost({ root: mac.root, home: '/Users/user', isRoot: false }, 'direct');
  const host = { ...live, run: createSnapshotHost(madeUp.snapshot()).run, readFile: vi.fn(live.readFile) };
  const database = openDatabase(path, expect.unreachable);
  const records = { rules: storedDigests(database), timeline: storedTimeline(database) };
  const write = (file, text) => writeDeep(mac.path(file), text);
  const setVersion = (bundle, version) =>
    write(infoPlistOf(bundle), plistText({ CFBundleShortVersionString: version }));
  return {
    mac,
    host,
    database,
    records,
    write,
    setVersion,
    install(version, text = madeUpRules(version)) {
      setVersion(LEGACY, version);
      write(rulesFileOf(LEGACY), text);
    },
    /** Gives the news. */
    async check(installed, observedAt = host.now()) {
      await trackRules(host, records.rules, installed ?? (await readInstalled(host)), { observedAt });
      const news = records.rules.news.untold();
      records.rules.news.markTold(news.map(({ key }) => key));
      return news.map(({ detail }) => detail);
    },
    report: async () => rulesReportSchema.parse(await readRules({ host, records })),
    history: () =>
      records.timeline
        .query({ show: 'change', search: '', since: null, limit: null })
        .map(({ detail }) => detail),
  };
}

const subjectOf = (snapshot) => subjectOfSnapshot(snapshot, { kind: 'snapshot', name: 'mac' });

test.each([1, 2, 3, 4, 5, 6])(
  'from database %i, the first digest is no news, and an update is news once',
  async (version) => {
    const path = join(scratchFolder(), 'castellan.db');
    new Sqlite(path)
      .exec(MIGRATIONS.slice(0, version).join('\n'))
      .exec(`INSERT INTO reference_files VALUES ('u', 'text', NULL, ''); PRAGMA user_version = ${version}`)
      .close();
    const { check, install, history, database } = open(path);
    expect(await check()).toEqual([]);
    install('5356');
    expect([await check(), await check(), history()]).toEqual([[NEWS], [], [NEWS]]);
    expect(database.use((db) => db.prepare('SELECT text FROM reference_files').pluck().get())).toBe('text');
    database.close();
    expect(readFileSync(path, 'latin1')).toContain('Sample_MACOS_SOMA_B');
    expect(readFileSync(path, 'latin1')).not.toContain('made-up text');
  },
);

test.each([
  ['understood', madeUpRules('5356')],
  ['not understood', 'rule {'],
])('a check reads no rules of a version that it has seen: %s', async (_name, text) => {
  const { check, install, host } = open();
  install('5356', text);
  await check();
  host.readFile.mockClear();
  await check();
  expect(host.readFile.mock.calls.filter(([path]) => !path.endsWith('/Info.plist'))).toEqual([]);
});

test('skipped numbers name both ends, and a version can go back', async () => {
  const { check, install, report } = open();
  await check();
  install('5357');
  expect(await check()).toEqual([
    'Compared with 5355, XProtect 5357 added 4 rules: 2 for Adload, 1 for Pirrit and 1 for Soma.',
  ]);
  expect((await report()).rules.find(({ name }) => name.endsWith('PIRRIT_B')).since).toMatchObject({
    version: '5357',
    isAtLeast: true,
  });
  install('5356');
  expect(await check()).toEqual([
    'XProtect went back from 5357 to 5356. Compared with 5357, XProtect 5356 removed 1 rule for Pirrit.',
  ]);
});

test('the report says since when, through a rename', async () => {
  const { check, install, report } = open();
  await check();
  install('5356', madeUpRules('5356').replace('Sample_MACOS_PIRRIT_A', 'Renamed'));
  const { rules, families, changes, updates, problems } = await report();
  const since = (list, name) => list.find((each) => each.name === name).since;
  expect(since(rules, 'Sample_MACOS_SOMA_B')).toMatchObject({ version: '5356', isAtLeast: false });
  expect(since(rules, 'Renamed')).toMatchObject({ version: '5355', isAtLeast: true });
  expect(since(families, 'Soma')).toMatchObject({ version: '5355', isAtLeast: true });
  expect(changes.renamed).toEqual([{ from: 'Sample_MACOS_PIRRIT_A', to: 'Renamed' }]);
  expect([updates.map(({ to }) => to), problems]).toEqual([['5356'], []]);
});

test.each([
  [
    'cut off',
    madeUpRules('5356').slice(0, -30),
    /could not tell which rules changed from XProtect 5355 to 5356/,
  ],
  ['not yet replaced', madeUpRules('5355'), /changed no rules/],
])('a file that was %s during an update is read again by the next check', async (_name, halfway, first) => {
  const { check, install, history } = open();
  await check();
  install('5356', halfway);
  expect(await check()).toEqual([expect.stringMatching(first)]);
  install('5356');
  expect([await check(), history()]).toEqual([[NEWS], [NEWS]]);
});

test('rules that arrive before their number are not taken for the earlier version', async () => {
  const { check, install } = open();
  await check();
  install('5355', madeUpRules('5356'));
  expect(await check()).toEqual([]);
  install('5356');
  expect(await check()).toEqual([NEWS]);
});

test('a slow check neither stores newer rules under its version nor reports a step back', async () => {
  const { check, install, host, records } = open();
  const stale = await readInstalled(host);
  install('5356');
  await check(stale);
  expect(records.rules.digest('xprotect', '5355')).toBeNull();
  install('5355');
  await check();
  install('5356');
  await check();
  expect(await check(stale, '2020-01-01T00:00:00Z')).toEqual([]);
});

test('with no digest of the earlier version, it says so', async () => {
  const { check, install, database } = open();
  await check();
  database.use((db) => db.exec('DELETE FROM rule_digests'));
  install('5356');
  expect(await check()).toEqual([
    'Castellan could not tell which rules and script rules changed from XProtect 5355 to 5356, because it has no record of 5355.',
  ]);
});

test('a missing script file is not taken for removed rules', async () => {
  const { check, install, mac } = open();
  await check();
  install('5356');
  rmSync(mac.path(scriptRulesFileOf(LEGACY)));
  expect(await check()).toEqual([
    expect.stringContaining(`${NEWS} Castellan could not tell which script rules`),
  ]);
});

test('Remediator’s news names the modules and behaviours that came or went', async () => {
  const { check, mac, write, setVersion } = open();
  await check();
  setVersion(REMEDIATOR, '157');
  write(moduleFile('Bundlore'), '');
  rmSync(mac.path(moduleFile('Trovi')));
  write(BASTION_FILE, readFileSync(mac.path(BASTION_FILE), 'utf8').replace('Messages', 'Mail'));
  expect(await check()).toEqual([
    'XProtect Remediator 157 added 1 scanner: Bundlore. It removed 1 scanner: Trovi. It added 1 behaviour: macOS.Mail.Sample. It removed 1 behaviour: macOS.Messages.Sample.',
  ]);
});

test('when the copy in use cannot be read, the other is shown under its own version', async () => {
  const mac = new MadeUpMac({ xprotect: '5355', legacyXProtect: '5356' }).file(rulesFileOf(NEW), {
    error: 'EACCES',
  });
  const report = await readRules(subjectOf(mac.snapshot()));
  expect(report).toMatchObject({
    version: '5356',
    versionInUse: '5355',
    copy: { path: LEGACY, isInUse: false },
  });
  expect(report.betweenCopies.changes.rules).toBeNull();
  expect(report.problems[0]).toBe(
    `XProtect 5355 is in use, but could not be read. This is 5356, from ${LEGACY}.`,
  );

  const alike = new MadeUpMac().file(rulesFileOf(NEW), { error: 'EACCES' });
  expect(await readRules(subjectOf(alike.snapshot()))).toMatchObject({
    version: '5356',
    copy: { path: LEGACY },
    problems: [],
  });
});

test('a snapshot gives the same report from names and hashes, and says so if it has none', async () => {
  const sample = subjectOf(buildSample('intel-t2'));
  const report = await readRules(sample);
  expect(report.betweenCopies.sentence).toBe(`Compared with 5355, ${NEWS}`);
  expect(report.modules[0]).toMatchObject({ name: 'Adload', lastScan: { state: 'pass' } });

  const text = await captureSnapshot(sample);
  expect(text).not.toMatch(/made-up text|feedfacf/);
  const snapshot = parseSnapshot(Buffer.from(text), 'mac');
  expect(await readRules(subjectOf(snapshot))).toEqual(report);
  const older = subjectOf({ ...snapshot, ruleDigests: undefined });
  expect(await readRules(older)).toMatchObject({
    rules: null,
    problems: [expect.stringContaining('does not hold XProtect’s rules')],
  });
  expect(new Set((await ruleProbes(older)).map(({ outcome }) => outcome))).toEqual(new Set(['not-run']));
});

test('the doctor has a row for each part', async () => {
  const { host, install } = open();
  install('5356', 'rule {');
  const probes = await ruleProbes({ host, records: null });
  expect(probes.map(({ outcome }) => outcome)).toEqual(['not-understood', 'ok', 'ok', 'ok']);
  expect(probes[2].detail).toBe('9 scanners');
});
