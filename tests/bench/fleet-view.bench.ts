import { reportOfMacs } from '../../electron/api/fleet-totals';
import { answerDialogsWith, chooseMenuItem, expect, test } from '../e2e/app';
import { manyMacs } from '../support/many-macs';
import { alternate, median, printRatio } from './measure';

const MAC_COUNT = 5000;
const READ_COUNT = 125;
const GOAL_MS = 100;

/** In the page: from the event to the first task after the frame that shows its result. */
async function timeToPaint({ selector, text, value }) {
  const element = [...document.querySelectorAll(selector)].find((each) => !text || each.textContent === text);
  const grid = document.querySelector('[role=grid]');
  const before = grid.textContent;
  const startMs = performance.now();
  if (value === undefined) element.click();
  else {
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), 'value').set.call(element, value);
    element.dispatchEvent(new Event(element.tagName === 'SELECT' ? 'change' : 'input', { bubbles: true }));
  }
  await new Promise(requestAnimationFrame);
  const hasChanged = grid.textContent !== before;
  await new Promise((resolve) => setTimeout(resolve));
  return { ms: performance.now() - startMs, hasChanged };
}

const heading = (text) => ({ selector: '[role=columnheader]', text });
const search = (value) => ({ selector: '[type=search]', value });
const check = (value) => ({ selector: 'select[aria-label=Check]', value });
const STEPS = {
  'sort by name': [heading('Mac')],
  'sort by serial number': [heading('Serial number')],
  'sort by a check': [heading('FileVault')],
  'search, leaving many': [search('n mac'), search('')],
  'search, leaving few': [search('josé'), search('')],
  'filter by a check': [{ selector: '.totals .counted' }, check('0')],
};

test('fleet view', async ({ launch }) => {
  const { app, page } = await launch(null, ['--sample', '--offline']);
  await expect(page.getByText('made-up sample')).toBeVisible();
  await page.evaluate(() => void window.castellan.listen('fleet', (table) => (window.table = table)));
  await answerDialogsWith(app, manyMacs(READ_COUNT));
  await chooseMenuItem(app, 'Open a Folder of Checkup Files…');
  await expect(page.getByRole('grid')).toBeVisible({ timeout: 120_000 });

  // Reading is measured in fleet.bench.ts. Here the rows are copied, each under a name of its own, in no order.
  const { id, report } = await page.evaluate(() => window.table);
  const macs = Array.from({ length: MAC_COUNT }, (_, index) => {
    const [mac, number] = [report.macs[index % READ_COUNT], (index * 2713) % MAC_COUNT];
    const name = mac.name.replace(/\d+$/, number);
    return { ...mac, name, file: `/${number}.json`, serialNumber: `EXAMPLE${number}` };
  });
  await app.evaluate(
    ({ BrowserWindow }, json) =>
      BrowserWindow.getAllWindows()[0].webContents.send('event', 'fleet', JSON.parse(json)),
    JSON.stringify({ id, report: reportOfMacs(report, macs) }),
  );
  await expect(page.getByText('5,000 of 5,000')).toBeVisible();

  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadMs = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value *
    1000;
  for (const [name, steps] of Object.entries(STEPS)) {
    let slowestMs = 0;
    const workMs = [];
    async function slowerStepMs() {
      const times = [];
      for (const step of steps) {
        await page.waitForTimeout(150);
        const beforeMs = await threadMs();
        const { ms, hasChanged } = await page.evaluate(timeToPaint, step);
        workMs.push((await threadMs()) - beforeMs);
        expect(hasChanged, name).toBe(true);
        times.push(ms);
      }
      slowestMs = Math.max(slowestMs, ...times);
      return Math.max(...times);
    }
    printRatio(`5,000 Macs, ${name}, against the goal`, await alternate(7, slowerStepMs, () => GOAL_MS), 1);
    console.log(
      `  the slowest, counting the first: ${slowestMs.toFixed(1)} ms; most work on the page's thread: ${Math.max(...workMs).toFixed(1)} ms, median ${median(workMs).toFixed(1)} ms`,
    );
  }
});
