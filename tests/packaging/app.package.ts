import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium, expect, test } from '@playwright/test';
import { readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { MIGRATIONS } from '../../electron/store/migrations';
import { button, ELECTRON_FLAGS, headline } from '../e2e/app';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan, PROJECT, startProgram } from '../support/cli';
import { removeScratchFolders, scratchFile, scratchFolder } from '../support/scratch';
import {
  ADMIN_FILES,
  expectToIgnoreFakeMac,
  expectToSampleCores,
  expectToShowSample,
} from './command-checks';

const isMac = process.platform === 'darwin';
const archSuffix = process.arch === 'x64' ? '' : `-${process.arch}`;
const APP = join(
  PROJECT,
  'dist',
  isMac ? `mac${archSuffix}/Castellan.app/Contents` : `linux${archSuffix}-unpacked`,
);
const EXECUTABLE = join(APP, isMac ? 'MacOS/Castellan' : 'castellan-app');
const RESOURCES = join(APP, isMac ? 'Resources' : 'resources');
const MOST_BYTES = 15_000_000;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .toSorted();

/** Through two links, one of them relative, with no display and nothing in PATH. */
function launcher(args, env = {}) {
  const folder = scratchFolder();
  symlinkSync(join(RESOURCES, 'bin/castellan'), join(folder, 'with space'));
  symlinkSync('with space', join(folder, 'castellan'));
  return startProgram([join(folder, 'castellan'), ...args], { env: { ...env, PATH: scratchFolder() } }).done;
}

test.afterAll(removeScratchFolders);

test('the window shows Status, live Cores, Logs and the manual, and ignores a fake Mac', async () => {
  const mac = new FakeMac(new MadeUpMac());
  // Off a Mac, a window that honoured the fake Mac would check it instead of opening a sample.
  const source = isMac ? ['--sample', '--offline'] : ['--offline'];
  const app = startProgram([EXECUTABLE, ...ELECTRON_FLAGS, '--remote-debugging-port=0', ...source], {
    env: { ...process.env, ...mac.env },
  });
  try {
    await expect.poll(() => app.output.stderr, { timeout: 60_000 }).toMatch(/ws:\/\/127\.0\.0\.1:\S+\s/);
    const browser = await chromium.connectOverCDP(app.output.stderr.match(/ws:\/\/\S+/)[0]);
    const [context] = browser.contexts();
    await expect.poll(() => context.pages().length).toBe(1);
    const [page] = context.pages();
    await expect(page.locator('.banner')).toContainText('sample');
    await expect(headline(page)).toContainText('up to date');
    await button(page.getByRole('navigation'), 'Cores').click();
    await expect(headline(page)).toContainText('% active');
    // Its worker has to start from inside the archive.
    await button(page.getByRole('navigation'), 'Logs').click();
    await expect(headline(page)).toContainText('6 entries');
    const opening = context.waitForEvent('page');
    await page.evaluate(() => window.castellan.request('manual:open', 'logs'));
    const manual = await opening;
    await expect(manual.getByRole('heading', { level: 1 })).toHaveText('Logs');
    await expect(manual.locator('img').first()).not.toHaveJSProperty('naturalWidth', 0);
    expect(mac.calls()).toEqual([]);
  } finally {
    // Playwright's own close would wait half a minute for Electron.
    app.child.kill('SIGKILL');
    await app.done;
  }
});

test('code and assets stay small, with one helper and one database driver', () => {
  const bytes = filesIn(RESOURCES).reduce((sum, name) => sum + statSync(join(RESOURCES, name)).size, 0);
  expect(bytes).toBeLessThan(MOST_BYTES);
  expect(filesIn(join(RESOURCES, 'app.asar.unpacked'))).toEqual([
    `node_modules/better-sqlite3/prebuilds/${process.platform}-${process.arch}.node`,
    'out/native/castellan-helper',
  ]);
  expect(filesIn(RESOURCES)).toEqual(expect.arrayContaining(['LICENSE', 'bin/castellan', ...ADMIN_FILES]));
});

test('the fuses are set', async () => {
  const { ENABLE, DISABLE } = FuseState;
  expect(await getCurrentFuseWire(EXECUTABLE)).toMatchObject({
    [FuseV1Options.RunAsNode]: ENABLE,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: DISABLE,
    [FuseV1Options.EnableNodeCliInspectArguments]: DISABLE,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: ENABLE,
    [FuseV1Options.OnlyLoadAppFromAsar]: ENABLE,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: DISABLE,
    [FuseV1Options.EnableCookieEncryption]: DISABLE,
  });
});

test('the command shows a sample, samples the cores and ignores a fake Mac', async () => {
  await expectToShowSample(launcher);
  await expectToSampleCores(launcher);
  await expectToIgnoreFakeMac(launcher);
});

// Off a Mac no command opens the database, so this loads the driver from where the command would.
test('run as Node, the app reads a database with its own driver', async () => {
  const mac = new FakeMac(new MadeUpMac());
  await castellan(['status', '--quick', '--offline'], { env: mac.env });
  const script = `
    const [cli, path] = process.argv.slice(1);
    const Driver = require('node:module').createRequire(cli)('better-sqlite3');
    console.log(new Driver(path, { fileMustExist: true }).pragma('user_version', { simple: true }));
    console.log(Object.keys(require.cache).find((name) => name.endsWith('.node')));`;
  const paths = [join(RESOURCES, 'app.asar/out/cli/castellan.cjs'), join(mac.home, 'castellan.db')];
  const { stdout, stderr } = await startProgram([EXECUTABLE, '-e', script, ...paths], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  }).done;
  expect(stdout.split('\n'), stderr).toEqual([
    String(MIGRATIONS.length),
    expect.stringContaining(RESOURCES),
    '',
  ]);
});

test('the command takes no code from NODE_OPTIONS', async () => {
  const NODE_OPTIONS = `--require ${scratchFile('extra.cjs', 'process.exit(42)')}`;
  expect(await launcher(['--version'], { NODE_OPTIONS })).toMatchObject({ exit: 0, stderr: '' });
});
