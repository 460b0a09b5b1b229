import { parse } from 'csv-parse/sync';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { reportOfMacs } from '../../electron/api/fleet-totals';
import { compareFleets } from '../../electron/features/fleet/compare';
import { formatReport } from '../../electron/features/fleet/report-formats';
import { changesCsv, totalsCsv } from '../../electron/features/fleet/table-csv';
import { TABLE_WRITERS } from '../../electron/features/fleet/table-formats';
import { POLICY_PATH } from '../../electron/features/settings/policy';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { sampleText } from '../support/fleet';
import { fleetOf, macRow } from '../support/fleet-report';
import { judge } from '../support/judge';
import { folderOf, scratchFolder } from '../support/scratch';
import { statusInProcess } from '../support/status-in-process';

const records = (csv) => parse(csv, { columns: true });
const wordsOf = (page) => page.replace(/<style>.*<\/style>|<[^>]*>/gs, ' ').replace(/\s+/g, ' ');

const files = {
  'good.json': sampleText('healthy'),
  'bad.json': sampleText('neglected'),
  'kiosk.json': JSON.stringify(
    new MadeUpMac().plist(POLICY_PATH, { IgnoredChecks: ['filevault'] }).snapshot(),
  ),
  'cut.json': '{"',
};
const folder = folderOf(files);
const status = (...flags) => statusInProcess(['--snapshot', folder, ...flags]);
const report = (await status('--all', '--json')).json();
const macNamed = (name) => report.macs.find((mac) => mac.name === name);

test('CSV keeps its first columns, ends with the checks, and leaves empty what is not known', () => {
  const csv = TABLE_WRITERS.csv(report);
  expect(parse(csv)[0].join()).toBe(
    'name,state,capturedAt,ageSeconds,model,macos,xprotect,headline,file,isReadable,' +
      `serialNumber,hostName,daysBehind,missedReleases,flaws,exploitedFlaws,sha256,${report.checks.map(({ id }) => `check:${id}`)}`,
  );
  expect(Object.fromEntries(records(csv).map((row) => [row.name, row]))).toMatchObject({
    'bad.json': {
      daysBehind: '26',
      exploitedFlaws: '1',
      'check:kexts': 'warn',
      sha256: hash('sha256', files['bad.json']),
    },
    'good.json': { daysBehind: '', flaws: '', 'check:filevault': 'pass' },
    'cut.json': { isReadable: 'false', 'check:filevault': 'unknown' },
  });
});

test('--totals counts neither an ignored check nor an unreadable file as passing', async () => {
  expect(
    parse((await status('--check', 'filevault', '--totals', '--format', 'csv')).stdout).map(String),
  ).toEqual([
    'id,title,area,passRatio,pass,info,warn,fail,unknown,ignored,skipped',
    'filevault,FileVault,security,0.25,1,0,0,1,1,1,0',
  ]);
});

test('with --check, a Mac that ignores the check does not read as OK', async () => {
  expect((await status('--check', 'filevault')).stdout).toMatch(/^Ignored +kiosk.json/m);
});

test.each(['text', 'markdown', 'html'])('%s gives every problem of a Mac, and the exposure', (format) => {
  const written = TABLE_WRITERS[format](report);
  for (const problem of [
    'FileVault is off.',
    'Secure boot is set to Reduced Security.',
    'left behind by an app that is gone',
  ])
    expect(written).toContain(problem);
  expect(written).toContain(
    '1 Mac is 26 days behind on macOS updates, which leaves 1 security flaw unfixed.',
  );
});

test('45 of 300 with FileVault off gives 45, though 30 of them have a worse problem', () => {
  const [bad, good] = [macNamed('bad.json'), macNamed('good.json')];
  const onlyOff = {
    ...good,
    state: 'fail',
    checks: { ...good.checks, filevault: 'fail' },
    exceptions: { filevault: bad.exceptions.filevault },
  };
  const kinds = [...Array(30).fill(bad), ...Array(15).fill(onlyOff), ...Array(255).fill(good)];
  const many = reportOfMacs(
    report,
    kinds.map((mac, index) => ({ ...mac, name: `Mac ${index}` })),
  );
  expect(records(TABLE_WRITERS.csv(many)).filter((row) => row['check:filevault'] === 'fail')).toHaveLength(
    45,
  );
  expect(records(totalsCsv(many)).find(({ id }) => id === 'filevault')).toMatchObject({
    fail: '45',
    pass: '255',
  });
  const text = TABLE_WRITERS.text(many);
  expect(text.match(/FileVault is off/g).length).toBe(45);
  expect(text).toMatch(/^FileVault +85% +255 +0 +0 +45 +0 +0 +0$/m);
  expect(TABLE_WRITERS.markdown(many)).toContain('| FileVault | 85% | 255 | 0 | 0 | 45 | 0 | 0 | 0 |');
  expect(wordsOf(TABLE_WRITERS.html(many))).toMatch(
    /FileVault 85% 255 0 0 45 0 0 0 .* FileVault is off. Mac 0, .* Mac 44 45 /,
  );
});

