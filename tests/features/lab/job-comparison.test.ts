import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { concludeJob, variantsOf, withCacheJudged } from '../../../electron/features/lab/job/compare';
import { archiveIn, compressCommand, copyInput } from '../../../electron/features/lab/job/compress';
import { fillIn } from '../../../electron/features/lab/job/placeholders';
import { checkJob } from '../../../electron/features/lab/job/plan-job';
import { scratchFile, scratchFolder } from '../../support/scratch';

const runOf = (seconds, limit, energyJoules = null) => ({
  trace: { seconds, energyJoules },
  verdict: { limit },
});
const measured = (label, limit, all) => ({
  setting: { label },
  runs: all.map((seconds) => runOf(seconds, limit)),
});

test.each([
  [
    [19, 19.2, 18.9],
    [10, 10.1, 9.9],
    null,
    'The job was limited by writing to Photos. On Fast the job ran 1.9 times as fast.',
  ],
  [
    [10, 14, 18],
    [7, 8, 9],
    null,
    'The job was limited by writing to a disk. Changing the volume made no clear difference.',
  ],
  [
    [10, 10, 10],
    [9.8, 9.8, 9.8],
    null,
    'The job was limited by writing to a disk. Changing the volume made no clear difference.',
  ],
  [
    [10, 10.1],
    [37, 37.3],
    null,
    'The job was limited by writing to a disk. On Fast the job took 3.7 times as long.',
  ],
  [
    [10, 10.1],
    [37, 37.3],
    'Photos',
    'The job was limited by writing to Photos. On Fast the job took 3.7 times as long.',
  ],
  [
    [19],
    [10],
    null,
    'The job was limited by writing to a disk. One run of each cannot show whether the volume matters.',
  ],
])('%j against %j, known to use %s', (first, second, usedVolume, conclusion) => {
  const variants = variantsOf([measured('Photos', 'write', first), measured('Fast', 'write', second)], null);
  expect(concludeJob(variants, 'volume', usedVolume)).toBe(conclusion);
});

test('a limit is said of its own thread count, and the fastest count is named', () => {
  const variants = variantsOf(
    [
      measured('1 thread', 'one-core', [8, 8]),
      measured('4 threads', 'all-cores', [2, 2]),
      measured('8 threads', 'all-cores', [4, 4]),
    ],
    2e9,
  );
  expect(concludeJob(variants, 'threads', null)).toBe(
    'With 1 thread, the job was limited by the speed of one core. With 4 threads the job ran 4.0 times as fast.',
  );
  expect(variants.map(({ secondsPerGb }) => secondsPerGb)).toEqual([4, 1, 2]);
});

test('the limit needs most of the repeats, and the energy all of them', () => {
  const of = (...runs) => variantsOf([{ setting: {}, runs }], null)[0];
  expect(of(runOf(1, 'read', 5), runOf(2, 'write', 7), runOf(3, 'read', 6))).toMatchObject({
    limit: 'read',
    energyJoules: 6,
  });
  expect(of(runOf(1, 'read', 5), runOf(2, 'write'))).toMatchObject({ limit: 'unclear', energyJoules: null });
});

test.each(['{folder}/a', '"{folder}/a"', "'{folder}/a'", '"$(printf %s {folder})/a"', '${folder}{folder}/a'])(
  'a folder’s name stays text in %s',
  (word) => {
    const folder = `/Tom's  "films" $HOME $& * {threads}`;
    const { text, env } = fillIn(`printf '<%s>' ${word} {threads}`, folder, 4);
    expect(execFileSync('/bin/sh', ['-c', text], { env, encoding: 'utf8' })).toBe(`<${folder}/a><4>`);
  },
);

test('a job that read little of its input from disk was served by a cache', () => {
  const judged = (deviceReadBytes, allReadBytes = null) =>
    withCacheJudged({ wasCached: null, trace: { deviceReadBytes, allReadBytes } }, 1e9).wasCached;
  expect([judged(1e6), judged(9e8), judged(null), judged(1e6, 2e6)]).toEqual([true, false, null, null]);
});

test('off a Mac, the archive holds the whole file', async () => {
  const [bytes, scratch] = [randomBytes(3_500_000), join(scratchFolder(), 'job')];
  await copyInput(scratchFile('input', bytes), scratch, 'here', new AbortController().signal);
  const { argv, env } = compressCommand(scratch, 1, { isMac: false, root: '' });
  execFileSync(argv[0], argv.slice(1), { env });
  expect(gunzipSync(readFileSync(archiveIn(scratch))).equals(bytes)).toBe(true);
});

const orderOf = (fields) => ({
  places: [],
  threadCounts: [],
  qosLevels: [],
  repeats: 1,
  file: null,
  ...fields,
});
const command = (text) => ({ type: 'command', command: text });
const at = (folder) => ({ folder, label: folder });

test('there must be room for each copy and one archive', async () => {
  const places = [at(scratchFolder()), at(scratchFolder())];
  const order = orderOf({ job: { type: 'compress' }, file: scratchFile('input', 'x'.repeat(1000)), places });
  const withFree = (freeBytes) => checkJob(order, async () => ({ totalBytes: 10_000, freeBytes }));
  await expect(withFree(4020)).resolves.toBe(1000);
  await expect(withFree(4000)).rejects.toThrow('need 3.01 kB');
});

test.each([
  [{ job: command(' ') }, 'empty'],
  [{ job: command('ls {folder}') }, 'no folder is given'],
  [{ job: command('ls'), places: [at('/')] }, 'Put {folder}'],
  [{ job: command('ls'), threadCounts: [1, 2] }, 'Put {threads}'],
  [{ job: command('ls {folder}'), places: [at('/no/such')] }, '/no/such cannot be used: it does not exist'],
  [
    { job: command('xz -T{threads}'), threadCounts: [1, 2], qosLevels: ['default', 'utility'] },
    'one thing at a time',
  ],
  [{ job: { type: 'compress' }, file: '/' }, 'not a plain file'],
  [{ job: { type: 'app' }, repeats: 2 }, 'watched once'],
])('%j is refused', (fields, cause) => expect(checkJob(orderOf(fields))).rejects.toThrow(cause));
