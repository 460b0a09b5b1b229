// The npm scripts. This file, setup/ and package/ import only Node's own modules, so that they run on a fresh clone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { buildPackages } from './package/build-packages.mjs';
import { lintWorkflows } from './setup/actionlint.mjs';
import { CLI, ensureBundles, ensureManual, forgetBundles } from './setup/bundles.mjs';
import { ensureElectron } from './setup/electron.mjs';
import { ensureFleetTools } from './setup/fleet-tools.mjs';
import { buildArmHelper, buildSanitizedHelpers, crossCompileHelper } from './setup/helper-checks.mjs';
import { buildHelper, buildHelperIfPossible } from './setup/helper.mjs';
import { ensureLinuxLibraries, hasDisplay } from './setup/linux-libraries.mjs';
import { ensureBenchTools, ensureProcessTools, ensureZig } from './setup/native-tools.mjs';
import { ensureNode20, ensureRecentNode, nodeIsRecentEnough } from './setup/node.mjs';
import { ensureManualCheckers, ensureYara } from './setup/optional-tools.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { attempt, isRoot, PROJECT, run, runTool, say, SetupError } from './setup/shell.mjs';

// Chromium refuses to start its sandbox as root.
const sandboxFlags = isRoot ? ['--no-sandbox'] : [];

function prepareElectron() {
  const electron = ensureElectron();
  ensureLinuxLibraries(electron);
  process.env.ELECTRON_EXEC_PATH = electron;
  // Some editors set this in their terminals, and it would stop any window from opening.
  delete process.env.ELECTRON_RUN_AS_NODE;
  return electron;
}

function runWithDisplay(program, args) {
  if (hasDisplay()) run(program, args);
  else run('xvfb-run', ['-a', '-s', '-screen 0 1600x1200x24', program, ...args]);
}

const playwright = (args) => runWithDisplay(join(PROJECT, 'node_modules/.bin/playwright'), ['test', ...args]);

function build() {
  ensureBundles();
  buildHelperIfPossible();
}

function buildForTests() {
  ensureBundles();
  buildHelper({ strict: true });
  ensureProcessTools();
}

function prepareUnitTests() {
  buildForTests();
  buildSanitizedHelpers();
  buildArmHelper();
  ensureFleetTools();
  ensureManualCheckers();
  ensureYara();
}

const TEST_STAGES = {
  lint() {
    runTool('oxlint', ['--deny-warnings']);
    runTool('prettier', ['--check', '--log-level', 'warn', '.']);
    runTool('knip', ['--no-progress']);
    runTool('knip', ['--no-progress', '--production']);
    lintWorkflows();
  },
  types: () => runTool('tsc', []),
  native() {
    buildHelper({ strict: true });
    buildSanitizedHelpers();
  },
  cross: crossCompileHelper,
  unit(args) {
    prepareUnitTests();
    runTool('vitest', ['run', ...args]);
  },
  e2e(args) {
    buildForTests();
    prepareElectron();
    // Those tagged @alone measure the load of the cores. The rest can share them, given a virtual display each.
    const workers = `--workers=${hasDisplay() ? 1 : 2}`;
    playwright(['--project=e2e', workers, ...args]);
    playwright(['--project=e2e-alone', '--pass-with-no-tests', ...args]);
  },
  package(args) {
    ensureBundles();
    prepareElectron();
    ensureNode20();
    buildPackages({ appOnly: true });
    playwright(['--project=package', '--workers=2', ...args]);
  },
};

function runStage(name, args = []) {
  say(`Checking: ${name}`);
  TEST_STAGES[name](args);
}

const TASKS = {
  build,
  dist: () => buildPackages(),
  format: () => runTool('prettier', ['--write', '--log-level', 'warn', '.']),
  start(args) {
    build();
    if (hasDisplay()) return run(prepareElectron(), [...sandboxFlags, PROJECT, ...args]);
    say('There is no display to open a window on, so here is the status of a sample Mac:');
    return run(process.execPath, [CLI, 'status', '--sample']);
  },
  dev(args) {
    if (!hasDisplay()) throw new SetupError('`npm run dev` needs a display.');
    prepareElectron();
    buildHelperIfPossible();
    ensureManual();
    forgetBundles();
    runTool('electron-vite', ['dev', '--watch', ...(isRoot ? ['--noSandbox'] : []), '--', ...args]);
  },
  async test([only, ...args]) {
    if (only && !Object.hasOwn(TEST_STAGES, only)) {
      throw new SetupError(`Unknown stage "${only}": use ${Object.keys(TEST_STAGES).join(', ')}.`);
    }
    if (only) return runStage(only, args);
    // The first stages keep one core busy at most, so they run in two lanes. Only this one may call apt.
    if (process.platform !== 'darwin') ensureZig();
    const otherLane = spawn(process.execPath, [import.meta.filename, 'check-source'], { stdio: 'inherit' });
    const otherLaneEnd = once(otherLane, 'exit');
    runStage('native');
    prepareUnitTests();
    prepareElectron();
    const [status] = await otherLaneEnd;
    if (status !== 0) throw new SetupError('A check of the source failed: see above.');
    return ['unit', 'e2e', 'package'].forEach((name) => runStage(name));
  },
  'check-source': () => ['lint', 'types', 'cross'].forEach((name) => runStage(name)),
  bench(args) {
    buildForTests();
    ensureBenchTools();
    ensureYara();
    prepareElectron();
    playwright(['--project=bench', ...args]);
  },
  screenshots(args) {
    build();
    prepareElectron();
    playwright(['--project=screenshots', ...args]);
  },
};

try {
  if (nodeIsRecentEnough()) {
    const [task, ...args] = process.argv.slice(2);
    ensurePackages();
    await TASKS[task](args);
  } else {
    const bin = ensureRecentNode();
    const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
    process.exitCode = attempt(join(bin, 'node'), process.argv.slice(1), { env }).status ?? 1;
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
