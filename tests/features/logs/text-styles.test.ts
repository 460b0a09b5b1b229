import { afterEach, expect, test, vi } from 'vitest';
import { LOG_QUERIES } from '../../../electron/api/log-queries';
import { NO_FILTER } from '../../../electron/api/log-request';
import { printLog } from '../../../electron/cli/print-log';
import { createLogBrowser } from '../../../electron/features/logs/browser/browser';
import { summarise } from '../../../electron/features/logs/summary';
import { MOST_RECORD_BYTES } from '../../../electron/macos/log/splitter';
import { readRows } from '../../support/log-rows';
import { scratchFile } from '../../support/scratch';

const TIME = '2026-07-04 11:00:02.250913+0200';
const MESSAGE = 'Café failed: {\n\n  "eventMessage": 1\n2026-07-01 09:00:00 +0000\n}';
const STYLES = {
  default: [
    'Timestamp                       Thread     Type        Activity             PID    TTL  ',
    `${TIME} 0x1f       Error       0x10                 73     14   Web Helper (GPU): (Kit) [org.example:a b] ${MESSAGE}`,
    `${TIME} 0x2        Default     0x0                  9      0    a:b[1]: plain: [x:y] text`,
    `${TIME} 0x0        Timesync    0x0                  0      0    === system boot: 1234`,
  ],
  compact: [
    'Timestamp               Ty Process[PID:TID]',
    `2026-07-04 11:00:02.250 E  Web Helper (GPU)[73:1f] (Kit) [org.example:a b] ${MESSAGE}`,
    '2026-07-04 11:00:02.250 Df a:b[1][9:2] plain: [x:y] text',
    '2026-07-04 11:00:02.250 Ts [0:0] === system boot: 1234',
  ],
  syslog: [
    'Timestamp                       (process)[PID]    ',
    `${TIME}  localhost Web Helper (GPU)[73]: (Kit) [org.example:a b] ${MESSAGE}`,
    `${TIME}  localhost a:b[1][9]: plain: [x:y] text`,
    `${TIME}  localhost [0]: === system boot: 1234`,
  ],
};
const textOf = (style) => `${STYLES[style].join('\n')}\n`;
const tallyOf = (count) =>
  `${'-'.repeat(116)}\nLog      - Default: ${count}, Info: 0, Debug: 0, Error: 1, Fault: 0\nActivity - Create: 0, Transition: 0, Actions: 0\n`;
const SAVED_AS = [
  (text) => text,
  (text) => text.slice(text.indexOf('\n') + 1),
  (text) =>
    `Filtering the log data using "a == 1"\nSkipping info and debug messages, pass --info\n${text}${tallyOf(1)}`,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  (text) => text.replaceAll('\n', '\r'),
  (text) => text.replace(/2026-07-04|Web He/g, '\u001b[32m$&\u001b[0m'),
  (text) => text.replace(/(?<=-04|Kit\)|a b\]|Error) /g, '\u00a0'),
  (text) => text.replaceAll(' ', '\u00a0'),
  (text) => `${text}${tallyOf(1)}`.replace(/.*\n/g, '> $&'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
];

afterEach(() => vi.unstubAllEnvs());

test.each(Object.keys(STYLES))('the %s style gives the same entries however it was saved', async (style) => {
  vi.stubEnv('TZ', 'Europe/Paris');
  const time = '2026-07-04T09:00:02.250Z';
  const [error, usual] = style === 'syslog' ? [null, null] : ['error', 'default'];
  const browser = createLogBrowser(() => {});
  for (const save of SAVED_AS) {
    const content = save(textOf(style));
    const { records, text, outcome, notes } = await readRows(content, { chunkBytes: 7 });
    expect(records).toMatchObject([
      {
        time,
        level: error,
        process: 'Web Helper (GPU)',
        processID: 73,
        sender: 'Kit',
        subsystem: 'org.example',
        category: 'a b',
        eventMessage: MESSAGE,
      },
      { time, level: usual, process: 'a:b[1]', subsystem: '', eventMessage: 'plain: [x:y] text' },
      { time, level: null, process: '', eventType: 'timesyncEvent' },
    ]);
    expect([
      outcome.badCount,
      notes.includes('assumed Europe/Paris'),
      notes.includes('have no level'),
    ]).toEqual([0, style === 'compact', style === 'syslog']);
    expect((await readRows(text)).text).toBe(text);

    const loaded = await browser.openFile(scratchFile('a.txt', content), 'a.txt', '', NO_FILTER);
    expect(loaded.outcome).toEqual(outcome);
    browser.beginExport('ndjson');
    expect(browser.nextExportPart() + browser.nextExportPart()).toBe(text);
    await browser.setFilter({ ...NO_FILTER, search: 'cafe\u0301 helper' });
    expect(browser.rows(0, 9)).toMatchObject([{ message: MESSAGE }]);
    expect(browser.details(0).fields).toContainEqual(['sender', 'Kit']);
  }
  browser.close();
});

