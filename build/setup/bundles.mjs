import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT, run, runTool, say } from './shell.mjs';

const INPUTS = ['electron', 'src', 'build', 'package.json', 'package-lock.json', 'electron.vite.config.ts'];
const MANUAL_INPUTS = ['docs', 'build/manual', 'src/styles/theme.css', 'package-lock.json'];
export const CLI = join(PROJECT, 'out/cli/castellan.cjs');

function hashOf(inputs) {
  const hash = createHash('sha256').update(process.env.CASTELLAN_RELEASE ?? '');
  for (const input of inputs.map((name) => join(PROJECT, name))) {
    const paths = statSync(input).isDirectory()
      ? readdirSync(input, { recursive: true }).map((name) => join(input, name))
      : [input];
    for (const path of paths.sort()) {
      if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
    }
  }
  return hash.digest('hex');
}

const STAMP = join(PROJECT, 'out/.inputs-hash');

export const forgetBundles = () => rmSync(STAMP, { force: true });

const environmentFor = (isRelease) => (isRelease ? { ...process.env, CASTELLAN_RELEASE: '1' } : process.env);

export function bundleCli({ out = join(PROJECT, 'out'), isRelease = false } = {}) {
  const args = ['--config', 'build/cli.vite.config.ts', '--outDir', join(out, 'cli'), '--logLevel', 'warn'];
  runTool('vite', ['build', ...args], { env: environmentFor(isRelease) });
  chmodSync(join(out, 'cli/castellan.cjs'), 0o755);
}

export const writeManual = (out) => run(process.execPath, ['build/manual/write.mjs', join(out, 'manual')]);

/** It has a stamp of its own, so that a change in docs/ rebuilds nothing else. */
export function ensureManual() {
  const stamp = join(PROJECT, 'out/manual/.inputs-hash');
  const hash = hashOf(MANUAL_INPUTS);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
  writeManual(join(PROJECT, 'out'));
  writeFileSync(stamp, hash);
}

export function bundleAll({ out = join(PROJECT, 'out'), isRelease = false } = {}) {
  bundleCli({ out, isRelease });
  runTool('electron-vite', ['build', '--outDir', out, '--logLevel', 'warn'], {
    env: environmentFor(isRelease),
  });
}

export function ensureBundles() {
  ensureManual();
  const hash = hashOf(INPUTS);
  if (existsSync(STAMP) && existsSync(CLI) && readFileSync(STAMP, 'utf8') === hash) return;
  say('Building');
  forgetBundles();
  bundleAll();
  writeFileSync(STAMP, hash);
}
