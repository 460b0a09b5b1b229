import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../base/errors';
import { parseJsonOrNull } from '../../base/json';
import { amountOf, fieldsOf, listOf, textOf, type Fields } from '../../base/loose';
import { sum } from '../../base/statistics';
import { startHelperProcess, type HelperEnd } from '../../host/helper-process';
import { failed } from '../../host/host';
import { describeHelperEnd } from '../cores/live/problems';
import type { Bench } from './bench';

/** One that is stuck on a vanished disk outlives even SIGKILL. */
const LONGEST_WAIT_FOR_DEATH_MS = 2000;
const EXIT_WITH_A_CAUSE = 1;

type HelperBench = Pick<Bench, 'helperPath' | 'helperEnv' | 'signal'>;

/**
 * Runs the helper to its end. If it is aborted, it has ended by the time that this throws.
 * With `mustTidyUp` it is asked to stop before it is killed.
 */
export async function runHelper(
  { helperPath, helperEnv, signal }: HelperBench,
  args: readonly string[],
  onMessage: (message: Fields) => void,
  { mustTidyUp = false } = {},
): Promise<void> {
  signal.throwIfAborted();
  let settle: (end: HelperEnd | null) => void;
  const ending = new Promise<HelperEnd | null>((resolve) => (settle = resolve));
  const helper = startHelperProcess([helperPath, ...args], {
    env: helperEnv,
    onLine: (line) => onMessage(fieldsOf(parseJsonOrNull(line))),
    onEnd: (end) => settle(end),
  });
  function cancel(): void {
    if (mustTidyUp) helper.send('stop');
    else helper.stop();
    settle(null);
  }
  signal.addEventListener('abort', cancel);
  const end = await ending;
  signal.removeEventListener('abort', cancel);
  if (end === null) {
    const patience = new AbortController();
    await Promise.race([helper.ended, sleep(LONGEST_WAIT_FOR_DEATH_MS, null, patience).catch(() => null)]);
    patience.abort();
    helper.stop();
    throw signal.reason;
  }
  if (!failed(end) && end.exit === 0) return;
  throw new Refusal(
    !failed(end) && end.exit === EXIT_WITH_A_CAUSE && end.lastWords
      ? `The test stopped: ${end.lastWords}.`
      : describeHelperEnd(helperPath, end),
  );
}

export interface Work {
  variant: string;
  /** `exact`, `changed`, `unconfirmed`, `approximated` or `refused`. */
  qos: string;
  effectiveQos: number | null;
  blocks: number;
  workers: { finishedSeconds: number; operations: number }[];
  operations: number;
  seconds: number;
  checksums: string[];
}

export async function runWork(bench: HelperBench, options: Record<string, string | number>): Promise<Work> {
  let report: Fields = {};
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  await runHelper(bench, ['work', ...args], (message) => (report = message));
  const threads = listOf(report.threads).map(fieldsOf);
  const blocks = sum(threads.map((thread) => Number(thread.blocks)));
  const operationsPerBlock = Number(report.operationsPerBlock);
  const operations = blocks * operationsPerBlock;
  const seconds = Number(report.elapsedNs) / 1e9;
  if (!(operations > 0 && seconds > 0))
    throw new Refusal('Castellan’s measuring helper ended without a result. Run the test again.');
  return {
    variant: textOf(report.variant) ?? '',
    qos: textOf(report.qos) ?? '',
    effectiveQos: amountOf(report.effectiveQos),
    blocks,
    workers: threads.map((thread) => ({
      finishedSeconds: Number(thread.finishedNs) / 1e9,
      operations: Number(thread.blocks) * operationsPerBlock,
    })),
    operations,
    seconds,
    checksums: threads.map(({ checksum }) => String(checksum)),
  };
}
