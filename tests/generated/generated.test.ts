import { Command } from 'commander';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { jamfSchema } from '../../build/jamf-schema';
import { jsonSchemas } from '../../build/json-schemas';
import { manPage } from '../../build/man-page';
import { rootScripts } from '../../build/root-scripts';
import { optionalTool } from '../../build/setup/optional-tools.mjs';
import { zshCompletions } from '../../build/zsh-completions';
import { castellan, PROJECT } from '../support/cli';
import { feedOfToday } from '../support/feed-server';
import { folderOf, scratchFolder, writeDeep } from '../support/scratch';
import { sonomaBehind } from '../support/updates';

/** The entry point builds the program and parses at once, so it is caught at that call. */
async function realProgram() {
  const parse = vi.spyOn(Command.prototype, 'parseAsync').mockResolvedValue(undefined);
  const crashListeners = process.listeners('uncaughtException');
  await import('../../electron/cli/index');
  for (const listener of process.listeners('uncaughtException'))
    if (!crashListeners.includes(listener)) process.off('uncaughtException', listener);
  const [program] = parse.mock.contexts;
  parse.mockRestore();
  return program;
}

const program = await realProgram();
const fresh = {
  ...jsonSchemas(),
  ...(await jamfSchema()),
  ...rootScripts(),
  'man/castellan.1': manPage(program),
  'completions/_castellan': zshCompletions(program),
};
if (process.env.UPDATE_GENERATED === '1')
  for (const [path, text] of Object.entries(fresh)) writeDeep(join(PROJECT, path), text);

const committed = (path) => readFileSync(join(PROJECT, path), 'utf8');
const run = (tool, ...args) => spawnSync(tool, args, { cwd: PROJECT, encoding: 'utf8' });

test.each(Object.keys(fresh))('%s is current', (path) => {
  expect(committed(path), 'Run: UPDATE_GENERATED=1 npm test -- unit generated').toBe(fresh[path]);
});

test('the man page and the completions have nested commands, and no hidden flag', () => {
  expect(fresh['man/castellan.1']).toMatch(/\.SS "castellan kexts remove [^]*\\-\\-force/);
  const cores = /^_castellan_cores\(\)[^}]*/m.exec(fresh['completions/_castellan'])[0];
  expect(cores).toMatch(/--from\[.*:_files'/);
  expect(cores).not.toContain('--offline');
});

test.runIf(optionalTool('mandoc'))('mandoc finds no fault in the man page', () => {
  expect(run('mandoc', '-T', 'lint', '-W', 'warning', 'man/castellan.1')).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test.runIf(optionalTool('zsh'))('zsh parses the completions', () => {
  expect(run('zsh', '-n', 'completions/_castellan')).toMatchObject({ status: 0, stderr: '' });
});

describe('real output fits its schema, as does a field more, but not a field less', () => {
  const json = async (...args) => (await castellan([...args, '--json'])).json();
  const neglected = ['--sample', 'neglected'];
  async function snapshot() {
    const file = join(scratchFolder(), 'mac.json');
    await castellan(['capture', file, ...neglected]);
    return JSON.parse(readFileSync(file, 'utf8'));
  }
  async function actionResult() {
    const args = ['update', '--yes', '--json', '--feed', folderOf(feedOfToday())];
    return (await castellan(args, { env: sonomaBehind().env })).json();
  }

  test.each([
    ['status', 'checks', () => json('status', ...neglected)],
    [
      'status-table',
      'macs',
      async () => json('status', '--snapshot', folderOf({ 'a.json': JSON.stringify(await snapshot()) })),
    ],
    ['plan', 'steps', () => json('update', '--dry-run', ...neglected)],
    ['action-result', 'changes', actionResult],
    ['history', 'events', () => json('history', ...neglected)],
    ['rules', 'rules', () => json('rules', ...neglected)],
    ['kexts', 'kexts', () => json('kexts', ...neglected)],
    ['items', 'items', () => json('items', ...neglected)],
    ['inspect', 'headline', () => json('inspect', '/Library/Extensions/ExampleMixer.kext', ...neglected)],
    ['cores-line', 'cpus', () => json('cores', '--interval', '100', '--count', '1')],
    ['lab-run', 'steps', () => json('lab', 'cores', '--threads', '1', '--seconds', '0.05')],
    ['storage', 'findings', () => json('storage', ...neglected)],
    ['doctor', 'probes', () => json('doctor', ...neglected)],
    ['snapshot', 'commands', snapshot],
  ])('%s', async (name, list, produce) => {
    const text = committed(`schemas/${name}.schema.json`);
    const schema = z.fromJSONSchema(JSON.parse(text));
    const output = await produce();
    expect(output[list].length).toBeGreaterThan(0);
    expect(schema.safeParse({ ...output, addedLater: true }).error).toBeUndefined();
    expect(schema.safeParse({ ...output, [list]: undefined }).success).toBe(false);
    expect(text).not.toContain('"additionalProperties": false');
    const [{ properties }] = JSON.parse(text).oneOf ?? [JSON.parse(text)];
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(output)));
  });
});
