import * as z from 'zod/mini';
import { LOG_LEVELS, LOG_PERIOD, MOST_PREDICATE_CHARACTERS } from './log-request';

/** Up to the year 9999, which every tool can print. */
const timeMs = z.nullable(z.number().check(z.minimum(0), z.maximum(253_402_300_799_000)));
const words = z.string().check(z.maxLength(1024));
const span = { startMs: timeMs, endMs: timeMs };

export const logRequestSchema = z.strictObject({
  predicate: z.string().check(z.maxLength(MOST_PREDICATE_CHARACTERS)),
  range: z.union([z.string().check(z.regex(LOG_PERIOD)), z.strictObject(span)]),
});

export const logFilterSchema = z.strictObject({
  ...span,
  search: words,
  level: z.nullable(z.enum(LOG_LEVELS)),
  process: z.nullable(words),
});

export const soughtEntrySchema = z.strictObject({ timeMs, text: z.nullable(words) });

export const saveQuerySchema = z.strictObject({
  name: words,
  predicate: logRequestSchema.shape.predicate,
  /** The name of the saved query that this one takes the place of. */
  replaces: z.nullable(words),
});

export const logRowsSchema = z.strictObject({
  first: z.int().check(z.minimum(0)),
  count: z.int().check(z.minimum(1), z.maximum(500)),
});
