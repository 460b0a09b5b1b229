import { MOST_THREADS } from './lab-request';

export const THREAD_COUNTS_HELP = `Give numbers of threads from 1 to ${MOST_THREADS}, such as 4, 1-8 or 1,2,4,8.`;

/** In rising order, each once. Null if the text is not a list of counts and ranges. */
export function parseThreadCounts(text: string): number[] | null {
  const counts = new Set<number>();
  for (const item of text.split(',')) {
    const [, first, last = first] = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(item) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (!(from >= 1 && from <= to && to <= MOST_THREADS)) return null;
    for (let count = from; count <= to; count += 1) counts.add(count);
  }
  return [...counts].sort((left, right) => left - right);
}

export function describeThreadCounts(counts: readonly number[]): string {
  const isRange = counts.length > 2 && counts.every((count, index) => count - index === counts[0]);
  return isRange ? `${counts[0]}-${counts.at(-1)}` : counts.join(', ');
}

/** Two past the cores, so that the plateau shows. */
export const defaultThreadCounts = (coreCount: number): number[] =>
  Array.from({ length: Math.min(coreCount + 2, MOST_THREADS) }, (_, index) => index + 1);
