import type { CoresView, Stretch } from '../../../electron/api/cores-view';
import { HOUR_MS, MINUTE_MS } from '../../../electron/api/format';
import { duration } from '../../../electron/api/units';

const ROUND_STEPS_MS = [
  ...[1, 10, 100].flatMap((ms) => [ms, 2 * ms, 5 * ms]),
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE_MS),
  ...[1, 2, 3, 6, 12, 24].map((hours) => hours * HOUR_MS),
];
const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** On a 24-hour clock, which is the narrowest, and no finer than `stepMs` needs. */
function clockTime(timeMs: number, stepMs: number): string {
  const time = new Date(timeMs);
  const minute = `${twoDigits(time.getHours())}:${twoDigits(time.getMinutes())}`;
  if (stepMs >= MINUTE_MS) return minute;
  const fraction = (time.getMilliseconds() / 1000).toFixed(3).slice(1, stepMs < 100 ? 5 : 3);
  return `${minute}:${twoDigits(time.getSeconds())}${stepMs < 1000 ? fraction : ''}`;
}

function timeIntoFile(exactMs: number): string {
  if (exactMs < 2 * MINUTE_MS) return `${Number((exactMs / 1000).toFixed(3))} s`;
  const timeMs = Math.round(exactMs / 100) * 100;
  return `${Math.floor(timeMs / MINUTE_MS)} min ${Number(((timeMs % MINUTE_MS) / 1000).toFixed(1))} s`.replace(
    / 0 s$/,
    '',
  );
}

/** At round times of day where the clock is known, and otherwise at round times from the start of the file. */
export function timeTicks(
  { fromMs, toMs }: Stretch,
  clockOffsetMs: number | null,
  mostTicks: number,
): { ratio: number; label: string }[] {
  const spanMs = toMs - fromMs;
  const leastStepMs = spanMs / mostTicks;
  const stepMs =
    ROUND_STEPS_MS.find((step) => step >= leastStepMs) ?? Math.ceil(leastStepMs / HOUR_MS) * HOUR_MS;
  const zoneMs =
    clockOffsetMs === null ? 0 : new Date(fromMs + clockOffsetMs).getTimezoneOffset() * MINUTE_MS;
  const shiftMs = (clockOffsetMs ?? 0) - zoneMs;
  const firstMs = Math.ceil((fromMs + shiftMs) / stepMs) * stepMs - shiftMs;
  return Array.from({ length: Math.floor((toMs - firstMs) / stepMs) + 1 }, (_, index) => {
    const timeMs = firstMs + index * stepMs;
    const label = clockOffsetMs === null ? timeIntoFile(timeMs) : clockTime(timeMs + clockOffsetMs, stepMs);
    return { ratio: (timeMs - fromMs) / spanMs, label };
  });
}

/** The stretch that the figures are of, as "1-second average at 14:33:51". Each is a mean over that and no more. */
export function momentLabel({ moment, clockOffsetMs }: Pick<CoresView, 'moment' | 'clockOffsetMs'>): string {
  if (!moment) return 'Not measured';
  const lengthMs = moment.toMs - moment.fromMs;
  const length =
    Math.abs(lengthMs - 1000) <= 100 ? '1-second' : duration(Number((lengthMs / 1000).toPrecision(2)));
  if (clockOffsetMs !== null)
    return `${length} average at ${clockTime(moment.toMs + clockOffsetMs, lengthMs < 900 ? 100 : 1000)}`;
  const clock = moment.endedAtMs === null ? '' : ` (${clockTime(moment.endedAtMs, 1000)})`;
  return `${timeIntoFile(Math.round(moment.fromMs))} to ${timeIntoFile(Math.round(moment.toMs))}${clock}`;
}
