import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { ndjsonOf } from '../../electron/samples/made-up-logs';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan, startCli } from '../support/cli';
import { BIG_ID, INTELLIGENCE_REPORT, numberedRecords, withBigId } from '../support/logs';
import { scratchFile, scratchFolder } from '../support/scratch';

const LOG = withBigId(ndjsonOf(numberedRecords(30)));
const linesOf = ({ stdout }) =>
  stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const answeringMac = () => new FakeMac(new MadeUpMac()).set('any-query', LOG);

test('a bad line costs that line only and is counted, ids stay exact, and a missing end is told', async () => {
  const lines = LOG.split('\n').slice(0, 30).with(4, '{"eventMessage":"cut');
  const result = await castellan(['logs', '--from', '-', '--json'], { stdin: `\uFEFF${lines.join('\r\n')}` });
  expect(result.exit).toBe(0);
  expect(linesOf(result)).toHaveLength(29);
  expect(linesOf(result)[0]).toMatchObject({
    time: '2026-08-22T10:00:00.000Z',
    level: 'info',
    process: 'exampled',
    traceID: BIG_ID,
    eventMessage: 'entry 0.',
  });
  expect(result.stderr).toMatch(/29 entries[^]*may have been cut off[^]*1 bad line was skipped \(line 5\)/);
});

test('filters and a predicate apply to a file, in local time, and a message cannot drive the terminal', async () => {
  const file = scratchFile(
    'a.json',
    JSON.stringify(
      numberedRecords(30).map((each) => ({ ...each, eventMessage: `${each.eventMessage}\n\u001b[2J` })),
    ),
  );
  const args = [
    'logs',
    '--from',
    file,
    '--predicate',
    'process == "kernel"',
    '--start',
    '2026-08-22 12:00:10',
    '--search',
    '19',
  ];
  const { stdout } = await castellan(args, { env: { TZ: 'Europe/Paris' } });
  expect(stdout).toBe('2026-08-22 12:00:19.000  error    kernel  entry 19. \\u001b[2J\n');
});

test('a predicate reaches log as one argument, and the log’s reach is told', async () => {
  const mac = answeringMac();
  const predicate = `--last 1m; eventMessage == "a 'b' $(touch ${mac.home}/x) \`id\` \\ *"\n OR é`;
  const result = await castellan(['logs', '--predicate', predicate, '--last', '2h', '--json'], mac);
  expect(linesOf(result)).toHaveLength(30);
  expect(mac.read('/.fake/log-arguments').split('\0').slice(0, 8)).toEqual([
    'show',
    '--style',
    'ndjson',
    '--last',
    '2h',
    '--info',
    '--predicate',
    predicate,
  ]);
  expect(result.stderr).toMatch(/log show --style ndjson --last 2h[^]*log goes back to Aug 22, 2026/);
  expect(readdirSync(mac.home)).toEqual([]);
});

test('an archive goes to log, and Ctrl-C ends a query that hangs', async () => {
  const mac = answeringMac().fault('log-hangs');
  const { child, output, done } = startCli(['logs', 'kexts', '--from', 'a b.logarchive/'], mac);
  await vi.waitUntil(() => output.stdout.includes('entry 29.'), 30_000);
  child.kill('SIGINT');
  expect(await done).toMatchObject({ exit: 3, stderr: expect.stringContaining('Interrupted') });
  expect(mac.read('/.fake/log-arguments')).toContain(
    '--archive\0/a b.logarchive\0--last\x003650d\0--info\0--predicate\0process == "kernelmanagerd"',
  );
});

test('a report’s text is printed only when asked for, and nothing is stored', async () => {
  const home = scratchFolder();
  const run = (...flags) =>
    castellan(['logs', '--json', '--from', '-', ...flags], {
      stdin: JSON.stringify(INTELLIGENCE_REPORT),
      env: { CASTELLAN_HOME: home },
    });
  const [plain, full, searched] = await Promise.all([run(), run('--with-text'), run('--search', 'secret')]);
  expect(searched.stderr).toMatch(/No request matches[^]*add --with-text/);
  expect(linesOf(plain).map(({ category }) => category)).toEqual(['On the device', 'Private Cloud Compute']);
  expect(plain.stdout + plain.stderr).not.toContain('SECRET');
  expect(linesOf(full)[0].prompt).toBe('SECRET prompt');
  expect(readdirSync(home)).toEqual([]);
});

test('a snapshot from before Logs still has its scans', async () => {
  const old = scratchFile('old.json', JSON.stringify(new MadeUpMac().snapshot()));
  expect(linesOf(await castellan(['logs', 'scans', '--json', '--snapshot', old]))).toHaveLength(9);
});

test.each([
  [() => ['--snapshot', scratchFile('old.json', JSON.stringify(new MadeUpMac().snapshot()))], 'not recorded'],
  [() => ['--from', '/absent.ndjson'], '/absent.ndjson could not be read: it does not exist'],
  [() => ['--from', scratchFile('a', '')], 'it is empty'],
  [() => ['--csv', '--from', scratchFile('a', 'name,value\n1,2\n')], 'it holds no entry'],
  [() => ['--from', '-', '--last', '1h'], '--last'],
  [() => ['--sample', '--end', '2020-01-01'], 'not recorded'],
  [() => ['--sample', '--start', '2026-02-30'], '--start'],
  [() => [], 'standard account', () => answeringMac().fault('standard-account')],
])('a refusal names its cause and prints nothing: %#', async (argsOf, cause, macOf = () => ({})) => {
  expect(await castellan(['logs', ...argsOf()], macOf())).toMatchObject({
    exit: 3,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test('a span picks from the whole week of backups’ results that a snapshot holds', async () => {
  const since = (start) =>
    castellan(['logs', 'backups', '--json', '--sample', 'neglected', '--start', start]);
  const [inside, earlier] = await Promise.all([since('2026-08-17'), since('2026-08-01')]);
  expect([inside.exit, inside.stdout]).toEqual([0, expect.stringContaining('Backup failed')]);
  expect(inside.stderr).not.toContain('not recorded');
  expect(earlier.stderr).toContain('holds the 7 days before');
});
