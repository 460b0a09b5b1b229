import { parse } from 'csv-parse/sync';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { statusReportSchema } from '../../electron/api/status';
import { REPORT_FORMATS } from '../../electron/features/fleet/report-formats';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { castellan } from '../support/cli';
import { AWKWARD_TEXT, checkedMac } from '../support/fleet';
import { scratchFile, scratchFolder, writeDeep } from '../support/scratch';
import { statusInProcess } from '../support/status-in-process';

const sample = (name, ...flags) => statusInProcess(['--sample', name, ...flags]);
const cached = (options, ...flags) => statusInProcess(['--cached', ...flags], options);
const statesOf = (result) => [...new Set(result.json().checks.map(({ state }) => state))];

// Checking a fake Mac starts dozens of tools, so it is done once. Each test rewrites the stored result.
const { mac, report, edit, age } = await checkedMac();

test.each(REPORT_FORMATS)(
  '--format %s keeps the exit code, and --output gets the same text',
  async (format) => {
    // The HTML report says when it was made.
    vi.setSystemTime(Date.now());
    onTestFinished(() => void vi.useRealTimers());
    const folder = scratchFolder();
    const file = writeDeep(join(folder, 'out'), 'old');
    const oldInode = statSync(file).ino;
    const printed = await sample('neglected', '--format', format);
    expect(printed).toMatchObject({ exit: 2, stdout: expect.stringMatching(/26\.6\.2/) });
    expect(await sample('neglected', '--format', format, '--output', file)).toMatchObject({
      exit: 2,
      stdout: '',
    });
    expect([readFileSync(file, 'utf8'), readdirSync(folder)]).toEqual([printed.stdout, ['out']]);
    expect(statSync(file).ino).not.toBe(oldInode);
  },
);

test.each([
  [['--sample', '--check', 'nope'], 'nope'],
  [['--sample', '--format', 'yaml'], 'yaml'],
  [['--sample', '--json', '--format', 'csv'], '--json'],
  [['--sample', '--max-age', '1'], '--cached'],
  [['--sample', '--cached'], '--cached'],
  [['--sample', '--since', '/'], '--snapshot'],
  [['--cached', '--max-age', 'soon'], '--max-age'],
  [['--sample', '--output', '/no/such/file'], '/no/such/file'],
])('%j is refused, naming %s', async (flags, name) => {
  expect(await statusInProcess(flags)).toMatchObject({
    exit: 3,
    stdout: '',
    stderr: expect.stringContaining(name),
  });
});

test('--check exits by its own row, whatever the others say', async () => {
  for (const [state, exit] of Object.entries({
    pass: 0,
    info: 0,
    skipped: 0,
    warn: 1,
    fail: 2,
    unknown: 3,
  })) {
    const checks = report.checks.map((check) => ({
      ...check,
      state: check.id === 'firewall' ? state : 'fail',
    }));
    edit({ state: 'fail', checks });
    const result = await cached(mac, '--check', 'firewall', '--format', 'jamf');
    expect([result.exit, result.stdout.split(':')[0]]).toEqual([exit, `<result>${state}`]);
  }
});

test('one row is never given as the whole Mac’s metric', async () => {
  expect((await sample('healthy', '--check', 'sip', '--json')).json().checks).toMatchObject([{ id: 'sip' }]);
  const { stdout } = await sample('healthy', '--check', 'sip', '--format', 'prometheus');
  expect(stdout).toContain('castellan_check_status{check="sip",state="pass"} 1');
  expect(stdout).not.toContain('castellan_status');
});

test('a tool’s text stays text in each format', async () => {
  edit({ checks: report.checks.map((check) => ({ ...check, summary: AWKWARD_TEXT })) });
  const as = async (format) => (await cached(mac, '--check', 'sip', '--format', format)).stdout;
  expect(await as('jamf')).toMatch(/^<result>pass: =1\+1 &lt;\/result&gt; &amp; [^<>\n\u001b]*<\/result>\n$/);
  expect(parse(await as('csv'), { columns: true })).toMatchObject([
    { id: 'sip', summary: String.raw`'=1+1 </result> & "a\b" | *c* [d](e) next\u001b[2J` },
  ]);
  expect(await as('markdown')).toContain(
    String.raw`| =1+1 \</result\> \& "a\\b" \| \*c\* \[d\](e) next\\u001b\[2J |`,
  );
});

describe('--cached', () => {
  test('runs no probe, and shows its age', async () => {
    const calls = mac.calls();
    age(47);
    const result = await cached(mac, '--json');
    expect([result.exit, result.json().checks]).toEqual([0, report.checks]);
    expect(Math.floor(result.json().cached.ageSeconds / 3600)).toBe(47);
    for (const format of ['text', 'jamf', 'markdown', 'html'])
      expect((await cached(mac, '--format', format)).stdout).toContain('checked 47 hours ago');
    expect(mac.calls()).toEqual(calls);
  });

  test.each([
    [49, [], 'past the limit of 48 hours'],
    [3, ['--max-age', '2'], 'past the limit of 2 hours'],
    [-1, [], 'in the future'],
  ])('a result %i hours old with %j is unknown in every row', async (hours, flags, cause) => {
    age(hours);
    const result = await cached(mac, '--json', ...flags);
    expect([result.exit, result.json().state, statesOf(result)]).toEqual([3, 'unknown', ['unknown']]);
    expect(result.json().headline).toContain(cause);
    expect((await cached(mac, '--check', 'sip', ...flags)).exit).toBe(3);
  });

  test('with nothing stored it is unknown, and claims no time of checking', async () => {
    const result = await cached({}, '--json');
    expect([result.exit, statesOf(result)]).toEqual([3, ['unknown']]);
    expect(statusReportSchema.parse(result.json()).cached.ageSeconds).toBeNull();
    const { stdout } = await cached({}, '--format', 'prometheus');
    expect(stdout).toContain('castellan_status{state="unknown"} 1');
    expect(stdout).not.toContain('timestamp');
  });

  test('an essential check that the stored result lacks makes it unknown', async () => {
    edit({ checks: report.checks.filter(({ id }) => id !== 'sip') });
    expect((await cached(mac)).exit).toBe(3);
  });
});

test('a snapshot with no reference is unknown in Jamf too', async () => {
  const file = scratchFile('mac.json', JSON.stringify({ ...new MadeUpMac().snapshot(), reference: null }));
  expect(await castellan(['status', '--snapshot', file, '--format', 'jamf'])).toMatchObject({
    exit: 3,
    stdout: expect.stringMatching(/^<result>unknown: /),
  });
});
