import { withoutTitle } from '../../electron/api/wording';
import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { SCAN_LOG } from '../../electron/macos/remediator-log';
import { UPDATE_LIST } from '../../electron/macos/softwareupdate-list';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { macOfToday } from '../support/storage';
import {
  button,
  checkRow,
  openCheck,
  openFolds,
  showEvidence,
  chooseMenuItem,
  expect,
  expectAccessible,
  finishedChecking,
  headline,
  test,
} from './app';

test('a healthy Mac passes, and the command line agrees while the window is open', async ({
  launch,
  feed,
}) => {
  const mac = new FakeMac(macOfToday());
  const { page } = await launch(mac);
  await finishedChecking(page);
  await expect(headline(page)).toHaveText('This Mac is up to date, and its essential protections are on.');
  await expect(page.getByRole('region', { name: 'Needs attention' })).toHaveCount(0);
  await expect(page.locator('[id^="check-"] .row-title')).toHaveText(['Device management']);
  await expect(page.locator('#group-system')).toHaveText('System and firmware4 in order, 2 do not apply');
  await expect(page.locator('#reference')).toBeInViewport({ ratio: 1 });
  expect(feed.requests[0].headers['user-agent']).toMatch(/^Castellan\/\d/);

  const result = await castellan(['status', '--all', '--json', '--feed', feed.url], { env: mac.env });
  expect([result.exit, result.stderr]).toEqual([0, '']);
  await openFolds(page);
  for (const { id, title, summary } of result.json().checks)
    await expect(checkRow(page, id)).toContainText(withoutTitle(title, summary));

  const row = checkRow(page, 'remote-login');
  await row.locator('summary').press('Enter');
  await expect(row).toContainText('Remote Login lets someone');
  await expect(row).not.toContainText('mSCP');
  await showEvidence(row);
  await expect(row).toContainText('Related to mSCP rule system_settings_ssh_disable and CIS 2.3.3.4.');
  await expect(button(row, 'Open Sharing Settings')).toBeVisible();
  await expectAccessible(page);
});

test('a Mac that is behind leads with its problems, their advice and their evidence', async ({ launch }) => {
  const { app, page } = await launch(
    new FakeMac(macOfToday({ xprotect: '5355' }).command(FILEVAULT_STATUS, 'FileVault is Off.\n')),
  );
  await finishedChecking(page);
  await expect(headline(page)).toHaveText('FileVault is off. One more item needs attention.');
  await expect(page.locator('.group').first().locator('.row-title')).toHaveText(['FileVault', 'XProtect']);
  await expect(checkRow(page, 'xprotect')).toContainText('5356 came out 4 days ago');
  await expect((await openCheck(page, 'xprotect')).locator('.facts dd')).toHaveText(['5355', '5356']);

  const row = checkRow(page, 'filevault');
  await row.locator('summary').press('Enter');
  await expect(row.locator('summary')).toHaveText(/^FileVaultOff\. Someone who takes this Mac.*Problem$/);
  await expect(row).toContainText(/recovery key.*external disks/);
  await expect(row.locator('pre')).toHaveCount(0);
  await showEvidence(row);
  await expect(row.locator('pre')).toHaveText('FileVault is Off.');

  await app.evaluate(
    ({ shell }) => void (shell.openExternal = async (url) => void (globalThis.opened = url)),
  );
  await button(row, 'Open FileVault Settings').click();
  await expect
    .poll(() => app.evaluate(() => globalThis.opened))
    .toMatch(/^x-apple\.systempreferences:.*FileVault$/);
  await expectAccessible(page);
});

