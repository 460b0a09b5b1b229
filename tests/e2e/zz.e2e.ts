import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { manyMacs } from '../support/many-macs';
import { button, chooseMenuItem, expect, expectAccessible, finishedChecking, test } from './app';
const from = async (app, label) =>
  (await Promise.all([app.waitForEvent('window'), chooseMenuItem(app, label)]))[0];
const shot = async (p, n, colorScheme = 'light') => {
  await p.emulateMedia({ colorScheme });
  await p.screenshot({ path: `/tmp/shell-shots/${n}.png` });
};
test('shots', async ({ launch }) => {
  test.setTimeout(170000);
  const { app, page } = await launch(new FakeMac(new MadeUpMac()), ['--offline']);
  await app.evaluate(({ app: a }) => {
    Object.defineProperty(a, 'isPackaged', { value: true });
    a.getLoginItemSettings = () => ({ openAtLogin: false });
  });
  await finishedChecking(page);
  await expect(button(page, 'Keep Watch')).toBeVisible();
  await shot(page, 'offer');
  await (await app.browserWindow(page)).evaluate((w) => w.setSize(760, 480));
  await expectAccessible(page);
  await shot(page, 'offer-small', 'dark');
  await button(page, 'Not Now').click();
  await expect(button(page, 'Keep Watch')).toBeHidden();
  const s = await from(app, 'Settings…');
  await expect(s.getByLabel('Mirror')).toBeVisible();
  await shot(s, 'settings');
  await s.getByLabel('Mirror').fill('nope');
  await s.getByLabel('Mirror').press('Enter');
  await expect(s.getByRole('alert')).toBeVisible();
  await shot(s, 'settings-dark', 'dark');
  const m = await from(app, 'Castellan Help');
  await m.waitForLoadState();
  await shot(m, 'manual');
  await m.goto('castellan://manual/command-line.html');
  await shot(m, 'manual-dark', 'dark');
  await (await app.browserWindow(m)).evaluate((w) => w.setSize(760, 480));
  for (const h of await m.locator('nav > ul > li > a').evaluateAll((a) => a.map((x) => x.href))) {
    await m.goto(h);
    const w = await m.evaluate(
      () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
    );
    if (w) console.log('wide', h, w);
    await expectAccessible(m).catch((e) => console.log(h, e.message.slice(0, 500)));
  }
  await (await app.browserWindow(page)).evaluate((w) => w.setSize(1000, 720));
  await chooseMenuItem(app, 'Run Diagnostics…');
  await expect(button(page, 'Save the Checkup File…')).toBeVisible({ timeout: 40000 });
  await shot(page, 'doctor');
});
test('fleet', async ({ launch }) => {
  const { page } = await launch(null, ['--snapshot', manyMacs(30), '--offline']);
  await expect(page.getByRole('grid')).toBeVisible({ timeout: 60_000 });
  await shot(page, 'fleet', 'dark');
});
