import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { measureCores } from '../../electron/features/lab/cores-under-load';
import { measureDisk, measureSustained } from '../../electron/features/lab/disk-speed';
import { runLab } from '../../electron/features/lab/run-lab';
import { PROJECT, startProgram } from '../support/cli';
import { scratchFile, scratchFolder, writeDeep } from '../support/scratch';
import { isLinux } from './run-helper';
import { standInMac } from './stand-in';

const HELPER = join(PROJECT, 'out/native/castellan-helper');
const SANITIZED = join(PROJECT, 'out/native/sanitized/helper-linux');
const isX86Linux = isLinux && process.arch === 'x64';

// The same sums, worked out here, so that no checksum is taken on the helper's word.
const checksumOf = (values) =>
  String(values.reduce((total, value) => BigInt.asUintN(64, total * 1000003n + BigInt(value)), 0n));
const repeat = (count, step, start) => Array.from({ length: count }).reduce(step, start);
const mix = (value) => value ^ (value >> 29n);
const [FACTOR, ADDEND] = [0.9999, 0.001].map(Math.fround);
const lanes = Float32Array.from({ length: 64 }, (_, lane) =>
  repeat(4096, (value) => Math.fround(Math.fround(value * FACTOR) + ADDEND), lane),
);
const cell = (row, column) =>
  repeat(128, (total, _, term) => total + ((row * 128 + term) % 7) * ((term * 128 + column) % 11), 0);
const CHECKSUMS = {
  integer: checksumOf(
    [1n, 2n, 3n, 4n].map((seed) =>
      repeat(16384, (value) => mix(BigInt.asUintN(64, value * 6364136223846793005n + 1n)), seed),
    ),
  ),
  float: checksumOf([...new Uint32Array(lanes.buffer)]),
  vector: checksumOf([...new Uint32Array(lanes.buffer)]),
  matrix: checksumOf(Array.from({ length: 128 }, (_, row) => cell(row, (row * 5) % 128))),
};

async function work(argv, kernel, { threads = 2, qos = 33, limit = ['--ms', '5'], env } = {}) {
  const args = ['work', '--kernel', kernel, '--threads', String(threads), '--qos', String(qos), ...limit];
  const result = await startProgram([...argv, ...args], { stdin: null, env }).done;
  expect(result.exit, result.stderr).toBe(0);
  return result.json();
}

const checksumsOf = ({ threads }) => [...new Set(threads.map(({ checksum }) => checksum))];

describe.runIf(isLinux)('kernels', () => {
  describe.each(Object.keys(CHECKSUMS))('%s', (kernel) => {
    test('gives the right answer, optimised and under sanitizers', async () => {
      for (const helper of [HELPER, SANITIZED])
        expect(checksumsOf(await work([helper], kernel))).toEqual([CHECKSUMS[kernel]]);
    });

    test.runIf(isX86Linux)('gives it on arm64', async () => {
      const arm = [
        'qemu-aarch64',
        '-L',
        '/usr/aarch64-linux-gnu',
        join(PROJECT, 'out/native/linux-arm64/castellan-helper'),
      ];
      const result = await work(arm, kernel);
      expect(checksumsOf(result)).toEqual([CHECKSUMS[kernel]]);
      expect(result.variant === 'NEON').toBe(kernel === 'vector');
    });
  });

  test.runIf(isX86Linux).each([
    ['Nehalem', 'SSE'],
    ['Haswell', 'AVX2'],
  ])('on a %s the vector kernel uses %s', async (cpu, variant) => {
    const result = await work(['qemu-x86_64', '-cpu', cpu, HELPER], 'vector');
    expect([result.variant, ...checksumsOf(result)]).toEqual([variant, CHECKSUMS.vector]);
  });

  test.each([
    [[], 'Accelerate', 'exact'],
    [['library:Accelerate', 'qos:refused'], 'plain C', 'refused'],
  ])('the macOS code with the faults %j', async (faults, variant, qos) => {
    const { executable, env } = standInMac('m1', { faults });
    const result = await work([executable], 'matrix', { qos: 9, env, limit: ['--blocks-each', '3'] });
    expect([result.variant, result.qos, ...checksumsOf(result)]).toEqual([variant, qos, CHECKSUMS.matrix]);
  });

  test('a hundred threads all work, and a fixed job is shared out exactly', async () => {
    const { threads } = await work([HELPER], 'integer', { threads: 100 });
    expect(threads.filter(({ blocks }) => blocks > 0)).toHaveLength(100);
    const shared = await work([SANITIZED], 'zlib', { threads: 3, limit: ['--blocks', '7'] });
    expect(shared.threads.reduce((total, { blocks }) => total + blocks, 0)).toBe(7);
  });

  test('background threads are niced, and all end with the parent', async () => {
    const child = spawn(HELPER, 'work --kernel float --threads 2 --qos 9 --ms 600000'.split(' '));
    onTestFinished(() => void child.kill('SIGKILL'));
    const tasks = `/proc/${child.pid}/task`;
    const niceOf = (id) => readFileSync(`${tasks}/${id}/stat`, 'utf8').split(' ')[18];
    await expect
      .poll(() => readdirSync(tasks).filter((id) => niceOf(id) === '19').length, { timeout: 20_000 })
      .toBe(2);
    child.stdin.end();
    expect(await once(child, 'close')).toEqual([0, null]);
  });
});

