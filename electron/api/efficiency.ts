// Running a process in the background, which macOS confines to the chip's slowest cores.
import type { ClusterLayout } from './cores-view';
import { TIER_NAMES } from './tiers';

/** An outermost .app bundle, so that its helper processes count, or else a program. */
export interface App {
  path: string;
  name: string;
}

export interface EfficiencyRule extends App {
  /** Why one of the app's processes could not be moved. */
  failure: string | null;
}

export interface EfficiencyWords {
  /** Completes "Run Safari…". */
  where: string;
  moveButton: string;
  releaseButton: string;
  effect: string;
}

/** M5 Pro and Max have no efficiency cores, and Intel has no tiers. A tier of another name could be the slowest. */
export function efficiencyWords(layout: readonly ClusterLayout[]): EfficiencyWords {
  const tiers = new Set(layout.map(({ tier }) => tier));
  const known = TIER_NAMES.filter((tier) => tiers.has(tier));
  const [slowest] = known;
  if (!slowest || tiers.size < 2 || known.length < tiers.size) {
    return {
      where: 'in the background',
      moveButton: 'Run in the Background',
      releaseButton: 'Run Normally',
      effect:
        'In the background, a process lets other work use the processor, disk and network first, so it may take longer.',
    };
  }
  const cores = `${slowest.toLowerCase()} cores`;
  return {
    where: `on the ${cores}`,
    moveButton: `Run on ${slowest} Cores`,
    releaseButton: 'Run on All Cores',
    effect: `The ${cores} are this Mac’s slowest and use the least power. The process will take longer there, and its disk and network use slow down too.`,
  };
}
