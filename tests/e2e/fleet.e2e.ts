import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleText } from '../support/fleet';
import { folderOf, scratchFolder } from '../support/scratch';
import {
  answerDialogsWith,
  button,
  checkRow,
  chooseMenuItem,
  dimmedMenuItems,
  expect,
  expectAccessible,
  headline,
  test,
} from './app';

const MARKUP = '<b>Zoë</b>';

test('a folder of snapshots is a table to search, open, export and compare', async ({ launch }) => {
  const desk = sampleText('healthy', { label: 'Desk' });
  const folder = folderOf({
    ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`desk ${index}.json`, desk])),
    'cut.json': '{"cut',
    'zoe.json': sampleText('neglected', { label: MARKUP }),
  });
  const { app, page } = await launch(null, ['--snapshot', scratchFolder(), '--offline']);
  const grid = page.getByRole('grid');
  const names = page.locator('.mac-row [role=rowheader]');
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(760, 480));
  await expect(headline(page)).toContainText('There are no files saved by Castellan in');

  await answerDialogsWith(app, folder);
  await chooseMenuItem(app, 'Open a Folder of Checkup Files…');
  await expect(headline(page)).toContainText('1 of 14 Macs needs attention, and 1 more');
  await expect(names.first()).toHaveText(MARKUP);
  expect(await names.count()).toBeLessThan(14);
  expect(await dimmedMenuItems(app)).toEqual(
    expect.arrayContaining(['Save a Checkup File…', 'Update XProtect…', 'Run Diagnostics…']),
  );
  await expectAccessible(page);

  // The way back keeps the order, the cursor and both directions of scrolling.
  await grid.focus();
  await press('Control+ArrowUp', 'Enter', 'End', 'Control+ArrowRight');
  await expect(page.getByRole('columnheader').first()).toHaveAttribute('aria-sort', 'ascending');
  await expect(page.locator('[aria-rowindex="17"]')).toBeVisible();
  const scrolled = () => grid.evaluate(({ scrollTop, scrollLeft }) => [scrollTop, scrollLeft]);
  const before = await scrolled();
  expect(Math.min(...before)).toBeGreaterThan(0);
  await press('Enter');
  await button(page, 'Back to All Macs').click();
  await expect(grid).toBeFocused();
  await expect.poll(scrolled).toEqual(before);

  await page.getByLabel('Check', { exact: true }).selectOption('Firewall');
  await page.getByRole('searchbox').fill('ZOE\u0308');
  await expect(names).toHaveText([MARKUP]);
  await chooseMenuItem(app, 'Copy Report');
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain('Filtered to 1 of 14 Macs.');
  const exported = join(scratchFolder(), 'macs.json');
  await answerDialogsWith(app, exported);
  await button(page, 'Export').click();
  await button(page, 'Data (JSON)…').click();
  await expect(page.getByText('Saved macs.json.')).toBeVisible();
  expect(JSON.parse(readFileSync(exported, 'utf8'))).toMatchObject({ macs: [{ name: MARKUP }] });

  writeFileSync(join(folder, 'zoe.json'), sampleText('neglected', { label: 'Zoë' }));
  const column = (await page.getByRole('columnheader').allTextContents()).indexOf('Firewall');
  await page.locator('.mac-row > *').nth(column).click();
  await expect(checkRow(page, 'firewall').getByText('State = 0')).toBeInViewport();
  await expect(page.locator('.banner')).toContainText('zoe.json has changed since the table was read');
  expect(await dimmedMenuItems(app)).not.toContain('Save a Checkup File…');
  await button(page, 'All Macs').click();
  // A check that is in order has its row inside a fold.
  const folded = (await page.getByRole('columnheader').allTextContents()).indexOf('Gatekeeper');
  await page.locator('.mac-row > *').nth(folded).click();
  await expect(checkRow(page, 'gatekeeper').getByText('assessments enabled')).toBeInViewport();
  await button(page, 'All Macs').click();
  await expect(names).toHaveText([MARKUP]);
  await expect(page.locator('.sidebar .count')).toHaveCount(0);
  await chooseMenuItem(app, 'Check Again');
  await expect(names).toHaveText(['Zoë']);

  await answerDialogsWith(app, scratchFolder());
  await button(page, 'Compare…').click();
  await expect(page.getByRole('alert')).toContainText('There is nothing to compare with');
  await button(page, 'Dismiss').click();
  await answerDialogsWith(app, folderOf({ 'zoe.json': sampleText('healthy', { label: 'Zoë' }) }));
  await button(page, 'Compare…').click();
  await expect(headline(page)).toContainText('1 Mac got worse');
  await expect(page.getByRole('region', { name: 'Got worse' })).toContainText('FileVault');

  await chooseMenuItem(app, 'Healthy Mac mini');
  await expect(page.locator('.banner')).toContainText('made-up sample');
  await button(page, 'All Macs').click();
  await button(page, 'Close').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Status');
  await expect(button(page, 'All Macs')).toHaveCount(0);
});
