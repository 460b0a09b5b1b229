// Ages, times, counts and percentages, for the window and the terminal alike.

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Hours run on to 48, as "1 day ago" would cover anything from 24 to 47 of them. */
const AGE_UNITS = [
  { unit: 'day', lengthMs: DAY_MS, fromMs: 2 * DAY_MS },
  { unit: 'hour', lengthMs: HOUR_MS, fromMs: HOUR_MS },
  { unit: 'minute', lengthMs: MINUTE_MS, fromMs: MINUTE_MS },
] as const;

/** As "5 minutes ago". A time that lies ahead reads "in 5 minutes". */
export function ageInWords(ageMs: number): string {
  const scale = AGE_UNITS.find(({ fromMs }) => Math.abs(ageMs) >= fromMs);
  if (!scale) return 'just now';
  return new Intl.RelativeTimeFormat('en').format(-Math.trunc(ageMs / scale.lengthMs), scale.unit);
}

export const ageAt = (time: string, now: string): string => ageInWords(Date.parse(now) - Date.parse(time));

/** As `2026-10-23 14:33:51.082`, in this computer's time zone. */
export function localTime(timeMs: number): string {
  const shifted = new Date(timeMs - new Date(timeMs).getTimezoneOffset() * MINUTE_MS);
  return shifted.toISOString().slice(0, -1).replace('T', ' ');
}

export const dateAndTime = (time: string | number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const localDate = (time: string): string =>
  new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });

export const dayAndHour = (timeMs: number): string =>
  new Date(timeMs).toLocaleString(undefined, { weekday: 'short', hour: 'numeric', minute: '2-digit' });

/** SOFA dates a release by midnight UTC, which west of Greenwich would read as the day before. */
export const calendarDate = (time: string): string =>
  new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

/** With separators, as in 12,500. Below 1,000 it spares the launch the loading of the locale's data. */
export const grouped = (count: number): string =>
  count < 1000 ? String(count) : count.toLocaleString('en-US');

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export const percent = (ratio: number): string => `${Math.round(ratio * 100)}%`;

/** For progress and thresholds, where 99.6% must not read as 100%. In binary, 0.58 × 100 falls just short of 58. */
export const percentRoundedDown = (ratio: number): string => `${Math.floor(ratio * 100 + 1e-9)}%`;

/** The name of a file or folder, without the folders around it. */
export const lastPartOf = (path: string): string => path.split('/').findLast(Boolean) ?? path;
