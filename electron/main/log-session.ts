import { basename } from 'node:path';
import { commandLine } from '../api/command-line';
import { RECORDED_PERIOD } from '../api/log-queries';
import { NO_FILTER, type LogFilter, type LogRequest, type SoughtEntry } from '../api/log-request';
import type { LogSource, LogsView } from '../api/logs';
import { messageOf, Refusal } from '../base/errors';
import { writeFileAtomically } from '../base/files';
import type { Loaded } from '../features/logs/browser/browser';
import { hostForArchive, oldestEntryMs, runLog } from '../features/logs/run-log';
import { nearestNote, notFoundHeadline } from '../features/logs/sought';
import { reachNote, STOPPED, summarise } from '../features/logs/summary';
import type { Argv, Host } from '../host/host';
import { isLogArchive, logCommand } from '../macos/log/show';
import { createLogWorker, type LogWorker } from './log-worker-client';

const THE_MAC: LogSource = { kind: 'mac', name: null };
const IDLE: LogsView = {
  source: THE_MAC,
  command: null,
  isLoading: false,
  answer: null,
  notes: [],
  tally: null,
  soughtPosition: null,
};

export interface LogHosts {
  /** Of the Mac that the window shows. */
  shown(): Promise<Host>;
  /** Null when this computer is not a Mac. */
  live: Host | null;
}

/** Which log the window shows, and the state of its reading. */
export class LogSession {
  worker: LogWorker = this.newWorker();
  /** These keep their logs open until their exports end, whatever the window goes on to show. */
  private readonly exporting = new Set<LogWorker>();
  view = IDLE;
  private filter = NO_FILTER;
  private path: string | null = null;
  /** Aborted when another reading takes this one's place. */
  private current = new AbortController();
  private stopping = new AbortController();
  /** Until the worker has let go of the last log, its tallies are of that one. */
  private hasBegun = false;

  constructor(
    private readonly hosts: LogHosts,
    private readonly onChange: (view: LogsView) => void,
  ) {}

  /** `path` is a file or an archive, or null for the Mac. Without it, the source stays. */
  async read(request: LogRequest, filter: LogFilter, path = this.path, sought?: SoughtEntry): Promise<void> {
    this.current.abort();
    if (this.exporting.has(this.worker)) this.worker = this.newWorker();
    const { signal } = (this.current = new AbortController());
    const stop = AbortSignal.any([signal, (this.stopping = new AbortController()).signal]);
    const kind = path === null ? 'mac' : isLogArchive(path) ? 'archive' : 'file';
    const source: LogSource = { kind, name: path && basename(path) };
    const argv = logCommand(request, path ?? undefined);
    [this.path, this.filter, this.hasBegun] = [path, filter, false];
    this.change({ ...IDLE, source, isLoading: true, command: kind === 'file' ? null : commandLine(argv) });
    try {
      await this.worker.call('close');
      const host = kind === 'mac' ? await this.hosts.shown() : null;
      signal.throwIfAborted();
      if (stop.aborted)
        throw new Refusal('You stopped before any entry had been read. Choose Read Again to start over.');
      this.hasBegun = true;
      const { outcome, tally } =
        path !== null && kind === 'file'
          ? await this.worker.call('openFile', path, basename(path), request.predicate, this.filter)
          : await this.stream(host ?? hostForArchive(this.hosts.live), argv, signal, stop);
      signal.throwIfAborted();
      const isReport = outcome.reportHeadline !== undefined;
      const shown: LogSource = isReport ? { ...source, kind: 'report' } : source;
      const found = sought ? await this.worker.call('locate', sought) : null;
      signal.throwIfAborted();
      const { answer, notes } = summarise(outcome, kind);
      const nearest = sought && found && nearestNote(sought, found.timeMs);
      if (nearest) notes.push({ state: 'info', text: nearest });
      const view = {
        source: shown,
        isLoading: false,
        tally,
        answer,
        notes,
        soughtPosition: found?.position ?? null,
      };
      if (host === null || outcome.trouble !== null) return this.change(view);

      const period = typeof request.range === 'string' ? request.range : RECORDED_PERIOD;
      const missed = (reach: Parameters<typeof notFoundHeadline>[1]): Partial<LogsView> | undefined =>
        sought && !found
          ? {
              answer: { state: 'info', headline: notFoundHeadline(sought, reach) },
              notes: notes.filter(({ state }) => state === 'warn'),
            }
          : undefined;
      this.change({
        ...view,
        ...missed(host.kind === 'live' ? { oldestMs: null } : { capturedAt: host.now(), period }),
      });
      if (host.kind !== 'live') return;
      const oldestMs = await oldestEntryMs(host, signal);
      if (!signal.aborted)
        this.change({ ...missed({ oldestMs }), notes: [...this.view.notes, reachNote(oldestMs)] });
    } catch (error) {
      const answer = { state: 'unknown', headline: messageOf(error) } as const;
      if (!signal.aborted) this.change({ isLoading: false, answer });
    }
  }

  setFilter(filter: LogFilter): void {
    this.filter = filter;
    // It fails only when its log has been closed.
    if (this.hasBegun) this.worker.call('setFilter', filter).catch(() => undefined);
  }

  /** What has been read so far stays. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.worker.call('stopLoading');
  }

  async export(kind: 'ndjson' | 'csv', path: string, signal: AbortSignal): Promise<void> {
    const { worker } = this;
    if (this.exporting.has(worker))
      throw new Refusal('These entries are still being exported. Wait until that file has been saved.');
    async function* parts(): AsyncGenerator<string> {
      for (let part; (part = await worker.call('nextExportPart')) !== null;) {
        signal.throwIfAborted();
        yield part;
      }
    }
    this.exporting.add(worker);
    try {
      await worker.call('beginExport', kind);
      await writeFileAtomically(path, parts());
    } finally {
      this.exporting.delete(worker);
      if (worker !== this.worker) worker.end();
    }
  }

  close(): void {
    this.current.abort();
    if (this.exporting.has(this.worker)) this.worker = this.newWorker();
    else this.worker.end();
    [this.path, this.view, this.hasBegun] = [null, IDLE, false];
  }

  private async stream(host: Host, argv: Argv, signal: AbortSignal, stop: AbortSignal): Promise<Loaded> {
    await this.worker.call('beginStream', this.filter);
    const onChunk = async (chunk: Buffer): Promise<void> => {
      if (!stop.aborted) await this.worker.call('pushChunk', chunk);
    };
    const trouble = await runLog(host, argv, { signal: stop, onChunk }).catch((error: unknown) =>
      stop.aborted ? STOPPED : messageOf(error),
    );
    signal.throwIfAborted();
    return this.worker.call('endStream', trouble);
  }

  private newWorker(): LogWorker {
    const worker: LogWorker = createLogWorker(
      (tally) => worker === this.worker && this.hasBegun && this.change({ tally }),
    );
    return worker;
  }

  private change(changes: Partial<LogsView>): void {
    this.view = { ...this.view, ...changes };
    this.onChange(this.view);
  }
}
