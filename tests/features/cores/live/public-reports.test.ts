import { describe, expect, test } from 'vitest';
import {
  column,
  complex,
  core,
  countersAt,
  cpusOf,
  energy,
  eventsOf,
  helloOf,
  histogram,
  M1,
  M2_ULTRA,
  M4_PRO,
  M5_MAX,
  measure,
  percents,
  range,
  tableHex,
  VIRTUAL,
} from './machines';

test('macmon#11, stats#2285: a table is in Hz or kHz by its size, whatever the chip', () => {
  const tables = {
    'voltage-states1-sram': tableHex([900, 2892], 1e3),
    'voltage-states5-sram': tableHex([600, 1500, 4044], 1e6),
  };
  expect(column(measure({ ...M1, tables }).clusters, 'maxMhz')).toEqual([2892, 4044]);
});

test.each([undefined, tableHex([1, 2, 3, 4])])(
  'macmon#47, stats#3439: a missing or ill-fitting table costs only its own frequency',
  (table) => {
    const sample = measure({ ...M5_MAX, tables: { ...M5_MAX.tables, 'voltage-states22-sram': table } });
    expect(column(sample.clusters, 'mhz')).toEqual([null, null, expect.closeTo(4608)]);
    expect(percents(sample.cpus)).toEqual(range(18, 1));
    expect(sample.problems).toEqual([
      'The speed of the Performance 1 and Performance 2 cores is not known, because none of the chip’s lists of speeds matches them.',
    ]);
  },
);

test('macmon#9: DOWN before IDLE is neither load nor a step of the table', () => {
  const channels = [
    core('ECPU0', [5, 0], { DOWN: 55, IDLE: 40 }),
    core('ECPU1', [0, 0], { DOWN: 100, IDLE: 0 }),
  ];
  expect(measure({ ...M1, cpus: cpusOf('EE'), channels }).cpus).toEqual([
    { cpu: 0, activeRatio: 0.05, idleRatio: 0.4, downRatio: 0.55, mhz: 600 },
    { cpu: 1, activeRatio: 0, idleRatio: 0, downRatio: 1, mhz: null },
  ]);
});

test('macmon#17: an Ultra has every core, and the power of both dies, counted once', () => {
  const sample = measure({ ...M2_ULTRA, channels: [...M2_ULTRA.channels, energy('DIE_0_CPU Energy', 6000)] });
  expect(percents(sample.cpus)).toEqual(range(24, 1));
  expect(sample.cpuPowerW).toBeCloseTo(21);
});

test('macmon#78, socpowerbud#15: throttling shows in the cluster while the cores ask for more', () => {
  const channels = [core('PCPU0', [0, 0, 100]), complex('PCPU', [0, 0, 100]), complex('PCPM', [0, 100, 0])];
  const sample = measure({ ...M4_PRO, cpus: cpusOf('P'), channels });
  expect([sample.cpus[0].mhz, sample.clusters[0].mhz]).toEqual([4512, 3852]);
});

describe('macmon#76, stats#3608, all-smi#410: energy on macOS 27', () => {
  /** One reading a second, each as millijoules and the second at which they were published. */
  function wattsFrom(readings, extraChannels = []) {
    const machine = {
      macos: '27.0',
      cpus: cpusOf('P'),
      channels: [energy('CPU Energy', 0), ...extraChannels],
    };
    const samples = readings.map(([value, publishedAt], second) => {
      const counters = countersAt(machine, second);
      counters.channels[0] = {
        value,
        stamp: publishedAt === undefined ? null : Math.round((publishedAt + 5000) * 24e6),
      };
      return counters;
    });
    return eventsOf([helloOf(machine), ...samples]).map(
      ({ sample }) => sample.cpuPowerW && Number(sample.cpuPowerW.toFixed(3)),
    );
  }

  test('a frozen counter is unknown, not 0 W', () => {
    expect(
      wattsFrom([
        [500, 0],
        [500, 0],
        [500, 0],
      ]),
    ).toEqual([null, null]);
    expect(measure({ ...M1, channels: [energy('CPU Energy', 0)] }).cpuPowerW).toBeNull();
  });

  test('a batch is spread over the time between its stamps, held, and dropped after 10 s', () => {
    const watts = wattsFrom([[0, -0.2], [0, -0.2], ...Array(12).fill([21_000, 1.9])]);
    expect(watts).toEqual([null, ...Array(11).fill(10), null]);
  });

  test('without stamps the first jump is of unknown age, and later ones are spread', () => {
    expect(wattsFrom([[0], [617_000], [617_000], [627_000]])).toEqual([null, null, 5]);
  });

  test('the backlog of half an hour is not shown as the present', () => {
    expect(
      wattsFrom([
        [0, -1800],
        [9e6, 1],
        [9e6 + 4000, 2],
      ]),
    ).toEqual([null, 4]);
  });

  test('two batches a moment apart are taken together with the next', () => {
    expect(
      wattsFrom([
        [0, 0],
        [2000, 1],
        [2100, 1.001],
        [6000, 3],
      ]),
    ).toEqual([2, 2, 2]);
  });

  test('the histograms stand in while the counter is frozen', () => {
    expect(
      wattsFrom(
        [
          [0, 0],
          [0, 0],
          [9000, 2],
        ],
        [histogram('PACC0', [2, 0, 2])],
      ),
    ).toEqual([1, 4.5]);
  });

  test('overlapping channels are not added', () => {
    const details = ['MCPU0_0', 'PACC_0', 'PCPU0_SRAM', 'MCPM0', 'MCPU0DTL00', 'GPU Energy'];
    const sample = measure({
      ...M5_MAX,
      channels: [...details.map((name) => energy(name, 99_000)), ...M5_MAX.channels],
    });
    expect([sample.cpuPowerW, ...column(sample.clusters, 'powerW')]).toEqual([6, 1, 2, 3]);
  });
});

test.each([0.1, 1, 2, 5])('stats#2777: power is the same over %f s', (seconds) => {
  expect(measure(M4_PRO, { seconds }).cpuPowerW).toBeCloseTo(6);
});

test('asitop#28: a virtual machine has load, and says that it has no frequency or power', () => {
  expect(measure(VIRTUAL)).toMatchObject({
    cpuPowerW: null,
    clusters: [{ activeRatio: 0.25, mhz: null, powerW: null }],
    problems: [
      'This computer does not report the speed of its cores.',
      'This computer does not report its power use.',
    ],
  });
});
