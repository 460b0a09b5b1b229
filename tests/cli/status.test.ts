import { chmodSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { statusReportSchema } from '../../electron/api/status';
import { BUNDLES } from '../../electron/macos/bundles';
import { SIP_STATUS } from '../../electron/macos/csrutil';
import { XPROTECT_VERSION } from '../../electron/macos/xprotect';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { buildSample } from '../../electron/samples/samples';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan, CLI, startCli, startProgram } from '../support/cli';
import { feedOfToday, startFeedServer } from '../support/feed-server';
import { folderOf, scratchFile, scratchFolder } from '../support/scratch';

const sample = JSON.stringify(buildSample('neglected'), null, 1);
const states = (result) => result.json().checks.map(({ id, state }) => `${id} ${state}`);
const statusOf = (content, ...flags) =>
  castellan(['status', '--snapshot', scratchFile('mac.json', content), ...flags]);

async function serving() {
  const feed = await startFeedServer();
  onTestFinished(feed.stop);
  return feed;
}

test.each([
  ['healthy', 0],
  ['intel-t2', 1],
  ['neglected', 2],
])('the sample %s exits %i, says that it is one and stores nothing', async (name, exit) => {
  const home = scratchFolder();
  const result = await castellan(['status', '--json', '--sample', name], { env: { CASTELLAN_HOME: home } });
  expect(result).toMatchObject({ exit, stderr: expect.stringContaining('sample') });
  expect(statusReportSchema.parse(result.json()).checks).toHaveLength(18);
  expect(readdirSync(home)).toEqual([]);
});

test('colour is for terminals, and a tool’s text cannot drive one', async () => {
  const odd = JSON.stringify(
    new MadeUpMac().command(SIP_STATUS, { stderr: '\u001b[2Jgone\u009b', exit: 1 }).snapshot(),
  );
  const { stdout, exit } = await statusOf(odd, '--evidence');
  expect([exit, stdout]).toEqual([3, expect.stringContaining('\\u001b[2Jgone\\u009b')]);
  expect(stdout).not.toMatch(/[\u001b\u009b]/);
  expect((await castellan(['status', '--sample'], { env: { FORCE_COLOR: '1' } })).stdout).toContain(
    '\u001b[32m',
  );
});

test('--help has examples, and --version is the package’s', async () => {
  expect(await castellan(['--help'])).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('Examples:'),
  });
  expect((await castellan(['--version'])).stdout.trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
});

describe('bad input', () => {
  test.each([
    ['a byte-order mark and CRLF', `\uFEFF${sample.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${sample}`, 'utf16le')],
    ['unknown keys', sample.replace('{', '{"later": {"a": 1},')],
  ])('a snapshot with %s reads like a clean one', async (_name, content) => {
    expect(states(await statusOf(content, '--json'))).toEqual(states(await statusOf(sample, '--json')));
  });

  test.each([
    [sample.slice(0, 999), 'it is cut off'],
    [sample.replace('"version": 1', '"version": 2'), 'it is version 2'],
    [sample.replace('"capturedAt"', '"at"'), 'its field "capturedAt"'],
    ['{"name":"x"}', 'it is JSON, but not a Mac’s checkup saved by Castellan'],
    ['PK\u0003\u0004', 'it is not JSON'],
    ['', 'it is empty'],
    ['['.repeat(1e6), 'it is nested more than 64'],
  ])('snapshot %# is refused in one line', async (content, cause) => {
    const { exit, stdout, stderr } = await statusOf(content, '--json');
    expect([exit, stdout, stderr.trimEnd().split('\n')]).toEqual([
      3,
      '',
      [expect.stringContaining(`mac.json could not be read: ${cause}`)],
    ]);
  });

  test('a huge snapshot is refused unread', async () => {
    const file = scratchFile('huge.json', '');
    truncateSync(file, 3 * 1024 ** 3);
    expect((await castellan(['status', '--snapshot', file])).stderr).toContain('larger than 64 MB');
  });

  test.each([
    [['status', '--nope'], '--nope'],
    [['nope'], 'nope'],
    [['status', '--sample', 'nope'], 'nope'],
    [['status', '--sample', '--feed', '/no/such'], '/no/such'],
    [['status', '--snapshot', '/no/such.json'], '/no/such.json'],
    [['capture', '/no/such/x.json', '--sample'], '/no/such/x.json'],
  ])('%j is refused, naming %s', async (args, name) => {
    expect(await castellan(args)).toMatchObject({
      exit: 3,
      stdout: '',
      stderr: expect.stringContaining(name),
    });
  });

  test.skipIf(process.platform === 'darwin')('off a Mac it names both flags', async () => {
    expect(await castellan(['status', '--offline'])).toMatchObject({
      exit: 3,
      stderr: expect.stringMatching(/--snapshot.*--sample/),
    });
  });
});

