import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { manualCommandsOf } from '../../electron/actions/action';
import { performAction } from '../../electron/actions/runner';
import { compose } from '../../electron/compose';
import { ACTIONS, prepareAction, settleAbandoned } from '../../electron/features/actions';
import { checkSecurity } from '../../electron/features/status/area';
import { SYSTEM_FOLDER } from '../../electron/host/machine';
import { FakeMac } from '../fake-mac/fake-mac';
import { act, FINISH, hostOf, REMOVE, RESTORE } from '../support/actions';
import { feedOfToday } from '../support/feed-server';
import { DAEMON, FINISH_ITEMS, orphanedItemsMac, removeItems, restoreItems } from '../support/item-removal';
import { ID, JOB, LIBRARY_ID, linkedOrphansMac, orphanMac } from '../support/kexts';
import { macWithLoginItems } from '../support/login-items';
import { folderOf } from '../support/scratch';
import { macBehind, REMEDIATOR_OFFER, XPROTECT_OFFER } from '../support/updates';

const REMOVE_BOTH = { ...REMOVE, targets: [ID, LIBRARY_ID] };
const linked = () => new FakeMac(linkedOrphansMac());

async function after(mac, request) {
  await act(mac, request);
  return mac;
}

async function open(mac) {
  const machine = { root: mac.root, home: '/Users/user', dataFolder: mac.home, isMac: true, isRoot: false };
  const castellan = compose({ machine, elevation: 'dialog', fetch: expect.unreachable, notify() {} });
  return { castellan, subject: await castellan.open({ kind: 'live' }, { feed: folderOf(feedOfToday()) }) };
}

const CASES = [
  [
    { name: 'update', prerelease: false },
    () => macBehind({ remediator: '156' }, [REMEDIATOR_OFFER, XPROTECT_OFFER]),
  ],
  [{ name: 'update', prerelease: true }, () => macBehind().set('prerelease', '5357')],
  [{ name: 'ask-apple' }, () => macBehind().set('icloud', '5356')],
  [{ name: 'read-scans' }, () => macBehind().fault('standard-account')],
  [{ name: 'read-login-items' }, () => macWithLoginItems()],
  [REMOVE_BOTH, linked],
  [REMOVE, () => linked().logIn(0)],
  [RESTORE, () => after(linked(), REMOVE_BOTH)],
  [RESTORE, () => after(linked().set('kill-at', '6'), REMOVE)],
  [FINISH, () => after(linked().set('kill-at', '8'), REMOVE_BOTH)],
  [FINISH, async () => after((await after(linked(), REMOVE_BOTH)).set('kill-at', '2'), RESTORE)],
  [{ name: 'clear-staging' }, () => new FakeMac(orphanMac({ installed: false, staged: true }))],
  [removeItems(DAEMON.id), () => orphanedItemsMac()],
  [restoreItems(DAEMON.id), () => after(orphanedItemsMac(), removeItems(DAEMON.id))],
  [FINISH_ITEMS, () => after(orphanedItemsMac().set('kill-at', '4'), removeItems(DAEMON.id))],
];

/** The shell's own housekeeping: its lock, its checks, its manifests, and the terminal that it gives a command. */
const HOUSEKEEPING = /^(stat|sysctl|sync|script|launchctl print) |^mv (Item)?Quarantine\S+\/draft /;

/** What root's stand-ins were asked, with `mv`'s paths resolved against the folder that it ran in. */
function commandsRun(mac) {
  const calls = mac.read('/.fake/root-calls').replaceAll(mac.root, '').split('\n').filter(Boolean);
  return calls
    .filter((call, index) => !HOUSEKEEPING.test(call) && !calls[index - 1]?.startsWith('launchctl asuser'))
    .map((call) => {
      const [, from, to, folder] = /^mv -n (.*) (\.\/|\/Library\/.*\/) in (.*)$/.exec(call) ?? [];
      return from ? `mv -n ${posix.resolve(folder, from)} ${posix.resolve(folder, to)}/` : call;
    });
}

