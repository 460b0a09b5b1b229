/** A snapshot holds these over 36 hours. */
export const RECORDED_QUERY_IDS = [
  'xprotect',
  'scans',
  'software-update',
  'kexts',
  'time-machine',
  'start-up',
] as const;
/** A snapshot holds none of these, as they are large and tell what the user did. */
export const PRIVATE_QUERY_IDS = ['gatekeeper', 'privacy', 'icloud', 'spotlight', 'sleep-wake'] as const;
/** A snapshot holds `backups` because Storage runs that query. */
export const LOG_QUERY_IDS = [...RECORDED_QUERY_IDS, 'backups', ...PRIVATE_QUERY_IDS] as const;
/** In rising order of gravity. */
export const LOG_LEVELS = ['debug', 'info', 'default', 'error', 'fault'] as const;
export const LOG_PERIOD = /^(boot|[1-9]\d{0,5}[smhd])$/;
export const MOST_PREDICATE_CHARACTERS = 8192;
export const MOST_QUERY_NAME_CHARACTERS = 60;

export type LogQueryId = (typeof LOG_QUERY_IDS)[number];
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface TimeSpan {
  startMs: number | null;
  endMs: number | null;
}

export interface LogRequest {
  /** Empty for every entry. */
  predicate: string;
  /** A period back from now or from an archive's end, or a span. */
  range: string | TimeSpan;
}

export interface SavedQuery {
  name: string;
  predicate: string;
}

/** The entry that Show in the Log is to select. */
export interface SoughtEntry {
  /** The entry nearest to this time, or with null the newest. */
  timeMs: number | null;
  /** Text in its message. With this and a time, the very entry is known, and no other will do. */
  text: string | null;
}

export interface LogFilter extends TimeSpan {
  search: string;
  /** This level and graver ones. */
  level: LogLevel | null;
  process: string | null;
}

export const ALL_TIME: TimeSpan = { startMs: null, endMs: null };
export const NO_FILTER: LogFilter = { ...ALL_TIME, search: '', level: null, process: null };
