import type { LiveEvent } from '../../api/cores';
import type { LiveCores } from './live/live-source';

type Listener = (event: LiveEvent) => void;

/** Why the helper has been stopped, as its listeners are told. */
export const NOBODY_WATCHING = 'Nothing is measured while Cores is out of sight.';

/** One helper for all who want live samples. It runs at the shortest interval wanted, and not at all for nobody. */
export class LiveFeed {
  private readonly intervalsMs = new Map<string, number>();
  private readonly listeners = new Set<Listener>();
  private running: { source: LiveCores; intervalMs: number } | null = null;
  private pinnedPid: number | null = null;

  constructor(private readonly start: (intervalMs: number, onEvent: Listener) => LiveCores) {}

  /** Null withdraws what `who` wanted. */
  want(who: string, intervalMs: number | null): void {
    if (intervalMs === null) this.intervalsMs.delete(who);
    else this.intervalsMs.set(who, intervalMs);
    const shortestMs = Math.min(...this.intervalsMs.values());
    if (shortestMs === (this.running?.intervalMs ?? Infinity)) return;
    this.running?.source.stop();
    this.running = null;
    if (shortestMs === Infinity) return this.tell({ kind: 'gap', reason: NOBODY_WATCHING });
    this.running = { source: this.start(shortestMs, (event) => this.tell(event)), intervalMs: shortestMs };
    this.running.source.pin(this.pinnedPid);
  }

  /** Listening alone starts nothing. Returns the way to stop. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  pin(pid: number | null): void {
    this.pinnedPid = pid;
    this.running?.source.pin(pid);
  }

  private tell(event: LiveEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
