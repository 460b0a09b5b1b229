import type { ActionResult } from '../api/actions';
import type { Host } from '../host/host';
import { userFolderIn } from '../host/machine';
import { runningActionPid } from './lock';

export interface JournalEntry {
  id: string;
  name: string;
  startedAt: string;
  pid: number;
  intent: unknown;
  result: ActionResult | null;
}

/** The user's own record of actions. Unlike root's audit log, it also has those that never got a password. */
export interface Journal {
  begin(entry: Omit<JournalEntry, 'result'>): void;
  /** It goes into History under `title`. */
  end(id: string, title: string, result: ActionResult): void;
  unfinished(): JournalEntry[];
  /** Newest first. */
  recent(...names: string[]): JournalEntry[];
}

export const STILL_RUNNING =
  'A change that Castellan began before it last quit is still running. Castellan will show the result once that change has ended.';

/** Actions whose Castellan died. Call it before the probes start, so that they read what those actions left. */
export async function abandonedActions(
  host: Host,
  journal: Journal,
): Promise<{ entries: JournalEntry[]; stillRunning: boolean }> {
  const entries = journal.unfinished().filter(({ pid }) => !host.control?.isRunning(pid));
  const stillRunning =
    entries.length > 0 &&
    ((await runningActionPid(host)) ?? (await runningActionPid(host, userFolderIn(host.home)))) !== null;
  return { entries: stillRunning ? [] : entries, stillRunning };
}
