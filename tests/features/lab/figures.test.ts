import { describe, expect, test } from 'vitest';
import { allocate, predictedSpeedUp } from '../../../electron/api/allocation-model';
import { matchesSettings, summaryOf } from '../../../electron/api/lab-summary';
import { runLines } from '../../../electron/cli/lab-output';
import { measuredChip, MODEL_CHIPS } from '../../../electron/api/model-chips';
import { describeThreadCounts, parseThreadCounts } from '../../../electron/api/thread-counts';
import { byteSize, duration } from '../../../electron/api/units';
import { concludeCores, stepOf } from '../../../electron/features/lab/cores-under-load';
import {
  copySeconds,
  findCacheEnd,
  judgeSustained,
  segmentsOf,
  transfersOf,
} from '../../../electron/features/lab/disk-figures';
import { judgeScaling } from '../../../electron/features/lab/scaling';
import { planWriting } from '../../../electron/features/lab/write-plan';
import { parsePowerMode } from '../../../electron/macos/pmset';
import { scratchFolder } from '../../support/scratch';

const GB = 1e9;
const chip = (name) => MODEL_CHIPS.find((each) => each.name === name);
const placed = (name, count, qos) =>
  allocate(chip(name), count, qos).clusters.map(({ threads, mhz }) => [threads, mhz]);

describe('the allocation model', () => {
  test.each([
    ['M1', 9, 4],
    ['M1', 33, 8],
    ['M1 Pro', 9, 2],
    ['M1 Pro', 33, 10],
  ])('%s at QoS %i runs batches of %i', (name, qos, batchSize) => {
    expect(allocate(chip(name), batchSize, qos)).toMatchObject({ batchSize, batchCount: 1 });
    expect(allocate(chip(name), 2 * batchSize + 1, qos)).toMatchObject({ batchSize, batchCount: 3 });
  });

  test.each([
    [
      1,
      17,
      [
        [0, null],
        [1, 4512],
        [0, null],
      ],
    ],
    [
      2,
      25,
      [
        [0, null],
        [2, 4400],
        [0, null],
      ],
    ],
    [
      3,
      33,
      [
        [0, null],
        [3, 3900],
        [0, null],
      ],
    ],
    [
      6,
      33,
      [
        [0, null],
        [5, 3852],
        [1, 4512],
      ],
    ],
    [
      11,
      33,
      [
        [1, 2592],
        [5, 3852],
        [5, 3852],
      ],
    ],
    [
      11,
      9,
      [
        [4, 1020],
        [0, null],
        [0, null],
      ],
    ],
  ])('M4 Pro places %i threads at QoS %i', (threads, qos, expected) => {
    expect(placed('M4 Pro', threads, qos)).toEqual(expected);
  });

  test('with no E cores, background work takes the lowest tier there is', () => {
    expect(placed('M5 Max', 20, 9)).toEqual([
      [6, null],
      [6, null],
      [0, null],
    ]);
    expect(predictedSpeedUp(chip('M5 Max'), 20, 9)).toBe(12);
    expect(predictedSpeedUp(chip('M4 Pro'), 5, 33)).toBeCloseTo((5 * 3852) / 4512);
  });

  test('this chip is what the run found, with published clocks only where they are its own', () => {
    const clusters = (size) => [
      { name: 'Efficiency', cpus: [0, 1, 2, 3], maxMhz: 2592 },
      { name: 'Performance 1', cpus: Array(size).fill(0), maxMhz: 4512 },
    ];
    const mhzOf = (name, size) =>
      allocate(measuredChip({ clusters: clusters(size), conditions: { chip: name } }), 3, 33).clusters[1].mhz;
    expect([mhzOf('Apple M4 Pro', 5), mhzOf('Apple M4 Pro', 4), mhzOf('Apple M9', 5)]).toEqual([
      3900, 4512, 4512,
    ]);
  });
});

test('energy is the later power of a step over its rate, and unknown if any of that is', () => {
  const work = { operations: 4e9, seconds: 2, checksums: ['1'] };
  const during = (powers) =>
    powers.map((cpuPowerW) => ({
      sample: {
        cpuPowerW,
        clusters: [
          { name: 'Efficiency', cpus: [0, 1], activeRatio: 0.1, mhz: 1000 },
          { name: 'Performance', cpus: [2, 3, 4, 5], activeRatio: 0.5, mhz: 3200 },
        ],
      },
    }));
  const step = stepOf(2, work, during([1, 2, 8, 8]));
  expect(step).toMatchObject({ opsPerSecond: 2e9, joulesPerOp: 4e-9 });
  expect(concludeCores([step])).toBe(
    '2 threads reached 2 billion calculations a second. The work ran on the Performance cores.',
  );
  expect([[], [8, null]].map((powers) => stepOf(2, work, during(powers)).joulesPerOp)).toEqual([null, null]);
});

