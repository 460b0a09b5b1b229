// What a disk's timings say. Pure arithmetic.
import type { DiskRun, SustainedRun, Transfers } from '../../api/lab';
import { byteRate, byteSize, duration, GB } from '../../api/units';
import { fitLine, mean, median, sum } from '../../base/statistics';

export interface Transfer {
  bytes: number;
  seconds: number;
}

type Cache = NonNullable<SustainedRun['cache']>;

const MOST_SEGMENTS = 100;
const FEWEST_SEGMENTS_A_SIDE = 3;
/** The slow part must be this share of the time, so that a stall at the very end is not taken for it. */
const LEAST_SLOW_TIME_SHARE = 0.1;
const MOST_SLOW_RATIO = 0.7;
const LEAST_AGREEING_SHARE = 0.8;

const CAUSES = {
  cache: 'probably because the drive’s fast write cache was full',
  heat: 'probably because the drive got hot',
  unclear: 'as happens when a drive’s fast write cache is full or the drive gets hot',
};

const speedOf = ({ bytes, seconds }: Transfer): number => bytes / seconds;
const totalOf = (parts: readonly Transfer[]): Transfer => ({
  bytes: sum(parts.map(({ bytes }) => bytes)),
  seconds: sum(parts.map(({ seconds }) => seconds)),
});

function regressionOf(files: readonly Transfer[]): Transfers['regression'] {
  // Timings scatter in proportion to their size. Unweighted, the largest files would set the overhead too.
  const line = fitLine(files.map(({ bytes, seconds }) => ({ x: bytes, y: seconds, weight: 1 / bytes })));
  if (!line || line.slope <= 0) return null;
  return line.intercept >= 0
    ? { overheadSeconds: line.intercept, bytesPerSecond: 1 / line.slope }
    : { overheadSeconds: 0, bytesPerSecond: speedOf(totalOf(files)) };
}

export const transfersOf = (files: Transfer[]): Transfers => ({
  files,
  medianBytesPerSecond: median(files.map(speedOf)),
  regression: regressionOf(files),
});

export function concludeDisk({ write, read }: Pick<DiskRun, 'write' | 'read'>): string {
  const [writes, reads] = [write, read].map(({ medianBytesPerSecond }) => byteRate(medianBytesPerSecond));
  return `This disk writes at ${writes} and reads at ${reads}. To see whether the disk slows a job of yours, use “Why Is a Task Slow?” (in Terminal, castellan lab job).`;
}

/** Groups running totals into at most 100 stretches of about equal size. */
export function segmentsOf(totals: readonly Transfer[]): Transfer[] {
  const count = Math.min(totals.length, MOST_SEGMENTS);
  let before: Transfer = { bytes: 0, seconds: 0 };
  return Array.from({ length: count }, (_, index) => {
    const total = totals[Math.ceil(((index + 1) * totals.length) / count) - 1] ?? before;
    const segment = { bytes: total.bytes - before.bytes, seconds: total.seconds - before.seconds };
    before = total;
    return segment;
  });
}

function squaredError(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2));
}

/** The one step that best explains the speeds, if it is a deep drop that lasts. */
export function findCacheEnd(segments: readonly Transfer[]): Cache | null {
  const logSpeeds = segments.map((segment) => Math.log(speedOf(segment)));
  let best = { split: 0, error: Infinity };
  for (let split = FEWEST_SEGMENTS_A_SIDE; split <= segments.length - FEWEST_SEGMENTS_A_SIDE; split += 1) {
    const error = squaredError(logSpeeds.slice(0, split)) + squaredError(logSpeeds.slice(split));
    if (error < best.error) best = { split, error };
  }
  if (best.split === 0) return null;

  const [before, after] = [segments.slice(0, best.split), segments.slice(best.split)];
  const [fast, slow] = [median(before.map(speedOf)), median(after.map(speedOf))];
  const isFast = (segment: Transfer): boolean => speedOf(segment) > Math.sqrt(fast * slow);
  const isLasting =
    before.filter(isFast).length >= before.length * LEAST_AGREEING_SHARE &&
    after.filter((segment) => !isFast(segment)).length >= after.length * LEAST_AGREEING_SHARE &&
    totalOf(after).seconds >= totalOf(segments).seconds * LEAST_SLOW_TIME_SHARE;
  if (slow > fast * MOST_SLOW_RATIO || !isLasting) return null;
  return {
    bytes: totalOf(before).bytes,
    fastBytesPerSecond: speedOf(totalOf(before)),
    slowBytesPerSecond: speedOf(totalOf(after)),
  };
}

export function copySeconds(bytes: number, cache: Cache): number {
  const cachedBytes = Math.min(bytes, cache.bytes);
  return cachedBytes / cache.fastBytesPerSecond + (bytes - cachedBytes) / cache.slowBytesPerSecond;
}

export function judgeSustained(
  segments: readonly Transfer[],
  copyGigabytes: number,
  cause: keyof typeof CAUSES = 'unclear',
): Pick<SustainedRun, 'conclusion' | 'segments' | 'meanBytesPerSecond' | 'cache' | 'copySeconds'> {
  const total = totalOf(segments);
  const cache = findCacheEnd(segments);
  const copyBytes = copyGigabytes * GB;
  const seconds = cache ? copySeconds(copyBytes, cache) : copyBytes / speedOf(total);
  const copy = `A ${byteSize(copyBytes)} copy would take about ${duration(seconds)}`;
  const proviso = copyBytes > total.bytes * 1.01 ? ', or longer if the drive slows down later' : '';
  let endBytes = 0;
  return {
    conclusion: cache
      ? `${copy}. Writing fell from ${byteRate(cache.fastBytesPerSecond)} to ${byteRate(cache.slowBytesPerSecond)} after ${byteSize(cache.bytes)}, ${CAUSES[cause]}.`
      : `${copy}${proviso}. The drive wrote ${byteSize(total.bytes)} at ${byteRate(speedOf(total))}, and no large, lasting drop in speed was found.`,
    segments: segments.map((segment) => ({
      endBytes: (endBytes += segment.bytes),
      bytesPerSecond: speedOf(segment),
    })),
    meanBytesPerSecond: speedOf(total),
    cache,
    copySeconds: seconds,
  };
}
