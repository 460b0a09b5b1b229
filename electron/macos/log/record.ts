// One record of `log show --style json` or `ndjson`.
import { LOG_LEVELS, type LogLevel } from '../../api/log-request';
import type { LogEntry } from '../../api/logs';
import { isFields, type Fields } from '../../base/loose';

const LEVELS = new Map<string, LogLevel>(LOG_LEVELS.map((level) => [level, level]));
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d{1,3})?\d* ?(?:Z|([+-]\d\d):?(\d\d))$/;
// Within a string every quote is escaped, so this meets only real members.
const LARGE_NUMBER =
  /([{,]\s*"(?:traceID|signpostID)"\s*:\s*|[{,]\s*"\w+"\s*:\s*(?=-?\d{16}))(-?\d+)(?=\s*[,}])/g;

const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export function parseRecord(text: string): Fields | null {
  try {
    const value: unknown = JSON.parse(text);
    return isFields(value) ? value : null;
  } catch {
    return null;
  }
}

/** With trace and signpost ids, and any other number that a double might round, as strings. */
export const parseExactRecord = (text: string): Fields | null =>
  parseRecord(text.replace(LARGE_NUMBER, '$1"$2"'));

/** Whether it was read from one of the text styles, which lack many fields. */
export const isFromText = (record: Fields): boolean => typeof record.textStyle === 'string';

export const isEntry = ({ eventMessage, eventType }: Fields): boolean =>
  typeof eventMessage === 'string' || typeof eventType === 'string';

export const isTrailer = (record: Fields): boolean => 'finished' in record && !isEntry(record);

/** Whether a trailer counts more records than came before it. */
export const countsMoreThan = ({ count }: Fields, recordCount: number): boolean =>
  Number(count) > recordCount;

let lastSecond = { text: '', startMs: NaN };

function timeMsOf(timestamp: unknown): number | null {
  const match = TIMESTAMP.exec(stringOf(timestamp));
  if (!match) return null;
  const [, date, time, fraction = '.0', hours = '+00', minutes = '00'] = match;
  // Reading a date is slow, and a second usually has many entries.
  const text = `${date}T${time}${hours}:${minutes}`;
  if (text !== lastSecond.text) lastSecond = { text, startMs: Date.parse(text) };
  const timeMs = lastSecond.startMs + Math.round(Number(fraction) * 1000);
  // A Mac whose clock was not yet set logs the first moments of 1970.
  return timeMs >= 0 ? timeMs : null;
}

export function lastComponent(path: unknown): string {
  const text = stringOf(path);
  return text.slice(text.lastIndexOf('/') + 1);
}

export const processOf = (record: Fields): string =>
  isFromText(record) ? stringOf(record.process) : lastComponent(record.processImagePath);

export const entryOf = (record: Fields): LogEntry => ({
  timeMs: timeMsOf(record.timestamp),
  level: LEVELS.get(stringOf(record.messageType).trim().toLowerCase()) ?? null,
  process: processOf(record),
  subsystem: stringOf(record.subsystem),
  category: stringOf(record.category),
  message: [stringOf(record.signpostName), stringOf(record.eventMessage)].filter(Boolean).join(': '),
});
