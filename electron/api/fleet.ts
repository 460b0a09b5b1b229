import * as z from 'zod/mini';
import { AREA_IDS } from './areas';
import { checkStateSchema, overallStateSchema } from './finding-schema';
import { exposureSchema } from './status';

const nullableText = z.nullable(z.string());

/** One snapshot among many. A file that cannot be read is `unknown` in every check, with the cause as its headline. */
export const fleetRowSchema = z.object({
  file: z.string(),
  /** The label that `capture --label` gave it, or else the file's name. */
  name: z.string(),
  state: overallStateSchema,
  headline: z.string(),
  isReadable: z.boolean(),
  capturedAt: nullableText,
  ageSeconds: z.nullable(z.number()),
  model: nullableText,
  macos: nullableText,
  xprotect: nullableText,
  /** These two are kept only by `capture --identify`. */
  serialNumber: nullableText,
  hostName: nullableText,
  /** Of the very bytes that were judged. */
  sha256: nullableText,
  /** Null when macOS is not behind, and when SOFA cannot tell by how much. */
  exposure: z.nullable(exposureSchema),
  checks: z.record(z.string(), checkStateSchema),
  /** Why, for each check that neither passes nor is simply not for this Mac. An ignored one has the reason `ignored`. */
  exceptions: z.record(z.string(), z.object({ summary: z.string(), reason: z.optional(z.string()) })),
});

const fleetCheckSchema = z.object({
  id: z.string(),
  title: z.string(),
  area: z.enum(AREA_IDS),
  /** How many Macs are in each state. */
  totals: z.record(checkStateSchema, z.number()),
  /** Those of the skipped that a profile ignores. */
  ignored: z.number(),
  /** Of the Macs that the check applies to, those that pass. Unknown and ignored ones count against it. Null with none. */
  passRatio: z.nullable(z.number()),
});

const fleetExposureSchema = z.object({
  /** The Macs that are known to have missed a macOS release. The last three figures are of these alone. */
  macsBehind: z.number(),
  macsWithExploitedFlaws: z.number(),
  /** Macs whose macOS check does not pass, and that SOFA has no figures for. */
  macsWithoutFigures: z.number(),
  medianDays: z.nullable(z.number()),
  mostDays: z.nullable(z.number()),
  mostFlaws: z.nullable(z.number()),
});

const macReferenceSchema = z.object({ name: z.string(), file: z.string() });
const changeSchema = z.extend(macReferenceSchema, {
  check: z.string(),
  from: checkStateSchema,
  to: checkStateSchema,
});

const comparisonSchema = z.object({
  /** The earlier files and folders. */
  since: z.array(z.string()),
  better: z.array(changeSchema),
  worse: z.array(changeSchema),
  /** Changes that prove neither, as when a problem became unknown or ignored. */
  unclear: z.array(changeSchema),
  newMacs: z.array(macReferenceSchema),
  missingMacs: z.array(macReferenceSchema),
  /** Macs whose later snapshot is dated before their earlier one. Their changes are all unclear. */
  outOfOrder: z.array(macReferenceSchema),
  /** Files on either side that could not be read. Their Macs may be among the new or the missing. */
  unreadable: z.array(macReferenceSchema),
});

/** `status --json` for many snapshots. The state is that of the worst, which comes first. */
export const fleetReportSchema = z.object({
  schema: z.literal(1),
  state: overallStateSchema,
  scope: z.enum(['plain', 'all']),
  createdAt: z.string(),
  /** The files and folders that were named. */
  sources: z.array(z.string()),
  /** Folders that held no snapshot. With any, the state is no better than `unknown`. */
  emptyFolders: z.array(z.string()),
  /** Subfolders, which are read only if they are named too. */
  unreadFolders: z.array(z.string()),
  /** The version lists that `--feed` judged every Mac by. Null when each snapshot was judged by its own copy. */
  feed: z.nullable(z.object({ origin: z.string(), asOf: nullableText })),
  checks: z.array(fleetCheckSchema),
  /** Null when the `macos` check is not among the checks. */
  exposure: z.nullable(fleetExposureSchema),
  macs: z.array(fleetRowSchema),
  comparison: z.optional(comparisonSchema),
  /** In an export from the window, says in words which Macs were left out. */
  filter: z.optional(z.string()),
});

export type FleetRow = z.infer<typeof fleetRowSchema>;
export type FleetCheck = z.infer<typeof fleetCheckSchema>;
export type FleetExposure = z.infer<typeof fleetExposureSchema>;
export type FleetChange = z.infer<typeof changeSchema>;
export type FleetComparison = z.infer<typeof comparisonSchema>;
export type FleetReport = z.infer<typeof fleetReportSchema>;
