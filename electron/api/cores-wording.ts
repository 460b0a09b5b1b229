// The Cores view's answer to "what is making my Mac busy, hot or slow?", for one moment.
import { isOneProcess, type ProcessSample } from './cores';
import { clusterColumn, COLUMNS, MEMORY_LEVELS, THERMAL_LEVELS } from './cores-columns';
import type { ClusterLayout, Moment } from './cores-view';
import { percent } from './format';
import { groupTitle } from './tiers';
import { frequency, power } from './units';

/** Of a core, or of the GPU. A process that starts late in a sample reaches this within a quarter of it. */
export const HEAVY_RATIO = 0.25;
const SATURATED_RATIO = 0.9;
/** With less work than this there is no saying where most of it is. */
const LEAST_BUSY_CORES = 0.5;
const HEAVY_THERMAL_LEVEL = THERMAL_LEVELS.indexOf('Heavy');

interface Load extends ClusterLayout {
  busyCores: number;
  mhz: number | undefined;
}

type Tense = Record<'is' | 'are', string>;

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const busyCoresIn = (loads: Load[]): number => total(loads.map(({ busyCores }) => busyCores));
export const heaviness = ({ cpuRatio, gpuRatio }: ProcessSample): number =>
  Math.max(cpuRatio ?? 0, gpuRatio ?? 0);

function shareOf({ cpuRatio, gpuRatio }: ProcessSample): string {
  if (cpuRatio === null || (gpuRatio ?? 0) > cpuRatio)
    return `${percent(Math.min(gpuRatio ?? 0, 1))} of the graphics processor`;
  if (cpuRatio >= 1.05) return `${Number(cpuRatio.toFixed(1))} cores`;
  return `${cpuRatio < 0.005 ? 'under 1%' : percent(Math.min(cpuRatio, 1))} of one core`;
}

/** "Most" is said only of more than half. */
function placeOf(loads: Load[], { is }: Tense): string | null {
  const halfCores = busyCoresIn(loads) / 2;
  if (loads.length < 2 || halfCores * 2 < LEAST_BUSY_CORES) return null;
  if (loads.every(({ busyCores, cpus }) => busyCores >= cpus.length * SATURATED_RATIO))
    return `Every group of cores ${is} busy.`;
  const cluster = loads.find(({ busyCores }) => busyCores > halfCores);
  if (cluster)
    return `Most of the work ${is} on the ${groupTitle(cluster)} cores${cluster.mhz ? `, running at ${frequency(cluster.mhz)}` : ''}.`;
  const tier = loads.find(
    (load) => load.tier && busyCoresIn(loads.filter((other) => other.tier === load.tier)) > halfCores,
  )?.tier;
  return tier ? `Most of the work ${is} on the ${tier} cores.` : null;
}

function hindrancesOf({ figures }: Moment, { is }: Tense): string[] {
  const thermal = figures[COLUMNS.thermal] ?? 0;
  const memory = figures[COLUMNS.memoryPressure] ?? 0;
  return [
    thermal > 0 &&
      `The computer ${is} ${thermal >= HEAVY_THERMAL_LEVEL ? 'hot' : 'warm'}, which can slow it down.`,
    memory > 0 &&
      `The computer ${is} ${MEMORY_LEVELS[memory] === 'critical' ? 'critically ' : ''}short of memory.`,
    figures[COLUMNS.lowPower] === 1 && `Low Power Mode ${is} on.`,
  ].filter((sentence) => sentence !== false);
}

export interface CoresAnswer {
  state: 'info' | 'warn';
  /** The first is the headline. */
  sentences: string[];
  /** What to do about the present. It fits one line of the smallest window. */
  advice: string;
}

/** Null when no cluster's load is known. */
export function answerOf(layout: ClusterLayout[], moment: Moment, isPresent: boolean): CoresAnswer | null {
  const { figures, processes } = moment;
  const tense = isPresent ? { is: 'is', are: 'are' } : { is: 'was', are: 'were' };
  const { is, are } = tense;
  const loads = layout.flatMap((cluster): Load[] => {
    const activeRatio = figures[clusterColumn(cluster.name, 'active_ratio')];
    const mhz = figures[clusterColumn(cluster.name, 'mhz')];
    return activeRatio === undefined
      ? []
      : [{ ...cluster, mhz, busyCores: activeRatio * cluster.cpus.length }];
  });
  const coreCount = total(loads.map(({ cpus }) => cpus.length));
  if (coreCount === 0) return null;

  const busyCores = busyCoresIn(loads);
  const cpuPowerW = figures[COLUMNS.cpuPowerW];
  const isWhole = loads.length === layout.length;
  const cores =
    coreCount === 1 ? `The core ${is}` : `The ${coreCount} ${isWhole ? '' : 'measured '}cores ${are}`;
  const load = `${cores} ${percent(busyCores / coreCount)} active${cpuPowerW === undefined ? '' : `, drawing ${power(cpuPowerW)} of power`}`;
  const gpuRatio = figures[COLUMNS.gpuActive] ?? 0;
  const chip = `${load}.`;
  const gpu = gpuRatio >= HEAVY_RATIO && `The graphics processor ${is} ${percent(gpuRatio)} active.`;

  const [busiest] = (processes ?? []).toSorted((left, right) => heaviness(right) - heaviness(left));
  // macOS hides other users' processes, and those that live for less than a sample are missed.
  const unlistedCores = busyCores - total((processes ?? []).map(({ cpuRatio }) => cpuRatio ?? 0));
  const isMostlyUnlisted = processes !== null && unlistedCores > Math.max(busyCores / 2, LEAST_BUSY_CORES);
  // All of the unlisted work may be that of one process.
  const mayBeOutdone = busiest && unlistedCores > heaviness(busiest);
  const rank = `the busiest ${mayBeOutdone ? 'listed ' : ''}process`;
  const blame =
    busiest &&
    (isOneProcess(busiest)
      ? `${busiest.name} ${is} ${rank}, using ${shareOf(busiest)}.`
      : `${busiest.name} used ${shareOf(busiest)}.`);
  const place = isMostlyUnlisted
    ? `Most of the work ${is} done by processes that are not listed.`
    : isWhole && placeOf(loads, tense);
  const isToBlame = busiest && heaviness(busiest) >= HEAVY_RATIO && !isMostlyUnlisted;
  const opening = isToBlame ? [blame, chip, place, gpu] : [chip, place, gpu, blame];

  const isHot = (figures[COLUMNS.thermal] ?? 0) >= HEAVY_THERMAL_LEVEL;
  const isShortOfMemory = (figures[COLUMNS.memoryPressure] ?? 0) > 0;
  const advice =
    (isShortOfMemory && 'To free some memory, quit apps that you are not using.') ||
    (isHot && 'Give the computer room to cool, and quit apps that you do not need.') ||
    (isMostlyUnlisted && 'On a Mac, Activity Monitor lists more processes than Castellan can.') ||
    (isToBlame && 'If the computer is slow or hot, let that work finish or quit its app.') ||
    (isWhole && !gpu && busyCores < coreCount / 2 && 'Most of the processor is free for more work.') ||
    'If the computer is slow or hot, quit apps that you are not using.';
  return {
    state: isHot || isShortOfMemory ? 'warn' : 'info',
    advice,
    sentences: [...opening, ...hindrancesOf(moment, tense)].filter(
      (sentence) => typeof sentence === 'string',
    ),
  };
}
