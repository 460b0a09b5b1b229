import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { castellan } from '../support/cli';
import { madeUpSamples, textFile } from '../support/powermetrics';
import { scratchFile, scratchFolder } from '../support/scratch';
import { capturesOf, hasCaptures, SHARED } from '../support/shared';
import {
  answerDialogsWith,
  button,
  chooseMenuItem,
  dropFile,
  expect,
  expectAccessible,
  headline,
  test,
} from './app';

async function openCores(launch) {
  const { app, page } = await launch(null, ['--sample', '--offline']);
  await chooseMenuItem(app, 'Cores');
  await expect(button(page, 'Show a Sample Chip')).toBeVisible();
  return { app, page };
}

async function open(page, path) {
  await dropFile(page, path);
  await expect(page.locator('.banner')).toContainText(`This is the recording ${basename(path)}`);
}

/** The share of a chart's columns of pixels that hold anything. */
const drawnShareOf = (chart) =>
  chart.evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, canvas.height >> 1, canvas.width, 1);
    return data.filter((alpha, index) => index % 4 === 3 && alpha > 0).length / canvas.width;
  });

async function expectClustersDrawn(page, path, names) {
  await open(page, path);
  for (const name of names) {
    const chart = page.getByRole('img', {
      name: new RegExp(`^\\w+ \\(${name.replace('-Cluster', '')}\\) over time$`),
    });
    await expect.poll(() => drawnShareOf(chart), { message: `${name} in ${path}` }).toBe(1);
  }
}

async function dragAcross(page, fromRatio, toRatio) {
  const { x, y, width } = await page.locator('.pointer').first().boundingBox();
  await page.mouse.move(x + width * fromRatio, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width * toRatio, y + 10, { steps: 3 });
  await page.mouse.up();
}

test('every real powermetrics file with clusters has each one drawn across its chart', async ({ launch }) => {
  test.skip(!hasCaptures, 'The captures are not here.');
  const { page } = await openCores(launch);
  const paths = capturesOf('cpu')
    .filter(({ file, text }) => /^powermetrics-(text|plist)/.test(file) && text.includes('-Cluster'))
    .map(({ file }) => join(SHARED, 'captures/cpu', file));
  const drawn = [];
  for (const path of paths) {
    const { stdout, stderr } = await castellan(['cores', '--json', '--count', '1', '--from', path]);
    if (stdout === '') {
      // A summary or a fragment holds no sample, and the window says so as the command line does.
      await dropFile(page, path);
      await expect(page.getByRole('alert')).toContainText(stderr.slice(stderr.indexOf(path)).trim());
      continue;
    }
    const names = new Set(readFileSync(path, 'utf8').match(/\w+-Cluster/g));
    await expectClustersDrawn(page, path, names);
    drawn.push(path);
  }
  expect(drawn.length).toBeGreaterThanOrEqual(15);

  await open(page, join(SHARED, 'captures/cpu/powermetrics-text/m1pro-macos13-default.txt'));
  await expect(headline(page)).toContainText('drawing 5.53 W');
});

test('a short file fills the charts, zooms by dragging, and cannot be mistaken for a recording in progress', async ({
  launch,
}) => {
  const { page } = await openCores(launch);
  const path = scratchFile('short.txt', textFile(madeUpSamples(4)));
  await expectClustersDrawn(page, path, ['E-Cluster', 'P0-Cluster', 'P1-Cluster']);
  await expect(button(page, 'Record…')).toBeDisabled();
  const span = page.getByLabel('Span').locator('option:checked');
  await expect(span).toHaveText('Show all');
  await dragAcross(page, 0.3, 0.7);
  await expect(span).toHaveText(/^Show [\d.]+ m?s$/);
  await page.getByLabel('Span').selectOption('Show all');
  await expect(span).toHaveText('Show all');

  await dropFile(page, scratchFile('notes.txt', 'name,load\n'));
  await expect(page.getByRole('alert')).toContainText(/notes\.txt could not be read.*powermetrics/);
});

test('32 cores and their busiest processes fit the first screen, share one cursor and can be exported', async ({
  launch,
}) => {
  const { app, page } = await openCores(launch);
  await button(page, 'Show a Sample Chip').click();
  await expect(headline(page)).toContainText(/was the busiest process.*Every group of cores was busy/);
  const clusters = page.getByRole('region', { name: 'Processor cores' }).locator('.track.cluster p > span');
  await expect(clusters).toHaveText([
    ...[1, 2, 3, 4].map((n) => `Performance ${n}`),
    'Efficiency 1',
    'Efficiency 2',
  ]);
  await expect(page.locator('.processes tbody tr').nth(2)).toBeInViewport({ ratio: 1 });

  await page.locator('#each-core summary').click();
  await page.locator('#frequencies summary').click();
  await expect(page.locator('.track.strip')).toHaveCount(32);
  await expect(page.getByText('Time spent at each speed: Performance')).toBeVisible();
  await page
    .locator('.pointer')
    .first()
    .hover({ position: { x: 20, y: 20 } });
  await expect(headline(page)).not.toContainText('Every group');
  const lefts = await page
    .locator('.cursor')
    .evaluateAll((lines) => lines.map((line) => line.getBoundingClientRect().x));
  expect([lefts.length, new Set(lefts).size]).toEqual([4, 1]);

  for (const [label, name, start] of [
    ['CSV…', 'c.csv', '"end_ms","elapsed_ms"'],
    ['PNG…', 'c.png', '\x89PNG'],
  ]) {
    const file = join(scratchFolder(), name);
    await answerDialogsWith(app, file);
    await page.evaluate(() => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      const { fillText } = prototype;
      window.written = [];
      prototype.fillText = function (...args) {
        window.written.push(args[0]);
        fillText.apply(this, args);
      };
    });
    await button(page, label).click();
    await expect(page.getByText(`Saved ${name}.`)).toBeVisible();
    expect(readFileSync(file, 'latin1').slice(0, start.length)).toBe(start);
  }
  expect(await page.evaluate('written[0]')).toContain('This is a made-up sample of a 32-core chip');
  await expectAccessible(page);

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(760, 480));
  await expect.poll(() => page.evaluate(() => innerWidth)).toBeLessThanOrEqual(760);
  const cutOff = () =>
    page
      .locator('.scroller, .transport, .toolbar, .track p, .processes td:not(:first-child, .minor)')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
      );
  await expect.poll(cutOff).toEqual([]);
});
