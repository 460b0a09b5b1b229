import { blankSample, type ClusterSample, type CoreSample, type CpuSample } from '../../../api/cores';
import type { Fields } from '../../../base/loose';
import { meanOfKnown } from '../../../base/statistics';
import { groupTitle } from '../../../api/tiers';
import { joinWithAnd } from '../../../base/text';
import { advance, NS_PER_MS, weightedMean } from './arithmetic';
import { type ChannelMap, mapChannels } from './channels';
import { darwinChipReader } from './darwin/chip';
import { linuxChipReader } from './linux/chip';
import { candidateTablesMhz } from './frequency-tables';
import { createPowerReader, type Power } from './power';
import { describeErrors } from './problems';
import type { Counters, Hello } from './protocol';
import { loadFromStates, loadFromTicks, type StateSource, stateSourceOf, stepsFromStates } from './residency';
import { type Cluster, discoverTopology, type Topology } from './topology';

const THERMAL_PRESSURES = ['Nominal', 'Moderate', 'Heavy', 'Trapping', 'Sleeping'];

export interface Sampler {
  /** False when a CPU has come online since the layout was worked out. */
  covers(counters: Counters): boolean;
  measure(earlier: Counters, later: Counters, errors: Fields): { sample: CoreSample; problems: string[] };
}

interface WiredCluster extends Cluster {
  cores: { cpu: number; states: StateSource | null }[];
  clock: StateSource | null;
  maxMhz: number | null;
}

interface MeasuredCluster {
  wired: WiredCluster;
  sample: ClusterSample;
  cpus: CpuSample[];
}

function wire(hello: Hello, topology: Topology, map: ChannelMap, cluster: Cluster): WiredCluster {
  const tablesMhz = candidateTablesMhz(hello.tables, topology, cluster);
  const clock = stateSourceOf(map.clusterClocks.get(cluster.hardware), tablesMhz);
  const cores = cluster.hardware.cpus
    .filter(({ tier }) => tier === cluster.tier)
    .map((facts) => {
      const states = stateSourceOf(map.coreStates.get(facts), tablesMhz);
      // A channel that lacks its top state loses the busiest time, so its load would read too low.
      const lacksStates = states && !states.tableMhz && clock && states.runningCount < clock.runningCount;
      return { cpu: facts.cpu, states: lacksStates ? null : states };
    });
  const tableMhz = cores.find(({ states }) => states?.tableMhz)?.states?.tableMhz ?? clock?.tableMhz;
  const maxMhz = tableMhz ? Math.max(...tableMhz) : cluster.maxKhz && cluster.maxKhz / 1000;
  return { ...cluster, cores, clock, maxMhz };
}

function measureCluster(
  wired: WiredCluster,
  power: Power,
  earlier: Counters,
  later: Counters,
): MeasuredCluster {
  const cpus = wired.cores.map(({ cpu, states }) => ({
    cpu,
    ...(loadFromStates(states, earlier, later) ?? loadFromTicks(cpu, earlier, later)),
  }));
  const activeRatios = cpus.map(({ activeRatio }) => activeRatio);
  const coresMhz = cpus.map(({ mhz }) => mhz);
  const sample = {
    name: wired.name,
    cpus: wired.cpus,
    activeRatio: meanOfKnown(activeRatios),
    // Linux also gives the frequency of cores at rest, which have no weight.
    mhz:
      loadFromStates(wired.clock, earlier, later)?.mhz ??
      weightedMean(coresMhz, activeRatios) ??
      meanOfKnown(coresMhz),
    maxMhz: wired.maxMhz,
    powerW: wired.sharesHardware ? null : power.clusterW(wired.hardware),
    tier: wired.tierLabel,
    // From the same channels as `mhz`, so that the two agree.
    steps:
      stepsFromStates([wired.clock], earlier, later) ??
      stepsFromStates(
        wired.cores.map(({ states }) => states),
        earlier,
        later,
      ),
  };
  return { wired, sample, cpus };
}

