import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHistory } from '../../../electron/features/history/history';
import { panicProbe } from '../../../electron/features/history/panics';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { PANIC_FOLDER, PANIC_FOLDERS } from '../../../electron/macos/panic-report';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { panicText, withPanic } from '../../../electron/samples/made-up-panic';
import { openDatabase } from '../../../electron/store/database';
import { storedTimeline } from '../../../electron/store/timeline';
import { subjectOf } from '../../support/judge';
import { scratchFolder } from '../../support/scratch';

const TIME = '2026-08-20T10:00:00Z';
const [, RETIRED] = PANIC_FOLDERS;
const macWith = (body, options?) => withPanic(new MadeUpMac(), TIME, body, options);

async function historyOf(mac, stored = null) {
  const history = await openHistory(subjectOf(mac), stored);
  const { events } = history.page({ show: 'panic', search: '', since: null, limit: null });
  return { events, problems: history.overview(null).problems.filter((text) => text.includes('panic')) };
}

async function captured(mac) {
  const text = await captureSnapshot(subjectOf(mac));
  return { text, snapshot: () => JSON.parse(text) };
}

test.each([
  [{ panicString: panicText('com.apple.iokit.IOAudioFamily', 'com.a.b') }, 'com.a.b', 'is not proof'],
  [
    { panicString: 'the T2’s own', macOSPanicString: panicText('com.a.b', 'org.c.d') },
    'com.a.b org.c.d',
    'suspects',
  ],
  [{ macOSPanicString: 'not yet set', panicString: panicText('com.a.b') }, 'com.a.b', 'a suspect'],
  [{ panicString: panicText('com.apple.driver.X') }, 'kernel', 'points to no kernel extension'],
  [{ panicString: panicText() }, 'kernel', 'points to no kernel extension'],
  [{ macOSPanicString: 'not yet set' }, 'kernel', 'could not read the cause'],
])('only another developer’s kext in the backtrace is a suspect: %#', async (body, subject, words) => {
  expect(await historyOf(macWith(body))).toMatchObject({
    events: [
      {
        time: TIME,
        subject,
        title: 'This Mac restarted after a kernel panic',
        detail: expect.stringContaining(words),
      },
    ],
    problems: [],
  });
});

test('a panic is stored once, with two reports and after it is retired, and the older view leaves it out', async () => {
  const database = openDatabase(join(scratchFolder(), 'test.db'), expect.unreachable);
  const body = { panicString: panicText('com.a.b') };
  const mac = withPanic(macWith(body), '2026-08-20T09:59:58Z', {}, { prefix: 'panic-base+socd' }).file(
    `${PANIC_FOLDER}/.contents.panic`,
    { text: '{}' },
  );
  for (const each of [mac, macWith(body, { folder: RETIRED }), new MadeUpMac()])
    expect(await historyOf(each, storedTimeline(database))).toMatchObject({
      events: [{ subject: 'com.a.b' }],
      problems: [],
    });
  const kindsIn = (view) => database.use((db) => db.prepare(`SELECT kind FROM ${view}`).pluck().all());
  expect([kindsIn('castellan_history'), kindsIn('castellan_all_history')]).toEqual([[], ['panic']]);
});

test.each([
  [PANIC_FOLDER, { error: 'EACCES' }, 'An administrator’s account can', 'not-applicable'],
  [RETIRED, { error: 'EIO' }, 'could not be read', 'failed'],
  [`${RETIRED}/Kernel-2026-08-01-101010.panic`, { text: 'new form' }, '1 report in', 'not-understood'],
  [
    `${PANIC_FOLDER}/Kernel_2026-08-01-101010_Anns-Mac.panic`,
    { text: 'old form' },
    '1 report in',
    'not-understood',
  ],
])('what cannot be read is said, also in a snapshot: %s', async (path, record, words, outcome) => {
  const mac = new MadeUpMac().file(path, record);
  const copy = await captured(mac);
  expect(copy.text).not.toContain('Anns-Mac');
  for (const each of [mac, copy, await captured(copy)])
    expect(await historyOf(each)).toEqual({ events: [], problems: [expect.stringContaining(words)] });
  expect((await panicProbe(subjectOf(mac).host)).outcome).toBe(outcome);
});

test('a report that is cut off clears nobody', async () => {
  const text = `{"bug_type":"210","timestamp":"2026-08-20 12:00:00.00 +0200"}\n{"panicString":"a","macOSPanicString":"pan`;
  const mac = new MadeUpMac().file(`${PANIC_FOLDER}/panic-full-2026-08-20-120000.ips`, {
    text,
    truncated: true,
  });
  expect((await historyOf(mac)).events).toMatchObject([
    { time: TIME, detail: expect.stringContaining('could not read the cause') },
  ]);
});

test('the newest twenty are read, and a snapshot replays them from their times and suspects alone', async () => {
  const mac = new MadeUpMac().file(`${PANIC_FOLDER}/Diary_Anns-Mac.diag`, { text: '' });
  for (let day = 10; day <= 30; day++)
    withPanic(
      mac,
      `2026-07-${day}T10:00:00Z`,
      { panicString: panicText('com.a.b') },
      { folder: PANIC_FOLDERS[day % 2] },
    );
  const [live, copy] = [await historyOf(mac), await captured(mac)];
  expect([live.events.length, live.events.at(-1).time, live.problems]).toEqual([
    20,
    '2026-07-11T10:00:00Z',
    [expect.stringContaining('newest 20')],
  ]);
  expect(live.events[0].subject).toBe('com.a.b');
  expect(await historyOf(copy)).toEqual(live);
  expect(copy.text).not.toMatch(/Anns-Mac|coreaudiod|org\.example|incident_id/);
});