describe('more threads', () => {
  const timings = (byThreads) =>
    Object.entries(byThreads).map(([threads, value]) => {
      const seconds = [value].flat();
      return { threads: Number(threads), seconds, medianSeconds: seconds[0] };
    });

  test('the published run gives the published fits', () => {
    const { fits, gainStopsAt, conclusion } = judgeScaling(
      timings({ 2: 30.13, 3: 21.36, 4: 17.18, 5: 13.59 }),
      15.517,
    );
    expect([fits.k, fits.b, fits.m].map((value) => value.toFixed(3))).toEqual(['0.854', '0.102', '0.206']);
    expect(gainStopsAt).toBeNull();
    expect(conclusion).toBe(
      'The job was still getting faster at 5 threads, where it ran 2.2 times as fast as with 2 threads.',
    );
  });

  test.each([
    ['a plateau', { 1: 8, 2: 4, 4: 2, 5: 1.95, 8: 2.1 }, 4],
    ['a pause before more gain', { 1: 8, 2: 4, 3: 4, 4: 2, 5: 2 }, 4],
    ['a job that only slows', { 1: 2, 2: 3 }, 1],
    ['a gain within the spread', { 1: [10, 8, 11], 2: [9, 9, 9] }, 1],
  ])('%s', (_, byThreads, gainStopsAt) => {
    expect(judgeScaling(timings(byThreads), 1).gainStopsAt).toBe(gainStopsAt);
  });

  test.each([
    [
      { 1: 1, 8: 3.7 },
      'More threads made the job slower: with 8 threads the job took 3.7 times as long as with 1.',
    ],
    [{ 1: 4, 2: 2, 8: 6 }, 'With 8 threads the job took 3.0 times as long as with 2.'],
    [{ 1: 1, 8: [1.2, 0.9, 1.3] }, 'no clear gain'],
  ])('a slow-down beyond the spread is named: %j', (byThreads, words) => {
    expect(judgeScaling(timings(byThreads), 1).conclusion).toContain(words);
  });

  test('the plateau is left out of the fits', () => {
    const { fits } = judgeScaling(timings({ 1: 8, 2: 4, 4: 2, 8: 2 }), 1);
    expect(fits).toMatchObject({ a: expect.closeTo(8), k: expect.closeTo(1), lastThreads: 4 });
  });
});

describe('the disk', () => {
  const gigabytesAt = (speedOf, count = 100) =>
    Array.from({ length: count }, (_, index) => ({ bytes: GB, seconds: 1 / speedOf(index) }));
  const noise = (index) => 1 + 0.15 * Math.sin(index * 12.9898);

  test('the published copy takes 44.8 s through a cache, and 27 s at a steady speed', () => {
    const cached = judgeSustained(
      gigabytesAt((index) => (index < 50 ? 5.5 : 1.4)),
      100,
      'cache',
    );
    expect(cached.cache.bytes).toBe(50 * GB);
    expect(cached.conclusion).toBe(
      'A 100 GB copy would take about 44.8 s. Writing fell from 5.5 GB/s to 1.4 GB/s after 50 GB, probably because the drive’s fast write cache was full.',
    );
    expect(copySeconds(11 * GB, cached.cache)).toBeCloseTo(2);
    const steady = judgeSustained(
      gigabytesAt(() => 3.7),
      100,
    );
    expect([steady.cache, steady.conclusion]).toEqual([
      null,
      expect.stringMatching(/^A .* about 27 s\. .* no large, lasting drop/),
    ]);
    expect(
      judgeSustained(
        gigabytesAt(() => 3.7, 20),
        100,
      ).conclusion,
    ).toContain('or longer');
  });

  test('a drop is found through noise', () => {
    expect(findCacheEnd(gigabytesAt((index) => (index < 12 ? 3 : 1.2) * noise(index))).bytes).toBe(12 * GB);
  });

  test.each([
    ['noise', (index) => 3 * noise(index)],
    ['one long stall', (index) => (index === 97 ? 0.02 : 3)],
    ['a dip that recovers', (index) => (index > 40 && index < 65 ? 1 : 3)],
    ['a slow start', (index) => (index < 30 ? 1 : 3)],
    ['a slight drop', (index) => (index < 50 ? 3 : 2.4)],
    ['a swing', (index) => (index % 10 < 5 ? 3 : 1)],
  ])('%s is not the end of a cache', (_, speedOf) => {
    expect(findCacheEnd(gigabytesAt(speedOf))).toBeNull();
  });

  test.each([1, 7, 100, 101, 1234])('%i totals make segments that lose nothing', (count) => {
    const segments = segmentsOf(
      Array.from({ length: count }, (_, index) => ({ bytes: index + 1, seconds: index + 1 })),
    );
    expect(segments.length).toBe(Math.min(count, 100));
    expect(segments.every(({ bytes }) => bytes > 0)).toBe(true);
    expect(segments.reduce((total, { bytes }) => total + bytes, 0)).toBe(count);
  });

  test('the regression parts the cost of a file from the speed', () => {
    const files = [2e6, 2e7, 2e8, 2e9].map((bytes) => ({ bytes, seconds: 0.004 + bytes / 2e9 }));
    const { regression, medianBytesPerSecond } = transfersOf(files);
    expect([regression.overheadSeconds * 1000, regression.bytesPerSecond / GB]).toEqual([
      expect.closeTo(4),
      expect.closeTo(2),
    ]);
    expect(medianBytesPerSecond).toBeCloseTo((2e7 / 0.014 + 2e8 / 0.104) / 2, 0);
  });

  test('a tenth of the volume stays free', async () => {
    const plan = (freeGb) =>
      planWriting(
        { kind: 'disk', largestMb: 2000, repeats: 3 },
        {
          folder: scratchFolder(),
          readSpace: async () => ({
            totalBytes: 500 * GB,
            freeBytes: freeGb * GB,
          }),
        },
      );
    expect(await plan(62)).toMatchObject({
      statement: expect.stringContaining('writes 11.7 GB'),
      refusal: null,
    });
    expect((await plan(61)).refusal).toMatch(/less than a tenth.*room for 11 GB/);
    expect((await plan(40)).refusal).toContain('less than that free already');
  });
});

