import type { CoreSample } from '../../api/cores';
import { describeErrno } from '../../base/errors';
import { startHelperProcess } from '../../host/helper-process';
import { failed } from '../../host/host';
import { createInterpreter } from '../cores/live/interpreter';
import type { ProcessPass } from '../cores/live/process-pass';
import { parseLine, type Counters, type Hello } from '../cores/live/protocol';

const INTERVAL_MS = 500;
/** From macOS 27 energy is published in batches, so the first samples may have none. */
const SAMPLES_TO_WAIT_FOR_POWER = 10;
const GIVE_UP_MS = 10_000;

export interface HelperProgram {
  path: string;
  env?: NodeJS.ProcessEnv;
}

/** The last of each kind of line from one short run. */
export interface HelperRun {
  hello?: Hello;
  counters?: Counters;
  pass?: ProcessPass;
  sample?: CoreSample;
  /** From the start until the first line of each kind. */
  firstLineMs: Partial<Record<'hello' | 'sample' | 'processes', number>>;
  elapsedMs: number;
  /** Why it ended before it had said everything. */
  trouble: string | null;
}

function hasHeardAll({ hello, counters, pass, sample }: HelperRun, sampleCount: number): boolean {
  if (!hello || !counters || !pass || !sample) return false;
  const errors = { ...hello.errors, ...counters.errors, ...pass.errors };
  const awaitsThreads = pass.threads === null && !errors.threads && !errors.processes;
  const awaitsPower = !hello.isLinux && sample.cpuPowerW === null && !errors.energy;
  return !awaitsThreads && (!awaitsPower || sampleCount >= SAMPLES_TO_WAIT_FOR_POWER);
}

export function listenToHelper({ path, env }: HelperProgram, signal?: AbortSignal): Promise<HelperRun> {
  return new Promise((resolve) => {
    const startMs = performance.now();
    const run: HelperRun = { firstLineMs: {}, elapsedMs: 0, trouble: null };
    const interpreter = createInterpreter({ intervalMs: INTERVAL_MS });
    let sampleCount = 0;

    function finish(trouble: string | null): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      helper.stop();
      resolve({ ...run, trouble, elapsedMs: performance.now() - startMs });
    }

    function onLine(line: string): void {
      const message = parseLine(line);
      if (!message) return;
      run.firstLineMs[message.type] ??= performance.now() - startMs;
      if (message.type === 'hello') run.hello = message;
      else if (message.type === 'sample') run.counters = message;
      else run.pass = message;
      for (const event of interpreter.accept(line)) {
        if (event.kind === 'gap' && message.type === 'hello')
          return finish('the helper belongs to another version of Castellan');
        if (event.kind !== 'sample') continue;
        run.sample = event.sample;
        sampleCount += 1;
      }
      if (hasHeardAll(run, sampleCount)) finish(null);
    }

    const cancel = (): void => finish(describeErrno('ECANCELED'));
    const timer = setTimeout(() => finish(describeErrno('ETIMEDOUT')), GIVE_UP_MS);
    const helper = startHelperProcess([path, 'sample', '--interval', String(INTERVAL_MS), '--processes'], {
      env,
      onLine,
      onEnd: (end) =>
        finish(
          failed(end) ? describeErrno(end.error) : `it ended with ${end.signal ?? `status ${end.exit}`}`,
        ),
    });
    // Threads are listed only for a pinned process, and our own is sure to be readable.
    helper.send(`pin ${process.pid}`);
    signal?.addEventListener('abort', cancel);
    if (signal?.aborted) cancel();
  });
}
