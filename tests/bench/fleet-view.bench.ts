import { expect, test } from '../e2e/app';
import { manyMacs } from '../support/many-macs';
import { alternate, printRatio } from './measure';

const MAC_COUNT = 5000;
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
  const { page } = await launch(null, ['--snapshot', manyMacs(MAC_COUNT), '--offline']);
  await expect(page.getByText('5,000 of 5,000')).toBeVisible({ timeout: 300_000 });
  for (const [name, steps] of Object.entries(STEPS)) {
    let slowestMs = 0;
    async function slowerStepMs() {
      const times = [];
      for (const step of steps) {
        await page.waitForTimeout(150);
        const { ms, hasChanged } = await page.evaluate(timeToPaint, step);
        expect(hasChanged, name).toBe(true);
        times.push(ms);
      }
      slowestMs = Math.max(slowestMs, ...times);
      return Math.max(...times);
    }
    printRatio(`5,000 Macs, ${name}, against the goal`, await alternate(7, slowerStepMs, () => GOAL_MS), 1);
    console.log(`  the slowest, counting the first: ${slowestMs.toFixed(1)} ms`);
  }
});