describe('saved runs', () => {
  const conditions = {
    chip: 'Apple M1',
    coreCount: 8,
    powerMode: null,
    thermalPressure: null,
    otherLoadCores: null,
  };
  const saved = { schema: 1, id: 'a', startedAt: '', conclusion: '', caveats: [], conditions };
  const cores = { kind: 'cores', kernel: 'float', qos: 33, threadCounts: [2], seconds: 2 };
  const steps = [{ threads: 2, opsPerSecond: 1, elapsedSeconds: 2, joulesPerOp: null, clusters: [] }];
  const earlierCores = { ...saved, ...cores, variant: 'scalar', steps, clusters: [], moments: [] };
  const sustained = { kind: 'sustained', gigabytes: 20, copyGigabytes: 100 };
  const segments = [{ endBytes: GB, bytesPerSecond: GB }];
  const earlierWrite = {
    ...saved,
    ...sustained,
    folder: '/Volumes/A',
    segments,
    meanBytesPerSecond: GB,
    cache: null,
  };

  test('those of earlier versions open, and claim nothing new', () => {
    expect(runLines(earlierCores, chip('M1')).join('\n')).toMatch(
      /^(?![^]*finished)[^]*Priority +User-interactive \(highest\)\n/,
    );
    expect(runLines(earlierWrite).join('\n')).toMatch(/temperature +Not known\nAfter a rest +Not measured/);
  });

  test('the model and the title follow the class that the threads had', () => {
    const run = { ...earlierCores, effectiveQos: 9 };
    expect(runLines(run, chip('M1')).at(-1)).toContain('2 on Efficiency');
    expect(summaryOf(run).title).toBe(
      'Decimals (float) · Priority: User-interactive (highest), run as Background (very low) · 2 threads',
    );
  });

  test.each([
    [earlierCores, { ...cores, isFixedWork: false }, '/any', true],
    [earlierCores, { ...cores, isFixedWork: true }, '/any', false],
    [earlierCores, { ...cores, qos: 9 }, '/any', false],
    [earlierWrite, sustained, '/Volumes/A', true],
    [earlierWrite, sustained, '/Volumes/B', false],
  ])('one answers only its own settings and volume (%#)', (run, next, folder, isMatch) => {
    expect(matchesSettings(summaryOf(run), next, folder)).toBe(isMatch);
  });
});

test('thread counts', () => {
  expect(['4', '3, 1-2,3', '99–100'].map(parseThreadCounts)).toEqual([[4], [1, 2, 3], [99, 100]]);
  for (const text of ['', '0', '101', '4-2', '1.5', '-1', '1,,2', 'x'])
    expect(parseThreadCounts(text), text).toBeNull();
  expect(
    [
      [1, 2, 3],
      [1, 2, 4],
    ].map(describeThreadCounts),
  ).toEqual(['1-3', '1, 2, 4']);
});

test('units round before they choose a prefix', () => {
  expect([0, 999, 999_999, 1_234e6].map(byteSize)).toEqual(['0 B', '999 B', '1 MB', '1.23 GB']);
  expect([0.0123, 0.9999, 44.81, 600].map(duration)).toEqual(['12.3 ms', '1 s', '44.8 s', '10 min']);
});

test('both spellings of the power mode', () => {
  const texts = [
    ' lowpowermode         1\n',
    ' sleep 1\r\n powermode 2\r\n',
    ' lowpowermode 0',
    ' powermode 7',
    '',
  ];
  expect(texts.map(parsePowerMode)).toEqual(['low', 'high', 'automatic', null, null]);
});
