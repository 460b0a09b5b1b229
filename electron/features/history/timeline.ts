import type { ExpectedVersion, HistoryEvent, HistoryQuery } from '../../api/history';
import { foldedForSearch, wordsOfSearch } from '../../api/search';
import type { Check } from '../../api/status';
import type { KeyedEvent } from './events';

/** Where events are kept: the database for this Mac, and memory for a snapshot or when there is no database. */
export interface Timeline {
  add(events: readonly KeyedEvent[]): boolean;
  /** Compares with what was last seen and notes the differences, in one transaction. */
  addChanges(checks: readonly Check[]): void;
  addRelease(version: string, releasedAt: string): void;
  /** Only the first date given for a version counts. */
  addExpected(version: string, since: string): void;
  /** Each XProtect version that this Mac was expected to have, oldest first. */
  expectedVersions(): ExpectedVersion[];
  /** Newest first. */
  query(query: HistoryQuery): HistoryEvent[];
  /** The first sighting of each XProtect version, oldest first, from the one that was in place at `since`.
   * Only an install record says when a version arrived, so any other sighting comes without `releasedAt`. */
  xprotectVersions(since: string | null): { version: string; time: string; releasedAt: string | null }[];
  /** A fingerprint of the install history that has been taken in. */
  importedInstalls(): string | null;
  setImportedInstalls(fingerprint: string): void;
}

/** A finding is a scan that was neither clean nor cancelled. */
export function filterOf(show: HistoryQuery['show']): {
  kind: HistoryEvent['kind'] | null;
  isNotable: boolean;
} {
  if (show === 'finding') return { kind: 'scan', isNotable: true };
  return show === 'all' || show === 'notable'
    ? { kind: null, isNotable: show === 'notable' }
    : { kind: show, isNotable: false };
}

function matches(event: HistoryEvent, { show, search, since }: HistoryQuery): boolean {
  const text = foldedForSearch(`${event.title} ${event.detail} ${event.subject}`);
  const { kind, isNotable } = filterOf(show);
  return (
    (kind === null || event.kind === kind) &&
    !(isNotable && event.routine) &&
    (since === null || Date.parse(event.time) >= Date.parse(since)) &&
    wordsOfSearch(search).every((word) => text.includes(word))
  );
}

export function createMemoryTimeline(): Timeline {
  const events = new Map<string, HistoryEvent>();
  const releases = new Map<string, string>();
  const expected: ExpectedVersion[] = [];
  const oldestFirst = (): HistoryEvent[] =>
    [...events.values()].sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  return {
    add(added) {
      for (const { key, ...event } of added) events.set(key, event);
      return true;
    },
    // A single reading has nothing to have changed from.
    addChanges: () => undefined,
    addRelease: (version, releasedAt) => void releases.set(version, releasedAt),
    addExpected: (version, since) => void expected.push({ version, since }),
    expectedVersions: () => expected,
    query: (query) =>
      oldestFirst()
        .reverse()
        .filter((event) => matches(event, query))
        .slice(0, query.limit ?? undefined),
    xprotectVersions(since) {
      const firstSeen = new Map<string, HistoryEvent>();
      for (const event of oldestFirst()) {
        const { subject, version } = event;
        if (subject === 'xprotect' && version !== null && !firstSeen.has(version))
          firstSeen.set(version, event);
      }
      const all = [...firstSeen].map(([version, { time, kind }]) => ({
        version,
        time,
        releasedAt: (kind === 'install' && releases.get(version)) || null,
      }));
      return all.slice(
        Math.max(
          0,
          all.findLastIndex(({ time }) => since !== null && Date.parse(time) < Date.parse(since)),
        ),
      );
    },
    importedInstalls: () => null,
    setImportedInstalls: () => undefined,
  };
}
