// How the window and the terminal both describe a run.
import { heatTitle } from './cores-columns';
import { plural } from './format';
import type { CoresRun, CoresStep, LabRun, Recovery, SustainedRun, ThreadsRun, Transfers } from './lab';
import { JOB_QOS_TITLES, jobFacts, nextStepOfJob } from './lab-job-wording';
import type { KernelName } from './lab-request';
import { describeThreadCounts } from './thread-counts';
import { groupTitle } from './tiers';
import { byteRate, byteSize, duration, GB, MB, operationRate, threeDigits } from './units';

export const KERNEL_TITLES: Record<KernelName, string> = {
  integer: 'Whole numbers (integer)',
  float: 'Decimals (float)',
  vector: 'Decimals in batches (vector)',
  matrix: 'Grids of numbers (matrix)',
};

const QOS_TITLES: Record<number, string> = {
  0: 'Not set',
  5: JOB_QOS_TITLES.maintenance,
  9: JOB_QOS_TITLES.background,
  17: JOB_QOS_TITLES.utility,
  21: JOB_QOS_TITLES.default,
  25: 'User-initiated (high)',
  33: 'User-interactive (highest)',
};

export const qosTitle = (qos: number): string => QOS_TITLES[qos] ?? String(qos);

type QosOfRun = Pick<CoresRun, 'qos' | 'effectiveQos'>;

/** The class that the threads had, or failing that the one that was asked for. */
export const modelledQos = ({ qos, effectiveQos }: QosOfRun): number => effectiveQos ?? qos;

export const describeQos = ({ qos, effectiveQos = null }: QosOfRun): string =>
  effectiveQos === null || effectiveQos === qos
    ? qosTitle(qos)
    : `${qosTitle(qos)}, run as ${qosTitle(effectiveQos)}`;

const LEAST_SHOWN_CORES = 0.05;

export function describePlacement({ clusters }: CoresStep): string {
  const busy = clusters.flatMap(({ name, busyCores, mhz }) =>
    busyCores !== null && busyCores >= LEAST_SHOWN_CORES
      ? `${busyCores.toFixed(1)} on ${groupTitle({ name })}${mhz ? ` at ${Math.round(mhz)} MHz` : ''}`
      : [],
  );
  return busy.join(', ') || NOT_KNOWN;
}

export const explainFinishing = ({ isFixedWork }: CoresRun): string =>
  isFixedWork
    ? 'Every thread had the same amount of work. When there are more threads than cores, the threads finish in batches, or take turns and all finish late.'
    : 'Every thread was stopped at the same time. When there are more threads than cores, each thread gets less done. To see which threads have to wait, run the test with fixed work.';

export function describeRecovery({ outcome, trialBytes, trials }: Recovery): string {
  const [last, write] = [trials.at(-1), `Writing ${byteSize(trialBytes)}`];
  if (!last) return 'The wait for the speed to come back ended before anything was measured.';
  const after = duration(last.afterSeconds);
  if (outcome === 'still-slow') return `${write} was still slow ${after} later.`;
  if (outcome === 'stopped')
    return `${write} was still slow ${after} later, and then the wait was cut short.`;
  const before = trials.at(-2);
  return `${write} was fast again ${before ? `between ${duration(before.afterSeconds)} and ${after} later` : `within ${after}`}.`;
}

/** Test files are rounded to whole pages, which nobody needs to see. */
export const fileSizeTitle = (bytes: number): string => byteSize(Number(bytes.toPrecision(1)));

const POWER_MODE_TITLES = { automatic: 'Automatic', low: 'Low Power', high: 'High Power' };
const NOT_KNOWN = 'Not known';

type Fact = readonly [label: string, value: string];

function scalingFits({ fits, command }: ThreadsRun): Fact[] {
  if (!fits) return [];
  const { a, k, b, m, lastThreads } = fits;
  const slope = `${m < 0 ? '−' : '+'} ${threeDigits(Math.abs(m))}·T`;
  return [
    ['Time with T threads', `${threeDigits(a)} ${k < 0 ? '·' : '/'} T^${threeDigits(Math.abs(k))} s`],
    ['Speed with T threads', `${threeDigits(b)} ${slope} ${command === null ? 'GB' : 'runs'}/s`],
    ['Holds up to', `${lastThreads} threads`],
  ];
}

const transferFits = (verb: string, { regression }: Transfers): Fact[] => [
  [
    `${verb}, trend`,
    regression
      ? `${byteRate(regression.bytesPerSecond)}, plus ${duration(regression.overheadSeconds)} a file`
      : 'The timings varied too much to show a trend',
  ],
];

