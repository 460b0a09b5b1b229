import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { afterEach, expect, test, vi } from 'vitest';
import { intervalInWords } from '../../../electron/api/log-interval';
import { linkOfCheck, linkOfInspection, linkOfItem, readingOf } from '../../../electron/api/log-links';
import { LOG_QUERIES } from '../../../electron/api/log-queries';
import { NO_FILTER, PRIVATE_QUERY_IDS } from '../../../electron/api/log-request';
import { addLogsCommand } from '../../../electron/cli/logs';
import { createLogBrowser } from '../../../electron/features/logs/browser/browser';
import { deleteQuery, saveQuery } from '../../../electron/features/logs/saved-queries';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { BACKUP_LOG } from '../../../electron/macos/backup-log';
import { compilePredicate } from '../../../electron/macos/log/predicate';
import { logCommand } from '../../../electron/macos/log/show';
import { SCAN_LOG } from '../../../electron/macos/remediator-log';
import { LogSession } from '../../../electron/main/log-session';
import { backupRecord, logRecord, ndjsonOf } from '../../../electron/samples/made-up-logs';
import { settingsFile } from '../../../electron/store/settings-file';
import { judge, subjectOf } from '../../support/judge';
import { INTELLIGENCE_REPORT, numberedRecords, START_MS } from '../../support/logs';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { macWithStorage, withBackupLog } from '../../support/storage';

// The real browser, in this thread: a worker needs the bundler.
vi.mock('../../../electron/main/log-worker-client', () => ({
  createLogWorker(onTally) {
    const own = createLogBrowser(onTally);
    return { call: async (name, ...args) => own[name](...args), end: own.close };
  },
}));

const HOUR_MS = 3_600_000;
const browser = createLogBrowser(() => {});
const open = (text) => browser.openFile(scratchFile('a.json', text), 'a.json', '', NO_FILTER);
const by = (process, message, fields = {}) =>
  logRecord(START_MS, message, { processImagePath: `/usr/libexec/${process}`, ...fields });
const tcc = (message, fields = {}) => by('tccd', message, { subsystem: 'com.apple.TCC', ...fields });

afterEach(() => {
  browser.close();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function commandLine() {
  let stdout = '';
  vi.stubEnv('CASTELLAN_HOME', scratchFolder());
  vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((stdout += text)));
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.spyOn(process, 'once').mockReturnThis();
  return async (...args) => {
    stdout = '';
    const program = new Command().exitOverride();
    addLogsCommand(program);
    await program.parseAsync(['logs', ...args], { from: 'user' });
    return stdout.split('\n').filter(Boolean);
  };
}

test('each query picks its own entries from an export, and never log’s record of the query', async () => {
  const own = {
    gatekeeper: [by('syspolicyd', 'GK evaluateScanResult: 2', { subsystem: 'com.apple.syspolicy.exec' })],
    privacy: [tcc('AUTHREQ_RESULT: msgID=1.1, authValue=2,')],
    icloud: [
      by('bird', 'a', { subsystem: 'com.apple.clouddocs' }),
      by('cloudd', 'b', { subsystem: 'com.apple.cloudkit' }),
    ],
    spotlight: [by('mds', 'c'), by('mdworker_shared', 'd')],
    'sleep-wake': [
      by('kernel', 'Wake reason: EC.LidOpen'),
      by('powerd', 'e', { subsystem: 'com.apple.powerd', category: 'sleepWake' }),
    ],
    'start-up': [by('kernel', 'Previous shutdown cause: 5')],
  };
  const echoes = Object.values(LOG_QUERIES).map(({ predicate }) => by('log', `args: ${predicate}`));
  const file = scratchFile('a.ndjson', ndjsonOf([...Object.values(own).flat(), ...echoes]));
  const logs = commandLine();
  for (const [id, records] of Object.entries(own))
    expect((await logs(id, '--json', '--from', file)).map((line) => JSON.parse(line))).toMatchObject(records);

  for (const { query } of [
    linkOfCheck({ id: 'filevault' }),
    linkOfItem({ id: 'FileVault' }),
    linkOfInspection({ kind: 'program', name: 'FileVault', identifier: null }),
  ])
    expect(
      [by('log', 'FileVault'), by('launchd', 'FileVault')].map(compilePredicate(query.predicate)),
    ).toEqual([false, true]);
});

test('a snapshot never asks for the private queries, and says why it lacks them', async () => {
  const subject = subjectOf(macWithStorage());
  const asked = vi.spyOn(subject.host, 'run');
  await captureSnapshot(subject);
  const words = asked.mock.calls.flatMap(([argv]) => argv);
  expect(words).toContain(LOG_QUERIES.kexts.predicate);
  for (const id of PRIVATE_QUERY_IDS) expect(words).not.toContain(LOG_QUERIES[id].predicate);
  const logs = commandLine();
  await expect(logs('privacy', '--sample', '--offline')).rejects.toThrow('because they are private');
  expect((await logs('backups', '--sample', '--offline')).at(-1)).toContain('Backup succeeded');
});

test('the command line saves, runs, replaces, renames and deletes a query', async () => {
  const logs = commandLine();
  const file = scratchFile('a.ndjson', ndjsonOf(numberedRecords(30)));
  await logs('--predicate', 'process == "exampled"', '--save', 'Mine');
  await logs('--predicate', 'process == "kernel"', '--save', 'Mine');
  await logs('mine', '--save', 'Café');
  expect(await logs('cafe\u0301', '--from', file)).toHaveLength(3);
  expect(
    (await logs('--list', '--json')).map((line) => JSON.parse(line)).filter(({ saved }) => saved),
  ).toMatchObject([{ name: 'Café' }]);
  await logs('--delete', 'Café');
  await expect(logs('Café', '--from', file)).rejects.toThrow('no saved query named “Café”');
});

test('saving keeps older settings whole, and never overwrites another query', async () => {
  const path = scratchFile('settings.json', '{"checkEveryHours":1,"later":true}');
  const settings = settingsFile(path, () => {});
  expect(settings.read()).toMatchObject({ checkEveryHours: 1, offline: false, savedLogQueries: [] });
  for (const name of ['b', 'a']) await saveQuery(settings, { name, predicate: name }, null);
  for (const [name, predicate, cause] of [
    ['A', 'x', 'already have'],
    ['iCloud', 'x', 'ready-made'],
    [' ', 'x', 'a name'],
    ['--json', 'x', 'hyphen'],
    ['c', ' ', 'Type the predicate'],
  ])
    await expect(saveQuery(settings, { name, predicate }, 'b')).rejects.toThrow(cause);
  await deleteQuery(settings, 'b');
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    checkEveryHours: 1,
    later: true,
    savedLogQueries: [{ name: 'a', predicate: 'a' }],
  });
});

