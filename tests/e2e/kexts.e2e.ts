import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { FakeMac } from '../fake-mac/fake-mac';
import { fingerprint, JOB, KEXT, orphanMac, placesOf } from '../support/kexts';
import { button, chooseMenuItem, expect, expectAccessible, headline, test } from './app';

const sheet = (page) => page.getByRole('dialog');
const quarantine = (page) => page.getByRole('region', { name: 'Quarantine' });

async function agreeToRemoval(page) {
  await button(page, 'Show Extensions').click();
  await button(page, 'Remove the Leftover…').click();
  await expect(sheet(page)).toContainText('Why this looks like a leftover');
  await expect(button(sheet(page), 'Show the Plan')).toBeDisabled();
  await sheet(page).getByLabel('is running now').check();
  await button(sheet(page), 'Show the Plan').click();
  await expect(sheet(page)).toContainText(/kmutil rebuild.*safe mode.*trigger-panic-medic/s);
}

test('find, remove, restart, verify, restore: byte for byte', async ({ launch }) => {
  const mac = new FakeMac(orphanMac({ loaded: true }));
  const contents = () => [KEXT, JOB].map((path) => fingerprint(mac.path(path)));
  const before = contents();
  let { app, page } = await launch(mac);
  async function restart() {
    await app.close();
    ({ app, page } = await launch(mac.restart()));
    await expect(headline(page)).toBeVisible();
    await chooseMenuItem(app, 'Extensions');
  }

  await expect(headline(page)).toContainText(
    '1 kernel extension was left behind by an app that is gone: Tuner.',
  );
  await agreeToRemoval(page);
  await expectAccessible(page);
  await button(sheet(page), 'Move to Quarantine').click();
  await button(sheet(page), 'Restart…').click();
  await expect.poll(() => existsSync(mac.path('/.fake/asked-to-restart'))).toBe(true);
  await expect(headline(page)).toHaveText(`Restart to finish removing the Tuner extension.`);
  expect(contents()).toEqual([null, null]);

  await restart();
  await expect(quarantine(page)).toContainText('is removed, as checked after a restart');
  await button(page, 'Restore…').click();
  await button(sheet(page), 'Restore').click();
  await button(sheet(page), 'Later').click();

  await restart();
  await expect(quarantine(page)).toContainText('is restored, as checked after a restart');
  expect(contents()).toEqual(before);
  await page.getByText('Tuner 1.0').click();
  await expectAccessible(page);
});

test('with the app killed at the dialog and the shell between two moves, the next launch offers to finish or undo', async ({
  launch,
}) => {
  const mac = new FakeMac(orphanMac({ loaded: true })).set('kill-at', '6').fault('dialog-waits');
  const first = await launch(mac);
  await agreeToRemoval(first.page);
  await button(sheet(first.page), 'Move to Quarantine').click();
  await expect.poll(() => mac.calls()).toContain('osascript');
  const child = first.app.process();
  child.kill('SIGKILL');
  await once(child, 'exit');
  mac.fault('dialog-waits', false);
  await expect
    .poll(() => [mac.read('/.fake/kill-at').trim(), existsSync(mac.path('/.fake/elevated'))])
    .toEqual(['0', false]);
  expect([placesOf(mac, KEXT), placesOf(mac, JOB)]).toEqual([
    [KEXT],
    [expect.stringContaining('Quarantine')],
  ]);

  const { page } = await launch(mac);
  await expect(headline(page)).toContainText(`The removal of the Tuner extension was interrupted.`);
  await button(page, 'Show Extensions').click();
  await expect(button(quarantine(page), 'Undo…')).toBeVisible();
  await expect(button(page, 'Remove the Leftover…')).toHaveCount(0);
  await button(page.getByRole('region', { name: 'Summary' }), 'Finish…').click();
  await button(sheet(page), 'Finish').click();
  await expect(sheet(page)).toContainText('Moved to the quarantine.');
  await button(sheet(page), 'Later').click();
  await expect(quarantine(page).locator('.row')).toHaveText([/Restart to finish removing/]);
  await expect(page.getByText('App not known')).toHaveCount(0);
});

test('with only the app killed, root’s shell ends its work', async ({ launch }) => {
  const mac = new FakeMac(orphanMac({ loaded: true })).fault('rebuild-waits');
  const first = await launch(mac);
  await agreeToRemoval(first.page);
  await button(sheet(first.page), 'Move to Quarantine').click();
  await expect(sheet(first.page)).toContainText('Checking the auxiliary');
  const child = first.app.process();
  child.kill('SIGKILL');
  await once(child, 'exit');
  mac.fault('rebuild-waits', false);
  await expect.poll(() => mac.auditLog().at(-1)).toEqual(['remove-kexts', 'end', 'finished']);

  const { page } = await launch(mac);
  await expect(headline(page)).toContainText(`Restart to finish removing the Tuner extension.`);
});
