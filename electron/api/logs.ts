import * as z from 'zod/mini';
import type { CheckState } from './finding';
import { LOG_LEVELS, type LogLevel } from './log-request';

/** One line of `castellan logs --json`: these three fields, and then all of Apple's own. */
export const logLineSchema = z.looseObject({
  time: z.nullable(z.string()),
  level: z.nullable(z.enum(LOG_LEVELS)),
  process: z.string(),
});

export interface LogEntry {
  timeMs: number | null;
  /** Null for signposts, activities and the like. */
  level: LogLevel | null;
  process: string;
  subsystem: string;
  category: string;
  message: string;
}

/** `position` is its place among those that the filter lets through. */
export type LogRow = LogEntry & { position: number };

export interface LogDetails {
  entry: LogEntry;
  /** A known message, in plain words. */
  meaning: string | null;
  /** The prompt and the response of an Apple Intelligence request. */
  texts: [title: string, text: string][];
  fields: [name: string, value: string][];
}

export interface LogNote {
  state: Extract<CheckState, 'info' | 'warn'>;
  text: string;
}

export interface HistogramBin {
  startMs: number;
  endMs: number;
  count: number;
  /** Of those, errors and faults. */
  errorCount: number;
}

/** The state of the entries that the window browses. */
export interface LogTally {
  /** Changes whenever a row may have. */
  revision: number;
  entryCount: number;
  matchCount: number;
  isFiltering: boolean;
  /** Of a file. */
  readRatio: number | null;
  /** The busiest first. */
  processes: string[];
  bins: HistogramBin[];
}

export interface LogSource {
  kind: 'mac' | 'archive' | 'file' | 'report';
  name: string | null;
}

/** All that the Logs view draws, apart from its rows. */
export interface LogsView {
  source: LogSource;
  /** Null for a file, which Castellan reads itself. */
  command: string | null;
  isLoading: boolean;
  /** Null while it loads. */
  answer: { state: CheckState; headline: string } | null;
  notes: LogNote[];
  tally: LogTally | null;
  /** Of the entry that Show in the Log is about, once that has been found. */
  soughtPosition: number | null;
}