test('a privacy decision is joined with its own request, also where the filter hides that', async () => {
  await open(
    ndjsonOf([
      tcc('AUTHREQ_CTX: msgID=7.1, function=<private>, service=kTCCServiceCamera, preflight=no, query=1,'),
      tcc(
        'AUTHREQ_ATTRIBUTION: msgID=7.1, attribution={responsible={TCCDProcess: identifier=com.example.chat, pid=7}, accessing={TCCDProcess: identifier=helper, pid=8}, },',
      ),
      tcc('AUTHREQ_CTX: msgID=7.10, function=<private>, service=kTCCServiceMicrophone, preflight=yes,'),
      tcc('AUTHREQ_CTX: msgID=7.1, function=<private>, service=kTCCServicePhotos,', { processID: 9 }),
      tcc('AUTHREQ_RESULT: msgID=7.1, authValue=0, authReason=4,'),
      tcc('AUTHREQ_RESULT: msgID=7.10, authValue=2, authReason=4,'),
      tcc('AUTHREQ_RESULT: msgID=8.1, authValue=1, authReason=0,'),
      tcc('AUTHREQ_RESULT: msgID=7.1, authValue=2,', { processImagePath: '/tmp/other' }),
    ]),
  );
  await browser.setFilter({ ...NO_FILTER, search: 'AUTHREQ_RESULT' });
  expect([0, 1, 2, 3].map((position) => browser.details(position).meaning)).toEqual([
    expect.stringContaining('macOS denied a request by com.example.chat to use the camera. Permissions'),
    expect.stringContaining('macOS allowed a request to use the microphone. The request only checked'),
    expect.stringContaining('does not know'),
    null,
  ]);
});

test.each([
  [5, 'normally'],
  [3, 'forced'],
  [0, 'lost power'],
  [-128, 'hardware may'],
  [50, 'does not know'],
])('shutdown cause %i is put in words', async (code, words) => {
  await open(ndjsonOf([by('kernel', `Previous shutdown cause: ${code}`)]));
  expect(browser.details(0).meaning).toContain(words);
});

test('a search finds a report’s prompts and responses', async () => {
  await open(JSON.stringify(INTELLIGENCE_REPORT));
  for (const [search, found] of [
    ['secret TOO', 'large'],
    ['reply', 'small'],
  ]) {
    await browser.setFilter({ ...NO_FILTER, search });
    expect(browser.rows(0, 9)).toMatchObject([{ message: expect.stringContaining(found) }]);
  }
});

