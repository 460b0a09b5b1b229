import { describe, expect, test } from 'vitest';
import {
  column,
  complex,
  core,
  countersAt,
  cpusOf,
  eventsOf,
  helloOf,
  INTEL,
  M1,
  M2_ULTRA,
  M4_PRO,
  M5_MAX,
  M6,
  measure,
  membership,
  percents,
  range,
  risingCores,
  tableHex,
  VIRTUAL,
} from './machines';

describe.each([
  {
    chip: 'M1',
    machine: M1,
    clusters: { Efficiency: range(4), Performance: range(4, 4) },
    mhz: [2064, 3204],
    maxMhz: [2064, 3204],
    powerW: [0.5, 2],
    totalW: 2.5,
  },
  {
    chip: 'M2 Ultra',
    machine: M2_ULTRA,
    clusters: {
      'Efficiency 1': range(4),
      'Performance 1': range(4, 4),
      'Performance 2': range(4, 8),
      'Efficiency 2': range(4, 12),
      'Performance 3': range(4, 16),
      'Performance 4': range(4, 20),
    },
    mhz: [2424, 3504, 3504, 2424, 3504, 3504],
    maxMhz: [2424, 3504, 3504, 2424, 3504, 3504],
    powerW: [1, 2, 3, 4, 5, 6],
    totalW: 21,
  },
  {
    chip: 'M4 Pro',
    machine: M4_PRO,
    clusters: { Efficiency: range(4), 'Performance 1': range(5, 4), 'Performance 2': range(5, 9) },
    mhz: [2592, 3852, 1260],
    maxMhz: [2592, 4512, 4512],
    powerW: [1, 2, 3],
    totalW: 6,
  },
  {
    chip: 'M5 Max',
    machine: M5_MAX,
    clusters: { 'Performance 1': range(6), 'Performance 2': range(6, 6), Super: range(6, 12) },
    mhz: [4380, 4380, 4608],
    maxMhz: [4380, 4380, 4608],
    powerW: [1, 2, 3],
    totalW: 6,
  },
  {
    chip: 'M6',
    machine: M6,
    clusters: {
      Efficiency: range(6),
      'Super (shared cluster)': [6, 7],
      'Performance (shared cluster)': range(4, 8),
    },
    mhz: [2940, 4788, 4788],
    maxMhz: [2940, 4788, 4788],
    powerW: [0.5, null, null],
    totalW: 3.5,
  },
])('the layout of an $chip', ({ machine, clusters, mhz, maxMhz, powerW, totalW }) => {
  const sample = measure(machine);
  const near = (values) => values.map((value) => value && expect.closeTo(value, 6));

  test('gives its clusters, and each CPU its own channel', () => {
    expect(membership(sample)).toEqual(clusters);
    expect(percents(sample.cpus)).toEqual(range(machine.cpus.length, 1));
    expect(sample.clusters[0].activeRatio).toBeCloseTo((sample.clusters[0].cpus.length + 1) / 200, 6);
  });

  test('gives its frequencies and power', () => {
    expect(column(sample.clusters, 'mhz')).toEqual(near(mhz));
    expect(column(sample.clusters, 'maxMhz')).toEqual(maxMhz);
    expect(column(sample.clusters, 'powerW')).toEqual(near(powerW));
    expect(sample.cpuPowerW).toBeCloseTo(totalW, 6);
    expect(sample.problems).toHaveLength(machine === M6 ? 2 : 0);
  });
});

