import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';
import { answerDialogsWith, button, chooseMenuItem, expect, expectAccessible, headline, test } from './app';

test('a command is compared in two folders, once the system’s dialog allows it', async ({ launch }) => {
  const { app, page } = await launch({ env: { CASTELLAN_HOME: scratchFolder() } }, ['--sample', '--offline']);
  await expect(headline(page)).toBeVisible();
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(760, 480));
  await chooseMenuItem(app, 'Lab');
  await expect(headline(page)).toContainText('Why is a task slow?');
  await expect(page.getByText('Choose an app first')).toBeVisible();
  await expect(button(page, 'Run')).toBeDisabled();

  const choose = (label, option) => page.getByLabel(label, { exact: true }).selectOption(option);
  await choose('Job', 'My own command');
  await choose('Compare', 'Volumes');
  await choose('Repeats', '2');
  await page.getByLabel('Command').fill('printf x >> {folder}/log; sleep 0.2');
  await expect(page.getByRole('alert')).toContainText('no folder is given');
  const folders = [scratchFolder(), scratchFolder()];
  for (const folder of folders) {
    await answerDialogsWith(app, folder);
    await button(page, 'Add Folder…').click();
    await expect(page.getByRole('group', { name: folder })).toBeVisible();
  }
  await expect(page.getByText('This runs the command 6 times')).toBeVisible();

  const answer = (response) =>
    app.evaluate(({ dialog }, chosen) => {
      dialog.showMessageBox = async (_, { message }) => ((globalThis.asked = message), { response: chosen });
    }, response);
  await answer(0);
  await button(page, 'Run').click();
  await expect.poll(() => app.evaluate(() => globalThis.asked)).toBe('Run this command 6 times?');
  expect(existsSync(join(folders[0], 'log'))).toBe(false);
  await answer(1);
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Time taken' })).toContainText(folders[1], {
    timeout: 30_000,
  });
  expect(folders.map((folder) => readFileSync(join(folder, 'log'), 'utf8'))).toEqual(['xxx', 'xxx']);
  await expect(page.getByRole('heading', { name: 'Evidence' })).toBeVisible();
  await expectAccessible(page);
  for (const pane of ['.scroller', 'html'])
    expect(await page.locator(pane).evaluate((each) => each.scrollWidth - each.clientWidth), pane).toBe(0);
});
