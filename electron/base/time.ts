const DAY_MS = 86_400_000;

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d:\d\d)(\.\d+)? ?(Z|[+-]\d\d:?\d\d))?$/;

export const isoTime = (timeMs: number): string => new Date(timeMs).toISOString().replace('.000Z', 'Z');

/** ISO 8601 in UTC, from a date or from the spellings that Apple's tools and the feeds use. */
export function timestampOf(value: unknown): string | null {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? null : isoTime(value.getTime());
  const match = typeof value === 'string' ? TIMESTAMP.exec(value.trim()) : null;
  if (!match) return null;
  const [, date, time = '00:00:00', fraction = '', zone = 'Z'] = match;
  return timestampOf(
    new Date(`${date}T${time}${fraction.slice(0, 4)}${zone.replace(/(\d\d)(\d\d)$/, '$1:$2')}`),
  );
}

const TYPED_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d+)?(?: ?(Z|[+-]\d\d:?\d\d))?)?$/;

/**
 * In milliseconds, or null for what is no time. As for `log` itself, a time with no offset is local.
 * An end takes in all of its day or minute, and of its second unless it has an offset.
 */
export function typedTimeMs(text: string, edge: 'start' | 'end'): number | null {
  const [, date, time, seconds, fraction, zone = ''] = TYPED_TIME.exec(text.trim()) ?? [];
  // Date.parse takes 31 June for 1 July.
  if (!date || !timestampOf(date)?.startsWith(date)) return null;
  const rest = edge === 'start' ? ['00:00', ':00', ''] : ['23:59', ':59', zone && seconds ? '' : '.999'];
  const clock = `${time ?? rest[0]}${seconds ?? rest[1]}${fraction ?? rest[2]}`;
  const timeMs = Date.parse(`${date}T${clock}${zone.replace(/(\d\d)(\d\d)$/, '$1:$2')}`);
  return Number.isNaN(timeMs) ? null : timeMs;
}

export const daysBetween = (earlier: string, later: string): number =>
  (Date.parse(later) - Date.parse(earlier)) / DAY_MS;