describe('machines that have only ticks', () => {
  test.each([
    ['a virtual machine', VIRTUAL],
    ['an Intel Mac', INTEL],
  ])('%s is one cluster', (_, machine) => {
    const sample = measure(machine);
    expect(sample.clusters).toEqual([
      {
        name: 'CPU',
        cpus: range(machine.cpus.length),
        activeRatio: 0.25,
        mhz: null,
        maxMhz: null,
        powerW: null,
        tier: null,
        steps: null,
      },
    ]);
    expect(sample.cpus[1]).toEqual({
      cpu: 1,
      activeRatio: 0.25,
      idleRatio: 0.75,
      downRatio: null,
      mhz: null,
    });
  });

  test('Linux is grouped by package, cluster and top speed, but not into single cores', () => {
    const cpus = [
      ...range(4).map((cpu) => ({ cpu, packageId: 0, clusterId: cpu >> 1, maxKhz: 5e6 })),
      ...range(8, 4).map((cpu) => ({ cpu, packageId: 0, clusterId: 8 + (cpu >> 2), maxKhz: 3e6 })),
      { cpu: 12, packageId: 1, clusterId: 0, maxKhz: 5e6 },
    ];
    const sample = measure(
      { platform: 'linux', cpus },
      {
        earlier: { energyUj: 1e6 },
        later: {
          energyUj: 8e6,
          khz: [
            [0, 4e6],
            [1, 2e6],
          ],
        },
      },
    );
    expect(membership(sample)).toEqual({
      'Cluster 1': range(4),
      'Cluster 2': range(4, 4),
      'Cluster 3': range(4, 8),
      'Cluster 4': [12],
    });
    expect(column(sample.clusters, 'mhz')).toEqual([3000, null, null, null]);
    expect(column(sample.clusters, 'maxMhz')).toEqual([5000, 3000, 3000, 5000]);
    expect(sample.cpuPowerW).toBeCloseTo(7);
  });

  test('ticks wrap around, and those that stand still or go back are unknown', () => {
    const { cpus } = measure(VIRTUAL, {
      earlier: {
        ticks: [
          [0, 2 ** 32 - 10, 5],
          [1, 7, 7],
          [2, 900, 900],
        ],
      },
      later: {
        ticks: [
          [0, 30, 65],
          [1, 7, 7],
          [2, 10, 990],
        ],
      },
    });
    expect(column(cpus, 'activeRatio')).toEqual([0.4, null, null, null]);
  });

  test('a CPU that comes online joins the next samples', () => {
    const grown = { cpus: range(3).map((cpu) => ({ cpu })) };
    const small = { cpus: grown.cpus.slice(0, 2) };
    const events = eventsOf([helloOf({}), countersAt(small, 0), countersAt(small, 1), countersAt(grown, 2)]);
    expect(events.map(({ sample }) => column(sample.cpus, 'activeRatio'))).toEqual([
      [0.25, 0.25],
      [0.25, 0.25, null],
    ]);
  });
});

describe('a source that fails', () => {
  test('a tier whose channels do not match its cores falls back to ticks alone', () => {
    const sample = measure({ ...M1, channels: M1.channels.slice(1) });
    expect(percents(sample.cpus)).toEqual([25, 25, 25, 25, 5, 6, 7, 8]);
    expect(sample.problems).toEqual([
      expect.stringMatching(/for the Efficiency cores.* from the system instead/),
    ]);
  });

  test('states without names are not taken for work', () => {
    const channels = M1.channels.map((channel) => ({ ...channel, states: channel.states?.map(() => null) }));
    expect(percents(measure({ ...M1, channels }).clusters)).toEqual([25, 25]);
  });

  test('a core channel that lacks its top state gives way to ticks and the cluster clock', () => {
    const channels = [core('PCPU0', [1, 0], { IDLE: 9 }), complex('PCPM', [0, 0, 9])];
    expect(measure({ ...M1, cpus: cpusOf('P'), channels }).clusters).toMatchObject([
      { activeRatio: 0.25, mhz: 3204, maxMhz: 3204 },
    ]);
  });

  test('a table with an unfamiliar number is found through acc-clusters', () => {
    const tables = { 'acc-clusters': '2800000000000000', 'voltage-states40-sram': tableHex([900, 4000]) };
    expect(measure({ cpus: cpusOf('P'), tables, channels: risingCores(['PCPU0'], 2) }).cpus[0].mhz).toBe(
      4000,
    );
  });

  test("the helper's reason is given once, and the other figures stay", () => {
    const sample = measure(
      { ...M1, tables: undefined, errors: { tables: 'no pmgr service' } },
      { later: { lowPower: true, errors: { thermal: 'notify failed.' } } },
    );
    expect(sample).toMatchObject({ cpuPowerW: 2.5, thermalPressure: null, lowPowerMode: true });
    expect(sample.problems).toEqual([
      'The chip’s list of its speeds could not be read: no pmgr service.',
      'The heat level could not be read: notify failed.',
    ]);
  });
});

describe('time', () => {
  test('a sleep is a gap, and sampling goes on after it', () => {
    const events = eventsOf([helloOf(M1), ...[0, 1, 3600, 3601].map((seconds) => countersAt(M1, seconds))]);
    expect(column(events, 'kind')).toEqual(['sample', 'gap', 'sample']);
    expect(events[2].sample.elapsedMs).toBe(1000);
  });

  test('a sample carries thermal pressure and the cost of the helper', () => {
    const [event] = eventsOf([
      helloOf(M1),
      countersAt(M1, 0, { selfCpuNs: 1e6 }),
      countersAt(M1, 2, { selfCpuNs: 5e6, thermal: 2 }),
    ]);
    expect(event).toMatchObject({ helperCpuRatio: 0.002, sample: { thermalPressure: 'Heavy' } });
  });

  test('a new hello starts afresh, and another protocol is not read', () => {
    expect(eventsOf([helloOf(M1), countersAt(M1, 0), helloOf(M1), countersAt(M1, 1)])).toEqual([]);
    expect(eventsOf([helloOf({ protocol: 2 }), countersAt(M1, 0), countersAt(M1, 1)])).toEqual([
      { kind: 'gap', reason: expect.stringContaining('another version') },
    ]);
  });
});