/** Explains the missing figures for which the helper gave no reason. */
function describeUnknowns(
  clusters: MeasuredCluster[],
  power: Power,
  map: ChannelMap,
  errors: Fields,
): string[] {
  const problems: string[] = [];
  const note = (
    applies: (cluster: MeasuredCluster) => boolean,
    sentence: (names: string) => string,
  ): void => {
    const names = clusters.filter(applies).map(({ sample }) => groupTitle(sample));
    if (names.length > 0) problems.push(sentence(joinWithAnd(names)));
  };
  const hasStates = ({ wired }: MeasuredCluster): boolean =>
    wired.cores.some(({ states }) => states !== null);

  if (!errors.residency) {
    note(
      ({ wired, cpus }) => wired.tier !== null && cpus.some(({ downRatio }) => downRatio === null),
      (names) =>
        `Castellan cannot tell idle from switched off for the ${names} cores, because the chip’s own record is missing or does not match them. How busy they are comes from the system instead.`,
    );
  }
  if (!errors.tables) {
    note(
      (cluster) => hasStates(cluster) && cluster.sample.maxMhz === null,
      (names) =>
        `The speed of the ${names} cores is not known, because none of the chip’s lists of speeds matches them.`,
    );
  }
  const hasFrequency = clusters.some((cluster) => hasStates(cluster) || cluster.sample.mhz !== null);
  if (!hasFrequency && !errors.frequency && !errors.residency) {
    problems.push('This computer does not report the speed of its cores.');
  }
  if (power.isEstimate)
    problems.push(
      'Power use is an estimate, and a little too high, because macOS gives no up-to-date reading.',
    );
  if (power.totalW !== null) {
    if (map.controllerEnergy && clusters.every(({ sample }) => sample.powerW === null)) {
      problems.push(
        'Only the processor’s total power use is known, because macOS gives no up-to-date reading for each group of cores.',
      );
    }
    note(
      ({ wired }) => wired.sharesHardware,
      (names) => `The ${names} cores share one power reading, so their power use shows only in the total.`,
    );
  } else if (!errors.energy) {
    const hasCounters = map.controllerEnergy || map.totalEnergy.length + map.allHistograms.length > 0;
    problems.push(
      hasCounters
        ? 'Power use is not known, because macOS has not updated its readings recently.'
        : 'This computer does not report its power use.',
    );
  }
  return problems;
}

export function createSampler(hello: Hello, first: Counters): Sampler {
  const topology = discoverTopology(hello, first.ticks.keys());
  const map = mapChannels(hello.channels, topology);
  const wiredClusters = topology.clusters.map((cluster) => wire(hello, topology, map, cluster));
  const readPower = createPowerReader(hello, map);
  const readChip = (hello.isLinux ? linuxChipReader : darwinChipReader)(hello);
  const knownCpus = new Set(topology.cpus.map(({ cpu }) => cpu));

  return {
    covers: ({ ticks }) => [...ticks.keys()].every((cpu) => knownCpus.has(cpu)),
    measure(earlier, later, errors) {
      const power = readPower(earlier, later);
      const clusters = wiredClusters.map((wired) => measureCluster(wired, power, earlier, later));
      return {
        sample: {
          ...blankSample((advance(earlier.timeNs, later.timeNs) ?? 0) / NS_PER_MS),
          ...readChip(earlier, later),
          cpuPowerW: power.totalW,
          clusters: clusters.map(({ sample }) => sample),
          cpus: clusters.flatMap(({ cpus }) => cpus).sort((left, right) => left.cpu - right.cpu),
          thermalPressure: later.thermal === null ? null : (THERMAL_PRESSURES[later.thermal] ?? null),
          lowPowerMode: later.lowPower,
        },
        problems: [...describeErrors(errors), ...describeUnknowns(clusters, power, map, errors)],
      };
    },
  };
}
