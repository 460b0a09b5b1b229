import Sqlite from 'better-sqlite3';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { INSTALL_HISTORY } from '../../electron/macos/install-history';
import { GATEKEEPER_STATUS } from '../../electron/macos/spctl';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { DAY_MS } from '../support/feed-server';
import { scratchFolder, writeDeep } from '../support/scratch';
import { macOfToday } from '../support/storage';
import {
  answerDialogsWith,
  button,
  checkRow,
  chooseMenuItem,
  expect,
  expectAccessible,
  finishedChecking,
  headline,
  test,
} from './app';

const installed = (displayName, displayVersion, daysAgo) => ({
  displayName,
  displayVersion,
  date: new Date(Math.floor(Date.now() / 1000) * 1000 - daysAgo * DAY_MS),
});

test('History shows installs from before the first launch, changes, scans and delays, and exports them', async ({
  launch,
}) => {
  const installs = [
    installed('XProtectPlistConfigData', '5300', 800),
    installed('XProtectPlistConfigData', '5356', 3),
    installed('=Sheet', '1', 2),
  ];
  const mac = new FakeMac(macOfToday().plist(INSTALL_HISTORY, installs));
  const { app, page } = await launch(mac);
  await finishedChecking(page);
  mac.answer(FILEVAULT_STATUS, { stdout: 'FileVault is Off.\n' });
  await button(page, 'Check Again').click();
  await expect(headline(page)).toContainText('FileVault is off');

  await chooseMenuItem(app, 'History');
  const titles = page.locator('.event .row-title');
  await expect(titles).toHaveText([
    'FileVault changed from “OK” to “Problem”',
    'XProtect 5356 at the first check: OK',
    'XProtect 5356 was installed',
  ]);
  await expect(page.locator('.recharts-line-curve')).toHaveCount(2);
  await expect(page.getByText('XProtect 5356 took 1.5 days to reach this Mac')).toBeVisible();
  await expect(page.locator('#scan-modules')).toContainText('9 scans for 9 kinds of malware');
  await expectAccessible(page);

  await page.getByLabel('Period').selectOption('All time');
  await expect(titles.last()).toHaveText('XProtect 5300 was installed');
  await page.getByLabel('Show', { exact: true }).selectOption('Installs');
  await page.getByLabel('Search the history').fill('sheet');
  await expect(titles).toHaveText(['=Sheet 1 was installed']);

  for (const [label, name, text] of [
    ['Export CSV…', 'h.csv', `"'=Sheet 1 was installed"`],
    ['Export JSON…', 'h.json', '"=Sheet 1 was installed"'],
  ]) {
    const file = join(scratchFolder(), name);
    await answerDialogsWith(app, file);
    await button(page, label).click();
    await expect(page.getByText(`Saved ${name}.`)).toBeVisible();
    expect(readFileSync(file, 'utf8')).toContain(text);
  }
});

