// Names what limited a job. A wrong limit sends someone shopping, so all that is in between is `unclear`.
import { percent, plural } from '../../../api/format';
import type { JobTrace, LimitVerdict, TracePoint } from '../../../api/job-trace';
import { byteRate, byteSize, duration, MB } from '../../../api/units';

const LEAST_SECONDS = 0.5;
const LEAST_POINTS = 6;
/** Of the time, or of the cores. */
const NEARLY_ALL = 0.85;
/** Of the CPU time that it was ready to use. With less, the job was starved. */
const LEAST_SERVED_RATIO = 2 / 3;
const MOST_CORES_FOR_ONE = 1.3;
const LEAST_BLOCKED_RATIO = 0.5;
const MOST_ASLEEP_WHILE_BLOCKED = 0.25;
const MOST_CORES_WHILE_BLOCKED = 0.4;
const LEAST_ASLEEP_RATIO = 0.75;
const LEAST_DISK_RATE = 0.1 * MB;
/** How many times the bytes of the other direction. */
const DOMINANCE = 4;
/** A job that sleeps and moves more than this may be waiting for a disk in the background. */
const MOST_RATE_WHILE_WAITING = 5 * MB;
/** For each busy core. Past this, the job does little but copy into the cache, and a longer run would meet the disk. */
const CACHE_FILLING_RATE = 250 * MB;
/** Starting a program reads a few megabytes. */
const LEAST_TELLING_BYTES = 20 * MB;

type Judgement = Omit<LimitVerdict, 'wasCached'>;
type Figures = NonNullable<ReturnType<typeof figuresOf>>;

const cores = (count: number): string => `${count.toFixed(1)} cores`;

/** Null unless every point knows it. */
function meanOver({ points }: JobTrace, name: keyof TracePoint, most = Infinity): number | null {
  let [total, startSeconds] = [0, 0];
  for (const { [name]: value, endSeconds } of points) {
    if (value === null) return null;
    total += Math.min(value, most) * (endSeconds - startSeconds);
    startSeconds = endSeconds;
  }
  return total / startSeconds;
}

function figuresOf(trace: JobTrace, coreCount: number) {
  const { seconds, cpuSeconds, deviceReadBytes, deviceWrittenBytes } = trace;
  const wantedCores = meanOver(trace, 'wantedCores');
  // Threads that queue in one phase must not make up for cores that stand idle in another.
  const usableCores = meanOver(trace, 'wantedCores', coreCount) ?? 0;
  const runningRatio = meanOver(trace, 'runningRatio');
  const blockedRatio = meanOver(trace, 'blockedRatio');
  if (wantedCores === null || runningRatio === null || blockedRatio === null) return null;
  const rates =
    deviceReadBytes === null || deviceWrittenBytes === null
      ? null
      : { read: deviceReadBytes / seconds, write: deviceWrittenBytes / seconds };
  const asleepRatio = 1 - runningRatio - blockedRatio;
  return {
    busyCores: cpuSeconds / seconds,
    asleepRatio,
    wantedCores,
    usableCores,
    runningRatio,
    blockedRatio,
    rates,
  };
}

function wasCachedIn(trace: JobTrace): boolean | null {
  const { allReadBytes, allWrittenBytes, deviceReadBytes, deviceWrittenBytes } = trace;
  if (allReadBytes === null || deviceReadBytes === null || allReadBytes < LEAST_TELLING_BYTES) return null;
  if (deviceReadBytes >= allReadBytes / 2) return false;
  if (allWrittenBytes === null || deviceWrittenBytes === null) return null;
  // What it wrote to no disk, it may have read back from a pipe.
  const fileBytes = allReadBytes - Math.max(allWrittenBytes - deviceWrittenBytes, 0);
  return fileBytes >= LEAST_TELLING_BYTES && deviceReadBytes < fileBytes / 2 ? true : null;
}

const unclear = (reason: string, ...wouldHelp: string[]): Judgement => ({
  limit: 'unclear',
  evidence: [reason],
  wouldHelp,
  wouldNotHelp: [],
});

const TRY_VOLUMES = 'Timing the job on another volume would show whether the disk matters.';
const TRY_THREADS = 'Timing the job with other thread counts would show whether more cores help.';

function judgeCores(figures: Figures, coreCount: number, wasCached: boolean | null): Judgement | null {
  const { busyCores, wantedCores, usableCores, runningRatio, rates } = figures;
  if (runningRatio < NEARLY_ALL) return null;
  const isOne = Math.max(busyCores, wantedCores) <= MOST_CORES_FOR_ONE;
  if (busyCores < usableCores * LEAST_SERVED_RATIO)
    return unclear(
      `The job was ready to use ${cores(usableCores)} but got ${busyCores.toFixed(1)}: other work had the rest, or a low priority held the job back.`,
      'Quit other busy apps, and run the job again at its usual priority.',
    );
  if (rates && rates.write > busyCores * CACHE_FILLING_RATE)
    return unclear(
      'The job wrote quickly and hardly waited for the disk, so what it wrote may still have been in memory (the cache), not yet on the disk.',
      'A run that writes several times as much would show whether the disk keeps up.',
    );
  const disk = wasCached
    ? 'A faster disk would not help while the files are already in memory (the cache).'
    : 'A faster disk would not help.';
  if (isOne)
    return {
      limit: 'one-core',
      evidence: [`The job was computing ${percent(runningRatio)} of the time, on about one core at once.`],
      wouldHelp: ['A faster core would help, or a setting that lets the job use several threads.'],
      wouldNotHelp: ['More cores would not help, unless you run several such jobs at once.', disk],
    };
  if (Math.max(busyCores, usableCores) >= coreCount * NEARLY_ALL)
    return {
      limit: 'all-cores',
      evidence: ['The job had work for every core nearly all the time.'],
      wouldHelp: ['Faster cores would help, and so would more cores if the job can use more threads.'],
      wouldNotHelp: ['More threads on this computer would not help.', disk],
    };
  return unclear(
    'The job used more than one core but not all of them. It may have a fixed number of threads, or steps that use only one.',
    TRY_THREADS,
  );
}

