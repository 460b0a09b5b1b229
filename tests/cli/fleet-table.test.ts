import { parse } from 'csv-parse/sync';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fleetReportSchema } from '../../electron/api/fleet';
import { REFERENCE_FILES } from '../../electron/features/reference/files';
import { summariseSnapshots } from '../../electron/features/fleet/summarise';
import { POLICY_PATH } from '../../electron/features/settings/policy';
import { buildSample } from '../../electron/samples/samples';
import { castellan } from '../support/cli';
import { feedOfToday, startFeedServer } from '../support/feed-server';
import { AWKWARD_TEXT, sampleText } from '../support/fleet';
import { fleetOf, macRow } from '../support/fleet-report';
import { folderOf, scratchFolder } from '../support/scratch';
import { statusInProcess } from '../support/status-in-process';

const table = (...args) => statusInProcess(['--snapshot', ...args]);
const rowsOf = (result) => fleetReportSchema.parse(result.json()).macs;
const fleet = () =>
  folderOf({
    'a.json': sampleText('healthy', { label: 'Reception' }),
    'b.json': sampleText('intel-t2', { label: 7 }),
    'c.json': sampleText('healthy').slice(0, 500),
    'd.json': sampleText('neglected'),
    '._a.json': 'left by a file share',
    'notes.txt': 'not a snapshot',
  });

test('a folder gives one table, worst first, and a bad file costs its own row', async () => {
  const before = Date.now();
  const result = await castellan(['status', '--snapshot', fleet(), '--json']);
  const rows = rowsOf(result);
  expect([result.exit, ...rows.map(({ name, state }) => `${name} ${state}`)]).toEqual([
    2,
    'd.json fail',
    'c.json unknown',
    'b.json warn',
    'Reception pass',
  ]);
  expect(rows[1]).toMatchObject({
    isReadable: false,
    ageSeconds: null,
    headline: expect.stringContaining('cut off'),
  });
  const askedAtMs = Date.parse(rows[0].capturedAt) + rows[0].ageSeconds * 1000;
  expect(askedAtMs).toBeGreaterThan(before - 1000);
  expect(askedAtMs).toBeLessThanOrEqual(Date.now());
});

test('a missing file or an empty folder keeps the rest from passing, and a repeat counts once', async () => {
  const good = join(fleet(), 'a.json');
  const result = await table(good, '/no/such.json', scratchFolder(), good, '--json');
  expect([result.exit, ...rowsOf(result).map(({ state }) => state)]).toEqual([3, 'unknown', 'pass']);
  expect(await table(good, scratchFolder())).toMatchObject({
    exit: 3,
    stdout: expect.stringContaining('1 snapshot, each'),
  });
});

test('capture --label names the row, and the label stays text', async () => {
  const folder = scratchFolder();
  await castellan(['capture', join(folder, 'mac.json'), '--sample', '--label', AWKWARD_TEXT]);
  const as = (format) => table(folder, '--format', format);
  expect(rowsOf(await as('json'))).toMatchObject([{ name: AWKWARD_TEXT, state: 'pass' }]);
  expect(parse((await as('csv')).stdout, { columns: true })[0].name).toMatch(/^'=1\+1/);
  expect((await as('markdown')).stdout).toContain(String.raw`\| \*c\*`);
  const { stdout, exit } = await as('text');
  expect([exit, stdout]).toEqual([
    0,
    expect.stringMatching(/^State .*\nOK .*next\\u001b.* (ago|in the future) /),
  ]);
});

test('a feed is fetched once for all of them', async () => {
  const feed = await startFeedServer();
  onTestFinished(feed.stop);
  const rows = rowsOf(await table(fleet(), '--json', '--feed', feed.url));
  expect(rows.filter(({ isReadable }) => isReadable)).toHaveLength(3);
  expect(feed.requests).toHaveLength(REFERENCE_FILES.length);
});

test.each([[['--format', 'jamf']], [['--evidence']], [['--totals']], [['--feed', '/no/such']]])(
  '%j is refused for many',
  async (flags) => {
    expect(await table(fleet(), ...flags)).toMatchObject({
      exit: 3,
      stdout: '',
      stderr: expect.stringMatching(flags.join('|')),
    });
  },
);

test('it reports progress, and a cancellation gives no partial table', async () => {
  const cancellation = new AbortController();
  const progress = [];
  const summary = summariseSnapshots([fleet()], {
    open: () => Promise.reject(new Error('unreadable')),
    scope: 'plain',
    nowMs: 0,
    signal: cancellation.signal,
    onProgress(done, total) {
      progress.push(`${done}/${total}`);
      if (done === 2) cancellation.abort(new Error('cancelled'));
    },
  });
  await expect(summary).rejects.toThrow('cancelled');
  expect(progress).toEqual(['1/4', '2/4']);
});

test('a subfolder is named, and a file that is only in iCloud is unknown', async () => {
  const folder = folderOf({ 'a.json': sampleText('healthy'), '.b.json.icloud': '' });
  mkdirSync(join(folder, 'Sales'));
  const { exit, stdout } = await table(folder);
  expect(exit).toBe(3);
  expect(stdout).toMatch(/b\.json is only in iCloud[^]*did not look in 1 subfolder: Sales\.[^]*Add --all/);
  expect((await table(folder, join(folder, 'Sales'), '--json')).json().unreadFolders).toEqual([]);
});

test('a report names the version lists that it judged by', async () => {
  const [folder, feed] = [fleet(), folderOf(feedOfToday())];
  for (const source of [folder, join(folder, 'a.json')])
    expect((await table(source, '--feed', feed, '--format', 'html')).stdout).toContain(feed);
  expect((await table(folder, '--feed', feed, '--json')).json().feed).toEqual({
    origin: feed,
    asOf: expect.any(String),
  });
  expect((await table(folder, '--json')).json().feed).toBeNull();
});

test('a profile that requires no real check has a column, an exception and a change', async () => {
  const text = '<plist><dict><key>RequiredChecks</key><string>file-vault</string></dict></plist>';
  const files = { ...buildSample('healthy').files, [POLICY_PATH]: { text } };
  const [before, after] = [{}, { files }].map((changes) =>
    folderOf({ 'a.json': sampleText('healthy', changes), 'b.json': sampleText('healthy') }),
  );
  const { checks, comparison } = (await table(after, '--since', before, '--json')).json();
  expect(checks.at(-1)).toMatchObject({ id: 'profile', totals: { unknown: 1, skipped: 1 } });
  expect(comparison.unclear).toMatchObject([{ name: 'a.json', check: 'profile', to: 'unknown' }]);
  expect((await table(after, '--format', 'html')).stdout).toContain('“file-vault”');
});

test('the median of an even number of Macs lies between the middle two', () => {
  const macs = [5, 171].map((days) =>
    macRow(`${days}.json`, { exposure: { days, releases: 1, cves: 1, exploited: 0 } }),
  );
  expect(fleetOf(macs, { checks: [{ id: 'macos' }] }).exposure.medianDays).toBe(88);
});