test.each(Object.keys(TABLE_WRITERS))('in %s, an empty folder is no Mac, and exits 3', async (format) => {
  const empty = scratchFolder();
  const { exit, stdout, stderr } = await statusInProcess(['--snapshot', empty, '--format', format]);
  const sentence = `There are no files saved by Castellan in ${empty}.`;
  expect([exit, stderr]).toEqual([3, `castellan: ${sentence}\n`]);
  if (format === 'json') expect(JSON.parse(stdout)).toMatchObject({ macs: [], emptyFolders: [empty] });
  else if (format === 'csv') expect(records(stdout)).toEqual([]);
  else expect(stdout).toContain(sentence);
});

describe('the HTML report', () => {
  const onePage = async (...flags) => (await statusInProcess([...flags, '--format', 'html'])).stdout;

  test('on many gives what an auditor asks for, and loads nothing', () => {
    const page = TABLE_WRITERS.html(report);
    expect(page).toContain(`default-src 'none'`);
    expect(page).not.toMatch(/<script|<link|<img|\b(src|href)=|url\(|@import|compliant/i);
    for (const words of [
      'A snapshot is the Mac’s own word, and can be edited.',
      'Snapshots taken 2026-08-22 20:00 UTC',
      'Related to mSCP rule system_settings_filevault_enforce and CIS 2.6.6.',
      'Ignored This Mac’s configuration profile ignores this check. kiosk.json 1',
      'it is cut off. cut.json 1',
      hash('sha256', files['good.json']),
    ])
      expect(wordsOf(page)).toContain(words);
  });

  test('does not list every Mac under a reason that they all share', () => {
    const problem = { checks: { filevault: 'fail' }, exceptions: { filevault: { summary: 'Off.' } } };
    const page = TABLE_WRITERS.html(fleetOf([macRow('a.json', problem), macRow('b.json', problem)]));
    expect(wordsOf(page)).toContain('Problem Off. Every Mac whose snapshot could be read 2');
  });

  test('on one snapshot lists every check with its summary, and the file’s SHA-256', async () => {
    const source = ['--all', '--snapshot', join(folder, 'bad.json')];
    const words = wordsOf(await onePage(...source));
    const { checks } = (await statusInProcess([...source, '--json'])).json();
    for (const { summary } of checks) expect(words).toContain(summary);
    expect(words).toContain(`SHA-256 ${hash('sha256', files['bad.json'])} A snapshot is the Mac’s own word`);
  });

  test('says when its Mac is made up, and when nothing was ever checked', async () => {
    expect(await onePage('--sample')).toContain('This Mac is made up.');
    expect(wordsOf(await onePage('--cached'))).toMatch(
      /Unknown No result is stored.*Checks passed 0 of .*Checked Never/,
    );
  });
});

describe('markup, a formula, a newline, and control and direction characters stay text', () => {
  const TEXT = '=1+1 </title><img src=x> "a" | [b](c)\nnext\u001b[2J\u202e';
  const row = { name: TEXT, hostName: TEXT, serialNumber: TEXT, model: TEXT, macos: TEXT };
  const problem = {
    state: 'fail',
    checks: { filevault: 'fail' },
    exceptions: { filevault: { summary: TEXT } },
  };
  const about = { sources: [TEXT] };
  const later = fleetOf(
    [macRow(TEXT, { ...row, ...problem }), macRow(`${TEXT}2`, { isReadable: false, headline: TEXT })],
    { ...about, emptyFolders: [TEXT] },
  );
  const awkward = { ...later, comparison: compareFleets(fleetOf([macRow(TEXT, row)], about), later) };

  function expectOneLine(written) {
    expect(written).not.toMatch(/[\u001b\u202e]|^next/m);
    expect(written).toContain('u202e');
  }
  function expectNoMarkup(page) {
    expectOneLine(page);
    expect(page.match(/<img|<\/title>/g)).toEqual(['</title>']);
    expect(page).toContain('&lt;img src=x&gt; &quot;a&quot;');
  }

  test('in text and JSON', () => {
    expectOneLine(TABLE_WRITERS.text(awkward));
    expectOneLine(TABLE_WRITERS.json(awkward));
    expect(JSON.parse(TABLE_WRITERS.json(awkward))).toEqual(awkward);
  });

  test('in CSV', () => {
    for (const csv of [TABLE_WRITERS.csv(awkward), changesCsv(awkward.comparison)]) {
      expectOneLine(csv);
      const cells = parse(csv)
        .flat()
        .filter((cell) => cell.includes('1+1'));
      expect([...new Set(cells.map((cell) => cell.slice(0, 5)))]).toEqual([`'=1+1`]);
    }
  });

  test('in Markdown', () => {
    const markdown = TABLE_WRITERS.markdown(awkward);
    expectOneLine(markdown);
    expect(markdown).not.toMatch(/(?<!\\)[<[]|"a" \|/);
  });

  test('in HTML, for many and for one', async () => {
    expectNoMarkup(TABLE_WRITERS.html(awkward));
    const one = await judge(new MadeUpMac());
    const checks = one.checks.map((check) => ({ ...check, summary: TEXT, installed: TEXT }));
    const source = { kind: 'snapshot', name: TEXT };
    expectNoMarkup(
      formatReport({ ...one, headline: TEXT, source, checks }, 'html', {
        subject: { label: TEXT, identity: row },
      }),
    );
  });
});
