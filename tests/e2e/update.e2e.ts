import { once } from 'node:events';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { changingCalls, macBehind, REMEDIATOR_OFFER, sonomaBehind, XPROTECT_OFFER } from '../support/updates';
import {
  button,
  checkRow,
  openFolds,
  chooseMenuItem,
  dimmedMenuItems,
  expect,
  expectAccessible,
  finishedChecking,
  headline,
  test,
} from './app';

const INSTALL = `softwareupdate --install --include-config-data ${XPROTECT_OFFER.label}`;
const sheet = (page) => page.getByRole('dialog');
const result = (page) => sheet(page).getByRole('region', { name: 'Result' });

async function startUpdate(launch, mac) {
  const { app, page } = await launch(mac);
  await finishedChecking(page);
  await chooseMenuItem(app, 'Update XProtect…');
  await button(sheet(page), 'Update').click();
  return { app, page };
}

test('macOS 14: shows the commands, asks once, and proves the result', async ({ launch }) => {
  const macos = { label: 'macOS Tahoe 26.6.2-25G83', version: '26.6.2' };
  const mac = macBehind({ macos: '14.8.9', remediator: '156' }, [REMEDIATOR_OFFER, macos, XPROTECT_OFFER]);
  const { app, page } = await launch(mac);
  await finishedChecking(page);
  await button(page.getByRole('region', { name: 'Summary' }), 'Update…').click();
  const commands = [`softwareupdate --install --include-config-data ${REMEDIATOR_OFFER.label}`, INSTALL];
  await expect(sheet(page).locator('pre')).toHaveText(commands.map((command) => `/usr/sbin/${command}`));
  expect(changingCalls(mac)).toEqual([]);
  await expectAccessible(page);
  await app.evaluate(({ Notification }) => {
    globalThis.told = [];
    Notification.prototype.show = function () {
      globalThis.told.push(this);
      this.emit('show');
    };
  });

  await button(sheet(page), 'Update').click();
  await expect(result(page)).toHaveText('Updated to XProtect 5356 and XProtect Remediator 157.');
  const news = [
    'XProtect 5356 added 3 rules: 2 for Adload and 1 for Soma.',
    'XProtect Remediator 157 added 1 scanner: Bundlore.',
  ];
  await expect(sheet(page).getByRole('region', { name: 'What changed' }).getByRole('listitem')).toHaveText(
    news,
  );
  await expect(sheet(page).locator('td')).toHaveText([
    'XProtect',
    '5355',
    '5356',
    'XProtect Remediator',
    '156',
    '157',
  ]);
  expect(changingCalls(mac)).toEqual(['osascript', ...commands]);
  expect(mac.auditLog().map(([, event]) => event)).toEqual([
    'start',
    'step',
    'status',
    'step',
    'status',
    'end',
  ]);
  await expectAccessible(page);
  await button(sheet(page), 'Done').click();
  await expect(page.locator('.headline')).toContainText('up to date');

  await button(page, 'Check Again').click();
  await finishedChecking(page);
  const told = await app.evaluate(() => globalThis.told.map(({ body }) => body).join(' '));
  expect(news.map((sentence) => told.split(sentence).length - 1)).toEqual([1, 1]);
  await app.evaluate(
    () => void globalThis.told.find(({ title }) => title.startsWith('What changed')).emit('click'),
  );
  await expect(page.getByRole('navigation').locator('[aria-current]')).toContainText('XProtect');
});

test('macOS 15.1: installs, then activates', async ({ launch }) => {
  const mac = macBehind({ macos: '15.1', build: '24B83' }).fault('activates-download');
  const { app, page } = await startUpdate(launch, mac);
  await expect(result(page)).toHaveText('Updated to XProtect 5356.');
  expect(await dimmedMenuItems(app)).toEqual(['All Macs', 'Install an XProtect Prerelease…']);
  expect(changingCalls(mac)).toEqual(['osascript', INSTALL, 'xprotect update']);
});

test('macOS 26: takes it from iCloud, and can ask Apple first', async ({ launch }) => {
  const mac = macBehind({}, []).set('icloud', '5356');
  const { app, page } = await launch(mac);
  await chooseMenuItem(app, 'Check for a Newer XProtect…');
  await button(sheet(page), 'Check').click();
  await expect(result(page)).toContainText('Apple offers XProtect 5356 through iCloud. This Mac has 5355');

  await chooseMenuItem(app, 'Update XProtect…');
  await button(sheet(page), 'Update').click();
  await expect(result(page)).toHaveText('Updated to XProtect 5356.');
});

test('a prerelease is offered when Apple holds back, with a warning, and History names it', async ({
  launch,
}) => {
  const mac = macBehind({}, []).set('prerelease', '5357');
  const { app, page } = await startUpdate(launch, mac);
  await expect(result(page)).toContainText('Waiting for Apple');
  await expectAccessible(page);
  await button(sheet(page), 'Install a Prerelease…').click();
  await expect(sheet(page)).toContainText('has not finished testing');
  await button(sheet(page), 'Install Prerelease').click();
  await expect(result(page)).toHaveText(
    'Updated to XProtect 5357. XProtect 5357 was installed as a prerelease.',
  );
  expect(changingCalls(mac).at(-1)).toBe('xprotect update --prerelease');
  await openFolds(page);
  await expect(checkRow(page, 'xprotect').locator('summary')).toContainText(/Newer than any version.*OK/);
  await button(sheet(page), 'Done').click();
  await chooseMenuItem(app, 'History');
  await expect(page.getByText('Install an XProtect Prerelease: done')).toBeVisible();
});

