import { parse } from 'csv-parse/sync';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { castellan, startCli } from '../support/cli';
import { hasRoomFor, scratchFolder, writeDeep } from '../support/scratch';

const lab = (line, options, ...more) => castellan(['lab', ...line.split(' '), ...more], options);
const withHome = () => ({ env: { CASTELLAN_HOME: scratchFolder() } });
const isAlive = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

test('runs are measured, saved, compared, exported and deleted', async () => {
  const home = withHome();
  const first = (await lab('cores --kernel vector --threads 2 --seconds 0.1 --json', home)).json();
  expect(first.opsPerSecond).toBeGreaterThan(0);
  expect(first.steps).toMatchObject([{ threads: 2, opsPerSecond: first.opsPerSecond }]);
  const second = await lab('cores --threads 1,3 --seconds 0.05 --qos 9 --chip M1 --fixed-work', home);
  expect(second.stdout).toMatch(/█[^]*A prediction, not a measurement[^]*3 on Efficiency at 1000 MHz/);
  expect(second.stdout.includes('only approximated')).toBe(process.platform === 'linux');
  expect(second.stdout).toMatch(
    /When each thread finished:\n.*\n *3 threads +[\d.]+ m?s, [\d.]+ m?s, [\d.]+ m?s\n/,
  );
  expect((await lab('runs', home)).stdout).toContain(
    'Decimals (float) · Priority: Background (very low) · 1, 3 threads',
  );
  expect(second.stderr).toMatch(/% Running 3 threads/);

  const ids = (await lab('runs --json', home)).json().runs.map(({ id }) => id);
  expect(ids).toEqual([expect.any(String), first.id]);
  expect((await lab(`show ${first.id} --json`, home)).json()).toEqual(first);
  expect((await lab('show', home, ...ids)).stdout).toMatch(
    /Priority +Background \(very low\) +User-interactive \(highest\)/,
  );
  const rows = parse((await lab('show --csv', home, ...ids)).stdout, { columns: true });
  expect(rows.map(({ kernel, threads }) => `${kernel} ${threads}`)).toEqual([
    'float 1',
    'float 3',
    'vector 2',
  ]);
  expect(rows[0]).toHaveProperty('otherLoadCores');
  await lab(`delete ${first.id}`, home);
  expect(await lab(`show ${first.id}`, home)).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining(first.id),
  });
});

test('zlib and the user’s command are timed, round by round after a warm-up', async () => {
  const zlib = (await lab('threads --threads 1-2 --repeats 2 --megabytes 1 --json')).json();
  expect(zlib.timings.map(({ seconds }) => seconds.length)).toEqual([2, 2]);
  expect(zlib.fits.lastThreads).toBe(2);

  const log = join(scratchFolder(), 'log');
  const command = `echo {threads}/{threads} >> ${log}; sleep 0.0{threads}`;
  const own = (await lab('threads --threads 2,5 --repeats 2 --json --command', {}, command)).json();
  expect(readFileSync(log, 'utf8')).toBe('5/5\n2/2\n5/5\n2/2\n5/5\n');
  expect(Math.min(...own.timings[1].seconds)).toBeGreaterThanOrEqual(0.05);
});

test.runIf(process.platform === 'linux')(
  'Ctrl-C ends the command and its children, and saves nothing',
  async () => {
    const [home, pidFile] = [withHome(), join(scratchFolder(), 'pid')];
    const run = startCli(
      ['lab', 'threads', '--command', `sleep 60{threads} & echo $! > ${pidFile}; wait`],
      home,
    );
    await expect.poll(() => readFileSync(pidFile, 'utf8'), { timeout: 20_000 }).toMatch(/\d\n/);
    run.child.kill('SIGINT');
    expect(await run.done).toMatchObject({
      exit: 3,
      stdout: '',
      stderr: expect.stringContaining('Interrupted'),
    });
    await expect.poll(() => isAlive(Number(readFileSync(pidFile, 'utf8'))), { timeout: 20_000 }).toBe(false);
    expect((await lab('runs --json', home)).json().runs).toEqual([]);
  },
);

test.runIf(hasRoomFor(2e8))(
  'both disk tests say what they will write, and leave the folder as it was',
  async () => {
    const folder = scratchFolder();
    writeDeep(join(folder, 'mine'), 'mine');
    expect((await lab('disk --largest 10 --dry-run', {}, folder)).stdout).toContain('This writes 51 MB');
    expect(await lab('disk --largest 10', {}, folder)).toMatchObject({
      exit: 3,
      stderr: expect.stringContaining('--yes'),
    });
    const sizes = await lab('disk --largest 10 --yes', {}, folder);
    expect(sizes.stdout).toMatch(/^This disk writes at [^]*read 10 MB +█/);
    expect(sizes.stderr).toMatch(/^castellan: This writes 51 MB[^]*100% Read/);
    const sustained = (
      await lab('sustained --gigabytes 0.1 --copy 50 --recovery 1 --yes --json', {}, folder)
    ).json();
    expect(sustained.segments.at(-1).endBytes / 1e6).toBeCloseTo(100, 1);
    expect(sustained.conclusion).toContain('A 50 GB copy');
    expect(readdirSync(folder)).toEqual(['mine']);
  },
);

test('the next launch clears what a crash left, and nothing else', async () => {
  const [home, folder] = [withHome(), scratchFolder()];
  const notes = join(home.env.CASTELLAN_HOME, 'Disk tests');
  const idOf = (digit) => String(digit).repeat(36);
  const note = (digit, fields) =>
    writeDeep(join(notes, `${idOf(digit)}.json`), JSON.stringify({ folder, pid: 2 ** 30, ...fields }));
  const nameOf = (digit) => `.castellan-disk-test-${idOf(digit)}`;
  for (const digit of [1, 2, 5]) writeDeep(join(folder, nameOf(digit)), '');
  mkdirSync(join(folder, nameOf(3)));
  note(1);
  note(2, { pid: process.pid });
  note(3);
  note(4, { folder: join(folder, 'unplugged') });
  await lab('runs', home);
  expect(readdirSync(folder)).toEqual([2, 3, 5].map(nameOf));
  expect(readdirSync(notes)).toEqual([2, 4].map((digit) => `${idOf(digit)}.json`));
});

test.each([
  ['cores --threads 101', '--threads'],
  ['cores --qos 21', '--qos'],
  ['cores --kernel gpu', '--kernel'],
  ['cores --seconds 0', '--seconds'],
  ['cores --sample', '--sample does not apply'],
  ['threads --threads 2', 'at least two'],
  ['threads --command true', '{threads}'],
  ['threads --threads 1,2 --command no-such-tool-{threads}', /With 2 threads .* status 127.*no-such-tool-2/],
  ['disk /no/such/folder --yes', '/no/such/folder cannot be tested: it does not exist'],
])('lab %s is refused', async (line, cause) => {
  const { exit, stdout, stderr } = await lab(line);
  expect([exit, stdout]).toEqual([3, '']);
  expect(stderr).toMatch(cause);
});
