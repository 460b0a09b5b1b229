import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readItems } from '../../../electron/features/items/read-items';
import { settle } from '../../../electron/features/items/read-login-items';
import { createSnapshotHost } from '../../../electron/host/snapshot-host';
import { LIST_CRON_TABLE } from '../../../electron/macos/crontab';
import { LAUNCH_AGENTS, LAUNCH_DAEMONS } from '../../../electron/macos/launchd';
import { addJob, addPrivilegedTool, addProgram, USER_AGENTS } from '../../../electron/samples/made-up-items';
import { addApp } from '../../../electron/samples/made-up-kexts';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { openDatabase } from '../../../electron/store/database';
import { storedItems } from '../../../electron/store/items';
import { storedTimeline } from '../../../electron/store/timeline';
import { storedAnswers } from '../../../electron/store/tool-answers';
import { appRecord, dumpOf, ON, SWITCHED_OFF, UNREGISTERED } from '../../support/login-items';
import { scratchFolder } from '../../support/scratch';

const PROGRAM = '/opt/homebrew/bin/sync';
const at = (minute) => `2026-01-01T00:${String(minute).padStart(2, '0')}:00Z`;
const runs = (...words) => ({ ProgramArguments: [PROGRAM, ...words] });

function withJobs(labels = 'a', folder = USER_AGENTS) {
  const mac = addProgram(new MadeUpMac(), PROGRAM);
  for (const label of labels) addJob(mac, folder, label, runs());
  return mac;
}

function withInAppJob(app = '/Applications/Notes.app', program = 'Contents/MacOS/sync') {
  const mac = addProgram(addApp(withJobs(), app, 'EXAMPLE001'), `${app}/${program}`);
  return addJob(mac, `${app}/Contents/Library/LaunchAgents`, 'notes.sync', { BundleProgram: program });
}

/** One Mac over time. Each look at it is a minute after the last. */
function watched() {
  const database = openDatabase(join(scratchFolder(), 'castellan.db'), expect.unreachable);
  const records = { items: storedItems(database), answers: storedAnswers(database) };
  let minute = 0;
  function subjectOf(mac) {
    const now = at((minute += 1));
    return { host: { ...createSnapshotHost(mac.snapshot()), now: () => now }, records };
  }
  const history = () =>
    storedTimeline(database).query({ show: 'notable', search: '', since: null, limit: null });
  return {
    records,
    history,
    news: () =>
      history()
        .map(({ title }) => title.replace(/ background item: (?:.+’s helper \((.+)\)|(.+))$/, ' $1$2'))
        .reverse(),
    scan: (mac) => readItems(subjectOf(mac), {}),
    readLoginItems: (stdout, status = '0') =>
      settle({
        run: { stdout, transcript: { steps: [{ status, output: '' }] } },
        subject: subjectOf(withJobs()),
      }),
  };
}

test('the first scan is silent, and what comes later is dated, in History and waiting to be told', async () => {
  const { scan, history, records } = watched();
  await scan(withJobs());
  await scan(withJobs('ab'));
  expect((await scan(withJobs('ab'))).items).toMatchObject([
    { id: 'a', firstSeenAt: at(1), isNew: false },
    { id: 'b', firstSeenAt: at(2), isNew: true },
  ]);
  const news = {
    title: 'New background item: Homebrew’s helper (b)',
    detail: `This item can start by itself, and runs ${PROGRAM}. That is usual after you install or update an app. If you did neither, look under Homebrew in Background Items.`,
  };
  expect([history(), records.items.news.untold()]).toMatchObject([[{ ...news, time: at(2) }], [news]]);
});

test('a new orphan is in History, and is left to its check to announce', async () => {
  const { scan, news, records } = watched();
  await scan(withJobs());
  expect((await scan(addJob(withJobs(), USER_AGENTS, 'b', { Program: '/opt/gone' }))).state).toBe('warn');
  expect([news(), records.items.news.untold()]).toEqual([['New b'], []]);
});

const CLOSED = { error: 'EACCES' };
const closed = (mac, path) => mac.file(path, CLOSED);
const edited = (keys) => addJob(withJobs(), USER_AGENTS, 'a', keys);
const unreadable = () => closed(withJobs(), `${USER_AGENTS}/a.plist`);
const withTool = () => addPrivilegedTool(withJobs(), 'tool', [], {});
const withCron = (table) => withJobs().command(LIST_CRON_TABLE, table);
const [DAILY, HOURLY] = [`@daily ${PROGRAM} x\n`, `@hourly ${PROGRAM}\n`];