function judgeDisk({ busyCores, blockedRatio, asleepRatio, rates }: Figures): Judgement | null {
  if (asleepRatio > MOST_ASLEEP_WHILE_BLOCKED) return null;
  if (blockedRatio < LEAST_BLOCKED_RATIO || busyCores > MOST_CORES_WHILE_BLOCKED) return null;
  if (!rates || rates.read + rates.write < LEAST_DISK_RATE)
    return unclear(
      `The system held the job up ${percent(blockedRatio)} of the time, but little reading or writing was seen. A network volume can do that.`,
      TRY_VOLUMES,
    );
  const waited = `The job waited for a disk ${percent(blockedRatio)} of the time`;
  const limit = rates.read > rates.write ? 'read' : 'write';
  if (rates[limit] < Math.min(rates.read, rates.write) * DOMINANCE)
    return unclear(
      `${waited}, but both read and wrote, so either could be the limit.`,
      'Moving the input or the output to another volume, one at a time, would show which matters.',
    );
  const [doing, files] = limit === 'read' ? ['reading', 'input'] : ['writing', 'output'];
  return {
    limit,
    evidence: [`${waited}, while ${doing} ${byteRate(rates[limit])}.`],
    wouldHelp: [`Keeping the job’s ${files} on a faster disk would help.`],
    wouldNotHelp: ['More cores or faster cores would help little.'],
  };
}

function judgeWaiting({ busyCores, blockedRatio, asleepRatio, rates }: Figures): Judgement | null {
  if (asleepRatio < LEAST_ASLEEP_RATIO || blockedRatio > 1 - NEARLY_ALL || busyCores > 1 - NEARLY_ALL)
    return null;
  if (!rates || rates.read + rates.write > MOST_RATE_WHILE_WAITING)
    return unclear(
      'The job was mostly idle, but may have been reading or writing in the background.',
      TRY_VOLUMES,
    );
  return {
    limit: 'waiting',
    evidence: [`For ${percent(asleepRatio)} of the time the job neither computed nor waited for a disk.`],
    wouldHelp: [
      'Find what the job waits for: the network, the graphics processor, another program, a timer or you.',
    ],
    wouldNotHelp: ['Faster cores or a faster disk would not help, unless another program does the work.'],
  };
}

function judge(trace: JobTrace, coreCount: number, wasCached: boolean | null): Judgement {
  if (trace.seconds < LEAST_SECONDS || trace.points.length < LEAST_POINTS)
    return unclear('The job was too brief to judge.', 'Give the job enough work for a few seconds.');
  const figures = figuresOf(trace, coreCount);
  if (!figures)
    return unclear('Part of the job could not be watched, as happens when it runs as another user.');
  const { runningRatio, blockedRatio } = figures;
  return (
    judgeCores(figures, coreCount, wasCached) ??
    judgeDisk(figures) ??
    judgeWaiting(figures) ??
    unclear(
      `No one thing held the job up: it computed or waited for a core ${percent(runningRatio)} of the time, waited for a disk ${percent(blockedRatio)}, and was idle for the rest.`,
      'Timing each step of the job by itself would show the limit of each.',
    )
  );
}

function describeUse(trace: JobTrace, coreCount: number): string[] {
  const { seconds, cpuSeconds, deviceReadBytes, deviceWrittenBytes, isLowerBound } = trace;
  const size = (bytes: number) => (isLowerBound && bytes > 0 ? 'at least ' : '') + byteSize(bytes);
  return [
    `Over ${duration(seconds)} the job kept ${(cpuSeconds / seconds).toFixed(1)} of ${plural(coreCount, 'core')} busy.`,
    deviceReadBytes === null || deviceWrittenBytes === null
      ? 'How much the job read and wrote is not known.'
      : `The job read ${size(deviceReadBytes)} from disk and wrote ${size(deviceWrittenBytes)}.`,
  ];
}

export function judgeLimit(trace: JobTrace, coreCount: number): LimitVerdict {
  const wasCached = wasCachedIn(trace);
  const judgement = judge(trace, coreCount, wasCached);
  const cache = wasCached
    ? [
        'Most of what the job read came from a cache in memory, or the network, and not from a disk. A first run may be slower.',
      ]
    : [];
  return {
    ...judgement,
    evidence: [...judgement.evidence, ...describeUse(trace, coreCount), ...cache],
    wasCached,
  };
}
