// How the window and the terminal both describe a job.
import type { JobQos, Limit, LimitVerdict } from './job-trace';
import type { JobRun } from './lab';
import type { Compared, JobVariant } from './lab-job';
import { byteRate, byteSize, duration, GB, threeDigits } from './units';

export const LIMIT_TITLES: Record<Limit, string> = {
  'one-core': 'One core',
  'all-cores': 'All cores',
  read: 'Reading from disk',
  write: 'Writing to disk',
  waiting: 'Waiting for something else',
  unclear: 'Unclear',
};

export const JOB_QOS_TITLES: Record<JobQos, string> = {
  default: 'Default (normal)',
  utility: 'Utility (low)',
  background: 'Background (very low)',
  maintenance: 'Maintenance (lowest)',
};

const PREPOSITIONS = { volume: 'on', threads: 'with', qos: 'at' };

/** Completes "The job ran…". */
export const settingInWords = ({ label }: JobVariant, compared: NonNullable<Compared>): string =>
  `${PREPOSITIONS[compared]} ${label}`;

export function nextStepOfJob({ compared, variants, wouldHelp }: JobRun): string | null {
  if (compared === null) return wouldHelp[0] ?? null;
  const [fastest] = variants
    .filter(({ speedUp }) => (speedUp ?? 0) > 1)
    .toSorted((left, right) => left.medianSeconds - right.medianSeconds);
  return fastest ? `To save time, run the job ${settingInWords(fastest, compared)}.` : null;
}

export const timesInWords = (count: number): string => (count === 1 ? 'once' : `${count} times`);

export const spreadInWords = ({ seconds }: JobVariant): string =>
  `${duration(Math.min(...seconds))} to ${duration(Math.max(...seconds))}`;

export const timeWithSpread = (variant: JobVariant): string =>
  duration(variant.medianSeconds) + (variant.seconds.length > 1 ? ` (${spreadInWords(variant)})` : '');

export const rateInWords = ({ secondsPerGb }: JobVariant): string | null =>
  secondsPerGb === null ? null : `${duration(secondsPerGb)} per GB`;

export const energyInWords = ({ energyJoules, trace }: JobVariant): string | null =>
  energyJoules === null
    ? null
    : `${trace.isLowerBound ? 'at least ' : ''}${threeDigits(energyJoules)} joules`;

/** Each list of sentences that is not empty, under its heading. */
export const reasonsOf = ({ evidence, wouldHelp, wouldNotHelp }: LimitVerdict): [string, string[]][] =>
  Object.entries({
    Evidence: evidence,
    'What would help': wouldHelp,
    'What would not help': wouldNotHelp,
  }).filter(([, sentences]) => sentences.length > 0);

/** The figures are those of the first variant. */
export function jobFacts({
  title,
  job,
  inputBytes,
  repeats,
  compared,
  variants,
}: JobRun): [string, string][] {
  const [first] = variants;
  if (!first) return [];
  const { folder, threads, qos, energyJoules, limit, secondsPerGb } = first;
  const energy = energyInWords(first);
  const facts = {
    Job: title,
    Input: inputBytes === null ? null : byteSize(inputBytes),
    Compared: compared && variants.map(({ label }) => label).join(', '),
    Folder: folder,
    Threads: threads === null ? null : String(threads),
    Priority: qos === 'default' ? null : JOB_QOS_TITLES[qos],
    Repeats: job.type === 'app' ? null : String(repeats),
    Limit: LIMIT_TITLES[limit],
    [job.type === 'app' ? 'Watched for' : 'Time']: timeWithSpread(first),
    Rate: secondsPerGb === null ? null : `${rateInWords(first)} of input, or ${byteRate(GB / secondsPerGb)}`,
    'Processor’s energy':
      energyJoules !== null && inputBytes
        ? `${energy}, or ${threeDigits((energyJoules * GB) / inputBytes)} joules per GB`
        : (energy ?? 'Not known'),
  };
  return Object.entries(facts).filter((fact): fact is [string, string] => fact[1] !== null);
}