test.each([
  ['other arguments', [withJobs(), edited(runs('x')), edited(runs('x'))], ['Changed a']],
  ['another schedule', [withJobs(), edited({ ...runs(), RunAtLoad: true })], []],
  ['an item that went and came back', [withJobs(), withJobs('', USER_AGENTS), withJobs()], ['New a']],
  ['the first item of a folder', [withJobs(), withJobs('b', LAUNCH_AGENTS)], ['New b']],
  ['a plist that was unreadable', [unreadable(), withJobs(), unreadable(), withJobs()], []],
  ['a plist that changed while unreadable', [withJobs(), unreadable(), edited(runs('x'))], ['Changed a']],
  ['a folder that was closed', [withJobs(), closed(withJobs(), USER_AGENTS), withJobs('ab')], ['New b']],
  [
    'a folder that was closed at first',
    [closed(withJobs(), USER_AGENTS), withJobs(), withJobs('ab')],
    ['New b'],
  ],
  ['a tool whose job was unreadable', [withTool(), closed(withTool(), LAUNCH_DAEMONS), withTool()], []],
  ['a new app', [withJobs(), withInAppJob()], ['New notes.sync']],
  [
    'an app’s update',
    [withInAppJob(), withJobs(), withInAppJob('/Applications/Notes 2.app', 'Contents/v2')],
    [],
  ],
  [
    'an app that was closed at first',
    [closed(withInAppJob(), '/Applications/Notes.app'), withInAppJob()],
    [],
  ],
  ['a cron job above another', [withCron(DAILY), withCron(HOURLY + DAILY)], ['New sync']],
  ['a cron job’s arguments', [withCron(DAILY), withCron(DAILY.replace('x', 'y'))], ['Changed sync']],
  [
    'a cron table that failed',
    [withCron({ exit: 1 }), withCron(DAILY), withCron({ exit: 1 }), withCron(DAILY)],
    [],
  ],
])('the news of %s', async (_name, macs, expected) => {
  const { scan, news } = watched();
  for (const mac of macs) await scan(mac);
  expect(news()).toEqual(expected);
});

const IN_APP_AGENT = {
  Type: 'agent (0x8)',
  Disposition: SWITCHED_OFF,
  Identifier: '8.notes.sync',
  URL: 'Contents/Library/LaunchAgents/notes.sync.plist',
  'Parent Identifier': '2.com.example.notes',
};
const legacy = (URL, Disposition) => ({
  Type: 'legacy agent (0x10008)',
  Disposition,
  Identifier: '8.a',
  URL,
});
const DUMP = dumpOf(
  [-2, [appRecord('Long Gone')]],
  [
    501,
    [
      appRecord('Notes'),
      appRecord('Idle', UNREGISTERED),
      IN_APP_AGENT,
      legacy('/Users/501/Library/LaunchAgents/a.plist', SWITCHED_OFF),
      legacy('/stale.plist', ON),
    ],
  ],
  [502, [appRecord('Private')]],
);

test('login items are this user’s and the system’s, repeat no job, and never warn', async () => {
  const { scan, readLoginItems, records } = watched();
  expect(await readLoginItems(DUMP)).toMatchObject({ outcome: 'done' });
  const { items, state, loginItemsReadAt } = await scan(withInAppJob());
  expect(items.map(({ kind, id, verdict, disabled }) => [kind, id, verdict, disabled])).toEqual([
    ['in-app', 'notes.sync', 'owned', true],
    ['user-agent', 'a', 'owned', true],
    ['login-item', 'com.example.long gone', 'unknown', false],
    ['login-item', 'com.example.notes', 'owned', false],
  ]);
  expect(items[2]).toMatchObject({ path: '/Applications/Long Gone.app', cannotRemove: expect.any(String) });
  expect([state, loginItemsReadAt]).toEqual(['pass', at(1)]);
  expect(JSON.stringify(records.items.loginItems())).not.toMatch(/private|idle|stale/i);
  expect((await scan(withJobs().jobs('gui/501', { running: ['a'] }))).items[0].disabled).toBe(false);
});

test('the first reading of login items is silent, and so is a record that outlasts its app', async () => {
  const { scan, readLoginItems, news } = watched();
  await scan(withInAppJob());
  await readLoginItems(DUMP);
  await scan(withInAppJob());
  await scan(withJobs());
  await readLoginItems(dumpOf([501, [appRecord('Notes'), appRecord('Chat')]]));
  await scan(withJobs());
  expect(news()).toEqual(['New com.example.chat']);
});

test.each([
  ['', '0'],
  [DUMP.replace('app (0x2)', 'app'), '0'],
  [DUMP.replaceAll('Type:', 'Kind:'), '0'],
  [DUMP.replaceAll('Records for', 'Section of'), '0'],
  [DUMP, 'timeout'],
])('a reading that fails keeps the last one (%#)', async (stdout, status) => {
  const { readLoginItems, records } = watched();
  await readLoginItems(DUMP);
  expect(await readLoginItems(stdout, status)).toMatchObject({ outcome: 'failed' });
  expect(records.items.loginItems().readAt).toBe(at(1));
});
