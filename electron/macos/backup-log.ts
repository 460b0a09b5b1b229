// Time Machine's own account of its backups. An entry's level says nothing: good backups log errors too.
import { LOG_QUERIES } from '../api/log-queries';
import type { Fields } from '../base/loose';
import { entryOf } from './log/record';
import { logCommand } from './log/show';

export const BACKUP_LOG_DAYS = 7;
export const BACKUP_LOG_TIMEOUT_MS = 120_000;
/** Narrow, as all that Time Machine logs in a week would pass the output cap and lose the newest entries. */
export const BACKUP_LOG = logCommand({
  predicate: LOG_QUERIES.backups.predicate,
  range: `${BACKUP_LOG_DAYS}d`,
});

export interface BackupFailure {
  /** Such as `BACKUP_FAILED_AUTHENTICATION_ERROR`. */
  code: string | null;
  number: number | null;
}

export type BackupMessage =
  | { kind: 'succeeded' }
  | ({ kind: 'failed' } & BackupFailure)
  | { kind: 'large-file' | 'small-files'; megabytesPerSecond: number; destination: string };

export type BackupEvent = BackupMessage & { timeMs: number; message: string };

const SUCCEEDED = /^(Backup succeeded|Completed backup:|Successfully completed backing up )/;
const FAILED = /^Backup failed\b(?:[^\n]*?\b(BACKUP_[A-Z_]+))?/;
const ERROR_NUMBER = /^Backup failed(?:: BACKUP_[A-Z_]+)?(?: \(| with error:? )(\d{1,4})\b/;
/** Logged as failures, though the backup was only cancelled or put off, as on battery power or while another runs. */
const NO_FAILURE = /^BACKUP_(DELAYED|IN_PROGRESS_REQUEST_DROPPED|CANCELL?ED)/;
const NO_FAILURE_NUMBERS = new Set([22, 46, 100, 101, 102, 103, 104, 105, 106, 107, 703, 704]);
const SPEED = /^(Concurrently wrote|Wrote) \d+ \d+\s[KM][Bo] files? at (\d[\d.,\s]*)\sMB\/s to "(.*)" in /s;

/** Either mark may be the decimal one, and the last is. */
const decimalOf = (text: string): number => Number(text.replace(/\s|[.,](?=.*[.,])/g, '').replace(',', '.'));

export function parseBackupMessage(message: string): BackupMessage | null {
  if (SUCCEEDED.test(message)) return { kind: 'succeeded' };
  const failure = FAILED.exec(message);
  if (failure) {
    const [code = null, digits] = [failure[1], ERROR_NUMBER.exec(message)?.[1]];
    const number = digits === undefined ? null : Number(digits);
    const isHarmless = NO_FAILURE.test(code ?? '') || NO_FAILURE_NUMBERS.has(number ?? NaN);
    return isHarmless ? null : { kind: 'failed', code, number };
  }
  const [, verb, speed, destination] = SPEED.exec(message) ?? [];
  if (speed === undefined || destination === undefined) return null;
  return {
    kind: verb === 'Wrote' ? 'large-file' : 'small-files',
    megabytesPerSecond: decimalOf(speed),
    destination,
  };
}

/** Oldest first. Any process can log under the subsystem, so only macOS's own count. */
export const backupEventsOf = (records: readonly Fields[]): BackupEvent[] =>
  records
    .filter(
      ({ processImagePath: path }) =>
        typeof path === 'string' && /^\/(System\/Library|usr\/(libexec|s?bin))\//.test(path),
    )
    .flatMap((record) => {
      const { timeMs, message } = entryOf(record);
      const meaning = parseBackupMessage(message);
      return meaning && timeMs !== null ? [{ ...meaning, timeMs, message }] : [];
    })
    .sort((a, b) => a.timeMs - b.timeMs);
