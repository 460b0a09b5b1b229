import { appendFileSync, truncateSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { NO_FILTER } from '../../../electron/api/log-request';
import { createSpool } from '../../../electron/features/logs/browser/backing';
import { createLogBrowser } from '../../../electron/features/logs/browser/browser';
import { readIntelligenceReport } from '../../../electron/features/logs/intelligence';
import { STOPPED } from '../../../electron/features/logs/summary';
import { ndjsonOf } from '../../../electron/samples/made-up-logs';
import { BIG_ID, INTELLIGENCE_REPORT, numberedRecords, START_MS, withBigId } from '../../support/logs';
import { scratchFile } from '../../support/scratch';

const TEXT = withBigId(ndjsonOf(numberedRecords(3000)));
let onTally = () => {};
const browser = createLogBrowser((tally) => onTally(tally));
const open = (content, predicate = '') =>
  browser.openFile(scratchFile('a.ndjson', content), 'a.ndjson', predicate, NO_FILTER);
const messages = (first, count) => browser.rows(first, count).map(({ message }) => message);

function exported(kind, meanwhile = () => {}) {
  browser.beginExport(kind);
  meanwhile();
  let text = '';
  for (let part; (part = browser.nextExportPart()) !== null;) text += part;
  return text;
}

afterEach(() => {
  onTally = () => {};
  browser.close();
});

test.each([
  ['UTF-8', TEXT],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
])('a file in %s gives any row, exact details and a histogram that adds up', async (_name, content) => {
  const { outcome, tally } = await open(content);
  expect(outcome).toMatchObject({
    entryCount: 3000,
    errorCount: 300,
    oldestMs: START_MS,
    isFinished: true,
    badCount: 0,
  });
  expect(messages(2998, 10)).toEqual(['entry 2998.', 'entry 2999.']);
  expect(browser.details(1500).fields).toContainEqual(['traceID', BIG_ID]);
  expect(tally.processes).toEqual(['exampled', 'kernel']);
  expect(tally.bins).toHaveLength(50);
  expect(new Set(tally.bins.map(({ count, errorCount }) => `${count} ${errorCount}`))).toEqual(
    new Set(['60 6']),
  );
});

test.each([
  [{ search: 'ENTRY 299' }, 13, 'entry 299.'],
  [{ search: 'kernel 19.' }, 30, 'entry 19.'],
  [{ search: 'imageOffset' }, 0, undefined],
  [{ level: 'error' }, 300, 'entry 9.'],
  [{ process: 'exampled', startMs: START_MS + 8000, endMs: START_MS + 10_000 }, 2, 'entry 8.'],
  [{ process: 'absent' }, 0, undefined],
])('the filter %j leaves %i', async (filter, count, first) => {
  await open(TEXT);
  await browser.setFilter({ ...NO_FILTER, ...filter });
  expect([messages(0, 500).length, messages(0, 1)[0]]).toEqual([count, first]);
});

test('the first rows come before the end, and stopping keeps them', async () => {
  onTally = () => browser.stopLoading();
  const { outcome } = await open(`bad\n${TEXT}`);
  expect(outcome).toMatchObject({ trouble: STOPPED, badCount: 1 });
  expect(outcome.entryCount).toBeLessThan(3000);
  expect(messages(0, 1)).toEqual(['entry 0.']);
});

test('an export holds what the filter let through when it began, and opens again', async () => {
  await open(TEXT, 'process == "kernel"');
  await browser.setFilter({ ...NO_FILTER, endMs: START_MS + 20_000 });
  expect(exported('csv').split('\r\n')[1]).toBe(
    '"2026-08-22T10:00:09.000Z","error","kernel",,"","","entry 9."',
  );
  const text = exported('ndjson', () => void browser.setFilter(NO_FILTER));
  expect((await open(text)).outcome).toMatchObject({ entryCount: 2, isFinished: true });
  expect(browser.details(0).fields).toContainEqual(['traceID', BIG_ID]);
});

test('the export of a log with a gap does not pass for whole', async () => {
  await open(`bad\n${TEXT}`);
  expect((await open(exported('ndjson'))).outcome).toMatchObject({ entryCount: 3000, isFinished: false });
});

test('a file that is changed while it is open says so, but one that grows does not', async () => {
  const path = scratchFile('a.ndjson', TEXT);
  await browser.openFile(path, 'a', '', NO_FILTER);
  appendFileSync(path, TEXT);
  expect(messages(0, 1)).toEqual(['entry 0.']);
  truncateSync(path, 1000);
  expect(() => messages(2000, 1)).toThrow('has changed');
  expect(() => exported('ndjson')).toThrow('has changed');
});

test('output that outgrows its spool is cut off, and keeps its start', () => {
  const spool = createSpool(10);
  spool.append(Buffer.from('12345678'));
  expect(() => spool.append(Buffer.from('abc'))).toThrow('cut off at 8 B');
  expect(spool.read(2, 100).toString()).toBe('345678');
  spool.close();
});

test('a report shows its text only in the details, and cannot be saved', async () => {
  const { outcome } = await open(JSON.stringify(INTELLIGENCE_REPORT, null, 1));
  expect(outcome.reportHeadline).toBe('1 request ran on the device and 1 in Private Cloud Compute.');
  expect(messages(0, 9)).toEqual(['On the device: small', 'Private Cloud Compute: large']);
  expect(browser.details(0).texts).toContainEqual(['Prompt', 'SECRET prompt']);
  expect(browser.details(1).fields).toContainEqual(['nodeStates', '["Validated"]']);
  expect(() => exported('ndjson')).toThrow('private');
});

test('a report never adds its two lists of cloud requests, and takes either epoch and the older layout', () => {
  const privateCloudComputeRequests = [
    { timestamp: 1787400101 - 978_307_200, requestId: 'other', attestations: [{}] },
    'bad',
  ];
  const { records, ending } = readIntelligenceReport(
    Buffer.from(JSON.stringify({ ...INTELLIGENCE_REPORT, privateCloudComputeRequests })),
    false,
  );
  expect(ending).toMatchObject({
    badCount: 1,
    reportHeadline: expect.stringContaining('at least 1 in Private'),
  });
  expect(records[2]).toMatchObject({ timestamp: '2026-08-22T12:01:41.000Z', nodeStates: ['not stated'] });
});
