// `npm run screenshots` renews the pictures in docs/images, and leaves dark twins in test-results/.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { FakeMac } from '../fake-mac/fake-mac';
import { PROJECT } from '../support/cli';
import { APP, withLantern } from '../support/inspection';
import { manyMacs } from '../support/many-macs';
import { scratchFile } from '../support/scratch';
import { macOfToday } from '../support/storage';
import { macBehind, REMEDIATOR_OFFER, XPROTECT_OFFER } from '../support/updates';
import {
  answerDialogsWith,
  button,
  checkRow,
  chooseMenuItem,
  expect,
  finishedChecking,
  headline,
  test,
} from './app';

async function shoot(page, name, folder = 'docs/images') {
  await page.mouse.move(0, 0);
  for (const [colorScheme, into] of [
    ['dark', `test-results/${name}-dark.png`],
    ['light', `${folder}/${name}.png`],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(PROJECT, into), animations: 'disabled' });
  }
}

test('status', async ({ launch }) => {
  const { page } = await launch(null, ['--sample', 'neglected', '--offline']);
  await expect(headline(page)).toContainText('macOS is out of date');
  await expect(page.locator('progress')).toHaveCount(0);
  await shoot(page, 'status');
  await checkRow(page, 'xprotect').locator('summary').click();
  await shoot(page, 'evidence', 'test-results');
});

test('fleet', async ({ launch }) => {
  const { page } = await launch(null, ['--snapshot', manyMacs(300), '--offline']);
  await expect(page.getByRole('grid')).toBeVisible({ timeout: 60_000 });
  await page.getByRole('columnheader', { name: 'Mac', exact: true }).click();
  for (const key of [...Array(9).fill('ArrowDown'), ...Array(3).fill('ArrowRight')])
    await page.keyboard.press(key);
  await shoot(page, 'fleet');
});

test('update, history and settings', async ({ launch }) => {
  const { app, page } = await launch(
    macBehind({ remediator: '156' }, [XPROTECT_OFFER, REMEDIATOR_OFFER]).set('icloud', '5356'),
  );
  await finishedChecking(page);
  const opening = app.waitForEvent('window');
  await chooseMenuItem(app, 'Settings…');
  const settings = await opening;
  await expect(settings.getByText('Keep watch')).toBeVisible();
  await shoot(settings, 'settings', 'test-results');
  await settings.close();

  await button(page, 'Update…').click();
  await expect(button(page, 'Update')).toBeVisible();
  await shoot(page, 'update');
  await button(page, 'Update').click();
  await expect(button(page, 'Done')).toBeVisible();
  await shoot(page, 'updated', 'test-results');
  await button(page, 'Done').click();
});

test('xprotect', async ({ launch }) => {
  const { app, page } = await launch(
    macBehind({ remediator: '156' }, [XPROTECT_OFFER, REMEDIATOR_OFFER]).set('icloud', '5356'),
  );
  await finishedChecking(page);
  for (const name of ['Update…', 'Update', 'Done']) await button(page, name).click();
  await chooseMenuItem(app, 'XProtect');
  await expect(headline(page)).toContainText('5356 added');
  await shoot(page, 'xprotect');
  await page.getByRole('searchbox').fill('adload');
  await shoot(page, 'xprotect-search', 'test-results');
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(760, 480));
  await page.getByRole('searchbox').fill('Atomic Stealer');
  await shoot(page, 'xprotect-no-match', 'test-results');
  await page.getByRole('searchbox').fill('');
  await page.getByText('XProtect 5355 to 5356').click();
  await page.getByText('Rules added').scrollIntoViewIfNeeded();
  await shoot(page, 'xprotect-update', 'test-results');
});

test('history and extensions', async ({ launch }) => {
  const { app, page } = await launch(null, ['--sample', '--offline']);
  await expect(headline(page)).toContainText('up to date');
  await chooseMenuItem(app, 'History');
  await expect(page.getByText('days to reach this Mac')).toBeVisible();
  await shoot(page, 'history');

  await chooseMenuItem(app, 'Neglected MacBook Air');
  await chooseMenuItem(app, 'Background Items');
  await page.getByText('com.snapwell.menu').click();
  await shoot(page, 'items');
  await chooseMenuItem(app, 'Extensions');
  await page.getByText('ExampleMixer 1.0').click();
  await shoot(page, 'extensions');
  await button(page, 'Remove the Leftover…').click();
  await page.getByRole('dialog').getByRole('checkbox').check();
  await shoot(page, 'briefing', 'test-results');
  await button(page, 'Show the Plan').click();
  await shoot(page, 'removal', 'test-results');
});

