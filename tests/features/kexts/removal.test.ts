import { existsSync, readdirSync, renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { QUARANTINE_FOLDER } from '../../../electron/host/machine';
import { INSPECT_COLLECTIONS } from '../../../electron/macos/kmutil-loaded';
import { addApp } from '../../../electron/samples/made-up-kexts';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { FakeMac } from '../../fake-mac/fake-mac';
import { act, FINISH, hostOf, REMOVE, reportOf, RESTORE, stagesOf } from '../../support/actions';
import { castellan } from '../../support/cli';
import {
  APP,
  fingerprint,
  ID,
  install,
  JOB,
  KEXT,
  LIBRARY,
  LIBRARY_ID,
  linkedOrphansMac,
  orphanMac,
  trash,
} from '../../support/kexts';
import { writeDeep } from '../../support/scratch';

const AFTER_THE_JOB = '6';
const RESTORED_THE_JOB = '2';
const REMOVE_BOTH = { ...REMOVE, targets: [LIBRARY_ID, ID] };

const loadedOrphan = () => new FakeMac(orphanMac({ loaded: true }));
const contents = (mac) => [KEXT, JOB].map((path) => fingerprint(mac.path(path)));
const entriesOf = (mac) => readdirSync(mac.path(QUARANTINE_FOLDER));
const installApp = (mac) => mac.become(addApp(new MadeUpMac(), APP, 'EXAMPLE001'));

async function interrupted(mac = loadedOrphan()) {
  await act(mac.set('kill-at', AFTER_THE_JOB), REMOVE);
  expect([existsSync(mac.path(KEXT)), existsSync(mac.path(JOB))]).toEqual([true, false]);
  return mac;
}

describe.concurrent('a removal that was cut off after its job had moved', () => {
  test('is resumed by a second removal, and all of it comes back', async () => {
    const mac = loadedOrphan();
    const before = contents(mac);
    await act(await interrupted(mac), REMOVE);
    expect([entriesOf(mac).length, await stagesOf(mac)]).toEqual([1, ['awaiting-restart']]);
    await act(mac.restart(), RESTORE);
    expect([contents(mac), await stagesOf(mac.restart())]).toEqual([before, ['restored']]);
  });

  test('and begun again by the first release is one row, and all of it comes back', async () => {
    const mac = loadedOrphan();
    const before = contents(mac);
    const [first] = entriesOf(await interrupted(mac));
    renameSync(mac.path(`${QUARANTINE_FOLDER}/${first}`), mac.path('/aside'));
    await act(mac, REMOVE);
    renameSync(mac.path('/aside'), mac.path(`${QUARANTINE_FOLDER}/${first}`));
    expect([entriesOf(mac).length, await stagesOf(mac)]).toEqual([2, ['awaiting-restart']]);
    await act(mac, RESTORE);
    expect([contents(mac), await stagesOf(mac.restart())]).toEqual([before, ['restored']]);
  });

  test('does not claim that everything is back when the kext has been deleted since', async () => {
    const mac = await interrupted();
    trash(mac, KEXT);
    expect((await reportOf(mac)).removals).toMatchObject([{ next: ['restore'] }]);
    expect((await act(mac, RESTORE)).summary).toMatch(/^The background item is back.*deleted since/);
  });

  test('cannot be finished once its app is installed again', async () => {
    const mac = installApp(await interrupted());
    expect((await reportOf(mac)).removals).toMatchObject([{ stage: 'interrupted', next: ['undo'] }]);
    await expect(act(mac, FINISH)).rejects.toThrow('its app has been installed since');
  });

  test('can be finished if it was forced while its app was there', async () => {
    const mac = installApp(loadedOrphan());
    await act(mac.set('kill-at', '3'), REMOVE);
    expect((await act(mac, FINISH)).outcome).toBe('awaiting-restart');
  });

  test('gives the same row in a snapshot', async () => {
    const mac = installApp(await interrupted());
    expect((await castellan(['capture', mac.path('/mac.json'), '--offline'], mac)).exit).toBe(0);
    const replayed = (await castellan(['kexts', '--json', '--snapshot', mac.path('/mac.json')])).json();
    expect(replayed.removals).toEqual((await reportOf(mac)).removals);
  });
});

describe.concurrent('a kext and its library', () => {
  test('that were cut off together are finished together, whichever is named', async () => {
    const mac = new FakeMac(linkedOrphansMac());
    await act(mac.set('kill-at', '5'), REMOVE_BOTH);
    expect(await stagesOf(mac)).toEqual(['interrupted', 'interrupted']);
    const { plan } = await act(mac, { ...FINISH, targets: [LIBRARY_ID] });
    expect(plan.steps.flatMap(({ argv }) => argv?.filter((word) => word.endsWith('.kext')) ?? [])).toEqual([
      KEXT,
      LIBRARY,
    ]);
    expect(await stagesOf(mac.restart())).toEqual(['removed', 'removed']);
  });

  test('come back together, with a warning', async () => {
    const mac = new FakeMac(linkedOrphansMac());
    await act(mac, REMOVE_BOTH);
    const { plan } = await act(mac.restart(), RESTORE);
    expect(plan.warnings[0]).toContain(`${ID} cannot load without ${LIBRARY_ID}`);
    expect(await stagesOf(mac.restart())).toEqual(['restored', 'restored']);
  });

  test('get the right advice when only the kext has come back', async () => {
    const mac = new FakeMac(linkedOrphansMac());
    await act(mac, REMOVE_BOTH);
    const library = mac.path(`${QUARANTINE_FOLDER}/${entriesOf(mac).toSorted()[1]}`);
    renameSync(library, mac.path('/aside'));
    await act(mac, RESTORE);
    renameSync(mac.path('/aside'), library);
    const { removals } = await reportOf(mac.restart());
    expect(removals.find(({ id }) => id === ID).summary).toContain(`cannot load without ${LIBRARY_ID}`);
  });
});

test.concurrent(
  'removed, installed again and removed again, the two rows differ and both are true',
  async () => {
    const mac = loadedOrphan();
    await act(mac, REMOVE);
    install(mac.restart(), orphanMac(), KEXT, JOB).become(orphanMac({ loaded: true }));
    await act(mac, REMOVE);
    expect(await stagesOf(mac)).toEqual(['awaiting-restart', 'reinstalled']);
    expect((await reportOf(mac.restart())).removals).toMatchObject([
      { stage: 'removed', version: '1.0', next: ['restore'] },
      { summary: expect.stringContaining('earlier copy'), next: ['restore'] },
    ]);
  },
);

describe.concurrent('one row speaks for a kext', () => {
  test('that was restored, and whose next removal was undone', async () => {
    const mac = loadedOrphan();
    await act(mac, REMOVE);
    await act(mac.restart(), RESTORE);
    await act(await interrupted(mac.wait(200)), RESTORE);
    expect((await reportOf(mac)).removals).toMatchObject([
      { summary: `Restart to finish restoring the Tuner extension.` },
    ]);
  });

  test('while the restore of its earlier copy is cut off', async () => {
    const mac = loadedOrphan();
    await act(mac, REMOVE);
    const [earlier] = entriesOf(mac);
    await act(install(mac.restart(), orphanMac(), KEXT, JOB), REMOVE);
    await act(mac.wait(200).set('kill-at', RESTORED_THE_JOB), { ...RESTORE, targets: [earlier] });
    expect((await reportOf(mac)).removals).toMatchObject([
      {
        summary: expect.stringContaining(`Another copy of the Tuner extension is being restored`),
        next: ['restore'],
      },
      { entry: earlier, stage: 'interrupted', next: ['finish'] },
    ]);
  });
});

test.concurrent('a copy that was installed, loaded and uninstalled needs only a restart', async () => {
  const mac = loadedOrphan();
  await act(mac, REMOVE);
  trash(mac.restart().become(orphanMac({ loaded: true })), KEXT);
  expect((await reportOf(mac)).removals[0].summary).toContain('unless you have uninstalled another copy');
  mac.answer(INSPECT_COLLECTIONS, {
    stdout: 'auxiliary kext collection at /aux.kc (0):\nExtension Information:\n',
  });
  expect((await reportOf(mac)).removals).toMatchObject([
    { stage: 'awaiting-restart', next: ['restart', 'restore'] },
  ]);
});

test.concurrent('a restore warns of a job that was deleted after it had been put back', async () => {
  const mac = loadedOrphan();
  await act(mac, REMOVE);
  await act(mac.set('kill-at', RESTORED_THE_JOB), RESTORE);
  expect([existsSync(mac.path(KEXT)), existsSync(mac.path(JOB))]).toEqual([false, true]);
  trash(mac, JOB);
  expect((await act(mac, FINISH)).plan.warnings[0]).toContain(`${JOB} has been deleted since`);
});

test.concurrent(
  'before the restart, a removed kext is not listed again as one of unknown owner',
  async () => {
    const mac = loadedOrphan();
    await act(mac, REMOVE);
    expect((await reportOf(mac)).kexts).toEqual([]);
  },
);

test.concurrent('a rebuild for a later removal also serves one whose own rebuild failed', async () => {
  const mac = new FakeMac(linkedOrphansMac());
  await act(mac.fault('rebuild-not-approved'), REMOVE);
  await act(mac.fault('rebuild-not-approved', false).wait(10), { ...REMOVE, targets: [LIBRARY_ID] });
  expect(await stagesOf(mac)).toEqual(['awaiting-restart', 'awaiting-restart']);
});

describe.concurrent('an app that is installed again', () => {
  test('while the plan is open stops the removal before any password', async () => {
    const mac = loadedOrphan();
    await expect(act(mac, REMOVE, { duringPlan: () => installApp(mac) })).rejects.toThrow(
      'have changed since the plan',
    );
    expect(mac.calls()).not.toContain('osascript');
  });

  test('while the password dialog is up stops it before any move', async () => {
    const mac = loadedOrphan();
    const before = contents(mac);
    const { summary } = await act(mac, REMOVE, { duringDialog: () => installApp(mac) });
    expect([summary, contents(mac)]).toEqual([
      expect.stringContaining(`${APP} has been installed again`),
      before,
    ]);
  });
});

test.concurrent.each([
  ['with boot sessions', (mac) => mac, () => {}],
  ['without them', (mac) => mac.withoutBootSessions(), () => {}],
  [
    'in a quarantine of the first release',
    (mac) => mac,
    (mac, events = `${QUARANTINE_FOLDER}/${entriesOf(mac)[0]}/events`) =>
      writeDeep(mac.path(events), mac.read(events).replaceAll(`\t${mac.sessionId}`, '')),
  ],
])('setting the clock is no restart, %s', async (_name, before, after) => {
  const mac = before(loadedOrphan());
  await act(mac, REMOVE);
  after(mac);
  for (const seconds of [45, 3600, -7200])
    expect(await stagesOf(mac.setClockBy(seconds))).toEqual(['awaiting-restart']);
  expect(await stagesOf(mac.setClockBy(3600).restart())).toEqual(['removed']);
});

test.concurrent.each([
  [502, ['launchctl bootout gui/502/com.example.base.agent', 'launchctl asuser 502'], 'awaiting-restart'],
  [0, [], 'failed'],
])('as root with uid %i at the screen, it works in that session or in none', async (uid, calls, outcome) => {
  const mac = new FakeMac(linkedOrphansMac()).logIn(uid);
  expect((await act(mac, REMOVE_BOTH, { host: hostOf(mac, { isRoot: true }) })).outcome).toBe(outcome);
  expect(
    mac.calls().flatMap((call) => /^launchctl (bootout gui.*|asuser \d+)/.exec(call)?.[0] ?? []),
  ).toEqual(calls);
  expect([existsSync(mac.path(LIBRARY)), mac.calls().includes('kmutil rebuild')]).toEqual([false, true]);
});