test('the command line searches a report’s prompts only when asked for its text', async () => {
  const logs = commandLine();
  const args = [
    '--json',
    '--search',
    'reply',
    '--from',
    scratchFile('r.json', JSON.stringify(INTELLIGENCE_REPORT)),
  ];
  expect([(await logs(...args)).length, (await logs(...args, '--with-text')).length]).toEqual([0, 1]);
});

test('a backup’s failure is put in words', async () => {
  await open(ndjsonOf([backupRecord(START_MS, 'Backup failed: BACKUP_FAILED_TARGETVOL_DISK_FULL (56)')]));
  expect(browser.details(0).meaning).toContain('the backup disk is full');
});

test('the time between entries is exact', () => {
  expect([7, 95_000, 25 * HOUR_MS].map(intervalInWords)).toEqual([
    '0.007 seconds',
    '1 minute 35.000 seconds',
    '1 day 1 hour 0.000 seconds',
  ]);
});

async function show(link, host) {
  const { query, range, filter, sought } = readingOf(link, host.kind === 'live' ? null : host.now());
  const session = new LogSession({ shown: async () => host, live: null }, () => {});
  await session.read({ predicate: LOG_QUERIES[query].predicate, range }, filter, null, sought);
  const { soughtPosition, answer } = session.view;
  const row = soughtPosition === null ? null : (await session.worker.call('rows', soughtPosition, 1))[0];
  session.close();
  return row?.message ?? answer.headline;
}

test('Show in the Log finds a backup that failed 44 hours ago, or says how far back the log goes', async () => {
  const mac = macWithStorage();
  const failedMs = Date.parse(mac.capturedAt) - 44 * HOUR_MS;
  const failure = 'Backup failed: BACKUP_FAILED_TARGETVOL_DISK_FULL (56)';
  const records = [backupRecord(failedMs - HOUR_MS, 'Backup succeeded'), backupRecord(failedMs, failure)];
  const link = linkOfCheck((await judge(withBackupLog(records, mac), undefined, { scope: 'all' })).backups);
  expect(await show(link, subjectOf(mac).host)).toBe(failure);
  expect(await show({ ...link, query: 'kexts' }, subjectOf(mac).host)).toContain('does not reach back');

  const liveWith = (entries, oldestMs) => {
    mac.command(
      logCommand({
        predicate: LOG_QUERIES['time-machine'].predicate,
        range: { startMs: failedMs - HOUR_MS, endMs: failedMs + HOUR_MS / 4 },
      }),
      ndjsonOf(entries),
    );
    mac.command([...BACKUP_LOG.slice(0, 4), '--last', '3650d'], ndjsonOf([logRecord(oldestMs, 'first')]));
    return { ...subjectOf(mac).host, kind: 'live' };
  };
  const neighbour = backupRecord(failedMs, 'Unmounted');
  expect(await show(link, liveWith([...records, neighbour], 0))).toBe(failure);
  expect(await show(link, liveWith([neighbour], 0))).toContain('may have been removed');
  expect(await show(link, liveWith([], failedMs + HOUR_MS))).toContain('no longer reaches back');
});

test('the row of a malware finding leads to that scan, not to the newest', async () => {
  const mac = macWithStorage();
  const { stdout } = await subjectOf(mac).host.run(SCAN_LOG);
  mac.command(
    SCAN_LOG,
    stdout.replace('NoThreatDetected', 'ThreatDetected').replace(/(status_code\\":\s?)20/, '$123'),
  );
  const check = (await judge(mac))['remediator-scans'];
  expect(await show(linkOfCheck(check), subjectOf(mac).host)).toContain('"ThreatDetected');
});

test.each([
  ['another file', (session, read) => read(ndjsonOf(numberedRecords(3)))],
  ['closing the window', (session) => session.close()],
])('an export outlives %s', async (_name, leave) => {
  const session = new LogSession({ live: null }, () => {});
  const read = (text) =>
    session.read({ predicate: '', range: '1h' }, NO_FILTER, scratchFile('a.ndjson', text));
  await read(ndjsonOf(numberedRecords(1200)));
  const path = `${scratchFolder()}/out.ndjson`;
  await Promise.all([session.export('ndjson', path, new AbortController().signal), leave(session, read)]);
  expect(readFileSync(path, 'utf8').match(/entry \d+/g)).toHaveLength(1200);
  session.close();
});