test('inspect', async ({ launch }) => {
  const { app, page } = await launch(withLantern(new FakeMac(macOfToday())));
  await finishedChecking(page);
  await answerDialogsWith(app, APP);
  await chooseMenuItem(app, 'Inspect an App…');
  await expect(button(page, 'Check with Apple')).toBeVisible();
  await shoot(page, 'inspect-asking', 'test-results');
  await button(page, 'Check with Apple').click();
  await expect(button(page, 'Done')).toBeVisible();
  await shoot(page, 'inspect');
});

test('lab', async ({ launch }) => {
  const { app, page } = await launch(null, ['--sample', '--offline']);
  await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ y: 0, width: 1040, height: 1190 }),
  );
  await chooseMenuItem(app, 'Lab');
  await expect(headline(page)).toContainText('Why is a task slow?');
  await shoot(page, 'lab-empty', 'test-results');
  async function run(tab, name, folder = 'test-results') {
    await page.getByRole('radio', { name: tab }).check();
    await button(page, 'Run').click();
    await expect(button(page, 'Cancel')).toBeVisible();
    await expect(button(page, 'Run')).toBeVisible({ timeout: 120_000 });
    await expect(page.getByText('Figures and conditions')).toBeVisible();
    // The manual's picture must not name this computer's temporary folder.
    await page
      .getByRole('row', { name: /^Folder/ })
      .evaluateAll((rows) => rows.forEach((row) => (row.hidden = true)));
    await shoot(page, name, folder);
  }
  test.setTimeout(300_000);
  await page.getByLabel('Job', { exact: true }).selectOption('Compress a file');
  await page.getByLabel('Compare', { exact: true }).selectOption('Numbers of threads');
  await page.getByLabel('Threads', { exact: true }).fill('1, 2');
  await answerDialogsWith(app, scratchFile('Holiday.mov', randomBytes(60e6)));
  await button(page, 'Choose File…').click();
  await run('Why Is a Task Slow?', 'lab', 'docs/images');
  await run('Which Cores?', 'lab-cores');
  await page.getByLabel('Workload').selectOption('Decimals in batches (vector)');
  await run('Which Cores?', 'lab-vector');
  await page.getByRole('checkbox').last().check();
  await page.getByText('Side by side', { exact: true }).scrollIntoViewIfNeeded();
  await shoot(page, 'lab-compared', 'test-results');
  await run('More Threads', 'lab-threads');
  await page.getByRole('radio', { name: 'Disk Speed' }).check();
  await page.getByLabel('Largest file').selectOption('500 MB');
  await run('Disk Speed', 'lab-disk');
  await page.getByRole('radio', { name: 'Large Copy' }).check();
  await page.getByLabel('Amount to write').selectOption('4 GB');
  await run('Large Copy', 'lab-sustained');
});

test('cores', async ({ launch }) => {
  const { app, page } = await launch(null, ['--sample', '--offline']);
  await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ y: 0, width: 1040, height: 1190 }),
  );
  await chooseMenuItem(app, 'Cores');
  await expect(page.getByText('Busiest processes')).toBeVisible();
  await page.waitForTimeout(6000);
  await shoot(page, 'cores-live', 'test-results');
  await button(page, 'Show a Sample Chip').click();
  await expect(headline(page)).toContainText('Every group of cores was busy');
  await shoot(page, 'cores');
});

test('storage and logs', async ({ launch }) => {
  const { app, page } = await launch(null, ['--sample', 'neglected', '--offline']);
  await page.getByText('About this Mac').click();
  await page.locator('#about-firmware summary').click();
  await page.locator('#about-guests summary').click();
  await page.locator('#reference').scrollIntoViewIfNeeded();
  await shoot(page, 'about', 'test-results');
  await chooseMenuItem(app, 'Logs');
  await page.getByLabel('Query').selectOption('Time Machine');
  await page.getByText('fs_snapshot_list failed').first().click();
  await expect(page.getByText('TMSnapshot')).toBeVisible();
  await shoot(page, 'logs');

  await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ y: 0, width: 1040, height: 1190 }),
  );
  await chooseMenuItem(app, 'Storage');
  await page.locator('#finding-space-disk0 summary').click();
  await shoot(page, 'storage-neglected', 'test-results');
  await chooseMenuItem(app, 'Healthy Mac mini');
  await expect(headline(page)).toContainText('in order');
  await shoot(page, 'storage');
  await page.getByText('Choose a Bundle…').scrollIntoViewIfNeeded();
  await shoot(page, 'storage-end', 'test-results');
});
