import type { ClusterSample, CoreSample, CpuSample, ProcessSample } from '../api/cores';
import { sensorOf } from '../api/sensors';
import { GB, MB } from '../api/units';
import { sum } from '../base/statistics';

export const SAMPLE_CHIP = 'a 32-core chip';

const STEP_MS = 100;
const SECONDS = 180;
const START_MS = Date.parse('2026-06-01T09:41:00Z');
const EFFICIENCY = {
  tier: 'Efficiency',
  size: 4,
  stepsMhz: [744, 1044, 1476, 2004, 2268, 2568],
  coreWatts: 0.35,
};
const PERFORMANCE = {
  tier: 'Performance',
  size: 6,
  stepsMhz: [1092, 1356, 1596, 1884, 2172, 2424, 2616, 2808, 2988, 3144, 3288, 3420, 3576, 3780, 4056],
  coreWatts: 4.6,
};
const CLUSTERS = [
  { name: 'Efficiency 1', ...EFFICIENCY },
  { name: 'Performance 1', ...PERFORMANCE },
  { name: 'Performance 2', ...PERFORMANCE },
  { name: 'Efficiency 2', ...EFFICIENCY },
  { name: 'Performance 3', ...PERFORMANCE },
  { name: 'Performance 4', ...PERFORMANCE },
];

/** The same from run to run, between 0 and 1. */
const noise = (seed: number): number => Math.abs(Math.sin(seed * 12.9898) * 43_758.5453) % 1;
const clamped = (ratio: number): number => Math.min(1, Math.max(0, ratio));

/** Each minute: photos are indexed, a game's two threads hop between clusters, and a build heats the chip. */
function sceneAt(step: number) {
  const second = (step * STEP_MS) / 1000;
  const phase = second % 60;
  return {
    step,
    second,
    phase,
    minute: Math.floor(second / 60),
    isIndexing: phase < 12,
    isPlaying: phase >= 10 && phase < 34,
    isBuilding: phase >= 34 && phase < 52,
    isHot: phase >= 44 && phase < 54,
    isLowPower: second >= 120,
    heatRatio: clamped(Math.min((phase - 34) / 12, (60 - phase) / 8)),
  };
}
type Scene = ReturnType<typeof sceneAt>;

function busyCores(cluster: number, { phase, isIndexing, isPlaying, isBuilding }: Scene): number {
  if (isBuilding) return Infinity;
  if (cluster === 0) return isIndexing ? 3.4 : 1.1;
  if (cluster === 3) return 0.3;
  return isPlaying && cluster === (Math.floor(phase / 4) % 2) + 1 ? 2 : 0;
}

/** Shares the time between the steps on either side of `mhz`, so that their mean is `mhz`. */
const stepsAround = (mhz: number, stepsMhz: number[]): ClusterSample['steps'] =>
  stepsMhz.map((stepMhz, index) => {
    const neighbourMhz = stepsMhz[mhz < stepMhz ? index - 1 : index + 1] ?? Infinity;
    return { mhz: stepMhz, ratio: clamped(1 - (mhz - stepMhz) / (neighbourMhz - stepMhz)) };
  });

function coresAt(scene: Scene): Pick<CoreSample, 'clusters' | 'cpus'> {
  const { step, second, isHot, isLowPower } = scene;
  const cpus: CpuSample[] = [];
  const clusters = CLUSTERS.map(({ name, tier, size, stepsMhz, coreWatts }, index) => {
    const busy = Math.min(size, busyCores(index, scene));
    const isEfficient = tier === EFFICIENCY.tier;
    const maxMhz = Math.max(...stepsMhz);
    const ceiling = (busy === size ? (isHot ? 0.74 : 0.86) : 0.98) * (isLowPower ? 0.7 : 1);
    const runningMhz = isEfficient && busy < size ? 1020 + noise(step) * 160 : maxMhz * ceiling;
    const mhz = busy === 0 ? null : Math.round(runningMhz);
    const downRatio = busy === 0 ? 1 : 0;
    const own = Array.from({ length: size }, (_, core) => {
      const cpu = cpus.length + core;
      const share = isEfficient ? busy / size : clamped(busy - ((core + Math.floor(second / 2)) % size));
      const activeRatio = busy === 0 ? 0 : clamped(share + (noise(step * 32 + cpu) - 0.5) * 0.16);
      const idleRatio = 1 - activeRatio - downRatio;
      return { cpu, activeRatio, idleRatio, downRatio, mhz: activeRatio > 0 ? mhz : null };
    });
    cpus.push(...own);
    const activeRatio = sum(own.map((core) => core.activeRatio)) / size;
    return {
      name,
      cpus: own.map(({ cpu }) => cpu),
      activeRatio,
      mhz,
      maxMhz,
      powerW: activeRatio * size * coreWatts * ((mhz ?? 0) / maxMhz) ** 2,
      tier,
      steps: mhz === null ? null : stepsAround(mhz, stepsMhz),
    };
  });
  return { clusters, cpus };
}

