// What is said about a log once it has been read.
import { dateAndTime, grouped, plural } from '../../api/format';
import type { LogEntry, LogNote, LogSource, LogsView } from '../../api/logs';
import { describeFileError, Refusal } from '../../base/errors';
import type { ReadingTally } from '../../macos/log/reader';
import { ERROR_RANK, rankOf } from './filter';

export interface Totals {
  /** Also those that the predicate left out. */
  readCount: number;
  entryCount: number;
  errorCount: number;
  oldestMs: number | null;
  newestMs: number | null;
}

export interface LogOutcome extends Totals, ReadingTally {
  /** Why the reading stopped short. */
  trouble: string | null;
  /** For an Apple Intelligence Report. */
  reportHeadline?: string;
  /** For a file: how many of its entries have no level because of their style, and all else that text cannot tell. */
  syslogCount?: number;
  textNotes?: LogNote[];
}

export const STOPPED = 'It was stopped before the end, so later entries are missing.';

export const noTotals = (): Totals => ({
  readCount: 0,
  entryCount: 0,
  errorCount: 0,
  oldestMs: null,
  newestMs: null,
});

export function addToTotals(totals: Totals, { timeMs, level }: LogEntry): void {
  totals.entryCount += 1;
  if (rankOf(level) >= ERROR_RANK) totals.errorCount += 1;
  if (timeMs === null) return;
  totals.oldestMs = Math.min(totals.oldestMs ?? timeMs, timeMs);
  totals.newestMs = Math.max(totals.newestMs ?? timeMs, timeMs);
}

export function unreadableLog(name: string, error: unknown): Refusal {
  const cause = describeFileError(error);
  return new Refusal(`${name} could not be read: ${cause}.`);
}

/** Throws a Refusal whose message completes "… could not be read: ". */
export function requireALog({ readCount, badCount, isFinished, textEnd }: LogOutcome): void {
  if (readCount > 0 || ((isFinished || textEnd) && badCount === 0)) return;
  throw new Refusal(
    badCount === 0 ? 'it is empty' : 'it holds no entry as `log show` prints them, in text or JSON',
  );
}

function badLinesNote({ badCount, badLines }: LogOutcome): string {
  const places = `${badLines.length > 1 ? 'lines' : 'line'} ${badLines.join(', ')}${badCount > badLines.length ? ' and later' : ''}`;
  return `${plural(badCount, 'bad line was', 'bad lines were')} skipped${badLines.length > 0 ? ` (${places})` : ''}.`;
}

const UNFINISHED_NOTES: Record<NonNullable<ReadingTally['textEnd']> | 'json', LogNote> = {
  json: {
    state: 'warn',
    text: 'The closing record is missing or counts more entries, so the output may have been cut off.',
  },
  short: {
    state: 'warn',
    text: 'The totals at the end of the text count more entries than the text holds, so some entries are missing.',
  },
  'mid-line': {
    state: 'warn',
    text: 'The last line has no line break, so the text may have been cut off there.',
  },
  open: {
    state: 'info',
    text: 'The text does not end with totals, as saved logs often do not, so Castellan cannot tell whether the log is complete.',
  },
};

export function reachNote(storeOldestMs: number | null): LogNote {
  if (storeOldestMs === null)
    return { state: 'info', text: 'Castellan could not tell how far back this Mac’s log goes.' };
  const text = `This Mac’s log goes back to ${dateAndTime(storeOldestMs)}, but macOS removes most kinds of entry sooner.`;
  return { state: 'info', text };
}

function spanOf({ entryCount, oldestMs, newestMs }: Totals): string {
  if (oldestMs === null || newestMs === null) return '';
  const [from, to] = [dateAndTime(oldestMs), dateAndTime(newestMs)];
  if (from === to) return ` ${entryCount > 1 ? 'All are' : 'It is'} from ${from}.`;
  return ` The oldest is from ${from}, and the newest from ${to}.`;
}

function headlineOf(outcome: LogOutcome): string {
  const { entryCount, errorCount, syslogCount } = outcome;
  if (entryCount === 0) return 'No entry matches.';
  // The syslog style has no levels, so any of its entries may be an error.
  const noErrors = syslogCount ? '' : ', none at error level';
  const errors = errorCount > 0 ? `, ${grouped(errorCount)} at error level` : noErrors;
  return `${plural(entryCount, 'entry', 'entries')}${errors}.${spanOf(outcome)}`;
}

export function summarise(
  outcome: LogOutcome,
  kind: LogSource['kind'],
): Pick<LogsView, 'notes'> & { answer: NonNullable<LogsView['answer']> } {
  const { trouble, entryCount, badCount, isFinished, omittedCount, reportHeadline } = outcome;
  if (trouble !== null && entryCount === 0)
    return { answer: { state: 'unknown', headline: `The log could not be read. ${trouble}` }, notes: [] };
  const warnings = [
    badCount > 0 && badLinesNote(outcome),
    omittedCount > 0 && `The saved file left out ${plural(omittedCount, 'older entry', 'older entries')}.`,
  ];
  const notes: LogNote[] = [];
  if (trouble !== null) notes.push({ state: 'warn', text: trouble });
  else if (!isFinished) notes.push(UNFINISHED_NOTES[outcome.textEnd ?? 'json']);
  for (const text of warnings) if (text) notes.push({ state: 'warn', text });
  notes.push(...(outcome.textNotes ?? []));
  if (entryCount === 0 && kind === 'mac')
    notes.push({
      state: 'info',
      text: 'That does not mean that nothing happened, as macOS keeps many entries for only a day or two.',
    });
  if (reportHeadline !== undefined && entryCount === 0 && outcome.readCount > 0)
    notes.push({ state: 'info', text: 'No request matches.' });
  return { answer: { state: 'info', headline: reportHeadline ?? headlineOf(outcome) }, notes };
}
