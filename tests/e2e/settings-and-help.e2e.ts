import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { scratchFolder, writeDeep } from '../support/scratch';
import { button, chooseMenuItem, expect, expectAccessible, finishedChecking, test } from './app';

const windowFrom = async (app, label) =>
  (await Promise.all([app.waitForEvent('window'), chooseMenuItem(app, label)]))[0];

test('the offer to keep watch is made once, and Settings loses nothing that was typed', async ({
  launch,
  feed,
}) => {
  const mac = new FakeMac(new MadeUpMac());
  const file = join(mac.home, 'settings.json');
  const stored = () => JSON.parse(readFileSync(file, 'utf8'));
  writeDeep(file, '{"checkEveryHours":12}');
  const { app, page } = await launch(mac, ['--offline']);
  // An installed app, to which macOS refuses both the login item and notifications.
  await app.evaluate(({ app: packaged, Notification }) => {
    Object.defineProperty(packaged, 'isPackaged', { value: true });
    packaged.getLoginItemSettings = () => ({ openAtLogin: false });
    packaged.setLoginItemSettings = () => {};
    Notification.prototype.show = function () {
      this.emit('failed');
    };
  });
  await finishedChecking(page);
  const offer = page.getByRole('region', { name: 'Keep watch' });
  await expect(offer).toContainText(/menu bar.*notify you/);
  await page.evaluate(() => window.castellan.request('sample:open', { name: 'healthy' }));
  await expect(offer).toBeHidden();
  await button(page, 'Back to This Mac').click();
  await button(offer, 'Keep Watch').click();
  await expect(page.locator('.toast')).toContainText(/under Login Items.*under Notifications/);
  await expect(offer).toBeHidden();
  expect(stored()).toMatchObject({ checkEveryHours: 12, menuBarItem: true, hasAnsweredWatchOffer: true });

  let settings = await windowFrom(app, 'Settings…');
  const offline = settings.getByRole('switch', { name: /Stay offline/ });
  await expect(offline).toBeChecked();
  await expect(offline).toBeDisabled();
  const mirror = () => settings.getByLabel('Mirror');
  await mirror().fill('not a mirror');
  await mirror().press('Enter');
  await settings.getByRole('switch', { name: /status in the menu bar/ }).click();
  await expect.poll(() => stored().menuBarItem).toBe(false);
  await expect(settings.getByRole('alert')).toContainText('This mirror was not saved.');
  await expectAccessible(settings);
  await mirror().press('Escape');
  await expect(mirror()).toHaveValue('');
  await expect(settings.getByRole('alert')).toBeHidden();
  expect((await page.evaluate(() => window.castellan.request('watch:offer'))).value).toEqual([]);

  async function type(text) {
    await mirror().fill(text);
    // Requests are answered in order, so the typing has arrived.
    await settings.evaluate(() => window.castellan.request('settings:get'));
  }
  await type(feed.url);
  await (await app.browserWindow(settings)).evaluate((window) => window.close());
  await expect.poll(() => stored().feed).toBe(feed.url);

  settings = await windowFrom(app, 'Settings…');
  const folder = scratchFolder();
  await type(folder);
  await app.close();
  expect(stored()).toMatchObject({ feed: folder });
  expect(stored()).not.toHaveProperty('offline');
});

test('Help opens the manual at the view on screen, and leaves it only through the browser', async ({
  launch,
}) => {
  const { app, page } = await launch(null, ['--sample', '--offline']);
  await app.evaluate(({ shell }) => {
    shell.openExternal = async (url) => void (globalThis.opened = url);
  });
  await button(page.getByRole('navigation'), 'Logs').click();
  const manual = await windowFrom(app, 'Castellan Help');
  const title = manual.getByRole('heading', { level: 1 });
  await expect(title).toHaveText('Logs');
  await expect(manual.locator('img').first()).not.toHaveJSProperty('naturalWidth', 0);
  await expectAccessible(manual);
  const reach = await manual.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = 1' }));
    return [typeof window.castellan, typeof require, typeof window.ran];
  });
  expect(reach).toEqual(['undefined', 'undefined', 'undefined']);

  await manual.getByRole('navigation').getByRole('link', { name: 'The checks' }).click();
  await expect(title).toHaveText('The checks');
  const outside = await manual
    .locator('a.outside')
    .first()
    .evaluate((link) => (link.click(), link.href));
  await expect.poll(() => app.evaluate(() => globalThis.opened)).toBe(outside);
  expect(manual.url()).toBe('castellan://manual/checks.html');

  await button(page.getByRole('navigation'), 'History').click();
  await chooseMenuItem(app, 'Castellan Help');
  await expect(manual.getByRole('heading', { name: 'History', exact: true })).toBeInViewport();
  expect(app.windows()).toHaveLength(2);
});
