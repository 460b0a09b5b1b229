import * as z from 'zod/mini';
import { checkStateSchema } from './finding-schema';

export const EVENT_KINDS = ['install', 'change', 'action', 'scan', 'panic'] as const;

export const historyEventSchema = z.object({
  time: z.string(),
  kind: z.enum(EVENT_KINDS),
  /** A check's id, a kind of install, an action's name, a scan's module, or the ids of a panic's suspects with spaces between. */
  subject: z.string(),
  title: z.string(),
  detail: z.string(),
  state: checkStateSchema,
  version: z.nullable(z.string()),
  /** Clean scans and ordinary apps, which would drown the rest. */
  routine: z.boolean(),
});

export const historyQuerySchema = z.strictObject({
  /** `notable` is everything that is not routine, and `finding` the scans that are not. */
  show: z.enum(['notable', 'all', 'finding', ...EVENT_KINDS]),
  search: z.string().check(z.maxLength(200)),
  since: z.nullable(z.iso.datetime()),
  /** Null for no limit. */
  limit: z.nullable(z.int().check(z.positive())),
});

export type HistoryEvent = z.infer<typeof historyEventSchema>;
export type HistoryQuery = z.infer<typeof historyQuerySchema>;

export interface HistoryPage {
  /** Newest first. */
  events: HistoryEvent[];
  hasMore: boolean;
}

export const xprotectArrivalSchema = z.object({
  version: z.string(),
  installedAt: z.string(),
  /** Null where the release date is not known. */
  daysToArrive: z.nullable(z.number()),
});

export const moduleScansSchema = z.object({
  module: z.string(),
  count: z.number(),
  lastAt: z.string(),
  /** The worst of its scans, or the latest among equals. */
  state: checkStateSchema,
  status: z.string(),
});

export const expectedVersionSchema = z.object({ version: z.string(), since: z.string() });

export type ExpectedVersion = z.infer<typeof expectedVersionSchema>;
export type XProtectArrival = z.infer<typeof xprotectArrivalSchema>;
export type ModuleScans = z.infer<typeof moduleScansSchema>;

export interface HistoryOverview {
  now: string;
  headline: string;
  /** The kernel panic that the headline is about, if it is about one. */
  panic: HistoryEvent | null;
  /** Oldest first. */
  xprotect: XProtectArrival[];
  expected: ExpectedVersion[];
  /** Of the whole period, newest first. The modules cover only the last days. */
  findings: HistoryEvent[];
  modules: ModuleScans[];
  moduleSpanDays: number;
  problems: string[];
}
