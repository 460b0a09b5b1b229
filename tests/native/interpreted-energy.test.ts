import { describe, expect, test } from 'vitest';
import { CHIPS } from './chips';
import { chipFiguresOf, interpretStandIn, isLinux, runOnStandIn } from './run-helper';
import { CHIP_NAMES, standInMac } from './stand-in';
import { DRAM_WATTS, GPU_WATTS } from './stand-in-sensors';

// The helper may send two samples half an interval apart, and energy needs 50 ms.
const INTERVAL_MS = 120;
const on27 = (chip, faults, changes = {}) =>
  standInMac(chip, { faults, changes: { macos: '27.0', ...changes } });
const wattsOf = (sample) => [
  sample.cpuPowerW,
  sample.gpu.powerW,
  sample.anePowerW,
  chipFiguresOf(sample)['power.dram'] ?? null,
];
const trueWatts = (chip, mac) => [mac.expected.watts, GPU_WATTS, CHIPS[chip].aneWatts ?? 0, DRAM_WATTS];
const near = (list) => list.map((watts) => (watts === null ? null : expect.closeTo(watts, 1)));

describe.runIf(isLinux)('energy on macOS 27', () => {
  test.each(CHIP_NAMES.filter((chip) => CHIPS[chip].clpc))(
    '%s has power while its listed counters are frozen',
    async (chip) => {
      const mac = on27(chip, ['frozen:energy']);
      const { sample } = await interpretStandIn(mac, { intervalMs: INTERVAL_MS });
      expect(wattsOf(sample)).toEqual(near(trueWatts(chip, mac)));
      expect(sample.problems.join()).not.toContain('estimate');
    },
  );

  test('an M1 says why its clusters have none', async () => {
    const { sample } = await interpretStandIn(on27('m1', ['frozen:energy']), { intervalMs: INTERVAL_MS });
    expect(sample.clusters.map(({ powerW }) => powerW)).toEqual([null, null]);
    expect(sample.problems).toEqual([
      expect.stringContaining('Only the processor’s total power use is known'),
    ]);
  });

  test.each([
    ['an unknown driver', [], { clpc: ['T9999CLPC', 1, 2, 3] }],
    ['other keys', [], { clpc: ['T8103CLPCv3', 1, 2, 3] }],
    ['no controller', ['absent:AppleCLPC'], {}],
    ['a refusal', ['refuse:CLPC'], {}],
  ])('with %s, frozen power is not known, and not 0', async (_, faults, changes) => {
    const mac = on27('m1', ['frozen:energy', ...faults], changes);
    const { sample } = await interpretStandIn(mac, { intervalMs: INTERVAL_MS });
    expect(wattsOf(sample)).toEqual(near([null, GPU_WATTS, null, null]));
    expect(sample.problems).toEqual([expect.stringMatching(/^Power /)]);
  });

  test('before it, the histograms are read only if the totals are refused', async () => {
    const mac = standInMac('m4pro', { faults: ['refuse:Energy Model'] });
    expect((await interpretStandIn(mac)).sample.cpuPowerW).toBeCloseTo(mac.expected.watts);
    const { hello } = await runOnStandIn(standInMac('m4pro'));
    expect(hello.channels.map(({ group }) => group)).not.toContain('PMP');
  });

  test.each(['26.4', '28.0'])("macOS %s is not asked for the controller's counters", async (macos) => {
    const { hello } = await runOnStandIn(standInMac('m1', { changes: { macos } }));
    expect(hello.channels.map(({ group }) => group)).not.toContain('CLPC');
  });

  describe.each([
    ['with stamps', []],
    ['without stamps', ['odd:stamps']],
  ])('a backlog %s', (_, stampFaults) => {
    test.each([
      ['the listed counters', ['backlog:Energy Model', 'absent:AppleCLPC']],
      ["the controller's counters too", ['backlog:Energy Model', 'backlog:CLPC']],
    ])('of %s is never a spike', async (_name, faults) => {
      const mac = on27('m2ultra', [...faults, ...stampFaults]);
      const { samples } = await interpretStandIn(mac, { intervalMs: INTERVAL_MS, sampleCount: 3 });
      const unknown = [null, null, null, null];
      expect(samples.map(wattsOf)).toEqual([unknown, unknown, near(trueWatts('m2ultra', mac))]);
    });
  });
});
