import type { ExpectedVersion, HistoryEvent, HistoryQuery } from '../api/history';
import { foldedForSearch, wordsOfSearch } from '../api/search';
import { parseJsonOrNull } from '../base/json';
import { stringsOf } from '../base/loose';
import { isoTime } from '../base/time';
import { changeEvents, type KeyedEvent, type SeenCheck } from '../features/history/events';
import { filterOf, type Timeline } from '../features/history/timeline';
import type { Connection, Database } from './database';
import { readNote, writeNote } from './notes';

type EventRow = Omit<HistoryEvent, 'time' | 'routine'> & { timeMs: number; routine: number };

const INSTALLS_NOTE = 'imported-installs';

export function insertEvents(connection: Connection, events: readonly KeyedEvent[]): void {
  const insert = connection.prepare(
    `INSERT OR IGNORE INTO events (key, time_ms, kind, subject, title, detail, state, version, routine)
     VALUES (@key, @timeMs, @kind, @subject, @title, @detail, @state, @version, @routine)`,
  );
  for (const event of events)
    insert.run({ ...event, timeMs: Date.parse(event.time), routine: Number(event.routine) });
}

function selectEvents(connection: Connection, { show, search, since, limit }: HistoryQuery): HistoryEvent[] {
  const words = wordsOfSearch(search);
  // SQLite's own lower() knows only ASCII.
  if (words.length > 0) connection.function('fold_case', foldedForSearch);
  const filter = filterOf(show);
  const kind = filter.kind === null ? [] : [filter.kind];
  // The plus keeps SQLite on the small index of what is not routine, and off that of every scan.
  const conditions = [
    'time_ms >= ?',
    ...(filter.isNotable ? ['routine = 0'] : []),
    ...kind.map(() => (filter.isNotable ? '+kind = ?' : 'kind = ?')),
    ...words.map(() => "instr(fold_case(title || ' ' || detail || ' ' || subject), ?)"),
  ];
  return connection
    .prepare<unknown[], EventRow>(
      `SELECT time_ms AS timeMs, kind, subject, title, detail, state, version, routine FROM events
       WHERE ${conditions.join(' AND ')} ORDER BY time_ms DESC, id DESC LIMIT ?`,
    )
    .all(since === null ? Number.MIN_SAFE_INTEGER : Date.parse(since), ...kind, ...words, limit ?? -1)
    .map(({ timeMs, ...row }) => ({ time: isoTime(timeMs), ...row, routine: row.routine === 1 }));
}

function selectXProtectVersions(
  connection: Connection,
  since: string | null,
): ReturnType<Timeline['xprotectVersions']> {
  const rows = connection
    .prepare<[], { version: string; timeMs: number; releasedAt: string | null }>(
      `SELECT version, min(time_ms) AS timeMs, iif(kind = 'install', released_at, NULL) AS releasedAt
       FROM events LEFT JOIN xprotect_releases USING (version)
       WHERE subject = 'xprotect' AND version IS NOT NULL GROUP BY version ORDER BY timeMs`,
    )
    .all();
  const first = rows.findLastIndex(({ timeMs }) => since !== null && timeMs < Date.parse(since));
  return rows.slice(Math.max(0, first)).map(({ timeMs, ...row }) => ({ ...row, time: isoTime(timeMs) }));
}

export function storedTimeline(database: Database): Timeline {
  const write = (work: (connection: Connection) => void): boolean =>
    database.use((connection) => (connection.transaction(work).immediate(connection), true)) ?? false;
  return {
    add: (events) => events.length === 0 || write((connection) => insertEvents(connection, events)),
    addChanges(checks) {
      write((connection) => {
        const lastSeen = connection.prepare<[string], Omit<SeenCheck, 'causes'> & { causes: string }>(
          'SELECT state, installed, causes_json AS causes FROM seen_checks WHERE id = ?',
        );
        // The version is kept through a failed probe, so that a change across the gap still shows.
        const see = connection.prepare(
          `INSERT INTO seen_checks VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET state = excluded.state, causes_json = excluded.causes_json,
             installed = coalesce(excluded.installed, installed)`,
        );
        for (const check of checks) {
          const seen = lastSeen.get(check.id);
          insertEvents(
            connection,
            changeEvents(check, seen && { ...seen, causes: stringsOf(parseJsonOrNull(seen.causes)) }),
          );
          see.run(check.id, check.state, check.installed ?? null, JSON.stringify(check.causes ?? []));
        }
      });
    },
    addExpected(version, since) {
      write((connection) =>
        connection.prepare('INSERT OR IGNORE INTO xprotect_expected VALUES (?, ?)').run(version, since),
      );
    },
    expectedVersions: () =>
      database.use((connection) =>
        connection
          .prepare<[], ExpectedVersion>('SELECT version, since FROM xprotect_expected ORDER BY since')
          .all(),
      ) ?? [],
    addRelease(version, releasedAt) {
      write((connection) =>
        connection.prepare('INSERT OR IGNORE INTO xprotect_releases VALUES (?, ?)').run(version, releasedAt),
      );
    },
    query: (query) => database.use((connection) => selectEvents(connection, query)) ?? [],
    xprotectVersions: (since) =>
      database.use((connection) => selectXProtectVersions(connection, since)) ?? [],
    importedInstalls: () => readNote(database, INSTALLS_NOTE),
    setImportedInstalls: (fingerprint) => writeNote(database, INSTALLS_NOTE, fingerprint),
  };
}
