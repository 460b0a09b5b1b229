import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_FILTER } from '../../../electron/api/log-request';
import { createLogBrowser } from '../../../electron/features/logs/browser/browser';
import { ndjsonOf } from '../../../electron/samples/made-up-logs';
import { readRows } from '../../support/log-rows';
import { BIG_ID, numberedRecords, withBigId } from '../../support/logs';
import { scratchFile } from '../../support/scratch';

const mostly = (usual, rare, weight = 12) =>
  fc.oneof({ arbitrary: fc.constantFrom(...usual), weight }, fc.constantFrom(...rare));
// As they stand in the file. The rare ones are not as JSON.stringify writes them, or are no JSON.
const fragment = mostly(
  [
    'k',
    'K',
    '\u212a',
    'ss',
    'ß',
    'Caf',
    'é',
    'e\u0301',
    'ﬁ',
    '🙂',
    ' ',
    '/',
    '\\/',
    '\\\\',
    '\\"',
    '\\n',
    'u',
    '-',
    '.',
    ':',
    ',',
    `,\\"traceID\\":7,`,
  ],
  [
    '\\u006b',
    '\\u212A',
    '\\u00e9',
    '\\ud800',
    '\\u001b',
    '\u007f',
    '\u0085',
    '\u2028',
    '\u202e',
    '\u2066',
    '\t',
    '\\x',
    '"',
    '\\',
  ],
  25,
);
const string = fc.array(fragment, { maxLength: 4 }).map((parts) => `"${parts.join('')}"`);
const number = mostly(
  ['7', BIG_ID],
  ['0', '-0', '007', '1.50', '1e3', '999999999999999', '-9007199254740993', 'null', '"7"', ''],
);
const MEMBERS = {
  traceID: number,
  timestamp: mostly(
    ['"2026-08-22 10:00:00.123456+0200"', '"2026-08-22 10:00:01.007000+0000"'],
    ['"soon"', 'null'],
  ),
  messageType: fc.constantFrom('"Error"', '"Info"'),
  processImagePath: string,
  machTimestamp: number,
  backtrace: mostly(
    ['{"frames":[{"a":1}]}', '{"frames":[{"a":1},{"a":"\\/"}]}'],
    [
      '{"frames":[]}',
      '{"frames":[{"a":1},]}',
      `{"frames":[{"a":${BIG_ID}}]}`,
      '{"traceID":1}',
      `[${BIG_ID}]`,
      '{"2":1,"1":1}',
    ],
  ),
  eventMessage: fc.oneof({ arbitrary: string, weight: 20 }, fc.constant('null')),
};
const extra = mostly(
  ['', '', ',"signpostName":"k"', ',"subsystem":"ss","category":"Café"'],
  [
    ',"eventMessage":"k"',
    ',"level":1',
    ',"process":"k"',
    ',"finished":1',
    ',"__proto__":1',
    ', "a":1',
    ',',
    '}{"a":1',
  ],
);
const line = fc.tuple(fc.record(MEMBERS), extra, mostly([0], [1, 2, 30])).map(([members, more, cutCount]) => {
  const text = `{${Object.entries(members)
    .map(([key, value]) => `"${key}":${value}`)
    .join(',')}${more}}`;
  return text.slice(0, text.length - cutCount);
});
const lines = fc.array(
  fc.oneof({ arbitrary: line, weight: 15 }, fc.constantFrom('', '{"count":3,"finished":1}', '{"omitted":2}')),
  {
    minLength: 10,
    maxLength: 30,
  },
);
const options = fc.record({
  search: fc.constantFrom(
    '',
    '',
    'k',
    'K ss',
    'ß',
    'café',
    'CAFE\u0301',
    'fi',
    '/',
    '"',
    '\\',
    'k:',
    '-k',
    'k.',
    'ssk',
    'n',
    'frames',
    '\u212a',
  ),
  level: mostly([null], ['error'], 4),
  predicate: mostly([''], ['eventMessage CONTAINS "k"'], 4),
});

test('the shortcut gives the rows, counts and notes that parsing every line gives', async () => {
  let [savedCount, rowCount] = [0, 0];
  await fc.assert(
    fc.asyncProperty(lines, options, async (texts, chosen) => {
      // The second time, every layout that can be learnt is known.
      const content = ['{"eventType":"logEvent"}', ...texts, ...texts].join('\n');
      const [fast, slow] = [
        await readRows(content, chosen),
        await readRows(content, { ...chosen, isFast: false }),
      ];
      expect([fast.text, fast.outcome]).toEqual([slow.text, slow.outcome]);
      savedCount += slow.parsedCount - fast.parsedCount;
      rowCount += fast.records.length;
    }),
    { numRuns: 150 },
  );
  expect(Math.min(savedCount, rowCount)).toBeGreaterThan(500);
});

test('of lines that are alike, only the first is parsed', async () => {
  const { parsedCount, outcome } = await readRows(withBigId(ndjsonOf(numberedRecords(50))), {
    search: '19.',
  });
  expect([parsedCount, outcome.readCount, outcome.entryCount, outcome.isFinished]).toEqual([2, 50, 1, true]);
});

const SPELLINGS = [
  'none',
  'Café',
  'Cafe\u0301',
  'Caf\\u00e9',
  '\u212aelvin',
  '\\u006belvin',
  'Straße',
  'a\\/b',
];

test.each([
  ['café', 3],
  ['CAFE\u0301', 3],
  ['kelvin', 2],
  ['strasse', 1],
  ['a/b', 1],
])('a search for %s finds %i, on the command line and in the window', async (search, count) => {
  const content = SPELLINGS.map((text) => `{"eventMessage":"${text}"}\n`).join('');
  const browser = createLogBrowser(() => {});
  const { tally } = await browser.openFile(scratchFile('a', content), 'a', '', { ...NO_FILTER, search });
  browser.close();
  expect([(await readRows(content, { search })).records.length, tally.matchCount]).toEqual([count, count]);
});

test('a process is found in either letter case', async () => {
  expect((await readRows(ndjsonOf(numberedRecords(20)), { process: 'KERNEL' })).records).toHaveLength(2);
});