function benchOn(faults, more = {}) {
  const { executable, env } = standInMac('m4pro', { faults, thermal: 2, lowPower: true });
  const folders = { folder: scratchFolder(), dataFolder: scratchFolder() };
  return {
    helperPath: executable,
    helperEnv: env,
    ...folders,
    signal: new AbortController().signal,
    onProgress() {},
    readSpace: async () => ({ totalBytes: 1e10, freeBytes: 5e9 }),
    ...more,
  };
}
const leftovers = ({ folder, dataFolder }) => [
  ...readdirSync(folder),
  ...readdirSync(join(dataFolder, 'Disk tests')),
];
const SMALL = { kind: 'disk', largestMb: 10, repeats: 2 };

describe.runIf(isLinux)('on a stand-in Mac', () => {
  test('a run has its clusters, energy and conditions', async () => {
    const run = await runLab(
      { kind: 'cores', kernel: 'float', qos: 33, threadCounts: [1], seconds: 1.2 },
      benchOn([]),
      null,
    );
    expect(run.clusters.map(({ name }) => name)).toEqual(['Efficiency', 'Performance 1', 'Performance 2']);
    expect(run.steps[0].joulesPerOp * run.opsPerSecond).toBeCloseTo(standInMac('m4pro').expected.watts, 0);
    expect(run.conditions).toMatchObject({ powerMode: 'low', thermalPressure: 'Heavy' });
    expect(run.caveats.join(' ')).toMatch(
      /^The threads asked for.*Low Power Mode.*heat level reached “Hot”.*Other work/,
    );
  });

  test.each([
    [33, [], 21, /ran as Default \(normal\)\. macOS allows no higher/],
    [25, [], 21, /asked for the priority User-initiated \(high\) and ran as Default/],
    [17, [], 17, /^$/],
    [33, ['qos:clamped'], 9, /ran as Background \(very low\)\.$/],
    [33, ['qos:uncounted'], null, /could not be confirmed/],
  ])('QoS %i with the faults %j is reported as %s', async (qos, faults, effectiveQos, caveat) => {
    const run = await measureCores(
      { kind: 'cores', kernel: 'float', qos, threadCounts: [3], seconds: 0.08, isFixedWork: true },
      benchOn(faults, { observer: { samples: () => [] } }),
    );
    expect([run.qos, run.effectiveQos]).toEqual([qos, effectiveQos]);
    expect(run.caveats.join(' ')).toMatch(caveat);
    const [{ workers, elapsedSeconds }] = run.steps;
    expect(workers.map(({ operations }) => operations)).toEqual(Array(3).fill(workers[0].operations));
    expect(Math.max(...workers.map(({ finishedSeconds }) => finishedSeconds))).toBe(elapsedSeconds);
    expect(run.conclusion).toContain('Of 3 threads, the first finished after');
  });

  test.each([
    [[], []],
    [['fcntl:refused'], [expect.stringContaining('may have kept the test files in memory')]],
  ])('with the faults %j, each file is written and read once', async (faults, caveats) => {
    const bench = benchOn(faults);
    const run = await measureDisk(SMALL, bench);
    for (const { files } of [run.write, run.read])
      expect(files.map(({ bytes }) => Math.round(bytes / 1e6)).sort((a, b) => a - b)).toEqual([
        2, 2, 5, 5, 10, 10,
      ]);
    expect([run.caveats, leftovers(bench)]).toEqual([caveats, []]);
  });

  test.each([
    ['write:full', 'writing failed: No space left on device'],
    ['write:unplugged', 'writing failed: No such device'],
    ['read:garbled', 'other data than was written'],
  ])('%s names its cause and leaves nothing', async (fault, cause) => {
    const bench = benchOn([fault, 'ledger:silent']);
    await expect(measureDisk(SMALL, bench)).rejects.toThrow(cause);
    expect(leftovers(bench)).toEqual([]);
  });
});

