import { LOG_LEVELS, type LogFilter, type LogLevel } from '../../api/log-request';
import type { LogEntry } from '../../api/logs';
import { foldedForSearch, wordsOfSearch } from '../../api/search';

/** 0 for an entry with no level. */
export const rankOf = (level: LogLevel | null): number =>
  level === null ? 0 : LOG_LEVELS.indexOf(level) + 1;
export const ERROR_RANK = rankOf('error');

/** Asking for debug entries and up is asking for all, also those with no level. */
export const leastRankOf = ({ level }: LogFilter): number => (level === 'debug' ? 0 : rankOf(level));

export const searchWords = ({ search }: LogFilter): string[] => wordsOfSearch(search);

/** The longest part of the words that is spelt the same in raw JSON. */
export const longestPlainRun = (words: readonly string[]): string | undefined =>
  words.flatMap((word) => word.match(/[\w.-]+/g) ?? []).toSorted((a, b) => b.length - a.length)[0];

/**
 * Found in the raw text of every entry that holds the words, so others need not be parsed. Null if that tells nothing.
 * A numeric escape can stand for any letter, and a character beyond ASCII can fold to one, as the Kelvin sign does to k.
 * In text, a colour code can split a word.
 */
export function hintOfWords(words: readonly string[]): RegExp | null {
  const run = longestPlainRun(words);
  return run ? new RegExp(`${run.replaceAll('.', '\\.')}|\\\\u|[^\\0-\\x1a\\x1c-\\x7f]`, 'i') : null;
}

/** An entry with no time, given as NaN, is in no span. */
export const isInSpan = (timeMs: number, { startMs, endMs }: LogFilter): boolean =>
  (startMs === null || timeMs >= startMs) && (endMs === null || timeMs <= endMs);

export function holdsWords(
  { message, process, subsystem, category }: LogEntry,
  words: readonly string[],
): boolean {
  if (words.length === 0) return true;
  const text = foldedForSearch(`${message}\n${process}\n${subsystem}\n${category}`);
  return words.every((word) => text.includes(word));
}

export function entryTest(filter: LogFilter): (entry: LogEntry) => boolean {
  const [words, leastRank] = [searchWords(filter), leastRankOf(filter)];
  const process = filter.process === null ? null : foldedForSearch(filter.process);
  return (entry) =>
    isInSpan(entry.timeMs ?? NaN, filter) &&
    rankOf(entry.level) >= leastRank &&
    (process === null || foldedForSearch(entry.process) === process) &&
    holdsWords(entry, words);
}
