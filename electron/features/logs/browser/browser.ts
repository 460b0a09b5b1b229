import type { LogFilter, SoughtEntry } from '../../../api/log-request';
import type { LogTally } from '../../../api/logs';
import { CSV_FILE_MARK } from '../../../base/csv';
import { Refusal } from '../../../base/errors';
import { compilePredicate } from '../../../macos/log/predicate';
import { LogReader } from '../../../macos/log/reader';
import { CSV_LINES, JSON_LINES } from '../export';
import type { Ending } from '../read-export';
import { requireALog, STOPPED, unreadableLog, type LogOutcome } from '../summary';
import { createSpool } from './backing';
import { loadFile } from './load-file';
import { CLOSED, OpenLog } from './open-log';

const UNFINISHED: Ending = { badCount: 0, badLines: [], isFinished: false, omittedCount: 0 };

export interface Loaded {
  outcome: LogOutcome;
  tally: LogTally;
}

/** All that the window can do with a log, one log at a time. It runs in a worker, so arguments and results are plain data. */
export function createLogBrowser(onTally: (tally: LogTally) => void) {
  let log = new OpenLog(onTally);
  let outcome: LogOutcome | null = null;
  let stream: { push(chunk: Buffer): void; reader: LogReader } | null = null;
  let loading = new AbortController();
  let exporting: Iterator<string> | null = null;

  function startOver(filter?: LogFilter): OpenLog {
    log.close();
    outcome = stream = exporting = null;
    loading = new AbortController();
    return (log = new OpenLog(onTally, filter));
  }

  async function finish(finished: OpenLog, ending: Ending, trouble: string | null): Promise<Loaded> {
    await finished.catchUp();
    finished.signal.throwIfAborted();
    outcome = { ...finished.totals, ...ending, trouble };
    return { outcome, tally: finished.tally() };
  }

  return {
    async openFile(path: string, name: string, predicate: string, filter: LogFilter): Promise<Loaded> {
      const opened = startOver(filter);
      const isWanted = compilePredicate(predicate);
      const { signal } = loading;
      try {
        const ending = await loadFile(opened, path, isWanted, signal);
        const loaded = await finish(opened, ending, signal.aborted ? STOPPED : null);
        if (!signal.aborted && ending.reportHeadline === undefined) requireALog(loaded.outcome);
        return loaded;
      } catch (error) {
        throw unreadableLog(name, error);
      }
    },
    stopLoading: (): void => loading.abort(),

    beginStream(filter: LogFilter): void {
      const opened = startOver(filter);
      const spool = createSpool();
      const reader = new LogReader((record, { offset, byteCount }) => opened.add(record, offset, byteCount));
      opened.backWith(spool);
      stream = {
        reader,
        push(chunk) {
          spool.append(chunk);
          reader.push(chunk);
        },
      };
    },
    pushChunk(bytes: Uint8Array): Promise<void> {
      stream?.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      return log.catchUp();
    },
    endStream(trouble: string | null): Promise<Loaded> {
      // Half a line is no bad line when we ourselves cut it.
      if (trouble === null) stream?.reader.end();
      return finish(log, stream?.reader.tally ?? UNFINISHED, trouble);
    },

    setFilter: (filter: LogFilter) => log.setFilter(filter),
    rows: (first: number, count: number) => log.rows(first, count),
    details: (position: number) => log.details(position),
    locate: (sought: SoughtEntry) => log.locate(sought),

    beginExport(kind: 'ndjson' | 'csv'): void {
      if (outcome === null)
        throw new Refusal(
          'The log is still being read. Wait for the end or choose Stop Reading, then export.',
        );
      const { reportHeadline, isFinished, trouble, badCount, omittedCount } = outcome;
      if (reportHeadline !== undefined)
        throw new Refusal(
          'An Apple Intelligence Report holds your private prompts, so Castellan does not export it.',
        );
      // Only what is whole gets the closing record, so that a gap is still told when the export is opened.
      const trailer =
        isFinished && trouble === null && badCount + omittedCount === 0 ? '{"finished":1}\n' : '';
      exporting =
        kind === 'csv'
          ? log.exported({ ...CSV_LINES, header: CSV_FILE_MARK + CSV_LINES.header }, '')
          : log.exported(JSON_LINES, trailer);
    },
    /** Null at its end. The caller writes the file, so that it can clear up if this thread is ended. */
    nextExportPart(): string | null {
      if (exporting === null) throw new Refusal(CLOSED);
      const part = exporting.next();
      return part.done ? null : part.value;
    },
    close: (): void => void startOver(),
  };
}

export type LogBrowser = ReturnType<typeof createLogBrowser>;