test('once Check for a Newer XProtect has found the version on offer, the Update button returns', async ({
  launch,
}) => {
  const mac = macBehind({}, []);
  const { app, page } = await startUpdate(launch, mac);
  const summary = page.getByRole('region', { name: 'Summary' });
  await button(sheet(page), 'Done').click();
  await expect(summary).toContainText('Waiting for Apple');
  mac.set('icloud', '5356');
  await chooseMenuItem(app, 'Check for a Newer XProtect…');
  await button(sheet(page), 'Check').click();
  await button(sheet(page), 'Done').click();
  await expect(button(summary, 'Update…')).toBeVisible();
});

test('"Done." with nothing installed is a failure, and the user is not sent round again', async ({
  launch,
}) => {
  const mac = sonomaBehind().fault('install-does-nothing');
  const { app, page } = await startUpdate(launch, mac);
  await expect(result(page)).toContainText(
    'XProtect 5356 was not installed, although Software Update reported no error.',
  );
  await expect(button(sheet(page), 'Install a Prerelease…')).toBeDisabled();
  await expect(sheet(page)).toContainText('needs macOS 15.2 or later');
  expect(await dimmedMenuItems(app)).toEqual([
    'All Macs',
    'Check for a Newer XProtect…',
    'Install an XProtect Prerelease…',
  ]);
  await button(sheet(page), 'Done').click();
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('Waiting for Apple');
  await app.close();

  const again = await launch(mac);
  await finishedChecking(again.page);
  await expect(again.page.getByRole('region', { name: 'Summary' })).toContainText('Waiting for Apple');
  await expect(button(again.page, 'Update…')).toHaveCount(0);
});

test('Cancel in another language is a cancellation', async ({ launch }) => {
  const mac = sonomaBehind().fault('cancel');
  const { page } = await startUpdate(launch, mac);
  await expect(result(page)).toHaveText('Cancelled. Nothing was changed.');
  expect(changingCalls(mac)).toEqual(['osascript']);
});

test('with no dialog possible, it gives the commands to copy', async ({ launch }) => {
  const { app, page } = await startUpdate(launch, sonomaBehind().fault('no-dialog'));
  await expect(result(page)).toContainText('could not get administrator rights');
  await button(sheet(page), 'Copy Commands').click();
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(`sudo /usr/sbin/${INSTALL}\n`);
});

test('a hang shows its progress, keeps other actions out, and can be stopped', async ({ launch, feed }) => {
  const mac = sonomaBehind().fault('install-waits');
  const { page } = await startUpdate(launch, mac);
  await expect(sheet(page)).toContainText(/Running step 1 of 1.*Downloading XProtect/s);
  const rival = await castellan(['update', '--yes', '--feed', feed.url], mac);
  expect(rival).toMatchObject({ exit: 3, stderr: expect.stringContaining('Another action is running') });

  await button(sheet(page), 'Stop').click();
  await expect(result(page)).toHaveText('Stopped. No version has changed.');
  expect(mac.auditLog().at(-1)).toEqual(['update', 'end', 'stopped']);
});

test('a tool that hangs after "Done." is ended, and judged by the version', async ({ launch }) => {
  const { page } = await startUpdate(launch, sonomaBehind().fault('hang-after-done'));
  await expect(result(page)).toHaveText('Updated to XProtect 5356.', { timeout: 45_000 });
});

test('killed halfway, the next launch waits for root’s shell and reports the result', async ({ launch }) => {
  const mac = sonomaBehind().fault('install-waits');
  const first = await startUpdate(launch, mac);
  await expect(sheet(first.page)).toContainText('Downloading XProtect');
  const child = first.app.process();
  child.kill('SIGKILL');
  await once(child, 'exit');

  const { page } = await launch(mac);
  await expect(page.getByText('is still running')).toBeVisible();
  mac.fault('install-waits', false);
  await expect(
    page.getByText('Castellan quit during its last action. Updated to XProtect 5356.'),
  ).toBeVisible();
  await expect(headline(page)).toContainText('up to date');
  expect(mac.auditLog().at(-1)).toEqual(['update', 'end', 'finished']);
});

test('a standard account can read the scans with an administrator’s password', async ({ launch }) => {
  const mac = new FakeMac(new MadeUpMac().scans({ module: 'Pirrit', status: 'ThreatDetected' })).fault(
    'standard-account',
  );
  const { page } = await launch(mac);
  await finishedChecking(page);
  await checkRow(page, 'remediator-scans').locator('summary').click();
  await button(page, 'Read as an Administrator…').click();
  await button(sheet(page), 'Read Scans').click();
  await expect(result(page)).toContainText('reported malware: Pirrit');
  await expect(checkRow(page, 'remediator-scans')).toContainText('Problem');
  expect(mac.read('/Library/Application Support/Castellan/output.log')).not.toContain('Pirrit');
});

test('through a snapshot, an action shows its plan and stops', async ({ launch }) => {
  const { page } = await launch(null, ['--sample', 'neglected', '--offline']);
  await checkRow(page, 'xprotect').locator('summary').click();
  await button(page, 'Update…').click();
  await expect(sheet(page)).toContainText(/Nothing can be changed through a checkup file.*xprotect update/s);
  await expect(button(sheet(page), 'Update')).toHaveCount(0);
  await page.evaluate(() => window.castellan.request('action:run', { planId: 1 }));
  await expect(result(page)).toContainText('Nothing can be changed');
});
