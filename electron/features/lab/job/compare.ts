// From the runs of a job to its verdict. Nothing is called faster or slower unless the spread allows it.
import type { JobTrace, Limit, LimitVerdict } from '../../../api/job-trace';
import type { Compared, JobVariant } from '../../../api/lab-job';
import { settingInWords } from '../../../api/lab-job-wording';
import { GB } from '../../../api/units';
import { median } from '../../../base/statistics';
import type { Setting } from './order';

const LEAST_DIFFERENCE = 1.05;

export interface JudgedRun {
  trace: JobTrace;
  verdict: LimitVerdict;
}

const spreadOf = (seconds: readonly number[]): number => Math.max(...seconds) - Math.min(...seconds);

/** Null unless the medians differ by 5% and by more than either spread, and no two runs say the opposite. */
function clearSpeedUp(base: readonly number[], other: readonly number[]): number | null {
  if (base.length < 2 || other.length < 2) return null;
  const ratio = median(base) / median(other);
  const [slow, fast] = ratio > 1 ? [base, other] : [other, base];
  const isClear =
    Math.max(ratio, 1 / ratio) >= LEAST_DIFFERENCE &&
    median(slow) - median(fast) > Math.max(spreadOf(slow), spreadOf(fast)) &&
    Math.min(...slow) > Math.max(...fast);
  return isClear ? ratio : null;
}

/** The middle one of the runs that name the limit that most do. Without a majority, the limit is unclear. */
function typicalOf(runs: readonly JudgedRun[]): JudgedRun {
  const sorted = runs.toSorted((left, right) => left.trace.seconds - right.trace.seconds);
  const agreeing = sorted.filter(
    ({ verdict }) => runs.filter((other) => other.verdict.limit === verdict.limit).length > runs.length / 2,
  );
  const pool = agreeing.length > 0 ? agreeing : sorted;
  const middle = pool[pool.length >> 1];
  if (!middle) throw new Error('A variant has no runs.');
  if (agreeing.length > 0) return middle;
  const evidence = ['The repeats pointed to different limits.'];
  return {
    ...middle,
    verdict: { ...middle.verdict, limit: 'unclear', evidence, wouldHelp: [], wouldNotHelp: [] },
  };
}

export function variantsOf(
  measured: readonly { setting: Setting; runs: readonly JudgedRun[] }[],
  inputBytes: number | null,
): JobVariant[] {
  const secondsOf = (runs: readonly JudgedRun[] = []): number[] => runs.map(({ trace }) => trace.seconds);
  return measured.map(({ setting, runs }) => {
    const seconds = secondsOf(runs);
    const { trace, verdict } = typicalOf(runs);
    const joules = runs.flatMap((run) => run.trace.energyJoules ?? []);
    return {
      ...setting,
      ...verdict,
      seconds,
      medianSeconds: median(seconds),
      secondsPerGb: inputBytes === null ? null : (median(seconds) * GB) / inputBytes,
      energyJoules: joules.length === runs.length ? median(joules) : null,
      speedUp: clearSpeedUp(secondsOf(measured[0]?.runs), seconds),
      trace,
    };
  });
}

/** A Mac does not count the reads that a cache serves, so a job is taken to read its input unless it is seen not to. */
export function withCacheJudged(variant: JobVariant, inputBytes: number | null): JobVariant {
  const { allReadBytes, deviceReadBytes } = variant.trace;
  if (inputBytes === null || deviceReadBytes === null) return variant;
  if (allReadBytes !== null && allReadBytes < inputBytes / 2) return variant;
  return { ...variant, wasCached: variant.wasCached ?? deviceReadBytes < inputBytes / 2 };
}

function limitInWords(limit: Limit, volume: string | null): string {
  return {
    'one-core': 'The job was limited by the speed of one core',
    'all-cores': 'The job was limited by the processor, with all cores busy',
    read: `The job was limited by reading from ${volume ?? 'a disk'}`,
    write: `The job was limited by writing to ${volume ?? 'a disk'}`,
    waiting: 'The job spent most of its time waiting for something other than the cores or a disk',
    unclear: 'The measurements do not show what limited the job',
  }[limit];
}

const NOUNS = { volume: 'volume', threads: 'number of threads', qos: 'priority' };
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const factor = (ratio: number): string => ratio.toFixed(ratio < 1.1 ? 2 : 1);

/** `usedVolume` is the first variant's, if the job is known to have read and written nowhere else. */
export function concludeJob(
  variants: readonly JobVariant[],
  compared: Compared,
  usedVolume: string | null,
): string {
  const [first] = variants;
  if (!first) throw new Error('A job has no variants.');
  if (compared === null) return `${limitInWords(first.limit, usedVolume)}.`;

  const where = (variant: JobVariant): string => settingInWords(variant, compared);
  const differing = variants
    .flatMap((variant) => (variant.speedUp === null ? [] : { variant, speedUp: variant.speedUp }))
    .sort((left, right) => right.speedUp - left.speedUp);
  const faster = differing.find(({ speedUp }) => speedUp > 1);
  const slower = differing.at(-1);
  // A command may read or write anywhere. Only a gain from moving it shows that this volume held it back.
  const volume = usedVolume ?? (compared === 'volume' && faster ? first.label : null);
  const limit = limitInWords(first.limit, volume);
  const namesItsPlace = compared === 'volume' && volume !== null && ['read', 'write'].includes(first.limit);
  const isSameThroughout =
    (compared === 'volume' || differing.length === 0) &&
    variants.every((variant) => variant.limit === first.limit);
  const lead =
    namesItsPlace || isSameThroughout
      ? limit
      : `${capitalised(where(first))}, ${limit.charAt(0).toLowerCase()}${limit.slice(1)}`;

  if (faster)
    return `${lead}. ${capitalised(where(faster.variant))} the job ran ${factor(faster.speedUp)} times as fast.`;
  if (slower)
    return `${lead}. ${capitalised(where(slower.variant))} the job took ${factor(1 / slower.speedUp)} times as long.`;
  return first.seconds.length < 2
    ? `${lead}. One run of each cannot show whether the ${NOUNS[compared]} matters.`
    : `${lead}. Changing the ${NOUNS[compared]} made no clear difference.`;
}