test('Settings are kept, and "I know" lasts until the value changes without altering the verdict', async ({
  launch,
  feed,
}) => {
  const mac = new FakeMac(macOfToday().command(FILEVAULT_STATUS, 'FileVault is Off.\n'));
  const { app, page } = await launch(mac);
  await finishedChecking(page);
  const opening = app.waitForEvent('window');
  await chooseMenuItem(app, 'Settings…');
  const settings = await opening;
  await settings.getByRole('switch', { name: /FileVault/ }).click();
  await expect(headline(page)).toHaveText('Nothing new needs attention. You know about FileVault.');
  await expect(checkRow(page, 'filevault')).toContainText('Problem');
  await expectAccessible(settings);

  const openAtLogin = () =>
    settings.evaluate(() => window.castellan.request('settings:change', { openAtLogin: true }));
  await expect(settings.getByRole('switch', { name: /Open at login/ })).toBeDisabled();
  expect(await openAtLogin()).toEqual({ ok: false, error: 'Only the installed Mac app can open at login.' });
  await app.evaluate(({ app: packaged }) => {
    let item = { openAtLogin: false };
    Object.defineProperty(packaged, 'isPackaged', { value: true });
    packaged.getLoginItemSettings = () => item;
    packaged.setLoginItemSettings = (chosen) => (item = chosen);
  });
  expect((await openAtLogin()).ok).toBe(true);
  await expect(settings.getByRole('switch', { name: /Open at login/ })).toBeChecked();

  await expect(settings.getByLabel('Mirror')).toHaveValue(feed.url);
  await expect(settings.getByLabel('Mirror')).toBeDisabled();
  await expect(settings.getByText('started with --feed')).toBeVisible();
  await settings.getByLabel('Schedule').selectOption('Every day');
  await expect
    .poll(() => JSON.parse(readFileSync(join(mac.home, 'settings.json'), 'utf8')))
    .toMatchObject({ checkEveryHours: 24 });
  const report = (await castellan(['status', '--json', '--offline', '--feed', feed.url], mac)).json();
  expect(report.state).toBe('fail');

  for (const [stdout, expected] of [
    ['FileVault is On.\n', 'up to date'],
    ['FileVault is Off.\n', 'FileVault is off.'],
  ]) {
    await finishedChecking(page);
    mac.answer(FILEVAULT_STATUS, { stdout });
    await button(page, 'Check Again').click();
    await expect(headline(page)).toContainText(expected);
  }
});

test('with no window it has no renderer, catches up after sleep, and tells once, when macOS lets it', async ({
  launch,
}) => {
  const mac = new FakeMac(macOfToday());
  writeDeep(join(mac.home, 'settings.json'), '{"menuBarItem":true}');
  const { app, page } = await launch(mac);
  await finishedChecking(page);
  await app.evaluate(({ BrowserWindow, Notification }) => {
    globalThis.told = [];
    Notification.prototype.show = function () {
      // As macOS does until the user has answered its question.
      if (globalThis.isAllowed) globalThis.told.push(this.body);
      else globalThis.wasRefused = true;
      this.emit(globalThis.isAllowed ? 'show' : 'failed');
    };
    // The wait for the network after waking is not what is being tested.
    const { setTimeout: wait } = globalThis;
    globalThis.setTimeout = (work, delayMs) =>
      wait(work, delayMs === 10_000 && String(work).includes('tickAfter') ? 0 : delayMs);
    BrowserWindow.getAllWindows()[0].close();
  });
  const renderers = () => app.evaluate(({ webContents }) => webContents.getAllWebContents().length);
  await expect.poll(renderers).toBe(0);

  const checkedAt = () =>
    new Sqlite(join(mac.home, 'castellan.db')).prepare('SELECT checked_at FROM last_status').pluck().get();
  async function wakeAfterHours(hours) {
    const before = checkedAt();
    await app.evaluate(({ powerMonitor }, sleptMs) => {
      const { now } = Date;
      Date.now = () => now() + sleptMs;
      powerMonitor.emit('resume');
    }, hours * 3_600_000);
    await expect.poll(checkedAt).not.toBe(before);
  }
  mac.answer(GATEKEEPER_STATUS, { stdout: 'assessments disabled\n', exit: 1 });
  await wakeAfterHours(7);
  await expect.poll(() => app.evaluate(() => globalThis.wasRefused)).toBe(true);
  // The next tick tries again, though no check is due.
  await app.evaluate(({ powerMonitor }) => {
    globalThis.isAllowed = true;
    powerMonitor.emit('resume');
  });
  await expect.poll(() => app.evaluate(() => globalThis.told)).toEqual(['Gatekeeper is off.']);
  await wakeAfterHours(7);
  await wakeAfterHours(7);
  expect(await app.evaluate(() => globalThis.told)).toEqual(['Gatekeeper is off.']);
  expect(await renderers()).toBe(0);
});
