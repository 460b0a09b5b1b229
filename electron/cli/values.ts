import { InvalidArgumentError } from 'commander';
import { isoTime, typedTimeMs } from '../base/time';

export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number ${most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`}.`,
    );
  };

export const numberBetween =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) >= least && Number(text) <= most)
      return Number(text);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };

function typedTime(text: string, edge: 'start' | 'end'): number {
  const timeMs = typedTimeMs(text, edge);
  if (timeMs !== null) return timeMs;
  throw new InvalidArgumentError(
    'Give a date or time that exists, such as 2026-08-01, "2026-08-01 14:30" or 2026-08-01T14:30:00Z.',
  );
}

/** In milliseconds. No log is older than 1970. */
export const momentValue =
  (edge: 'start' | 'end') =>
  (text: string): number =>
    Math.max(0, typedTime(text, edge));

/** History is printed in UTC, and a date alone starts at midnight there. */
export const sinceValue = (text: string): string =>
  isoTime(typedTime(text.includes(':') ? text : `${text.trim()} 00:00Z`, 'start'));
