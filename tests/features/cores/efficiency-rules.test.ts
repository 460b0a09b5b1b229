import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { efficiencyWords } from '../../../electron/api/efficiency';
import { EfficiencyRules } from '../../../electron/features/cores/efficiency-rules';
import { LiveFeed } from '../../../electron/features/cores/live-feed';
import { setBackground } from '../../../electron/features/cores/live/efficiency';
import { OwnProcesses } from '../../../electron/features/cores/own-processes';
import { settingsFile } from '../../../electron/store/settings-file';
import { folderOf } from '../../support/scratch';

const SLACK = '/Applications/Slack.app';
const SLACK_MAIN = `${SLACK}/Contents/MacOS/Slack`;
const SLACK_HELPER = `${SLACK}/Contents/Frameworks/Slack Helper.app/Contents/MacOS/Slack Helper`;
const CASTELLAN = '/Applications/Castellan.app';
const EPERM = 'taskpolicy: setpriority(): Operation not permitted\n';
const DENIED = 'macOS did not allow the change';
const layoutOf = (...tiers) => tiers.map((tier) => ({ name: tier ?? 'CPU', tier, cpus: [] }));
const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** A kernel, and a helper that names each process once in each of its runs, and only when it looks. */
function macWith(stored = {}, tiers = ['Performance', 'Efficiency']) {
  const running = new Map();
  const mac = { commands: [], intervalMs: null, told: [], isDenied: false, beforeCommand() {} };
  let helper = null;
  let startCount = 0;
  const feed = new LiveFeed((intervalMs, onEvent) => {
    helper = { onEvent, named: new Set() };
    mac.intervalMs = intervalMs;
    return { pin() {}, stop: () => (helper = mac.intervalMs = null) };
  });
  const processes = new OwnProcesses(feed, (pid) => running.get(pid)?.isOwn === true);
  const settings = settingsFile(
    join(folderOf({ 'settings.json': JSON.stringify(stored) }), 'settings.json'),
    expect.unreachable,
  );
  async function run(argv) {
    mac.beforeCommand();
    mac.commands.push(`${argv[1]} ${argv[3]}`);
    const stderr = !running.has(Number(argv[3])) ? 'No such process' : mac.isDenied ? EPERM : '';
    return { stdout: '', stderr, exit: stderr ? 70 : 0 };
  }
  async function look() {
    const news = [...running.values()].filter((process) => helper && !helper.named.has(process));
    for (const process of news) helper.named.add(process);
    if (news.length > 0) helper.onEvent({ kind: 'appeared', processes: news });
    helper?.onEvent({ kind: 'sample' });
    await nextTurn();
  }
  return Object.assign(mac, {
    feed,
    settings,
    look,
    end: (pid) => running.delete(pid),
    breakHelper: () => helper.onEvent({ kind: 'gap', reason: 'The helper was ended by SIGKILL.' }),
    start(pid, path, isOwn = true) {
      running.set(pid, {
        pid,
        startId: String((startCount += 1)),
        name: path.split('/').at(-1),
        path,
        isOwn,
      });
      return running.get(pid);
    },
    async whileLooking(work, tick = look) {
      let isDone = false;
      work.catch(() => {}).finally(() => (isDone = true));
      while (!isDone) await nextTurn().then(tick);
      return work;
    },
    launch: () =>
      new EfficiencyRules({
        feed,
        processes,
        settings,
        host: { kind: 'live', run },
        ownPaths: [`${CASTELLAN}/Contents/MacOS/Castellan`],
        layout: () => layoutOf(...tiers),
        onRules: (rules) => mac.told.push(rules),
      }),
  });
}

