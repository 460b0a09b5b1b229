// How long a drive needs, after a long write has slowed it, to write fast again.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Recovery, SustainedRun } from '../../api/lab';
import { duration } from '../../api/units';
import type { Bench } from './bench';

/** As shares of the longest wait. They are few and far apart, because each trial fills the cache a little. */
export const TRIAL_TIMES = [1 / 60, 1 / 20, 1 / 10, 1 / 5, 2 / 5, 4 / 5];
/** Not all of the lost speed: a short write pays more for its flush. */
const LEAST_REGAINED_SHARE = 0.7;

interface RecoveryTest {
  drop: NonNullable<SustainedRun['cache']>;
  longestSeconds: number;
  trialBytes: number;
  /** Gives the bytes a second of one trial write. */
  writeTrial(signal: AbortSignal): Promise<number>;
}

/** A cancel or a failed trial ends only the wait, as the long write is too costly to throw away. */
export async function measureRecovery(
  { drop, longestSeconds, trialBytes, writeTrial }: RecoveryTest,
  bench: Pick<Bench, 'signal' | 'onProgress'>,
): Promise<Recovery & { failure?: unknown }> {
  const { fastBytesPerSecond: fast, slowBytesPerSecond: slow } = drop;
  const deadline = AbortSignal.timeout(Math.ceil(longestSeconds * 1000));
  const signal = AbortSignal.any([bench.signal, deadline]);
  const startMs = performance.now();
  const waitedSeconds = (): number => (performance.now() - startMs) / 1000;
  const trials: Recovery['trials'] = [];
  const tell = (): void =>
    bench.onProgress({
      ratio: Math.min(1, waitedSeconds() / longestSeconds),
      text: `Waiting up to ${duration(longestSeconds)} for the drive to be fast again…`,
    });
  const timer = setInterval(tell, 1000);
  tell();
  try {
    for (const share of TRIAL_TIMES) {
      await sleep(Math.max(0, share * longestSeconds - waitedSeconds()) * 1000, null, { signal });
      const trial = { afterSeconds: waitedSeconds(), bytesPerSecond: await writeTrial(signal) };
      trials.push(trial);
      if (trial.bytesPerSecond >= slow + (fast - slow) * LEAST_REGAINED_SHARE)
        return { outcome: 'recovered', trialBytes, trials };
    }
  } catch (error) {
    if (!deadline.aborted)
      return { outcome: 'stopped', trialBytes, trials, failure: signal.aborted ? undefined : error };
  } finally {
    clearInterval(timer);
  }
  return { outcome: 'still-slow', trialBytes, trials };
}
