import { existsSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { performAction } from '../../../electron/actions/runner';
import { prepareAction } from '../../../electron/features/actions';
import { scanItems } from '../../../electron/features/items/scan-items';
import { POLICY_PATH } from '../../../electron/features/settings/policy';
import { LAUNCH_AGENTS, LAUNCH_DAEMONS } from '../../../electron/macos/launchd';
import { plistText } from '../../../electron/macos/plist-text';
import { addJob, addProgram } from '../../../electron/samples/made-up-items';
import { addApp } from '../../../electron/samples/made-up-kexts';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { act, hostOf, NO_JOURNAL, reportOf as kextReportOf } from '../../support/actions';
import { castellan, isRoot } from '../../support/cli';
import {
  AGENT,
  DAEMON,
  FINISH_ITEMS,
  GONE_APP,
  GONE_PROGRAM,
  orphanedItemsMac,
  removeItems,
  restoreItems,
} from '../../support/item-removal';
import { fingerprint, trash } from '../../support/kexts';
import { writeDeep } from '../../support/scratch';

const [PLIST, TOOL] = DAEMON.files;
const OTHER = `${LAUNCH_DAEMONS}/other.plist`;
const REMOVE = removeItems(DAEMON.id);
const RESTORE = restoreItems(DAEMON.id);
const AFTER_THE_PLIST = '6';

const reportOf = async (mac) => (await scanItems(hostOf(mac))).report;
const contents = (mac) => DAEMON.files.map((path) => fingerprint(mac.path(path)));
const bootOuts = (mac) => mac.calls().filter((call) => call.startsWith('launchctl bootout'));
const withOther = (keys) => orphanedItemsMac((mac) => mac.plist(OTHER, { Program: GONE_PROGRAM, ...keys }));
const removed = async (mac = orphanedItemsMac()) => (await act(mac, REMOVE), mac);

/** Runs the shell with a job that has been changed since it was planned. */
async function actWith(mac, request, change) {
  const host = hostOf(mac);
  const action = await prepareAction(request, { host });
  return performAction({ ...action, job: { ...action.job, ...change(action.job) } }, host, NO_JOURNAL);
}
const swapping =
  (from, to) =>
  ({ args }) => ({ args: args.map((word) => (word === from ? to : word)) });

describe.concurrent('stopping a job', () => {
  test.each([
    ['job-stays', `the job ${DAEMON.id} would not stop, so its files were not moved`],
    ['print-changed', `launchd did not say whether ${DAEMON.id} is loaded from ${PLIST}`],
  ])('with the fault %s, moves nothing and says so', async (fault, cause) => {
    const mac = orphanedItemsMac().fault(fault);
    const before = contents(mac);
    const { outcome, summary } = await actWith(mac, REMOVE, () => ({
      stepSeconds: fault === 'job-stays' ? 3 : 45,
    }));
    expect([outcome, summary, contents(mac)]).toEqual(['failed', expect.stringContaining(cause), before]);
    // A second bootout of a job that is going ends with 36.
    expect((await act(mac.fault(fault, false), FINISH_ITEMS)).outcome).toBe('done');
  });

  test('leaves another job with the same label running', async () => {
    const mac = withOther({ Label: DAEMON.id });
    await expect(act(mac, REMOVE)).rejects.toThrow(`Name one: ${PLIST} or ${OTHER}.`);
    const { summary, plan } = await act(mac, removeItems(OTHER));
    expect(summary).toBe(
      `Moved to the quarantine. Another item with the label ${DAEMON.id} was left running.`,
    );
    expect([plan.steps.length, bootOuts(mac), mac.loadedFrom(DAEMON.job)]).toEqual([1, [], PLIST]);
    expect((await act(mac, restoreItems(OTHER))).summary).toContain('Another item has the label');
  });

  test('refuses an empty or odd label, as the shell does', async () => {
    const mac = orphanedItemsMac();
    for (const Label of ['', ' ', '/', 'a/b', '..', '-x', 'a b', 'a*']) {
      writeDeep(mac.path(OTHER), plistText({ Label, Program: GONE_PROGRAM }));
      await expect(act(mac, removeItems(OTHER))).rejects.toThrow(/an empty label|the odd label/);
      const { summary } = await actWith(mac, REMOVE, swapping(DAEMON.job, `system/${Label}`));
      expect(summary).toMatch(/empty or odd label|is not the job of/);
    }
    expect([bootOuts(mac), mac.loadedFrom(DAEMON.job)]).toEqual([[], PLIST]);
  });

  test('is left out for a plist with no label', async () => {
    const mac = withOther({});
    const { summary } = await act(mac, { ...removeItems(OTHER), force: true });
    expect([summary, bootOuts(mac), existsSync(mac.path(OTHER))]).toEqual([
      'Moved to the quarantine.',
      [],
      false,
    ]);
    expect((await act(mac, restoreItems(OTHER))).summary).toBe('Put back.');
  });

  test('goes by the file’s name when the plist cannot be read, if launchd agrees', async () => {
    const mac = orphanedItemsMac().loadJob('system/other', OTHER);
    writeDeep(mac.path(OTHER), '<plist><dict');
    await act(mac, { ...removeItems(OTHER), force: true });
    expect(mac.loadedFrom('system/other')).toBe(null);
  });

  test('for every user happens in the session at the screen, when root asks', async () => {
    const path = `${LAUNCH_AGENTS}/com.example.menu.plist`;
    const mac = orphanedItemsMac((madeUp) =>
      addJob(madeUp, LAUNCH_AGENTS, 'com.example.menu', { Program: GONE_PROGRAM }),
    );
    const host = hostOf(mac.logIn(502).loadJob('gui/502/com.example.menu', path), { isRoot: true });
    const { plan } = await act(mac, removeItems(path), { host });
    expect([plan.warnings, mac.loadedFrom('gui/502/com.example.menu')]).toEqual([
      [expect.stringContaining('until they log out')],
      null,
    ]);
    await act(mac, restoreItems(path), { host });
    expect(mac.loadedFrom('gui/502/com.example.menu')).toBe(path);
  });
});

describe.concurrent('a removal is refused', () => {
  test('of any verdict but orphan, unless it is forced', async () => {
    const mac = orphanedItemsMac((madeUp) =>
      madeUp.plist(OTHER, { Label: 'other', ProgramArguments: ['syncd'] }),
    );
    await expect(act(mac, removeItems('other'))).rejects.toThrow(
      '(its verdict is unknown), so something may still need it. Add --force',
    );
    const { plan, outcome } = await act(mac, { ...removeItems('other'), force: true });
    expect([plan.confirmations, outcome]).toEqual([
      ['other may still be needed. I want to remove it all the same.'],
      'done',
    ]);
  });

  test('of an item inside an app, or a link', async () => {
    const mac = orphanedItemsMac((madeUp) =>
      addJob(
        addApp(madeUp, '/Applications/A.app', 'EXAMPLE001'),
        '/Applications/A.app/Contents/Library/LaunchAgents',
        'inside',
        {},
      ),
    );
    symlinkSync('/gone.plist', mac.path(OTHER));
    const forced = (...targets) => act(mac, { ...removeItems(...targets), force: true });
    await expect(forced('inside')).rejects.toThrow('inside cannot be removed.');
    await expect(forced(OTHER)).rejects.toThrow('is a link');
  });

  test('by a profile, which still allows a restore', async () => {
    const mac = await removed();
    writeDeep(mac.path(POLICY_PATH), plistText({ AllowBackgroundItemRemoval: false }));
    expect((await act(mac, RESTORE)).outcome).toBe('done');
    await expect(act(mac, REMOVE)).rejects.toThrow(
      'Removing background items is turned off by this Mac’s configuration profile.',
    );
  });

  test('when its app comes back while the plan or the password dialog is up', async () => {
    for (const [moment, cause] of [
      ['duringPlan', 'its verdict is owned'],
      ['duringDialog', 'has been installed again'],
    ]) {
      const mac = withOther({ Label: 'other' });
      const install = () =>
        mac.become(addProgram(addApp(new MadeUpMac(), GONE_APP, 'EXAMPLE001'), GONE_PROGRAM));
      const said = await act(mac, removeItems(OTHER), { [moment]: install }).then(
        ({ summary }) => summary,
        String,
      );
      expect([said, existsSync(mac.path(OTHER)), bootOuts(mac)]).toEqual([
        expect.stringContaining(cause),
        true,
        [],
      ]);
    }
  });

  test('by root in a user’s folder, in the plan and in the shell', async () => {
    const mac = orphanedItemsMac();
    await expect(act(mac, removeItems(AGENT.id), { host: hostOf(mac, { isRoot: true }) })).rejects.toThrow(
      'which root does not change',
    );
    const { summary } = await actWith(mac, REMOVE, swapping(TOOL, AGENT.files[0]));
    expect(summary).toContain('is not in a place that Castellan moves things from or to');
  });
});

describe.concurrent('a restore', () => {
  test('never overwrites', async () => {
    const mac = await removed();
    writeDeep(mac.path(PLIST), 'newer');
    const { summary } = await act(mac, RESTORE);
    expect([summary, mac.read(PLIST)]).toEqual([
      'Put back, except for what has been replaced or deleted since.',
      'newer',
    ]);

    const second = await removed();
    writeDeep(second.path(TOOL), 'newer');
    await expect(act(second, RESTORE)).rejects.toThrow('Castellan never overwrites');
    expect((await reportOf(second)).removals).toMatchObject([{ stage: 'reinstalled', next: [] }]);
  });

  test('says when launchd refuses the job', async () => {
    const mac = (await removed()).fault('bootstrap-refused');
    expect(await act(mac, RESTORE)).toMatchObject({
      outcome: 'not-active',
      summary: `Put back. macOS refused to start the item ${DAEMON.id}. It tries again at the next restart or login.`,
    });
    expect((await reportOf(mac)).removals[0].summary).toBe(
      `${DAEMON.id} is restored, but macOS did not start the item at the time.`,
    );
  });

  test('says when the job is disabled', async () => {
    const mac = (await removed())
      .set(`disabled/${DAEMON.id}`, '')
      .answer(['/bin/launchctl', 'print', 'system'], {
        stdout: `system = {\n\tservices = {\n\t}\n\tdisabled services = {\n\t\t"${DAEMON.id}" => disabled\n\t}\n}\n`,
      });
    expect((await act(mac, RESTORE)).summary).toBe(
      `Put back. The item ${DAEMON.id} is turned off, so macOS did not start it.`,
    );
  });

  test('by root never reads a user’s quarantine, nor obeys such an entry in its own', async () => {
    const mac = await removed();
    await castellan(['items', 'remove', AGENT.id, '--yes'], mac.giveToOrdinaryUser());
    const [name] = readdirSync(mac.path(AGENT.quarantine));
    await expect(act(mac, restoreItems(name), { host: hostOf(mac, { isRoot: true }) })).rejects.toThrow(
      'restored by that user',
    );
    renameSync(mac.path(`${AGENT.quarantine}/${name}`), mac.path(`${DAEMON.quarantine}/${name}`));
    expect((await act(mac, restoreItems(name))).summary).toContain('is not in a place that Castellan moves');
    expect(existsSync(mac.path(AGENT.files[0]))).toBe(false);
  });
});

describe.concurrent('a removal that was cut off after its plist had moved', () => {
  const interrupted = (mac = orphanedItemsMac()) => removed(mac.set('kill-at', AFTER_THE_PLIST));

  test('is resumed by a second removal, and all of it comes back', async () => {
    const mac = orphanedItemsMac();
    const before = contents(mac);
    await act(await interrupted(mac), REMOVE);
    await act(mac, RESTORE);
    expect([readdirSync(mac.path(DAEMON.quarantine)).length, contents(mac)]).toEqual([1, before]);
  });

  test('cannot be finished once its app is installed again', async () => {
    const mac = (await interrupted()).become(addApp(new MadeUpMac(), '/Applications/VPN.app', 'EXAMPLE012'));
    expect((await reportOf(mac)).removals).toMatchObject([{ stage: 'interrupted', next: ['undo'] }]);
    await expect(act(mac, FINISH_ITEMS)).rejects.toThrow('its app has been installed since');
  });

  test('can only be restored once its tool has been deleted', async () => {
    const mac = await interrupted();
    trash(mac, TOOL);
    expect((await reportOf(mac)).removals).toMatchObject([{ next: ['restore'] }]);
  });
});

test.concurrent(
  'a batch of both kinds goes to both quarantines and back, or with no password stays whole',
  async () => {
    const mac = orphanedItemsMac().fault('needs-password');
    const user = mac.giveToOrdinaryUser();
    const run = (verb) => castellan(['items', verb, AGENT.id, DAEMON.id, '--yes'], user);
    const loaded = () => [DAEMON, AGENT].map(({ job }) => mac.loadedFrom(job));
    expect([(await run('remove')).exit, loaded()]).toEqual([3, [PLIST, AGENT.files[0]]]);
    mac.fault('needs-password', false);
    expect([(await run('remove')).exit, loaded()]).toEqual([0, [null, null]]);
    expect([DAEMON, AGENT].map(({ quarantine }) => readdirSync(mac.path(quarantine)).length)).toEqual([1, 1]);
    expect([(await run('restore')).exit, loaded()]).toEqual([0, [PLIST, AGENT.files[0]]]);
  },
);

test.concurrent('the kexts’ list knows nothing of an item’s entry', async () => {
  expect(await kextReportOf(await removed())).toMatchObject({ removals: [], complete: true });
});

test.concurrent(
  'a snapshot has the same removals, and plans their restore, but holds no removed file',
  async () => {
    const mac = await removed();
    writeDeep(mac.path('/out/.keep'), '');
    const user = mac.giveToOrdinaryUser();
    await castellan(['items', 'remove', AGENT.id, '--yes'], user);
    const file = mac.path('/out/mac.json');
    expect(await castellan(['capture', file, '--offline'], user)).toMatchObject({ exit: 0 });
    const { removals } = await reportOf(mac);
    expect(removals.map(({ id }) => id)).toEqual([AGENT.id, DAEMON.id]);
    expect((await castellan(['items', '--json', '--snapshot', file])).json().removals).toEqual(removals);
    const plan = (
      await castellan(['items', 'restore', DAEMON.id, '--dry-run', '--json', '--snapshot', file])
    ).json();
    expect(plan.steps.at(-1).argv).toEqual(['/bin/launchctl', 'bootstrap', 'system', PLIST]);
    expect(mac.read('/out/mac.json')).not.toContain('kept-secret');
  },
);

test.runIf(isRoot)('another user can tell what root holds, though not open it', async () => {
  const mac = await removed();
  const { removals, problems } = (
    await castellan(['items', '--json'], { env: mac.env, asOrdinaryUser: true })
  ).json();
  expect([removals.map(({ stage }) => stage), problems.filter((text) => /quarantine/i.test(text))]).toEqual([
    ['removed'],
    [],
  ]);
});
