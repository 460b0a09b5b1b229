import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { DAEMON, orphanedItemsMac, AGENT } from '../support/item-removal';
import { fingerprint, trash } from '../support/kexts';
import { button, chooseMenuItem, expect, expectAccessible, headline, test } from './app';

const REMOVED = 'Stopped, and moved to the quarantine.';
const PUT_BACK = 'Put back. macOS has loaded the item again.';

const sheet = (page) => page.getByRole('dialog');
const quarantine = (page) => page.getByRole('region', { name: 'Quarantine' });
const contents = (mac) => DAEMON.files.map((path) => fingerprint(mac.path(path)));

function daemonMac() {
  const mac = orphanedItemsMac();
  trash(mac, AGENT.files[0]);
  return mac;
}

async function showItems(launch, mac) {
  const { app, page } = await launch(mac);
  await expect(headline(page)).toBeVisible();
  await chooseMenuItem(app, 'Background Items');
  return { app, page };
}

async function beginRemoval(page) {
  await button(page, 'Remove the Leftover…').click();
  await expect(sheet(page)).toContainText('Why this looks like a leftover');
  await button(sheet(page), 'Show the Plan').click();
  await expect(sheet(page)).toContainText(`bootout ${DAEMON.job}`);
  await button(sheet(page), 'Move to Quarantine').click();
}

async function expectResult(page, summary) {
  await expect(sheet(page)).toContainText(summary);
  await button(sheet(page), 'Done').click();
}

async function move(page, label, verb, summary) {
  await button(quarantine(page), label).click();
  await button(sheet(page), verb).click();
  await expectResult(page, summary);
}

test('an orphan is removed and restored, also when root’s shell is killed at each step', async ({
  launch,
}) => {
  test.slow();
  const mac = daemonMac();
  const before = contents(mac);
  const { page } = await showItems(launch, mac);
  const expectBack = () =>
    expect([contents(mac), mac.loadedFrom(DAEMON.job)]).toEqual([before, DAEMON.files[0]]);

  // A removal has something to finish when killed at its steps 2 to 7, and a restore at its steps 1 to 5.
  for (const step of [2, 3, 4, 5, 6, 7]) {
    mac.set('kill-at', String(step));
    await beginRemoval(page);
    await expectResult(page, 'Nothing is lost');
    await expect(headline(page)).toContainText(`The removal of ${DAEMON.id} was interrupted.`);
    if (step === 7) break;
    await move(page, 'Finish…', 'Finish', REMOVED);
    expect([contents(mac), mac.loadedFrom(DAEMON.job)]).toEqual([[null, null], null]);

    mac.set('kill-at', String(step - 1));
    await move(page, 'Restore…', 'Restore', step < 5 ? 'Nothing is lost' : 'interrupted before the item');
    await expect(headline(page)).toContainText(`The restore of ${DAEMON.id} was interrupted.`);
    await move(page, 'Finish…', 'Restore', PUT_BACK);
    expectBack();
  }
  await expectAccessible(page);
  await move(page, 'Undo…', 'Restore', 'Undone. macOS has loaded the item again.');
  expectBack();
});

test('with the app killed at the dialog, root’s shell ends the removal, and the next launch restores it', async ({
  launch,
}) => {
  const mac = daemonMac().fault('dialog-waits');
  const before = contents(mac);
  const first = await showItems(launch, mac);
  await beginRemoval(first.page);
  await expect.poll(() => mac.calls()).toContain('osascript');
  const child = first.app.process();
  child.kill('SIGKILL');
  await once(child, 'exit');
  mac.fault('dialog-waits', false);
  await expect
    .poll(() => [mac.auditLog().at(-1), existsSync(mac.path('/.fake/elevated'))])
    .toEqual([['remove-items', 'end', 'finished'], false]);

  const { page } = await showItems(launch, mac);
  await expect(quarantine(page)).toContainText(`${DAEMON.id} is in the quarantine`);
  await move(page, 'Restore…', 'Restore', PUT_BACK);
  expect(contents(mac)).toEqual(before);
});
