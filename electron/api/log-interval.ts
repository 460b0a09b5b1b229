import { DAY_MS, HOUR_MS, MINUTE_MS, plural } from './format';

/** To the millisecond, as in "1 hour 2 minutes 3.450 seconds". */
export function intervalInWords(lengthMs: number): string {
  const counts = {
    day: Math.floor(lengthMs / DAY_MS),
    hour: Math.floor((lengthMs % DAY_MS) / HOUR_MS),
    minute: Math.floor((lengthMs % HOUR_MS) / MINUTE_MS),
  };
  const whole = Object.entries(counts).flatMap(([unit, count]) => (count > 0 ? plural(count, unit) : []));
  return [...whole, `${((lengthMs % MINUTE_MS) / 1000).toFixed(3)} seconds`].join(' ');
}