describe.runIf(isLinux)('the disk test', () => {
  /** It never ends by itself, and writes nothing. */
  const endless = () =>
    writeDeep(join(scratchFolder(), 'helper'), '#!/bin/sh\n: > "$3"\necho {}\nexec sleep 600\n', 0o755);
  const SUSTAINED = { kind: 'sustained', gigabytes: 0.1, copyGigabytes: 1 };

  test('stops when something else takes the last tenth', async () => {
    let freeBytes = 5e9;
    const bench = benchOn([], {
      helperPath: endless(),
      readSpace: async () => ({ totalBytes: 1e10, freeBytes }),
      onProgress: () => (freeBytes = 0.9e9),
    });
    await expect(measureSustained(SUSTAINED, bench)).rejects.toThrow('less than a tenth');
    expect(leftovers(bench)).toEqual([]);
  });

  test('a cancel removes even a file that the helper had not yet unlinked', async () => {
    const abort = new AbortController();
    const bench = benchOn([], {
      helperPath: endless(),
      signal: abort.signal,
      onProgress: () => abort.abort(new Error(`Cancelled with ${readdirSync(bench.folder).length} file`)),
    });
    await expect(measureSustained(SUSTAINED, bench)).rejects.toThrow('Cancelled with 1 file');
    expect(leftovers(bench)).toEqual([]);
  });

  test('after a drop, the file is held while trials find the recovery, and the heat is weighed', async () => {
    const script = `#!/bin/sh
say() { echo "{\\"type\\":\\"$1\\",\\"bytes\\":$2,\\"elapsedNs\\":$3,\\"uncached\\":true}"; }
if [ "$9" = 0 ]; then
  kill -0 "$(cat "$0.pid")" || exit 1
  if [ -e "$0.rested" ]; then say write 5000000 5000000; else : > "$0.rested"; say write 5000000 25000000; fi
  exit
fi
echo $$ > "$0.pid"
for n in 1 2 3 4 5 6 7 8 9 10; do say progress \${n}0000000 $((n < 5 ? n * 10 : n * 50 - 160))000000; done
say write 100000000 340000000
exec sleep 600
`;
    const degrees = [30, 41];
    const bench = benchOn([], {
      helperPath: writeDeep(join(scratchFolder(), 'helper'), script, 0o755),
      thermometer: { warningCelsius: null, readCelsius: async () => degrees.shift() ?? 41 },
    });
    const run = await measureSustained({ ...SUSTAINED, recoverySeconds: 10 }, bench);
    expect(run).toMatchObject({
      cache: { bytes: 4e7 },
      dropCause: 'cache',
      recovery: { outcome: 'recovered', trials: [{}, {}] },
    });
    expect(run.conclusion).toContain('Writing 5 MB was fast again between');
    expect(leftovers(bench)).toEqual([]);
  });

  test('the helper holds its file until its parent goes', async () => {
    const path = join(scratchFolder(), 'file');
    const child = spawn(HELPER, ['disk', '--file', path, '--write', '16', '--hold', '600']);
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    expect(readlinkSync(`/proc/${child.pid}/fd/3`)).toBe(`${path} (deleted)`);
    child.stdin.end();
    expect(await once(child, 'close')).toEqual([0, null]);
  });

  test('touches no file or link that is already there', async () => {
    const precious = scratchFile('precious', 'mine');
    symlinkSync(`${precious}.absent`, `${precious}.link`);
    for (const path of [precious, `${precious}.link`]) {
      const result = await startProgram([SANITIZED, 'disk', '--file', path, '--write', '16']).done;
      expect(result).toMatchObject({ exit: 1, stderr: expect.stringContaining('File exists') });
    }
    expect([readFileSync(precious, 'utf8'), readdirSync(join(precious, '..'))]).toEqual([
      'mine',
      ['precious', 'precious.link'],
    ]);
  });

  test('its data does not compress, and has no name while it is in use', async () => {
    const path = join(scratchFolder(), 'file');
    // A full pipe that nobody reads makes it wait at its first report, with its file open.
    const script =
      'mkfifo "$1.pipe"; exec 4<>"$1.pipe"; head -c 65536 /dev/zero >&4; exec "$0" disk --file "$1" --write 4096 >&4';
    const child = spawn('/bin/sh', ['-c', script, HELPER, path]);
    onTestFinished(() => void child.kill('SIGKILL'));
    const opened = `/proc/${child.pid}/fd/3`;
    await expect.poll(() => statSync(opened).size, { timeout: 20_000 }).toBe(4096 * 1024);
    expect(readlinkSync(opened)).toBe(`${path} (deleted)`);
    expect(deflateSync(readFileSync(opened)).length).toBeGreaterThan(4096 * 1024 * 0.99);
  });
});