/** `efficient` and `fast` are its claims on the work of each tier, and `gpu` its share of the GPU's. */
function programsAt({ phase, minute, isIndexing, isPlaying, isBuilding }: Scene) {
  const program = (pid: number, name: string, qos: string, megabytes: number, efficient: number) => ({
    pid,
    name,
    qos,
    memoryBytes: megabytes * MB,
    efficient,
    fast: 0,
    gpu: 0,
  });
  const firstPid = 5000 + minute * 400;
  const isLinking = phase >= 46;
  const builder = isLinking
    ? program(firstPid + 230, 'forge-link', 'default', 9400, 6)
    : program(firstPid + 170, 'forge-compile', 'default', 5200, 6);
  return [
    { ...program(402, 'Window Server', 'user-interactive', 610, 0.45), gpu: isPlaying ? 0.06 : 0.8 },
    { ...program(871, 'Harbour Browser', 'user-initiated', 1850, 0.55), gpu: isPlaying ? 0.02 : 0.2 },
    program(655, 'Cloud Sync', 'utility', 140, 0.25),
    program(930, 'Postbox Mail', 'default', 320, 0.15),
    isIndexing && program(firstPid, 'Photo Indexer', 'background', 760, 2.3),
    isPlaying && {
      ...program(firstPid + 60, 'Skylark Racer', 'user-interactive', 6300, 0),
      fast: 1,
      gpu: 0.92,
    },
    isBuilding && { ...builder, fast: 0.85 },
    isBuilding && { ...program(firstPid + 150, 'Forge Studio', 'user-initiated', 2100, 0.6), fast: 0.15 },
  ].filter((entry) => entry !== false);
}

/** Shares out what the clusters did, so that the processes add up to them. */
function processesAt(scene: Scene, clusters: ClusterSample[], gpuRatio: number): ProcessSample[] {
  const programs = programsAt(scene).map((program) => ({
    ...program,
    efficient: program.efficient * (0.8 + noise(scene.step + program.pid) * 0.4),
  }));
  const efficientClaims = sum(programs.map(({ efficient }) => efficient));
  const totalOf = (tier: string, figureOf: (cluster: ClusterSample) => number): number =>
    sum(clusters.filter((cluster) => cluster.tier === tier).map(figureOf));
  const coresOf = ({ activeRatio, cpus }: ClusterSample): number => (activeRatio ?? 0) * cpus.length;
  const wattsOf = ({ powerW }: ClusterSample): number => powerW ?? 0;
  return programs
    .map(({ pid, name, qos, memoryBytes, efficient, fast, gpu }) => {
      const shareOf = (figureOf: typeof coresOf): number =>
        (efficient / efficientClaims) * totalOf(EFFICIENCY.tier, figureOf) +
        fast * totalOf(PERFORMANCE.tier, figureOf);
      const cpuRatio = shareOf(coresOf);
      return {
        pid,
        startId: String(pid),
        name,
        cpuRatio,
        pCoreRatio: (fast * totalOf(PERFORMANCE.tier, coresOf)) / cpuRatio,
        qos,
        // None of them exists, so none may be acted on.
        isOwn: false,
        isBackgrounded: false,
        powerW: shareOf(wattsOf),
        gpuRatio: gpu * gpuRatio,
        memoryBytes,
      };
    })
    .sort((left, right) => right.cpuRatio - left.cpuRatio);
}

function sampleAt(scene: Scene): CoreSample {
  const { step, minute, isIndexing, isPlaying, isBuilding, isHot, isLowPower, heatRatio } = scene;
  const about = (value: number, seed: number): number => value * (0.9 + noise(step * 7 + seed) * 0.2);
  const { clusters, cpus } = coresAt(scene);
  const cpuPowerW = sum(clusters.map(({ powerW }) => powerW ?? 0));
  const gpuRatio = about(isPlaying ? 0.84 : 0.04, 1);
  const gpuPowerW = gpuRatio * (isPlaying ? (isLowPower ? 24 : 46) : 2);
  const anePowerW = isIndexing ? about(2.4, 2) : 0;
  const dramPowerW = about(0.6 + (cpuPowerW + gpuPowerW) * 0.06, 3);
  const processes = processesAt(scene, clusters, gpuRatio);
  const fanRpm = Math.round(1000 + heatRatio * 1900);
  return {
    elapsedMs: STEP_MS,
    cpuPowerW,
    clusters,
    cpus,
    thermalPressure: isHot ? 'Moderate' : 'Nominal',
    lowPowerMode: isLowPower,
    endedAt: new Date(START_MS + (step + 1) * STEP_MS).toISOString(),
    gpu: { activeRatio: gpuRatio, mhz: isPlaying ? (isLowPower ? 924 : 1380) : 338, powerW: gpuPowerW },
    anePowerW,
    memory: {
      usedBytes: 38 * GB + sum(processes.map(({ memoryBytes }) => memoryBytes ?? 0)),
      totalBytes: 64 * 2 ** 30,
      compressedBytes: Math.round((2 + heatRatio * 7) * GB),
      swapUsedBytes: (minute + Number(scene.phase >= 46)) * 400 * MB,
      pressure: isBuilding && isHot ? 'warning' : 'normal',
    },
    sensors: [
      ...sensorOf('temperature.cpu', 46 + heatRatio * 52 + about(isPlaying ? 14 : 3, 4)),
      ...sensorOf('temperature.gpu', 42 + heatRatio * 20 + about(isPlaying ? 28 : 3, 5)),
      ...sensorOf('fan.1', fanRpm),
      ...sensorOf('fan.2', fanRpm + 40),
      ...sensorOf('power.system', 11 + cpuPowerW + gpuPowerW + anePowerW + dramPowerW),
      ...sensorOf('power.dram', dramPowerW),
      ...sensorOf('disk.read', about(isIndexing ? 180 : isBuilding ? 60 : 0.4, 6) * MB),
      ...sensorOf('disk.write', about(isBuilding ? 240 : 0.9, 7) * MB),
      ...sensorOf('network.in', about(isPlaying ? 1.2 : 0.05, 8) * MB),
      ...sensorOf('network.out', about(isIndexing ? 3.5 : 0.02, 9) * MB),
    ],
    gameMode: isPlaying,
    highPowerMode: minute === 1,
    processes,
  };
}

export function* madeUpCoreSamples(): Generator<CoreSample> {
  for (let step = 0; step < (SECONDS * 1000) / STEP_MS; step += 1) yield sampleAt(sceneAt(step));
}
