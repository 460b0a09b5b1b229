import * as z from 'zod/mini';
import type { CheckState } from './finding';
import { macSchema, statusReportSchema } from './status';

export const PROBE_GROUPS = [
  'status',
  'rules',
  'extensions',
  'items',
  'history',
  'storage',
  'logs',
  'reference',
  'database',
  'helper',
] as const;

export const probeSchema = z.object({
  group: z.enum(PROBE_GROUPS),
  /** A command line, a path, a file's name or one of the helper's sources. */
  name: z.string(),
  outcome: z.enum(['ok', 'not-understood', 'failed', 'not-applicable', 'not-run']),
  /** Null when the probe does not apply, or was not run. */
  worked: z.nullable(z.boolean()),
  /** Null when there was no output to understand. */
  understood: z.nullable(z.boolean()),
  /** For a row that stands for many calls, their sum. */
  elapsedMs: z.nullable(z.number()),
  detail: z.nullable(z.string()),
});

export const doctorReportSchema = z.object({
  schema: z.literal(1),
  headline: z.string(),
  faultCount: z.number(),
  version: z.string(),
  checkedAt: z.string(),
  /** Only the kind, as a snapshot's path may name its owner. */
  source: z.pick(statusReportSchema.shape.source, { kind: true }),
  asRoot: z.boolean(),
  mac: macSchema,
  probes: z.array(probeSchema),
});

export type Probe = z.infer<typeof probeSchema>;
export type DoctorReport = z.infer<typeof doctorReportSchema>;

/** All that the diagnostics sheet draws. */
export type DoctorView =
  | { stage: 'running' }
  | { stage: 'refused'; cause: string }
  | { stage: 'finished'; report: DoctorReport; saving?: { state: 'busy' | 'pass' | 'fail'; text: string } };

export const PROBE_GROUP_TITLES: Record<Probe['group'], string> = {
  status: 'Status',
  rules: 'XProtect’s rules',
  extensions: 'Extensions',
  items: 'Background Items',
  history: 'History',
  storage: 'Storage',
  logs: 'Logs',
  reference: 'Published version lists',
  database: 'Database',
  helper: 'Helper for Cores',
};

export const PROBE_OUTCOMES: Record<Probe['outcome'], { word: string; state: CheckState }> = {
  ok: { word: 'Understood', state: 'pass' },
  'not-understood': { word: 'Not understood', state: 'warn' },
  failed: { word: 'Failed', state: 'fail' },
  'not-applicable': { word: 'Does not apply', state: 'skipped' },
  'not-run': { word: 'Not run', state: 'skipped' },
};

export const isFault = ({ outcome }: Pick<Probe, 'outcome'>): boolean =>
  outcome === 'failed' || outcome === 'not-understood';

export const elapsedText = ({ elapsedMs }: Probe): string => (elapsedMs === null ? '' : `${elapsedMs} ms`);

export function describeExamined({ version, mac, source, asRoot }: DoctorReport): string {
  return [
    `Castellan ${version}`,
    mac.model,
    mac.chip,
    mac.macos && `macOS ${mac.macos}`,
    asRoot && 'as root',
    source.kind !== 'live' && (source.kind === 'sample' ? 'from a sample' : 'from a saved file'),
  ]
    .filter(Boolean)
    .join(' · ');
}
