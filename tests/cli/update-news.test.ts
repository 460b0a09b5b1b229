import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { castellan } from '../support/cli';
import { feedOfToday } from '../support/feed-server';
import { folderOf, scratchFile, scratchFolder, writeDeep } from '../support/scratch';
import { macBehind, sonomaBehind } from '../support/updates';

const NEWS = 'XProtect 5356 added 3 rules: 2 for Adload and 1 for Soma.';
const run = (options, ...args) => castellan([...args, '--feed', folderOf(feedOfToday())], options);

test('an update says what it changed, also without a database', async () => {
  const env = { ...sonomaBehind().env, CASTELLAN_HOME: scratchFile('not-a-folder', '') };
  expect((await run({ env }, 'update', '--yes')).stdout).toContain(`\n${NEWS}\n`);
});

test('a prerelease is also compared with the release before it', async () => {
  const mac = macBehind().set('prerelease', '5357');
  expect((await run(mac, 'update', '--yes', '--prerelease', '--json')).json().news).toEqual([
    'Compared with 5355, XProtect 5357 added 4 rules: 2 for Adload, 1 for Pirrit and 1 for Soma.',
    'Compared with 5356, XProtect 5357 added 1 rule for Pirrit.',
  ]);
});

test('a check loads the parser only for a version that is new to it', async () => {
  const mac = sonomaBehind();
  async function loadsParser() {
    const list = join(scratchFolder(), 'loaded');
    const noteLoaded = writeDeep(
      `${list}.cjs`,
      `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(list)}, Object.keys(require.cache).join('\\n')));`,
    );
    await run({ env: { ...mac.env, NODE_OPTIONS: `--require ${noteLoaded}` } }, 'status');
    const files = readFileSync(list, 'utf8').split('\n');
    return files.some((file) => readFileSync(file, 'utf8').includes('is not YARA'));
  }
  expect([await loadsParser(), await loadsParser()]).toEqual([true, false]);
});
