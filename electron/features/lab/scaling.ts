// What a job's timings say about more threads.
import { plural } from '../../api/format';
import type { ThreadsRun, Timing } from '../../api/lab';
import { duration } from '../../api/units';
import { fitLine } from '../../base/statistics';

/** A smaller gain is not worth a thread, and is often noise. */
const LEAST_GAIN = 0.05;

/** It must be clearly quicker, and even its median must beat the other's best repeat. */
const beats = (more: Timing, fewer: Timing): boolean =>
  more.medianSeconds < fewer.medianSeconds * (1 - LEAST_GAIN) &&
  more.medianSeconds < Math.min(...fewer.seconds);

/** The fewest threads that no larger count beats. */
const enoughThreads = (timings: readonly Timing[]): Timing | undefined =>
  timings.find((fewer, index) => !timings.slice(index + 1).some((more) => beats(more, fewer)));

/** `work` is the size of the job, in the unit that the rate is to have. */
export function fitScaling(timings: readonly Timing[], work: number): ThreadsRun['fits'] {
  const time = fitLine(
    timings.map((each) => ({ x: Math.log(each.threads), y: Math.log(each.medianSeconds) })),
  );
  const rate = fitLine(timings.map((each) => ({ x: each.threads, y: work / each.medianSeconds })));
  if (!time || !rate) return null;
  const lastThreads = Math.max(...timings.map(({ threads }) => threads));
  return { a: Math.exp(time.intercept), k: -time.slope, b: rate.intercept, m: rate.slope, lastThreads };
}

export function judgeScaling(
  timings: readonly Timing[],
  work: number,
): Pick<ThreadsRun, 'conclusion' | 'gainStopsAt' | 'fits'> {
  const [first, last, enough] = [timings[0], timings.at(-1), enoughThreads(timings)];
  if (!first || !last || !enough)
    return { conclusion: 'Nothing was measured.', gainStopsAt: null, fits: null };
  const gainStopsAt = enough === last ? null : enough.threads;
  const speedUp = `${(first.medianSeconds / enough.medianSeconds).toFixed(1)} times as fast as with ${plural(first.threads, 'thread')}`;
  const [slowest] = timings
    .filter((more) => more.threads > enough.threads && beats(enough, more))
    .toSorted((left, right) => right.medianSeconds - left.medianSeconds);
  const slowDown = slowest
    ? `${slowest.threads} threads the job took ${(slowest.medianSeconds / enough.medianSeconds).toFixed(1)} times as long as with ${enough.threads}`
    : null;
  if (enough === first) {
    const times = `${duration(first.medianSeconds)} with ${plural(first.threads, 'thread')}, and ${duration(last.medianSeconds)} with ${last.threads}`;
    const conclusion = slowDown
      ? `More threads made the job slower: with ${slowDown}.`
      : `More threads gave no clear gain: the job took ${times}.`;
    return { conclusion, gainStopsAt, fits: fitScaling(timings, work) };
  }
  return {
    conclusion:
      gainStopsAt === null
        ? `The job was still getting faster at ${plural(last.threads, 'thread')}, where it ran ${speedUp}.`
        : `More threads helped up to ${plural(gainStopsAt, 'thread')}, where the job ran ${speedUp}.${slowDown ? ` With ${slowDown}.` : ''}`,
    gainStopsAt,
    // Neither curve has a plateau, which would only bend them.
    fits: fitScaling(timings.slice(0, timings.indexOf(enough) + 1), work),
  };
}