describe('on the fake Mac', () => {
  test('--offline uses what the last run stored, and --quick runs neither slow tool', async () => {
    const [mac, feed] = [new FakeMac(new MadeUpMac()), await serving()];
    const run = (...flags) => castellan(['status', '--json', '--quick', '--feed', feed.url, ...flags], mac);
    expect((await run('--offline')).exit).toBe(3);
    expect((await run()).exit).toBe(0);
    expect((await run('--offline')).exit).toBe(0);
    expect(feed.requests).toHaveLength(11);
    expect(mac.calls().filter((call) => /^(softwareupdate|log) /.test(call))).toEqual([]);
  });

  test('several runs can share a new database', async () => {
    const [mac, feed] = [new FakeMac(new MadeUpMac()), await serving()];
    const results = await Promise.all([1, 2, 3, 4].map(() => castellan(['status', '--feed', feed.url], mac)));
    expect(results.map(({ exit, stderr }) => [exit, stderr])).toEqual(Array(4).fill([0, '']));
  });

  test('a capture replays with no feed, and gives the same verdicts', async () => {
    const mac = new FakeMac(new MadeUpMac({ xprotect: '5355' }));
    const feed = ['--feed', folderOf(feedOfToday())];
    const file = join(scratchFolder(), 'mac.json');
    expect((await castellan(['capture', file, ...feed], mac)).exit).toBe(0);
    expect(states(await castellan(['status', '--json', '--snapshot', file]))).toEqual(
      states(await castellan(['status', '--json', ...feed], mac)),
    );
  });

  test('a folder that the user may not read is not taken for absent', async () => {
    const mac = new FakeMac(new MadeUpMac().command(XPROTECT_VERSION, { exit: 1 }));
    chmodSync(mac.path(BUNDLES.newXProtect), 0);
    const result = await castellan(['status', '--json', '--feed', folderOf(feedOfToday())], {
      env: mac.env,
      asOrdinaryUser: true,
    });
    chmodSync(mac.path(BUNDLES.newXProtect), 0o755);
    expect(result.json().checks[0]).toMatchObject({
      state: 'unknown',
      summary: expect.stringContaining('permission was denied'),
    });
  });

  test('without Node-API 10, whatever the version, it answers without the database, and says so', async () => {
    const mac = new FakeMac(new MadeUpMac());
    const pretend = scratchFile('old.cjs', "Object.defineProperty(process.versions, 'napi', { value: '9' })");
    const result = await startProgram(
      [process.execPath, '--require', pretend, CLI, 'status', '--feed', folderOf(feedOfToday())],
      mac,
    ).done;
    expect(result).toMatchObject({ exit: 0, stderr: expect.stringMatching(/not stored.*Node-API 10/) });
    expect(existsSync(join(mac.home, 'castellan.db'))).toBe(false);
  });

  test('Ctrl-C ends a hanging check with no verdict', async () => {
    const mac = new FakeMac(new MadeUpMac()).hang(SIP_STATUS);
    const { child, done } = startCli(['status', '--offline'], mac);
    await expect.poll(() => mac.calls(), { timeout: 20_000 }).toContain('csrutil status');
    child.kill('SIGINT');
    expect(await done).toMatchObject({ exit: 3, stdout: '', stderr: 'castellan: Interrupted.\n' });
  });

  test('HTTPS_PROXY is asked for the tunnel', async () => {
    const feed = await serving();
    const tunnels = [];
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void proxy.close());
    const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` };
    await castellan(['status', '--sample', '--feed', feed.url.replace('http:', 'https:')], { env });
    expect(new Set(tunnels)).toEqual(new Set([new URL(feed.url).host]));
  });
});
