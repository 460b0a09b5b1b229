// Through the command, as an ordinary user. The shell is killed before and after each thing that it changes.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scanItems } from '../../../electron/features/items/scan-items';
import { hostOf } from '../../support/actions';
import { castellan } from '../../support/cli';
import { AGENT, DAEMON, orphanedItemsMac } from '../../support/item-removal';
import { fingerprint } from '../../support/kexts';
import { isThorough } from '../../support/thorough';

const PUT_BACK = 'Put back. macOS has loaded the item again.';
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

function open({ id, files, job, quarantine }) {
  const mac = orphanedItemsMac();
  const user = mac.giveToOrdinaryUser();
  const before = files.map((path) => fingerprint(mac.path(path)));
  const held = (path) =>
    (existsSync(mac.path(quarantine)) ? readdirSync(mac.path(quarantine), { recursive: true }) : [])
      .filter((found) => basename(found) === basename(path))
      .map((found) => mac.path(`${quarantine}/${found}`));
  return {
    mac,
    held,
    async run(verb, killAt = -1) {
      mac.set('kill-at', String(killAt)).giveToOrdinaryUser();
      const { stdout, stderr } = await castellan(['items', verb, id, '--yes', '--json'], user);
      return stdout ? JSON.parse(stdout).summary : stderr;
    },
    /** Each file is in one place, with its bytes, inode, owner and mode, and none has left while its job is loaded. */
    async expectState(removals, places) {
      const now = files.map((path) => [mac.path(path), ...held(path)].map(fingerprint).filter(Boolean));
      expect(now).toEqual(before.map((each) => [each]));
      const areHome = files.map((path) => existsSync(mac.path(path)));
      if (areHome.includes(false)) expect(mac.loadedFrom(job)).toBe(null);
      if (places) expect(areHome).toEqual(files.map(() => places === 'home'));
      if (places === 'home') expect(mac.loadedFrom(job)).toBe(files[0]);
      const { report } = await scanItems(hostOf(mac));
      expect(report.removals).toMatchObject(removals.map((removal) => ({ id, path: files[0], ...removal })));
    },
  };
}

describe.concurrent.each([
  ['a daemon and its tool', DAEMON, 'the administrator’s command', 0o744],
  ['the user’s own agent', AGENT, 'the command', 0o700],
])('%s', (_name, item, shell, slotMode) => {
  const { id, files } = item;
  const killed = `Castellan could not finish, because ${shell} was ended before it had finished.`;
  const nothingLost = `${killed} Nothing is lost: the list of background items shows what has moved, and what you can do next.`;
  const removed = {
    stage: 'removed',
    summary: `${id} is in the quarantine, and can be restored.`,
    next: ['restore'],
  };
  const restored = { stage: 'restored', summary: `${id} is restored.`, next: [] };
  // Before and after the manifest's move, at sync, at bootout, and before and after each file's move.
  const lastKill = 4 + 2 * files.length;

  test('is stopped, moved where nobody else can open it, and put back', async () => {
    const { mac, held, run, expectState } = open(item);
    expect(await run('remove')).toBe('Stopped, and moved to the quarantine.');
    await expectState([removed], 'held');
    for (const path of files) expect(statSync(dirname(held(path)[0])).mode & 0o777).toBe(slotMode);
    expect(statSync(mac.path(item.quarantine)).mode & 0o777).toBe(item === AGENT ? 0o700 : 0o755);
    expect(mac.read(`${dirname(item.quarantine)}/output.log`)).not.toContain('kept-secret');
    expect(await run('restore')).toBe(PUT_BACK);
    await expectState([restored], 'home');
    expect(mac.calls().includes('sudo')).toBe(item === DAEMON);
    expect(mac.calls().filter((call) => /^launchctl (disable|unload)/.test(call))).toEqual([]);
  });

  test('stays as it was when killed before its manifest is whole', async () => {
    const { run, expectState } = open(item);
    expect(await run('remove', 1)).toBe(`${killed} Nothing was moved.`);
    await expectState([], 'home');
  });

  test('is removed when killed after its last move', async () => {
    const { run, expectState } = open(item);
    expect(await run('remove', lastKill)).toBe('Stopped, and moved to the quarantine.');
    await expectState([removed], 'held');
  });

  const interrupted = {
    stage: 'interrupted',
    summary: `The removal of ${id} was interrupted. Nothing is lost: finish the removal or undo it.`,
    next: ['finish', 'undo'],
  };

  // A restore is killed before and after each file's move, and at bootstrap.
  // The window's test takes a daemon through each of these steps.
  const steps = upTo(2 * files.length + 1).filter((step) => isThorough || item === AGENT || step === 1);
  test.each(steps.map((step) => [step + 1, step]))(
    'killed at step %i of its removal and step %i of its restore, is finished both times',
    async (removalStep, restoreStep) => {
      const { run, expectState } = open(item);
      expect(await run('remove', removalStep)).toBe(nothingLost);
      await expectState([interrupted]);
      expect(await run('finish')).toBe('Stopped, and moved to the quarantine.');
      await expectState([removed], 'held');

      // The subshell that was about to move a file outlives the kill, and names that file.
      const unmoved = files[(restoreStep - 1) / 2];
      const stopped = unmoved
        ? nothingLost.replace(killed, `Castellan could not finish, because ${unmoved} could not be put back.`)
        : nothingLost;
      expect(await run('restore', restoreStep)).toBe(
        restoreStep < 2 * files.length
          ? stopped
          : `Put back. The restore was interrupted before the item ${id} was started. Finish it from the list of background items.`,
      );
      const summary = `The restore of ${id} was interrupted. Nothing is lost: finish the restore.`;
      await expectState([{ stage: 'interrupted', summary, next: ['finish'] }]);
      expect(await run('finish')).toBe(PUT_BACK);
      await expectState([restored], 'home');
    },
  );

  // With its job still loaded, with its job stopped, and with its plist moved. The other steps leave one of these.
  test.each([2, 5, 7].filter((step) => step < lastKill))(
    'killed at step %i of its removal, is undone',
    async (step) => {
      const { run, expectState } = open(item);
      expect(await run('remove', step)).toBe(nothingLost);
      await expectState([interrupted]);
      expect(await run('restore')).toBe('Undone. macOS has loaded the item again.');
      await expectState([{ ...restored, summary: `The removal of ${id} was undone.` }], 'home');
    },
  );
});