describe('a rule', () => {
  test('takes in the whole app and nothing else, now and later, until it is undone', async () => {
    const mac = macWith();
    const rules = mac.launch();
    expect(mac.intervalMs).toBeNull();
    mac.start(10, SLACK_MAIN);
    const helper = mac.start(11, SLACK_HELPER);
    mac.start(12, SLACK_MAIN, false);
    mac.start(13, '/Applications/Slack.app.old/Slack');
    mac.feed.want('view', 1000);
    await mac.look();

    await mac.whileLooking(rules.remember(helper));
    expect(mac.commands.splice(0).toSorted()).toEqual(['-b 10', '-b 11']);
    expect(rules.list()).toEqual([{ path: SLACK, name: 'Slack', failure: null }]);
    expect(mac.settings.read().efficiencyRules).toEqual([SLACK]);

    mac.feed.want('view', null);
    expect(mac.intervalMs).toBe(5000);
    mac.start(14, SLACK_HELPER);
    await mac.look();
    expect(mac.commands.splice(0)).toEqual(['-b 14']);

    await mac.whileLooking(rules.undo(SLACK));
    expect(mac.commands.toSorted()).toEqual(['-B 10', '-B 11', '-B 14']);
    expect([mac.settings.read().efficiencyRules, mac.told.at(-1), mac.intervalMs]).toEqual([[], [], null]);
  });

  test('from the settings applies to processes that the helper had already named', async () => {
    const mac = macWith({ efficiencyRules: ['/opt/bin/ffmpeg'] });
    mac.start(10, '/opt/bin/ffmpeg');
    mac.start(11, '/opt/bin/ffmpeg2');
    mac.feed.want('view', 1000);
    await mac.look();
    mac.launch();
    await mac.look();
    expect(mac.commands).toEqual(['-b 10']);
  });

  test('leaves a process that the user released, but not the next one with its pid', async () => {
    const mac = macWith({ efficiencyRules: [SLACK] });
    const rules = mac.launch();
    const slack = mac.start(10, SLACK_MAIN);
    await mac.look();
    await mac.whileLooking(rules.move(slack, false));
    mac.feed.want('view', 100);
    await mac.look();
    expect(mac.commands.splice(0)).toEqual(['-b 10', '-B 10']);
    mac.start(10, SLACK_MAIN);
    await mac.look();
    expect(mac.commands).toEqual(['-b 10']);
  });

  test('never touches the program that has since taken a pid', async () => {
    const mac = macWith({ efficiencyRules: [SLACK] });
    const rules = mac.launch();
    const slack = mac.start(10, SLACK_MAIN);
    await mac.look();
    mac.start(10, '/opt/bin/ffmpeg');
    await mac.whileLooking(rules.undo(SLACK));
    await expect(mac.whileLooking(rules.move(slack, true))).rejects.toThrow('That process has ended');
    await expect(rules.remember(slack)).rejects.toThrow('No rule was made');
    expect(mac.commands).toEqual(['-b 10']);
  });

  test('never touches Castellan, even when the settings name it', async () => {
    const mac = macWith({ efficiencyRules: [CASTELLAN] });
    const rules = mac.launch();
    const own = mac.start(10, `${CASTELLAN}/Contents/Resources/castellan-helper`);
    await mac.look();
    expect(rules.appOf(own)).toBeNull();
    await expect(mac.whileLooking(rules.move(own, true))).rejects.toThrow('cannot run itself');
    expect(mac.commands).toEqual([]);
  });

  test('that fails says so once, and no longer when the app has started again and been moved', async () => {
    const mac = macWith({ efficiencyRules: [SLACK] });
    mac.launch();
    mac.isDenied = true;
    for (const pid of [10, 11, 12]) {
      mac.start(pid, SLACK_HELPER);
      await mac.look();
    }
    expect(mac.told).toEqual([[{ path: SLACK, name: 'Slack', failure: DENIED }]]);
    mac.isDenied = false;
    [10, 11, 12].forEach(mac.end);
    mac.start(13, SLACK_MAIN);
    await mac.look();
    expect(mac.told.at(-1)).toMatchObject([{ failure: null }]);
  });

  test('has not failed when its process ends first', async () => {
    const mac = macWith({ efficiencyRules: [SLACK] });
    const rules = mac.launch();
    mac.start(10, SLACK_MAIN);
    mac.beforeCommand = () => mac.end(10);
    await mac.look();
    expect([mac.commands, rules.list()[0].failure]).toEqual([['-b 10'], null]);
  });

  test.each([
    ['taskpolicy fails', 'look', DENIED],
    ['the helper is down', 'breakHelper', 'The helper was ended by SIGKILL'],
  ])('is undone, with a warning in the chip’s own words, when %s', async (_, tick, cause) => {
    const mac = macWith({ efficiencyRules: [SLACK] }, ['Super', 'Performance']);
    const rules = mac.launch();
    mac.feed.want('view', 1000);
    mac.start(10, SLACK_MAIN);
    await mac.look();
    mac.isDenied = true;
    await expect(mac.whileLooking(rules.undo(SLACK), mac[tick])).rejects.toThrow(
      `The rule is gone, but Slack may run on the performance cores until you quit Slack: ${cause}.`,
    );
    expect(rules.list()).toEqual([]);
  });
});

test.each([
  [['Performance', 'Efficiency', 'Performance'], 'Run on Efficiency Cores'],
  [['Super', 'Performance', 'Efficiency'], 'Run on Efficiency Cores'],
  [['Performance', 'Performance', 'Super'], 'Run on Performance Cores'],
  [['Performance'], 'Run in the Background'],
  [['Super', 'Performance', 'Tiny'], 'Run in the Background'],
  [[null], 'Run in the Background'],
  [[], 'Run in the Background'],
])('with the tiers %j the button is “%s”', (tiers, button) => {
  const words = efficiencyWords(layoutOf(...tiers));
  expect(words.moveButton).toBe(button);
  expect(/efficiency/i.test(JSON.stringify(words))).toBe(tiers.includes('Efficiency'));
});

describe('taskpolicy', () => {
  const own = { pid: 412, isOwn: true };

  test.each([
    ['another user', { isOwn: false }, 'live'],
    ['no valid process ID', { pid: 0 }, 'live'],
    ['a saved file', {}, 'snapshot'],
  ])('is not run for %s', async (cause, change, kind) => {
    expect(await setBackground({ kind, run: expect.unreachable }, { ...own, ...change }, true)).toContain(
      cause,
    );
  });

  test.each([
    ['this computer lacks', { error: 'ENOENT' }],
    ['did not answer in time', { error: 'ETIMEDOUT' }],
    ['No such process', { stderr: 'taskpolicy: setpriority(): No such process\n', exit: 70 }],
    ['status 70', { stderr: '', exit: 70 }],
  ])('fails with the cause: %s', async (cause, answer) => {
    expect(await setBackground({ kind: 'live', run: async () => answer }, own, true)).toContain(cause);
  });
});