// Those of disk images run nothing as root, and have their cases in tests/features/images.test.ts.
test('every action has a case', () =>
  expect([...new Set(CASES.map(([{ name }]) => name))].sort()).toEqual(
    Object.keys(ACTIONS)
      .filter((name) => !name.endsWith('-image'))
      .sort(),
  ));

test.concurrent.each(CASES)(
  '%j runs the commands that it shows, and is settled alike without its Castellan',
  async (request, makeMac) => {
    const mac = await makeMac();
    const { castellan, subject } = await open(mac);
    const action = await prepareAction(request, subject);
    const shown = action.plan.steps.flatMap(({ argv }) =>
      argv ? [posix.basename(argv[0]), ...argv.slice(1)].join(' ') : [],
    );
    mac.set('root-calls', '');
    const { outcome, summary } = await castellan.perform(action, subject, {});
    expect(shown).not.toEqual([]);
    expect(commandsRun(mac)).toEqual(shown);

    const [entry] = subject.records.journal.recent(action.name);
    const { result } = await settleAbandoned(entry, subject, await checkSecurity(subject));
    // What was read came back through the process that was ended.
    expect(result).toMatchObject(
      request.name.startsWith('read-') ? { outcome: 'failed' } : { outcome, summary },
    );
    castellan.close();
  },
);

describe('a change that needs no root', () => {
  async function perform(mac, steps, { stepSeconds, ...watcher } = {}) {
    const { castellan, subject } = await open(mac);
    const action = {
      name: 'clear-staging',
      plan: { title: 'Tidy', steps: [...steps, { description: 'Look at the result' }], warnings: [] },
      job: { asUser: true, stepSeconds },
      intent: null,
      async verify({ ending, cause }) {
        const summary = [ending, cause, existsSync(mac.path(JOB)) ? 'still there' : 'moved']
          .filter(Boolean)
          .join(', ');
        return { outcome: 'done', state: 'pass', summary, changes: [] };
      },
    };
    const result = await performAction(action, hostOf(mac), subject.records.journal, watcher);
    expect(subject.records.journal.recent(action.name)).toMatchObject([{ result }]);
    castellan.close();
    return { ...result, manualCommands: manualCommandsOf(action) };
  }
  const moveJob = (mac, to) => ({ description: '', argv: ['/bin/mv', '-n', mac.path(JOB), mac.path(to)] });

  test('runs what it shows with no shell, no password and none of root’s files, and is verified', async () => {
    const mac = new FakeMac(orphanMac());
    const result = await perform(mac, [moveJob(mac, `/It's $(x)`)]);
    expect([result.summary, mac.calls(), existsSync(mac.path(SYSTEM_FOLDER))]).toEqual([
      'finished, moved',
      [expect.stringMatching(/^mv -n /)],
      false,
    ]);
    expect(readFileSync(mac.path(`/It's $(x)`), 'utf8')).toContain('com.example.tuner.helper');
    expect(result.manualCommands).toEqual([expect.stringMatching(/^\/bin\/mv /)]);
  });

  test.each([
    [['/bin/launchctl', 'bootout', 'gui/501/x'], 'broken, /bin/launchctl ended with status 3, still there'],
    [
      ['/usr/bin/absent'],
      expect.stringMatching(/^broken, \/usr\/bin\/absent could not be run.*still there$/),
    ],
    [['/bin/sleep', '300'], 'broken, /bin/sleep stopped responding, so Castellan ended it, still there'],
  ])('goes no further than %j', async (argv, summary) => {
    const mac = new FakeMac(orphanMac());
    const stepSeconds = argv.includes('300') ? 0.1 : undefined;
    expect(
      (await perform(mac, [{ description: '', argv }, moveJob(mac, '/x')], { stepSeconds })).summary,
    ).toEqual(summary);
  });

  test('shows its output as it comes, and can be stopped', async () => {
    const mac = new FakeMac(orphanMac()).fault('rebuild-waits');
    const abort = new AbortController();
    const onProgress = ({ output }) => output.includes('Checking') && abort.abort();
    const steps = [{ description: '', argv: ['/usr/bin/kmutil', 'rebuild'] }, moveJob(mac, '/x')];
    expect((await perform(mac, steps, { signal: abort.signal, onProgress })).summary).toBe(
      'cancelled, still there',
    );
  });
});