test.each(Object.keys(STYLES))(
  'cut within its last line, the %s style warns and keeps the rest',
  async (style) => {
    const text = textOf(style);
    for (let length = text.length - STYLES[style][3].length; length < text.length; length += 1) {
      const { records, notes } = await readRows(text.slice(0, length));
      expect([length, records[1].eventMessage]).toEqual([length, 'plain: [x:y] text']);
      expect(notes).toContain('may have been cut off');
    }
  },
);

test.each([
  [tallyOf(1), /^$/],
  [tallyOf('1,001'), /some entries are missing/],
  ['', /cannot tell whether the log is complete/],
  [`${tallyOf(1)}$ \n`, /^1 bad line was skipped \(line 12\)\.$/],
  [`${TIME} 0x2  Def\nits rest\n`, /1 bad line was skipped \(line 9\)/],
  [`{"timestamp":"${TIME}","eventMessage":"a"}\n`, /1 bad line was skipped \(line 9\)/],
])('the ending %# is told', async (ending, note) => {
  const { records, notes } = await readRows(textOf('default') + ending);
  expect([records.length, notes]).toEqual([3, expect.stringMatching(note)]);
});

test('a message without end costs only its own entry', async () => {
  const [, first, second] = STYLES.syslog;
  const { records, outcome } = await readRows(
    `${first}\n${`${'x'.repeat(MOST_RECORD_BYTES / 8)}\n`.repeat(10)}${second}\n`,
  );
  expect([records.length, outcome.badLines]).toEqual([1, [1]]);
});

test('the compact style takes the offset of each entry’s own day', async () => {
  vi.stubEnv('TZ', 'America/St_Johns');
  const { records } = await readRows(
    ['01', '07'].map((month) => `2026-${month}-04 11:00:00.000 I  a[1:1] b\n`).join(''),
  );
  expect(records.map(({ time }) => time)).toEqual(['2026-01-04T14:30:00.000Z', '2026-07-04T13:30:00.000Z']);
});

test('launchd’s subsystem, and the columns of a macOS with no TTL, are read', async () => {
  const { records } = await readRows(`${TIME} 0x2 Info 0x0 1  launchd: [system/org.example [73]:] spawned\n`);
  expect(records).toMatchObject([
    { process: 'launchd', subsystem: 'system/org.example [73]', eventMessage: 'spawned' },
  ]);
});

test.each([
  ['default', 'processImagePath == "/Applications/Web Helper (GPU)"', 1, 'Only names were compared'],
  ['default', 'processImagePath CONTAINS[c] "helper"', 1, 'Only names were compared'],
  ['default', 'NOT processImagePath BEGINSWITH "/System"', 0, 'asks for processImagePath'],
  ['default', 'formatString CONTAINS "a" OR processID == 9', 1, 'asks for formatString'],
  ['syslog', 'NOT messageType == error', 1, 'asks for messageType'],
  ['compact', 'messageType == error AND sender == "Kit" AND threadIdentifier == 31', 1, null],
  ['syslog', LOG_QUERIES['start-up'].predicate, 1, null],
])('in the %s style, %s finds %i', async (style, predicate, count, note) => {
  const { records, notes } = await readRows(textOf(style), { predicate });
  expect([records.length, notes.includes(note ?? 'The query')]).toEqual([count, note !== null]);
});

test('--level is refused for a log that has no levels', async () => {
  const from = scratchFile('a.txt', textOf('syslog'));
  await expect(printLog(undefined, { from, level: 'error' })).rejects.toThrow('--level cannot be used');
});

test('a signpost is the same in the default and the compact style', async () => {
  const tag = '[spid excl, process,   end]';
  const { records } = await readRows(
    `${TIME} 0x2 Signpost 0x0 7 0 ${tag} Dock: [a.b:c] Frame\n2026-07-04 11:00:02.250 Sp Dock[7:2] [a.b:c] ${tag} Frame\n`,
  );
  const signpost = { process: 'Dock', eventType: 'signpostEvent', eventMessage: `${tag} Frame` };
  expect(records).toMatchObject([signpost, signpost]);
});

test('with a mistyped time zone, the note gives the offset that was used', async () => {
  vi.stubEnv('TZ', 'Europe/Pariss');
  expect((await readRows(textOf('compact'))).notes).toContain('assumed UTC+0000');
});

test.each([
  ['default', /^1 entry, none at error level\. /],
  ['syslog', /^1 entry\. /],
])('only a log with levels is said to have no errors: %s', async (style, headline) => {
  const { outcome } = await readRows(`${STYLES[style][2]}\n`);
  expect(summarise(outcome, 'file').answer.headline).toMatch(headline);
});
