import * as z from 'zod/mini';
import type { Evidence } from '../../api/finding';
import { describeErrno, messageOf } from '../../base/errors';
import { isFields, textOf } from '../../base/loose';
import { failed, type Failure, type FileContent, type Host } from '../../host/host';
import { parsePlist } from '../../macos/plist';
import { parseMinimums } from './minimum-macos';

export const POLICY_PATH = '/Library/Managed Preferences/app.castellan.Castellan.plist';

const idsSchema = z.union([z.array(z.string()), z.string()]);

export const policySchema = z.partial(
  z.object({
    FeedURL: z.string().check(z.minLength(1)),
    ProxyURL: z.string().check(z.minLength(1)),
    CheckEveryHours: z.number().check(z.minimum(0), z.maximum(24 * 7)),
    GraceDays: z.number().check(z.minimum(0), z.maximum(365)),
    IgnoredChecks: z.union([z.array(z.string()), z.record(z.string(), z.string())]),
    RequiredChecks: idsSchema,
    MinimumMacOS: z.unknown().check(z.refine((value) => parseMinimums(value) !== null)),
    AllowPrereleases: z.boolean(),
    AllowKextRemoval: z.boolean(),
    AllowBackgroundItemRemoval: z.boolean(),
  }),
);

export type PolicyKey = keyof z.infer<typeof policySchema>;

/** What a configuration profile lays down for Castellan. */
export interface Policy {
  feed?: string;
  proxy?: string;
  checkEveryHours?: number;
  graceDays: number;
  /** From a check's id to the reason, which may be empty. */
  ignoredChecks: ReadonlyMap<string, string>;
  /** Null when the profile could not be read, and so may require any. */
  requiredChecks: ReadonlySet<string> | null;
  /** The lowest first. Null when the profile could not be read. */
  minimumMacos: readonly string[] | null;
  allowsPrereleases: boolean;
  allowsKextRemoval: boolean;
  allowsItemRemoval: boolean;
  problem: string | null;
}

const UNMANAGED: Policy = {
  graceDays: 0,
  ignoredChecks: new Map(),
  requiredChecks: new Set(),
  minimumMacos: [],
  allowsPrereleases: true,
  allowsKextRemoval: true,
  allowsItemRemoval: true,
  problem: null,
};

/** A profile that cannot be read may have forbidden or required anything, and excuses nothing. */
const unreadable = (cause: string): Policy => ({
  ...UNMANAGED,
  requiredChecks: null,
  minimumMacos: null,
  allowsPrereleases: false,
  allowsKextRemoval: false,
  allowsItemRemoval: false,
  problem: `${POLICY_PATH} could not be read: ${cause}`,
});

/** Each is read by itself, so that a slip in another key does not lift it. */
function requirementsOf(plist: unknown): Pick<Policy, 'requiredChecks' | 'minimumMacos'> {
  if (!isFields(plist)) return { requiredChecks: null, minimumMacos: null };
  const { RequiredChecks = [], MinimumMacOS = [] } = plist;
  const listed = idsSchema.safeParse(RequiredChecks).data;
  const ids = listed === undefined ? null : [listed].flat().flatMap((entry) => entry.split(','));
  return {
    requiredChecks: ids && new Set(ids.flatMap((id) => textOf(id) ?? [])),
    minimumMacos: parseMinimums(MinimumMacOS),
  };
}

export function policyOf(file: FileContent | Failure): Policy {
  // A snapshot that does not record the file was made on a Mac that did not obey it.
  if (failed(file))
    return ['ENOENT', 'ENOTRECORDED'].includes(file.error)
      ? UNMANAGED
      : unreadable(describeErrno(file.error));
  try {
    const plist = parsePlist(file.bytes);
    const parsed = policySchema.safeParse(plist);
    const requirements = requirementsOf(plist);
    if (!parsed.success)
      return {
        ...unreadable(`its key "${parsed.error.issues[0]?.path.join('.')}" is malformed`),
        ...requirements,
      };
    const {
      FeedURL,
      ProxyURL,
      CheckEveryHours,
      GraceDays = 0,
      IgnoredChecks = [],
      AllowPrereleases = true,
      AllowKextRemoval = true,
      AllowBackgroundItemRemoval = true,
    } = parsed.data;
    const excuses = Array.isArray(IgnoredChecks)
      ? IgnoredChecks.map((id): [string, string] => [id, ''])
      : Object.entries(IgnoredChecks);
    // Where a profile says both, the stricter word stands.
    const isInsistedOn = (id: string): boolean =>
      Boolean(requirements.requiredChecks?.has(id) || (id === 'macos' && requirements.minimumMacos?.length));
    return {
      feed: FeedURL,
      proxy: ProxyURL,
      checkEveryHours: CheckEveryHours,
      graceDays: GraceDays,
      ignoredChecks: new Map(excuses.filter(([id]) => !isInsistedOn(id))),
      ...requirements,
      allowsPrereleases: AllowPrereleases,
      allowsKextRemoval: AllowKextRemoval,
      allowsItemRemoval: AllowBackgroundItemRemoval,
      problem: null,
    };
  } catch (error) {
    return unreadable(messageOf(error));
  }
}

export async function readPolicy(host: Host): Promise<Policy> {
  const file = await host.readFile(POLICY_PATH);
  const policy = policyOf(file);
  if (!failed(file)) host.onParsed?.(POLICY_PATH, policy.problem === null);
  return policy;
}

export const policyEvidence = (output: string): Evidence => ({ kind: 'file', source: POLICY_PATH, output });

export const forbiddenBy = ({ problem }: Policy, what: string): string =>
  problem
    ? `${what} is off for now, because ${problem}.`
    : `${what} is turned off by this Mac’s configuration profile.`;
