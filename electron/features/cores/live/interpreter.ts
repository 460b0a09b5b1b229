import type { LiveEvent } from '../../../api/cores';
import type { Fields } from '../../../base/loose';
import { advance, NS_PER_MS } from './arithmetic';
import type { ProcessPass } from './process-pass';
import { createProcessTracker, newProcessesOf, type ProcessesSample } from './processes';
import { type Counters, type Hello, parseLine, PROTOCOL_VERSION } from './protocol';
import { createSampler, type Sampler } from './sampler';

export interface Interpreter {
  /** Takes one line of the helper's output. A line that makes no sense gives no events. */
  accept(line: string): LiveEvent[];
  /** Keeps this process in the list however idle it is. */
  pin(pid: number | null): void;
}

const DEFAULT_INTERVAL_MS = 5000;

/** No load delays a sample this long, so a longer wait means that the helper was not running. */
export const longestWaitMs = (intervalMs: number): number => 2 * intervalMs + 5000;

/** Follows one run of the helper, from its `hello`. */
function followRun(hello: Hello, longestWindowNs: number) {
  const trackProcesses = createProcessTracker(hello, longestWindowNs);
  let previous: Counters | null = null;
  let sampler: Sampler | null = null;
  let latestPass: ProcessesSample | null = null;
  let processErrors: Fields = {};

  return {
    acceptCounters(later: Counters): LiveEvent[] {
      const earlier = previous;
      const elapsedNs = advance(earlier?.timeNs, later.timeNs);
      if (elapsedNs === 0) return [];
      previous = later;
      if (earlier === null) return [];
      if (elapsedNs === null || elapsedNs > longestWindowNs) {
        // Held power figures end with the sampler.
        sampler = null;
        return [
          { kind: 'gap', reason: 'Measuring was interrupted, which happens when the computer sleeps.' },
        ];
      }
      if (!sampler?.covers(later)) sampler = createSampler(hello, later);
      const selfCpuNs = advance(earlier.selfCpuNs, later.selfCpuNs);
      const { sample, problems } = sampler.measure(earlier, later, {
        ...hello.errors,
        ...processErrors,
        ...later.errors,
      });
      return [
        {
          kind: 'sample',
          sample: { ...sample, processes: latestPass?.processes ?? null },
          threads: latestPass?.threads ?? null,
          problems,
          helperCpuRatio: selfCpuNs === null ? null : selfCpuNs / elapsedNs,
        },
      ];
    },
    acceptProcesses(pass: ProcessPass, pinnedPid: number | null): LiveEvent[] {
      processErrors = pass.errors;
      latestPass = trackProcesses(pass, pinnedPid);
      return pass.appeared.length > 0 ? [{ kind: 'appeared', processes: newProcessesOf(pass, hello) }] : [];
    },
  };
}

/** Turns the helper's cumulative counters into samples. It reads no clock and does no I/O. */
export function createInterpreter({ intervalMs = DEFAULT_INTERVAL_MS } = {}): Interpreter {
  let run: ReturnType<typeof followRun> | null = null;
  let pinnedPid: number | null = null;

  return {
    accept(line) {
      const message = parseLine(line);
      if (message === null) return [];
      if (message.type === 'sample') return run?.acceptCounters(message) ?? [];
      if (message.type === 'processes') return run?.acceptProcesses(message, pinnedPid) ?? [];
      run =
        message.protocol === PROTOCOL_VERSION
          ? followRun(message, longestWaitMs(intervalMs) * NS_PER_MS)
          : null;
      return run
        ? []
        : [
            {
              kind: 'gap',
              reason:
                'Castellan’s measuring helper belongs to another version of Castellan. Reinstall Castellan.',
            },
          ];
    },
    pin(pid) {
      pinnedPid = pid;
    },
  };
}
