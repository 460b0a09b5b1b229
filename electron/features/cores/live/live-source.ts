import type { LiveEvent } from '../../../api/cores';
import { type HelperProcess, startHelperProcess } from '../../../host/helper-process';
import { createInterpreter, longestWaitMs } from './interpreter';
import { describeHelperEnd } from './problems';

export interface LiveCoresOptions {
  helperPath: string;
  intervalMs: number;
  withProcesses: boolean;
  onEvent(event: LiveEvent): void;
  /** Added to the fixed environment that every tool gets. */
  env?: NodeJS.ProcessEnv;
}

export interface LiveCores {
  stop(): void;
  pin(pid: number | null): void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;
/** A helper that dies soon after each start must not reset the backoff. */
const SAMPLES_OF_A_SOUND_RUN = 10;

/** Keeps a helper running until `stop`. No event comes before this returns, or after `stop`. */
export function startLiveCores({
  helperPath,
  intervalMs,
  withProcesses,
  onEvent,
  env,
}: LiveCoresOptions): LiveCores {
  const interpreter = createInterpreter({ intervalMs });
  const args = [
    'sample',
    '--interval',
    String(Math.round(intervalMs)),
    ...(withProcesses ? ['--processes'] : []),
  ];
  let helper: HelperProcess | null = null;
  // The watch for silence while a helper runs, and the wait for the next start while none does.
  let timer: NodeJS.Timeout | undefined;
  let retryMs = FIRST_RETRY_MS;
  let pinnedPid: number | null = null;

  function halt(): void {
    clearTimeout(timer);
    helper?.stop();
    helper = null;
  }

  // The listener is told last, so that a `stop` from within it has the final say.
  function restartLater(reason: string): void {
    halt();
    timer = setTimeout(start, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    onEvent({ kind: 'gap', reason });
  }

  function expectSample(): void {
    clearTimeout(timer);
    timer = setTimeout(
      () => restartLater('Castellan’s measuring helper stopped answering.'),
      longestWaitMs(intervalMs),
    );
  }

  function start(): void {
    let sampleCount = 0;
    helper = startHelperProcess([helperPath, ...args], {
      env,
      onEnd: (end) => restartLater(describeHelperEnd(helperPath, end)),
      onLine(line) {
        for (const event of interpreter.accept(line)) {
          if (event.kind !== 'appeared') expectSample();
          if (event.kind === 'sample' && ++sampleCount >= SAMPLES_OF_A_SOUND_RUN) retryMs = FIRST_RETRY_MS;
          if (event.kind === 'sample') event.sample.endedAt = new Date().toISOString();
          onEvent(event);
        }
      },
    });
    expectSample();
    if (pinnedPid !== null) helper.send(`pin ${pinnedPid}`);
  }

  start();
  return {
    stop: halt,
    pin(pid) {
      pinnedPid = pid !== null && Number.isSafeInteger(pid) && pid > 0 ? pid : null;
      interpreter.pin(pinnedPid);
      helper?.send(`pin ${pinnedPid ?? 0}`);
    },
  };
}
