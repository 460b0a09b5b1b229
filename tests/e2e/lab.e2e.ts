import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasRoomFor, scratchFolder, writeDeep } from '../support/scratch';
import { answerDialogsWith, button, chooseMenuItem, expect, expectAccessible, headline, test } from './app';

async function openLab(launch, home = scratchFolder()) {
  const { app, page } = await launch({ env: { CASTELLAN_HOME: home } }, ['--sample', '--offline']);
  await expect(headline(page)).toBeVisible();
  await chooseMenuItem(app, 'Lab');
  await openTab(page, 'Which Cores?');
  await expect(headline(page)).toContainText('Which cores');
  return { app, page };
}

const choose = (page, label, option) => page.getByLabel(label, { exact: true }).selectOption(option);
const openTab = (page, name) => page.getByRole('radio', { name }).check();
const savedRuns = (page) => page.locator('.saved-run');

async function runAndCancel(page, progress) {
  const savedCount = await savedRuns(page).count();
  await button(page, 'Run').click();
  await expect(headline(page)).toContainText(progress);
  // The second click of a double-click on Run lands here.
  await button(page, 'Cancel').dispatchEvent('click', { detail: 2 });
  await expect(page.getByRole('progressbar')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(button(page, 'Run')).toBeEnabled();
  await expect(savedRuns(page)).toHaveCount(savedCount);
}

test('cores under load: cancel, run, model, compare, export and delete', async ({ launch }) => {
  const { app, page } = await openLab(launch);
  await page.getByLabel('Threads', { exact: true }).fill('0');
  await expect(page.getByRole('alert')).toContainText('from 1 to 100');
  await page.getByLabel('Threads', { exact: true }).fill('1,3');
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(760, 480));
  await choose(page, 'Time for each step', '30 s');
  await runAndCancel(page, 'Running 1 thread');

  await choose(page, 'Time for each step', '500 ms');
  await choose(page, 'Each thread gets', 'The same work (fixed work)');
  await button(page, 'Run').dblclick({ delay: 100 });
  await expect(headline(page)).toContainText(/reached .* calculations a second.*measure your own job/);
  await button(page, 'Show Each Core and Thread').click();
  await expect(page.getByRole('region', { name: 'Each thread' })).toContainText('Finished after');
  await expect(page.getByLabel('Chip to predict for')).toHaveCount(0);
  await page.getByText('Compare with a prediction').click();
  await choose(page, 'Chip to predict for', 'M4 Pro');
  await expect(page.getByText('3 on Performance 1 at 3900 MHz')).toBeVisible();
  await expect(page.getByRole('region', { name: 'The cores during the run' })).toBeVisible();
  await expectAccessible(page);

  await choose(page, 'Workload', 'Decimals in batches (vector)');
  await expect(headline(page)).toContainText('Which cores');
  await choose(page, 'Each thread gets', 'The same time (fixed time)');
  await button(page, 'Run').click();
  await expect(savedRuns(page)).toHaveCount(2);
  await savedRuns(page).last().getByRole('checkbox').check();
  await expect(page.getByRole('row', { name: /^Workload .*\(vector\) Decimals \(float\)/ })).toBeVisible();
  await button(page, 'Show Each Core and Thread').click();
  await expect(page.getByRole('columnheader', { name: /^Busy cores, Run/ })).toHaveCount(2);
  for (const pane of ['.scroller', '.lab-tabs'])
    expect(await page.locator(pane).evaluate((box) => box.scrollWidth - box.clientWidth), pane).toBe(0);

  const folder = scratchFolder();
  for (const format of ['CSV', 'PNG']) {
    await answerDialogsWith(app, join(folder, format));
    await button(page, `Export ${format}…`).click();
    await expect(page.getByText(`Saved ${format}.`)).toBeVisible();
  }
  expect(readFileSync(join(folder, 'CSV'), 'utf8').match(/"vector"|"float"/g)).toHaveLength(4);
  expect(readFileSync(join(folder, 'PNG')).toString('latin1', 1, 4)).toBe('PNG');

  await savedRuns(page)
    .getByRole('button', { name: /^Decimals \(float\) · Priority: User-interactive/ })
    .click();
  await expect(headline(page)).toContainText('Of 3 threads');
  await button(savedRuns(page).first(), 'Delete…').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(savedRuns(page)).toHaveCount(1);
});

test('more threads: zlib, and a command only once the system’s dialog allows it', async ({ launch }) => {
  const { app, page } = await openLab(launch);
  await openTab(page, 'More Threads');
  await page.getByLabel('Threads', { exact: true }).fill('1-2');
  await choose(page, 'Size', '10 MB');
  await choose(page, 'Repeats', '2');
  await button(page, 'Run').click();
  await page.getByText('Equations for the dashed lines').click();
  await expect(page.getByRole('row', { name: /^Time with T threads .*T\^/ })).toBeVisible();

  const mark = join(scratchFolder(), 'ran');
  const command = `touch ${mark}; sleep 60{threads}`;
  const answer = (response) =>
    app.evaluate(({ dialog }, chosen) => {
      dialog.showMessageBox = async (_, { detail }) => ((globalThis.asked = detail), { response: chosen });
    }, response);
  await choose(page, 'Job', 'My own command');
  await page.getByLabel('Command').fill(command);
  await answer(0);
  await button(page, 'Run').click();
  await expect.poll(() => app.evaluate(() => globalThis.asked)).toContain(command);
  await answer(1);
  await expectAccessible(page);
  expect(existsSync(mark)).toBe(false);
  await runAndCancel(page, 'Warming up');
});

test('the disk: a crash’s file is cleared, and no run or cancel leaves one', async ({ launch }) => {
  const [home, folder, id] = [scratchFolder(), scratchFolder(), '1'.repeat(36)];
  writeDeep(join(folder, `.castellan-disk-test-${id}`), '');
  writeDeep(join(home, `Disk tests/${id}.json`), JSON.stringify({ folder, pid: 2 ** 30 }));
  const { app, page } = await openLab(launch, home);
  await expect.poll(() => readdirSync(folder)).toEqual([]);
  test.skip(!hasRoomFor(20e9), 'The temporary volume is too full for a disk test.');

  await openTab(page, 'Disk Speed');
  await answerDialogsWith(app, folder);
  await button(page, 'Choose…').click();
  await choose(page, 'Largest file', '20 MB');
  await expect(page.getByText(`This writes 111 MB to the volume that holds ${folder}`)).toBeVisible();
  await button(page, 'Run').click();
  await expect(headline(page)).toContainText('This disk writes at');
  await page.getByText('Equations for the dashed lines').click();
  await expect(page.getByRole('row', { name: /^Write, trend/ })).toBeVisible();
  for (const [volume, words] of [
    [scratchFolder(), 'How fast is my disk?'],
    [folder, 'This disk writes at'],
  ]) {
    await answerDialogsWith(app, volume);
    await button(page, 'Choose…').click();
    await expect(headline(page)).toContainText(words);
  }

  await openTab(page, 'Large Copy');
  await runAndCancel(page, /Written .* of 20 GB/);
  await choose(page, 'Amount to write', '200 MB');
  await choose(page, 'Wait for the speed to return', 'Don’t wait');
  await button(page, 'Run').click();
  await expect(headline(page)).toContainText('A 100 GB copy would take');
  expect(readdirSync(folder)).toEqual([]);
});
