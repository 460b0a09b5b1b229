import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { castellan, startCli } from '../support/cli';
import { attachedDisks, macWithHdiutil } from '../support/images';
import { scratchFolder } from '../support/scratch';
import { sparseBundle } from '../support/storage';

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));

test('a creation is planned on any computer, and a size without a unit is refused', async () => {
  const folder = scratchFolder();
  const plan = (size) => castellan(['image', 'create', `${folder}/A`, '--size', size, '--dry-run', '--json']);
  expect((await plan('100 gb')).json().steps[1].argv).toContain('sparse-band-size=30048');
  expect(await plan('100')).toMatchObject({ exit: 3, stderr: expect.stringContaining('with its unit') });
  expect(readdirSync(folder)).toEqual([]);
});

test('a password goes to hdiutil’s stdin, and nowhere else', async () => {
  const [{ env }, path] = [macWithHdiutil(), `${scratchFolder()}/A.sparsebundle`];
  const image = (...args) =>
    castellan(['image', ...args, '--yes', '--json'], { env, stdin: 'open sésame\n' });
  const runs = [
    await image('create', path, '--size', '1GB', '--encrypt'),
    await image('resize', path, '--size', '2GB'),
  ];
  expect(runs.map((run) => run.json().outcome)).toEqual(['done', 'done']);
  // The stand-in writes the closing NUL as $.
  expect(readFileSync(`${path}/token`, 'utf8')).toBe('open sésame$');
  const kept = [
    JSON.stringify(runs),
    ...contentsOf(env.CASTELLAN_HOME),
    ...contentsOf(`${env.CASTELLAN_FAKE_MAC}/.fake`),
  ];
  expect(kept.filter((text) => text.includes('open s'))).toEqual([]);
});

test.each([
  ['create', 'create before', /New.sparsebundle was not made.*Nothing is left/],
  ['create', 'create after', /was not made.*Nothing is left/],
  ['measure', 'attach after', /was not made.*Nothing is left/],
  ['convert', 'convert before', /was not made.*is unchanged/],
  ['convert', 'convert after', /was not made.*is unchanged/],
  ['convert', 'attach after', /was not made.*is unchanged/],
  ['convert', 'detach after', /was not made.*is unchanged/],
  ['resize', 'resize before', /Resizing did not finish.*107 GB/],
  ['resize', 'resize after', /200 GB\. Resizing was not confirmed/],
  ['compact', 'compact before', /Compacting was not confirmed/],
])('%s, killed at "%s", loses nothing, and the next launch says so', async (verb, moment, notice) => {
  const [mac, path] = [macWithHdiutil().set('hdiutil-kill', moment), sparseBundle()];
  const bands = contentsOf(`${path}/bands`);
  const create = ['create', `${dirname(path)}/New`, '--size', '200GB'];
  const args = {
    create,
    measure: [...create, '--measure', 'ls {folder}'],
    resize: [verb, path, '--size', '200GB'],
  }[verb] ?? [verb, path];
  expect((await castellan(['image', ...args, '--yes'], mac)).exit).toBeNull();
  expect(attachedDisks(mac)).toHaveLength(moment === 'attach after' ? 1 : 0);

  const next = verb === 'measure' ? ['status', '--offline'] : ['image', 'compact', '/absent', '--yes'];
  expect((await castellan(next, mac)).stderr).toMatch(notice);
  expect([readdirSync(dirname(path)), attachedDisks(mac), contentsOf(`${path}/bands`)]).toEqual([
    [basename(path)],
    [],
    bands,
  ]);
});

test('compacting goes on to its end when Castellan is killed', async () => {
  const [mac, path] = [
    macWithHdiutil().fault('hdiutil-compact-waits'),
    sparseBundle({ files: { unused: '1' } }),
  ];
  const { child, output, done } = startCli(['image', 'compact', path, '--yes'], mac);
  await expect.poll(() => output.stderr, { timeout: 20_000 }).toContain('40%');
  child.kill('SIGKILL');
  await done;
  mac.fault('hdiutil-compact-waits', false);
  await expect.poll(() => readdirSync(`${path}/bands`), { timeout: 20_000 }).not.toContain('1');
});
