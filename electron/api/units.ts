import type { Sensor } from './cores';
import { grouped } from './format';

// Decimal units, as Finder and the makers of disks use them.
export const MB = 1e6;
export const GB = 1e9;

const PREFIXES = ['', 'k', 'M', 'G', 'T', 'P'];

export const threeDigits = (value: number): string => String(Number(value.toPrecision(3)));

function withPrefix(value: number, unit: string): string {
  const rounded = Number(value.toPrecision(3));
  const step = Math.min(Math.max(Math.floor(Math.log10(Math.abs(rounded)) / 3), 0), PREFIXES.length - 1);
  return `${threeDigits(rounded / 1000 ** step)} ${PREFIXES[step]}${unit}`;
}

export const byteSize = (bytes: number): string => withPrefix(bytes, 'B');
/** Memory is sold, and shown by Activity Monitor, in powers of 1,024: a 16 GB Mac must not read 17.2 GB. */
export function memorySize(bytes: number): string {
  const step = Math.min(Math.max(Math.floor(Math.log2(bytes / 1000) / 10) + 1, 0), PREFIXES.length - 1);
  return `${threeDigits(bytes / 1024 ** step)} ${PREFIXES[step]}B`;
}
export const byteRate = (bytesPerSecond: number): string => withPrefix(bytesPerSecond, 'B/s');
export const bitRate = (bitsPerSecond: number): string => withPrefix(bitsPerSecond, 'b/s');

const LARGE_NUMBERS: Partial<Record<string, string>> = {
  k: 'thousand',
  M: 'million',
  G: 'billion',
  T: 'trillion',
  P: 'quadrillion',
};
/** As "2.5 billion". */
export const countInWords = (count: number): string =>
  withPrefix(count, '')
    .replace(/[A-Za-z]$/, (prefix) => LARGE_NUMBERS[prefix] ?? prefix)
    .trim();
export const operationRate = (perSecond: number): string =>
  `${countInWords(perSecond)} calculations a second`;

export const energyPerBillion = (joulesEach: number): string => `${threeDigits(joulesEach * 1e9)} joules`;

export function duration(seconds: number): string {
  if (seconds < 0.9995) return `${threeDigits(seconds * 1000)} ms`;
  if (seconds < 120) return `${threeDigits(seconds)} s`;
  return seconds < 7200 ? `${threeDigits(seconds / 60)} min` : `${threeDigits(seconds / 3600)} h`;
}

/** As "3 mW" or "5.53 W". Only none at all reads "0 W". */
export function power(watts: number): string {
  const size = Math.abs(watts);
  if (size === 0 || size >= 0.9995) return withPrefix(watts, 'W');
  if (size < 0.0001) return '<0.1 mW';
  return `${Number((watts * 1000).toFixed(size < 0.01 ? 1 : 0))} mW`;
}

export const frequency = (mhz: number): string =>
  mhz < 999.5 ? `${Math.round(mhz)} MHz` : `${(mhz / 1000).toFixed(2)} GHz`;

export function sensorValue({ unit, value }: Pick<Sensor, 'unit' | 'value'>): string {
  if (unit === 'W') return power(value);
  if (unit === 'B') return memorySize(value);
  if (unit === 'B/s') return byteRate(Math.round(value));
  if (unit === '%') return `${Math.round(value)}%`;
  if (unit === '°C' || unit === 'rpm') return `${grouped(Math.round(value))} ${unit}`;
  return `${Number(value.toFixed(3))} ${unit}`.trim();
}
