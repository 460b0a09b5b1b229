// The one place that lays a sample out as named columns. The trace, the frames and the CSV follow from it.
import type { CoreSample } from '../../api/cores';
import { clusterColumn, COLUMNS, cpuColumn, MEMORY_LEVELS, THERMAL_LEVELS } from '../../api/cores-columns';
import type { ClusterLayout, Gauge } from '../../api/cores-view';
import { groupBy } from '../../api/group-by';
import { meanOfKnown } from '../../base/statistics';
import { clustersOf, effectiveRatioOf } from './figures';

export type Role =
  /** A mark is a state in which 0 is the ordinary one. Over a stretch of time the highest counts. */
  | { kind: 'ratio' | 'core' | 'mark' | 'mhz' | 'amount' | 'unplotted' }
  | ({ kind: 'gauge' } & Omit<Gauge, 'column'>)
  /** The share of the sample that a cluster ran at one frequency step. */
  | { kind: 'step'; cluster: string; mhz: number };

type Put = (column: string, value: number | null | undefined, role: Role) => void;

const RATIO: Role = { kind: 'ratio' };
const CORE: Role = { kind: 'core' };
const MARK: Role = { kind: 'mark' };
const MHZ: Role = { kind: 'mhz' };
const AMOUNT: Role = { kind: 'amount' };
const UNPLOTTED: Role = { kind: 'unplotted' };
const gauge = (label: string, unit: string): Role => ({ kind: 'gauge', label, unit });

const flag = (isOn: boolean | null): number | null => (isOn === null ? null : Number(isOn));

function levelOf(levels: readonly string[], name: string | null): number | null {
  const level = levels.indexOf(name ?? '');
  return level < 0 ? null : level;
}

export const layoutOf = (sample: CoreSample): ClusterLayout[] =>
  clustersOf(sample).map(({ name, tier, cpus }) => ({ name, tier, cpus }));

/** Programs read the CSV by position too, so a new column goes after those of the cores. */
export function putColumns(sample: CoreSample, layout: ClusterLayout[], hasMoved: boolean, put: Put): void {
  const clusters = new Map(clustersOf(sample).map((cluster) => [cluster.name, cluster]));
  const cores = new Map(sample.cpus.map((core) => [core.cpu, core]));

  put(COLUMNS.cpuPowerW, sample.cpuPowerW, gauge('CPU power', 'W'));
  put(COLUMNS.thermal, levelOf(THERMAL_LEVELS, sample.thermalPressure), MARK);
  put(COLUMNS.lowPower, flag(sample.lowPowerMode), MARK);
  put(COLUMNS.move, flag(hasMoved), MARK);
  for (const { name } of layout) {
    const cluster = clusters.get(name);
    put(clusterColumn(name, 'active_ratio'), cluster?.activeRatio, RATIO);
    put(clusterColumn(name, 'effective_ratio'), cluster && effectiveRatioOf(cluster), UNPLOTTED);
    put(clusterColumn(name, 'mhz'), cluster?.mhz, MHZ);
    put(clusterColumn(name, 'power_w'), cluster?.powerW, AMOUNT);
  }
  for (const cpu of layout.flatMap(({ cpus }) => cpus)) {
    put(cpuColumn(cpu, 'active_ratio'), cores.get(cpu)?.activeRatio, CORE);
    put(cpuColumn(cpu, 'down_ratio'), cores.get(cpu)?.downRatio, CORE);
  }

  const { gpu, memory } = sample;
  put(COLUMNS.gameMode, flag(sample.gameMode), MARK);
  put(COLUMNS.highPower, flag(sample.highPowerMode), MARK);
  put(COLUMNS.gpuActive, gpu.activeRatio, RATIO);
  put(COLUMNS.gpuMhz, gpu.mhz, MHZ);
  put(COLUMNS.gpuPowerW, gpu.powerW, AMOUNT);
  put(COLUMNS.memoryPressure, levelOf(MEMORY_LEVELS, memory.pressure), MARK);
  put(COLUMNS.memoryTotal, memory.totalBytes, UNPLOTTED);
  put(COLUMNS.memoryUsed, memory.usedBytes, gauge('Memory used', 'B'));
  put('memory_compressed_bytes', memory.compressedBytes, gauge('Compressed memory', 'B'));
  put('swap_used_bytes', memory.swapUsedBytes, gauge('Memory moved to disk', 'B'));
  put('ane_power_w', sample.anePowerW, gauge('Neural Engine power', 'W'));
  for (const { id, label, unit, value } of sample.sensors) put(`${id} (${unit})`, value, gauge(label, unit));
  for (const { name, cpus } of layout) {
    const { steps, activeRatio } = clusters.get(name) ?? {};
    const downRatio = meanOfKnown(cpus.map((cpu) => cores.get(cpu)?.downRatio ?? null));
    put(clusterColumn(name, 'down_ratio'), downRatio, RATIO);
    // A chip can list one frequency twice, at two voltages.
    for (const [mhz, alike] of groupBy(steps ?? [], (step) => step.mhz)) {
      const ratio = alike.reduce((total, step) => total + step.ratio, 0) * (activeRatio ?? Number.NaN);
      put(`${name} ratio at ${mhz} mhz`, ratio, { kind: 'step', cluster: name, mhz });
    }
  }
}
