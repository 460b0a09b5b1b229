import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ndjsonOf } from '../../electron/samples/made-up-logs';
import { FakeMac } from '../fake-mac/fake-mac';
import { BIG_ID, INTELLIGENCE_REPORT, numberedRecords, withBigId } from '../support/logs';
import { scratchFile, scratchFolder } from '../support/scratch';
import { macWithStorage } from '../support/storage';
import {
  answerDialogsWith,
  button,
  openCheck,
  chooseMenuItem,
  dropFile,
  expect,
  expectAccessible,
  finishedChecking,
  headline,
  test,
} from './app';

const rows = (page) => page.locator('[role=row][aria-selected]');
const count = (page) => page.locator('.log-count');

test('a row of Status leads to its entries, a free query can be stopped, and a standard account is told', async ({
  launch,
}) => {
  const mac = new FakeMac(macWithStorage());
  const { page } = await launch(mac);
  await finishedChecking(page);
  await openCheck(page, 'xprotect');
  await button(page, 'Show in the Log').click();
  await expect(headline(page)).toContainText('6 entries');
  await expect(page.getByRole('row', { selected: true })).toHaveAttribute('id', 'entry-5');
  await expect(page.locator('.log-command')).toContainText(
    '/usr/bin/log show --style ndjson --last 36h --info --predicate',
  );

  mac.set('any-query', ndjsonOf(numberedRecords(50))).fault('log-hangs');
  const predicate = `eventMessage == "it's $(id); --last 1m"`;
  await page.getByLabel('Query').selectOption('Your own query…');
  await page.getByLabel('Predicate').fill(predicate);
  await page.keyboard.press('Enter');
  await expect(rows(page).first()).toContainText('entry 0.');
  await button(page, 'Stop Reading').click();
  await expect(page.getByText('It was stopped before the end')).toBeVisible();
  expect(mac.read('/.fake/log-arguments')).toContain(`\0--predicate\0${predicate}\0`);

  mac.fault('log-hangs', false);
  await button(page, 'Save Query…').click();
  await page.getByLabel('Name').fill('Mine');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Query').locator(':checked')).toHaveText('Saved: Mine');
  await button(page, 'Edit Query…').click();
  await button(page, 'Delete Query').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByLabel('Predicate')).toHaveValue(predicate);
  await page.getByLabel('Period').selectOption('Last 7 days');
  await expect(page.getByText('This Mac’s log goes back to Aug 22, 2026')).toBeVisible();
  mac.fault('standard-account');
  await button(page, 'Read Again').click();
  await expect(headline(page)).toContainText('A standard account cannot read the log');
});

test('an export is browsed, filtered, zoomed and saved, and a report is not', async ({ launch }) => {
  const { app, page } = await launch(null, ['--sample', '--offline']);
  await expect(headline(page)).toContainText('up to date');
  await dropFile(
    page,
    scratchFile('big.ndjson', withBigId(ndjsonOf(numberedRecords(6000))).replace('"entry 7."', '"entry')),
  );
  await expect(headline(page)).toContainText('5,999 entries');
  await expect(page.getByText('1 bad line was skipped (line 8).')).toBeVisible();
  expect(await rows(page).count()).toBeLessThan(100);

  const grid = page.getByRole('grid');
  await grid.evaluate((element) => element.scrollTo(0, 3000 * 22));
  await expect(rows(page).first()).toContainText('entry 3001.');
  await grid.press('End');
  await expect(page.getByRole('row', { selected: true })).toBeInViewport();
  await expect(page.getByRole('complementary')).toContainText(new RegExp(`entry 5999.*${BIG_ID}`));
  await grid.press('Shift+ArrowUp');
  await expect(page.locator('.time-between')).toContainText('entries: 1.000 seconds');
  await page.locator('#entry-5995').click({ modifiers: ['Shift'] });
  await expect(page.locator('.time-between')).toContainText('entries: 3.000 seconds');
  await expectAccessible(page);

  await page.getByLabel('Level').selectOption('Errors and faults');
  await expect(count(page)).toHaveText('600 of 5,999');
  for (const key of ['ArrowRight', 'Enter']) await page.getByRole('slider').press(key);
  await expect(count(page)).toHaveText('12 of 5,999');
  await page.getByLabel('Search the entries').fill('19');
  await expect(rows(page)).toHaveText([/entry 19\./, /entry 119\./]);
  const saved = join(scratchFolder(), 'saved.ndjson');
  await answerDialogsWith(app, saved);
  await button(page, 'Export NDJSON…').click();
  await expect(page.getByText('Saved saved.ndjson.')).toBeVisible();
  expect(readFileSync(saved, 'utf8').match(new RegExp(BIG_ID, 'g'))).toHaveLength(2);
  await button(page, 'Zoom Out').click();
  await expect(count(page)).toHaveText('75 of 5,999');

  await answerDialogsWith(
    app,
    scratchFile('Apple_Intelligence_Report.json', JSON.stringify(INTELLIGENCE_REPORT)),
  );
  await chooseMenuItem(app, 'Open a Log…');
  await expect(headline(page)).toContainText('1 request ran on the device and 1 in Private Cloud Compute.');
  await expect(button(page, 'Export NDJSON…')).toBeDisabled();
  await page.getByLabel('Search the entries').fill('secret reply');
  await expect(count(page)).toHaveText('1 of 2');
  await rows(page).filter({ hasText: 'On the device' }).click();
  await expect(page.getByRole('complementary')).toContainText('SECRET prompt');
  await button(page, 'Close').click();
  await expect(headline(page)).toContainText('6 entries');
});
