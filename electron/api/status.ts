import * as z from 'zod/mini';
import { AREA_IDS } from './areas';
import { type CheckState } from './finding';
import { findingSchema, overallStateSchema } from './finding-schema';

const nullableText = z.nullable(z.string());

export const exposureSchema = z.object({
  /** Whole days since the first release that was missed. */
  days: z.number(),
  releases: z.number(),
  cves: z.number(),
  exploited: z.number(),
});

const missedReleaseSchema = z.object({
  version: z.string(),
  releasedAt: nullableText,
  cves: z.number(),
  exploited: z.number(),
  /** Apple's account of what it fixed. */
  notesUrl: nullableText,
});

export const checkSchema = z.extend(findingSchema, {
  /** Results that were stored before there were areas are all security's. */
  area: z._default(z.enum(AREA_IDS), 'security'),
  group: z.enum(['security-data', 'system', 'protections', 'access', 'upkeep', 'other-data']),
  purpose: z.string(),
  /** Why the fault that it found matters. */
  impact: z.optional(z.string()),
  /** A configuration profile insists on it, so its user cannot set it aside. */
  required: z.optional(z.boolean()),
  /** Rules of mSCP and CIS on the same subject. Every check of a report has it. */
  related: z.optional(z.array(z.object({ mscp: z.string(), cis: nullableText }))),
  /** When the reading began. Missing when the check was not made. */
  checkedAt: z.optional(z.string()),
  /** It was judged without the slow probes that it otherwise uses. */
  quick: z.optional(z.boolean()),
  /** Opaque keys of the things that were found. A new one is news, even if the state stays. */
  causes: z.optional(z.array(z.string())),
  installed: z.optional(nullableText),
  expected: z.optional(nullableText),
  /** When the installed version arrived, where macOS dates it. */
  installedAt: z.optional(z.string()),
  /** When the expected version came out, where a reference dates it. */
  releasedAt: z.optional(z.string()),
  /** When an update that management has put off becomes a warning. */
  dueAt: z.optional(z.string()),
  exploited: z.optional(z.array(z.object({ version: z.string(), cves: z.array(z.string()) }))),
  /** Null when macOS is not behind, and when SOFA cannot tell by how much. */
  exposure: z.nullish(exposureSchema),
  /** The newest first. */
  missedReleases: z.optional(z.array(missedReleaseSchema)),
  /** An update has been tried for these very versions, and changed nothing. */
  waitingForApple: z.optional(z.boolean()),
});

export const macSchema = z.object({
  model: nullableText,
  name: nullableText,
  chip: nullableText,
  kind: z.nullable(z.enum(['apple-silicon', 'intel-t2', 'intel'])),
  virtual: z.nullable(z.boolean()),
  macos: nullableText,
  build: nullableText,
});

export const identitySchema = z.object({ serialNumber: nullableText, hostName: nullableText });

const referenceFileSchema = z.object({
  name: z.string(),
  /** The date that its freshness counts from. */
  asOf: nullableText,
  usable: z.boolean(),
  fresh: z.boolean(),
  problem: nullableText,
});

const topic = { summary: z.string(), points: z.array(z.string()), isUnknown: z.optional(z.boolean()) };
const aboutSchema = z.object({
  /** Its points are the chain of trust, in order. */
  firmware: z.object(topic),
  newestMacos: z.object({ major: z.nullable(z.number()), ...topic }),
  guests: z.object({ oldest: nullableText, ...topic }),
});

/** All of a report but its verdicts: which Mac it is, and what it was compared with. */
export const frameSchema = z.object({
  checkedAt: z.string(),
  /** Why the configuration profile could not be obeyed. */
  policyProblem: z.optional(z.string()),
  /** The profile's `RequiredChecks`, with those that are outside this report's scope. */
  requiredChecks: z.optional(z.array(z.string())),
  /** Only from a snapshot that `capture --identify` made. */
  identity: z.optional(identitySchema),
  quick: z.boolean(),
  source: z.object({ kind: z.enum(['live', 'snapshot', 'sample']), name: nullableText }),
  mac: macSchema,
  /** Missing from a result that an earlier Castellan stored. */
  about: z.optional(aboutSchema),
  reference: z.object({ origin: z.string(), freshForDays: z.number(), files: z.array(referenceFileSchema) }),
});

export const statusReportSchema = z.object({
  schema: z.literal(1),
  /** `plain` is what `status` covers without `--all`. */
  scope: z.enum(['plain', 'all']),
  state: overallStateSchema,
  headline: z.string(),
  /** The id of the check that the headline leads with. */
  headlineCheck: nullableText,
  ...frameSchema.shape,
  checks: z.array(checkSchema),
  /** Only from `status --cached`. The age is null when nothing is stored. */
  cached: z.optional(z.object({ ageSeconds: z.nullable(z.number()), maxAgeSeconds: z.number() })),
});

export type Check = z.infer<typeof checkSchema>;
export type CheckGroup = Check['group'];
export type Exposure = z.infer<typeof exposureSchema>;
export type MissedRelease = z.infer<typeof missedReleaseSchema>;
export type About = z.infer<typeof aboutSchema>;
export type Identity = z.infer<typeof identitySchema>;
export type MacSummary = z.infer<typeof macSchema>;
export type ReferenceFileStatus = z.infer<typeof referenceFileSchema>;
export type Frame = z.infer<typeof frameSchema>;
export type StatusReport = z.infer<typeof statusReportSchema>;
export type Scope = StatusReport['scope'];
export type Source = Frame['source'];

/** What is known of one Mac, from any number of readings. The frame comes with a finished check of security. */
export interface Results {
  frame: Frame | null;
  checks: Check[];
}

/** All that the Status view draws. */
export interface StatusView {
  source: Source;
  /** Changes whenever the window turns to another Mac, even one of the same name. */
  sourceRevision: number;
  /** The newest verdict of every check, which may be from an earlier launch. */
  report: StatusReport | null;
  /** The report's verdict, less what the user knows about. Null while it is too early to give one. */
  answer: { state: CheckState; headline: string } | null;
  /** The checks that need attention and that the user does not know about, the worst first. */
  attentionIds: string[];
  acknowledgedIds: string[];
  /** Set while a check runs. */
  pendingIds: string[] | null;
  error: string | null;
  notices: string[];
  samples: { name: string; title: string }[];
  canReadThisMac: boolean;
  allowsPrereleases: boolean;
  allowsAskApple: boolean;
}