test('offline with no copy is unknown, and with a kept copy still answers', async ({ launch, feed }) => {
  const mac = new FakeMac(macOfToday());
  mac.answer(UPDATE_LIST, {
    stdout: 'Scan finished with error: Error Domain=NSURLErrorDomain Code=-1009 "Offline."\n',
  });
  const dropConnection = (response) => response.destroy();
  feed.misbehave = dropConnection;
  const { app, page } = await launch(mac);
  await expect(headline(page)).toContainText(
    /could not tell whether this Mac is up to date.*from the mirror at.*could not be reached/,
  );
  await expect(page.getByRole('region', { name: 'Needs attention' }).locator('.row-title')).toHaveText([
    'XProtect',
    'XProtect Remediator',
    'macOS',
  ]);
  await expect(checkRow(page, 'safari')).toContainText('Software Update could not reach Apple');
  await openFolds(page);
  await expect(checkRow(page, 'filevault')).toContainText('OK');

  feed.misbehave = null;
  await button(page, 'Try Again').click();
  await expect(headline(page)).toHaveText('No problems were found, but Castellan could not check Safari.');

  feed.requests.length = 0;
  await chooseMenuItem(app, 'Check Again');
  await expect
    .poll(() => feed.requests.map(({ response }) => response.statusCode))
    .toEqual(Array(11).fill(304));
  await finishedChecking(page);

  feed.misbehave = dropConnection;
  await chooseMenuItem(app, 'Check Again');
  await page.locator('#reference summary').click();
  await expect(page.locator('#reference')).toContainText('the last good copy is in use');
  await openFolds(page);
  await expect(checkRow(page, 'xprotect')).toContainText('Up to date.');
});

test('a tool that hangs costs its own rows, and the others fill in meanwhile', async ({ launch }) => {
  const mac = new FakeMac(macOfToday()).hang(FILEVAULT_STATUS);
  // With nothing stored, this lists every check and runs none.
  const { length } = (await castellan(['status', '--cached', '--all', '--json'], { env: mac.env })).json()
    .checks;
  const { page } = await launch(mac);
  await expect(page.getByText(`Checking, ${length - 2} of ${length}`)).toBeVisible();
  await openFolds(page);
  await expect(page.locator('.row.pending')).toHaveText([/FileVault/, /FileVault recovery key/]);
  await expect(checkRow(page, 'xprotect')).toContainText('OK');

  await finishedChecking(page);
  await expect(headline(page)).toHaveText('Castellan could not check FileVault and FileVault recovery key.');
  await expect(checkRow(page, 'filevault')).toContainText('it did not answer in time');
});

test('the window opens on the last result and size, and a check can be stopped', async ({ launch }) => {
  const mac = new FakeMac(macOfToday({ remediator: '156' }));
  const first = await launch(mac);
  await finishedChecking(first.page);
  await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(900, 600));
  await expect.poll(() => first.page.evaluate(() => innerWidth)).toBe(900);
  await first.app.close();

  const { page } = await launch(mac.hang(UPDATE_LIST).hang(SCAN_LOG));
  await expect(checkRow(page, 'xprotect-remediator')).toContainText('Checking…');
  await expect(headline(page)).toContainText('XProtect Remediator is out of date');
  expect(await page.evaluate(() => innerWidth)).toBe(900);
  await button(page, 'Stop Checking').click();
  await expect(checkRow(page, 'xprotect-remediator')).toContainText('Warning');
});

test('a stored all-clear gives way as soon as a probe contradicts it', async ({ launch, feed }) => {
  const mac = new FakeMac(macOfToday());
  await castellan(['status', '--feed', feed.url], { env: mac.env });
  const { app, page } = await launch(
    mac.answer(FILEVAULT_STATUS, { stdout: 'FileVault is Off.\n' }).hang(UPDATE_LIST),
  );
  await expect(checkRow(page, 'filevault')).toContainText('Off. Someone who takes');
  await expect(headline(page)).not.toContainText('up to date');
  await button(page, 'Stop Checking').click();
  await expect(button(page, 'Check Again')).toBeVisible();
  await expect(headline(page)).toContainText('FileVault is off.');

  // Under the pointer, the row takes its new verdict but keeps its place.
  mac.answer(FILEVAULT_STATUS, { stdout: 'FileVault is On.\n' }).hold(FILEVAULT_STATUS);
  await chooseMenuItem(app, 'Check Again');
  await expect(checkRow(page, 'filevault')).toContainText('Checking…');
  await checkRow(page, 'filevault').hover();
  mac.fault('held', false);
  const attention = page.getByRole('region', { name: 'Needs attention' });
  await expect(attention).toContainText('On, so the files');
  await page.mouse.move(0, 0);
  await expect(attention).toHaveCount(0);
});
