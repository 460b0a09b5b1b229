import AxeBuilder from '@axe-core/playwright';
import { _electron, test as base, expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { isRoot, PROJECT } from '../support/cli';
import { startFeedServer } from '../support/feed-server';
import { removeScratchFolders, scratchFolder } from '../support/scratch';

export const ELECTRON = process.env.ELECTRON_EXEC_PATH;
export const ELECTRON_FLAGS = [
  ...(isRoot ? ['--no-sandbox'] : []),
  '--disable-gpu',
  '--disable-background-networking',
  '--no-proxy-server',
];

/**
 * The inspector may run an evaluation in the midst of the app's own code, and then holds its result only weakly, so
 * a garbage collection fails it. Here each waits for its own turn of the event loop, which holds it meanwhile.
 * It answers in another, apart from whatever work it has set off.
 */
function evaluateInTurn(app) {
  const evaluate = app.evaluate.bind(app);
  app.evaluate = (work, argument) =>
    evaluate(
      new Function(
        '...args',
        `const inTurn = (value) => new Promise((go) => setImmediate(go, value));
        return inTurn().then(() => (${work})(...args)).then(inTurn)`,
      ),
      argument,
    );
}

/** Windows on one display share its focus and its clipboard, so workers that run side by side each start their own. */
// oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
async function ownDisplay({}, provide, { config }) {
  if (config.workers === 1) return provide({});
  const server = spawn(
    'Xvfb',
    ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-screen', '0', '1600x1200x24'],
    { stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const [number] = await once(createInterface(server.stdout), 'line');
  await provide({ DISPLAY: `:${number}` });
  server.kill();
}

export const test = base.extend({
  display: [ownDisplay, { scope: 'worker' }],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  feed: async ({}, provide) => {
    const feed = await startFeedServer();
    await provide(feed);
    await feed.stop();
  },

  /** With a fake Mac, the app gets the loopback mirror. Without one, it stays offline. */
  launch: async ({ feed, display }, provide) => {
    const apps = [];
    await provide(async (mac, args = mac ? ['--feed', feed.url] : ['--offline']) => {
      const app = await _electron.launch({
        executablePath: ELECTRON,
        args: [...ELECTRON_FLAGS, PROJECT, ...args],
        env: { ...process.env, ...display, CASTELLAN_HOME: scratchFolder(), ...mac?.env },
        colorScheme: null,
      });
      apps.push(app);
      evaluateInTurn(app);
      return { app, page: await app.firstWindow() };
    });
    for (const app of apps) await app.close().catch(() => {});
    removeScratchFolders();
  },
});

export const headline = (page) => page.locator('.headline');
export const checkRow = (page, id) => page.locator(`#check-${id}`);
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** A check that is in order has a row only while its group's fold is open. */
export async function openFolds(page) {
  await expect(page.locator('[id^="group-"]').first()).toBeVisible();
  await page.locator('[id^="group-"]').evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
}

export async function openCheck(page, id) {
  await openFolds(page);
  await checkRow(page, id).locator('summary').click();
  return checkRow(page, id);
}

export const showEvidence = (row) => button(row, 'Show the Evidence').click();

export async function finishedChecking(page) {
  await expect(page.getByText('Checked just now')).toBeVisible({ timeout: 30_000 });
  await expect(button(page, 'Check Again')).toBeVisible({ timeout: 30_000 });
}

export const chooseMenuItem = (app, label) =>
  app.evaluate(({ Menu }, id) => void Menu.getApplicationMenu().getMenuItemById(id).click(), label);

/** Native dialogs cannot be driven, so these answer them. */
export const answerDialogsWith = (app, path) =>
  app.evaluate(({ dialog }, chosen) => {
    dialog.showSaveDialog = async () => ({ filePath: chosen });
    dialog.showOpenDialog = async () => ({ filePaths: [chosen] });
  }, path);

/** As the system drops it, with a path. */
export async function dropFile(page, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
}

export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // Legacy mode needs no second page, which Electron cannot open.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // Only the colours differ between the two.
    const rules = ['color-contrast', 'link-in-text-block'];
    const { violations } = await (colorScheme === 'dark' ? axe.withRules(rules) : axe).analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)),
    ).toEqual([]);
  }
}

export { expect };

export const dimmedMenuItems = (app) =>
  app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()
      .items.flatMap(({ submenu }) => submenu.items)
      .flatMap(({ id, enabled }) => (id && !enabled ? id : [])),
  );
