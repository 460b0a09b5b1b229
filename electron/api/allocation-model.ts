// Where macOS is expected to run busy threads, after Howard Oakley's measurements. A model, never a reading.
import { groupTitle } from './tiers';

export interface ModelCluster {
  name: string;
  /** Higher is faster. */
  tier: number;
  coreCount: number;
  maxMhz: number | null;
  /** For one busy thread, two, and so on. Without it, the maximum stands for all. */
  mhzByThreads?: readonly number[];
  backgroundMhz?: number;
}

export interface ModelChip {
  name: string;
  clusters: ModelCluster[];
}

export interface Allocation {
  threads: number;
  /** In the chip's order, for the first batch. */
  clusters: { name: string; threads: number; mhz: number | null }[];
  batchSize: number;
  batchCount: number;
}

const UNSPECIFIED = 0;
const BACKGROUND = 9;

export function allocate({ clusters }: ModelChip, threads: number, qos: number): Allocation {
  const lowestTier = Math.min(...clusters.map(({ tier }) => tier));
  const isConfined =
    qos !== UNSPECIFIED && qos <= BACKGROUND && clusters.some(({ tier }) => tier > lowestTier);
  const inOrderOfUse = clusters
    .filter(({ tier }) => !isConfined || tier === lowestTier)
    .toSorted((left, right) => right.tier - left.tier);
  const placed = new Map<ModelCluster, number>();
  let batchSize = 0;
  for (const cluster of inOrderOfUse) {
    placed.set(cluster, Math.max(0, Math.min(cluster.coreCount, threads - batchSize)));
    batchSize += cluster.coreCount;
  }
  return {
    threads,
    batchSize,
    batchCount: Math.ceil(threads / batchSize),
    clusters: clusters.map((cluster) => {
      const count = placed.get(cluster) ?? 0;
      const mhz = isConfined ? cluster.backgroundMhz : (cluster.mhzByThreads?.[count - 1] ?? cluster.maxMhz);
      return { name: cluster.name, threads: count, mhz: count > 0 ? (mhz ?? null) : null };
    }),
  };
}

/** The work done in a second, as a multiple of one thread's. It goes by clock alone, or by cores if that is unknown. */
export function predictedSpeedUp(chip: ModelChip, threads: number, qos: number): number {
  const hasClocks = allocate(chip, Infinity, qos).clusters.every((each) => each.threads === 0 || each.mhz);
  const capacity = (count: number): number =>
    allocate(chip, count, qos).clusters.reduce(
      (sum, each) => sum + each.threads * (hasClocks ? (each.mhz ?? 0) : 1),
      0,
    );
  return capacity(threads) / capacity(1);
}

export function describeAllocation({ clusters, batchCount, batchSize }: Allocation): string {
  const places = clusters
    .filter(({ threads }) => threads > 0)
    .map(
      ({ name, threads, mhz }) =>
        `${threads} on ${groupTitle({ name })}${mhz ? ` at ${Math.round(mhz)} MHz` : ''}`,
    );
  return (
    places.join(', ') +
    (batchCount > 1 ? `; the threads take turns, in ${batchCount} batches of up to ${batchSize}` : '')
  );
}