/** The fitted equations, which few people need. */
export function fitsOf(run: LabRun): Fact[] {
  if (run.kind === 'disk') return [...transferFits('Write', run.write), ...transferFits('Read', run.read)];
  return run.kind === 'threads' ? scalingFits(run) : [];
}

function dropFacts({ cache, dropCause, temperatures, recovery }: SustainedRun): Fact[] {
  const degrees = temperatures?.map(({ celsius }) => Math.round(celsius));
  const size = cache && byteSize(cache.bytes);
  const ifDropped = dropCause === 'cache' ? `About ${size}` : `About ${size}, unless heat caused the drop`;
  return [
    [
      'Fast write cache',
      !cache
        ? 'Did not run out in this test, if the drive has one'
        : dropCause === 'heat'
          ? NOT_KNOWN
          : ifDropped,
    ],
    [
      'Drive temperature',
      degrees ? `${degrees[0]} °C at first, ${Math.max(...degrees)} °C at most` : NOT_KNOWN,
    ],
    ['After a rest', recovery ? describeRecovery(recovery) : 'Not measured'],
  ];
}

function ownFacts(run: LabRun): Fact[] {
  switch (run.kind) {
    case 'job':
      return jobFacts(run);
    case 'cores':
      return [
        ['Workload', KERNEL_TITLES[run.kernel]],
        ['Calculated with', run.variant],
        ['Priority', describeQos(run)],
        [
          'Threads',
          `${describeThreadCounts(run.threadCounts)}, ${run.isFixedWork ? `with ${duration(run.seconds)} of work` : `for ${duration(run.seconds)}`} each`,
        ],
        ['Best speed', operationRate(Math.max(...run.steps.map(({ opsPerSecond }) => opsPerSecond)))],
      ];
    case 'threads':
      return [
        ['Job', run.command ?? `Compressing ${byteSize(run.megabytes * MB)} with zlib`],
        ['Threads', describeThreadCounts(run.threadCounts)],
        ['Repeats', String(run.repeats)],
      ];
    case 'disk':
      return [
        ['Folder', run.folder],
        ['Typical writing speed', byteRate(run.write.medianBytesPerSecond)],
        ['Typical reading speed', byteRate(run.read.medianBytesPerSecond)],
      ];
    case 'sustained':
      return [
        ['Folder', run.folder],
        ['Written', `${byteSize(run.gigabytes * GB)}, at ${byteRate(run.meanBytesPerSecond)} overall`],
        ...dropFacts(run),
      ];
  }
}

function nextStepOf(run: LabRun): string | null {
  switch (run.kind) {
    case 'job':
      return nextStepOfJob(run);
    case 'cores':
      return 'Real apps may gain less from more threads, so measure your own job before you buy more cores.';
    case 'threads':
      if (run.command === null) return 'Your own job may differ: to find out, time your own command.';
      return run.gainStopsAt === null
        ? 'To find where the gain stops, test again with more threads.'
        : `Use ${plural(run.gainStopsAt, 'thread')} for this job.`;
    case 'disk':
      // Its conclusion says what to do.
      return null;
    case 'sustained':
      return !run.cache && run.copyGigabytes > run.gigabytes
        ? 'To be sure, test again and write as much as you plan to copy.'
        : null;
  }
}

/** The conclusion, and what to do next. That is not stored, so runs of earlier versions get it too. */
export const answerOfRun = (run: LabRun): string =>
  [run.conclusion, nextStepOf(run)].filter(Boolean).join(' ');

/** A run's settings and chief figures, then its conditions. */
export function factsOf(run: LabRun): Fact[] {
  const { chip, coreCount, powerMode, thermalPressure, otherLoadCores } = run.conditions;
  return [
    ...ownFacts(run),
    ['Processor', `${chip}, ${coreCount} cores`],
    ['Power mode', powerMode ? POWER_MODE_TITLES[powerMode] : NOT_KNOWN],
    ['Highest heat level', thermalPressure === null ? NOT_KNOWN : heatTitle(thermalPressure)],
    [
      'Other work at the start',
      otherLoadCores === null ? NOT_KNOWN : `${otherLoadCores.toFixed(1)} cores busy`,
    ],
  ];
}

/** One row for each fact, with its label and then a cell for each run. */
export function factsSideBySide(runs: readonly LabRun[], read = factsOf): string[][] {
  const facts = runs.map((run) => new Map(read(run)));
  const labels = new Set(facts.flatMap((ofRun) => [...ofRun.keys()]));
  return [...labels].map((label) => [label, ...facts.map((ofRun) => ofRun.get(label) ?? '–')]);
}
