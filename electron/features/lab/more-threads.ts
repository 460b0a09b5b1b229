import { plural } from '../../api/format';
import type { Findings, ThreadsRun } from '../../api/lab';
import { THREADS_PLACEHOLDER, type ThreadsRequest } from '../../api/lab-request';
import { GB, MB } from '../../api/units';
import { Refusal } from '../../base/errors';
import { median } from '../../base/statistics';
import type { Bench } from './bench';
import { CommandFailure, traceCommand } from './job/trace-job';
import { runWork } from './run-helper';
import { judgeScaling } from './scaling';

const ZLIB_BLOCKS_PER_MB = 8;
const USER_INITIATED = 25;
const WIDE_SPREAD = 0.25;
const TOO_BRIEF_SECONDS = 0.1;

export function checkThreadsRequest({ threadCounts, command }: ThreadsRequest): void {
  if (new Set(threadCounts).size < 2)
    throw new Refusal('It takes at least two thread counts to tell whether more threads help.');
  if (command !== null && !command.includes(THREADS_PLACEHOLDER))
    throw new Refusal(`The command needs ${THREADS_PLACEHOLDER} where the number of threads goes.`);
}

async function secondsOf({ command, megabytes }: ThreadsRequest, threads: number, bench: Bench) {
  if (command === null) {
    const blocks = megabytes * ZLIB_BLOCKS_PER_MB;
    return (await runWork(bench, { kernel: 'zlib', threads, qos: USER_INITIATED, blocks })).seconds;
  }
  const text = command.replaceAll(THREADS_PLACEHOLDER, String(threads));
  try {
    return (await traceCommand({ text, folder: bench.folder }, bench)).seconds;
  } catch (error) {
    if (!(error instanceof CommandFailure)) throw error;
    throw new Refusal(`With ${plural(threads, 'thread')} the command ${error.ending}`);
  }
}

export async function measureThreads(request: ThreadsRequest, bench: Bench): Promise<Findings<ThreadsRun>> {
  const { threadCounts, repeats, command, megabytes } = request;
  const runCount = 1 + repeats * threadCounts.length;
  // Not counted: a first run fills caches, which would flatter every later count.
  bench.onProgress({ ratio: 0, text: 'Warming up…' });
  await secondsOf(request, Math.max(...threadCounts), bench);

  const measured = threadCounts.map((threads) => ({ threads, seconds: [] as number[] }));
  let doneCount = 1;
  // Round by round, so that a machine that warms up slows every count alike.
  for (let round = 1; round <= repeats; round += 1) {
    for (const { threads, seconds } of measured) {
      const text = `Timing ${plural(threads, 'thread')}, round ${round} of ${repeats}…`;
      bench.onProgress({ ratio: doneCount++ / runCount, text });
      seconds.push(await secondsOf(request, threads, bench));
    }
  }
  const timings = measured.map((timing) => ({ ...timing, medianSeconds: median(timing.seconds) }));
  const caveats: string[] = [];
  if (
    timings.some(
      (each) => Math.max(...each.seconds) - Math.min(...each.seconds) > each.medianSeconds * WIDE_SPREAD,
    )
  )
    caveats.push(
      'Repeats differed by more than a quarter, so small differences mean little. Quit other busy apps, and test again.',
    );
  if (timings.some(({ medianSeconds }) => medianSeconds < TOO_BRIEF_SECONDS))
    caveats.push(
      'The job took under a tenth of a second, which is too brief to time well. Give the job more work.',
    );
  return {
    ...request,
    ...judgeScaling(timings, command === null ? (megabytes * MB) / GB : 1),
    caveats,
    timings,
  };
}
