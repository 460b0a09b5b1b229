import { Worker } from 'node:worker_threads';
import type { LogTally } from '../api/logs';
import { messageOf, Refusal } from '../base/errors';
import type { LogBrowser } from '../features/logs/browser/browser';
import type { WorkerCall, WorkerMessage } from './log-worker';
// oxlint-disable-next-line import/default -- The bundler supplies the path of the worker's own bundle.
import workerPath from './log-worker?modulePath';

export interface LogWorker {
  call<Name extends keyof LogBrowser>(
    name: Name,
    ...args: Parameters<LogBrowser[Name]>
  ): Promise<Awaited<ReturnType<LogBrowser[Name]>>>;
  /** Frees its memory and its files. The next call starts another. */
  end(): void;
}

export function createLogWorker(onTally: (tally: LogTally) => void): LogWorker {
  const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  let worker: Worker | null = null;
  let lastId = 0;

  function end(cause = 'That log is no longer open. Choose Read Again.'): void {
    worker?.removeAllListeners('message');
    void worker?.terminate();
    worker = null;
    for (const { reject } of waiting.values()) reject(new Refusal(cause));
    waiting.clear();
  }

  function hear(message: WorkerMessage): void {
    if ('tally' in message) return onTally(message.tally);
    const caller = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.error === undefined) caller?.resolve(message.value as never);
    else caller?.reject(new Refusal(message.error));
  }

  return {
    end: () => end(),
    call: (name, ...args) =>
      new Promise((resolve, reject) => {
        worker ??= new Worker(workerPath)
          .on('message', hear)
          .on('error', (error) => end(`Reading the log failed: ${messageOf(error)}`));
        waiting.set((lastId += 1), { resolve, reject });
        worker.postMessage({ id: lastId, name, args } satisfies WorkerCall);
      }),
  };
}
