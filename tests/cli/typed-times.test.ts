import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { momentValue, sinceValue } from '../../electron/cli/values';

beforeEach(() => void vi.stubEnv('TZ', 'Europe/Paris'));
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['2026-08-01 14:30', '12:30:00.000', '12:30:59.999'],
  ['2026-08-01T14:30:05', '12:30:05.000', '12:30:05.999'],
  [' 2026-08-01 14:30Z ', '14:30:00.000', '14:30:59.999'],
  ['2026-08-01T14:30:05+01:00', '13:30:05.000', '13:30:05.000'],
  ['2026-08-01 14:30:05.123456 -0100', '15:30:05.123', '15:30:05.123'],
])('%s is the same time for history and logs', (text, start, end) => {
  expect([Date.parse(sinceValue(text)), momentValue('start')(text), momentValue('end')(text)]).toEqual(
    [start, start, end].map((time) => Date.parse(`2026-08-01T${time}Z`)),
  );
});

test('a date alone is a day of UTC in history, and a local day in logs', () => {
  expect(sinceValue('2026-08-01')).toBe('2026-08-01T00:00:00Z');
  expect(momentValue('end')('2026-08-01')).toBe(Date.parse('2026-08-01T21:59:59.999Z'));
});

test.each(['2026-06-31', '2026-02-29 10:00:00Z', '2026-08-01 25:00', 'June', ''])(
  '“%s” is refused',
  (text) => {
    expect(() => sinceValue(text)).toThrow('that exists');
    expect(() => momentValue('start')(text)).toThrow('that exists');
  },
);
