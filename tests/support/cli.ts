import { spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder, writeDeep } from './scratch';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(PROJECT, 'out/cli/castellan.cjs');
export const NOBODY = 65534;
export const isRoot = process.getuid() === 0;

/** It spares each of some thousand runs the compiling of the bundle. */
const NODE_COMPILE_CACHE = join(PROJECT, 'node_modules/.cache/node');

let ordinaryUser;

/** Root can read anything and needs no sudo, so such tests drop to "nobody", who may not reach the checkout. */
function ordinaryUserArguments() {
  if (!isRoot) return [CLI];
  if (!ordinaryUser) {
    const folder = scratchFolder();
    cpSync(join(PROJECT, 'out'), join(folder, 'out'), { recursive: true });
    cpSync(join(PROJECT, 'node_modules/better-sqlite3'), join(folder, 'node_modules/better-sqlite3'), {
      recursive: true,
    });
    const drop = `process.setgroups([]); process.setgid(${NOBODY}); process.setuid(${NOBODY});`;
    ordinaryUser = [
      '--require',
      writeDeep(join(folder, 'drop.cjs'), drop),
      join(folder, 'out/cli/castellan.cjs'),
    ];
  }
  return ordinaryUser;
}

const nodeSnapshot = process.env.CASTELLAN_TEST_NODE_SNAPSHOT;

export const cliArgv = ({ asOrdinaryUser = false } = {}) => [
  process.execPath,
  ...(nodeSnapshot ? ['--snapshot-blob', nodeSnapshot] : []),
  ...(asOrdinaryUser ? ordinaryUserArguments() : [CLI]),
];

/** The environment is built from nothing, so that no proxy or home of this machine leaks in. */
export function startProgram([program, ...args], { env = {}, stdin = '' } = {}) {
  const child = spawn(program, args, {
    cwd: '/',
    env: { PATH: process.env.PATH, NODE_COMPILE_CACHE, CASTELLAN_HOME: scratchFolder(), ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {});
  if (stdin !== null) child.stdin.end(stdin);
  const done = new Promise((resolve) =>
    child.on('close', (exit) => resolve({ ...output, exit, json: () => JSON.parse(output.stdout) })),
  );
  return { child, output, done };
}

export const startCli = (args, options = {}) => startProgram([...cliArgv(options), ...args], options);

export const castellan = (args, options = {}) => startCli(args, options).done;
