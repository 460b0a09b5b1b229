import type { Evidence } from '../../api/finding';
import { ageAt } from '../../api/format';
import { DATED_IN_FUTURE } from '../../api/missing-lists';
import type { ReferenceFileStatus } from '../../api/status';
import { daysBetween } from '../../base/time';
import { highestVersion } from '../../base/version';
import { offeredVersions, type OfferedUpdate, type UpdateKind } from '../../macos/softwareupdate-list';
import type { Reading } from '../readings/reading';
import { SOFA_FILE } from '../reference/files';
import { dateOf, sofaOf, type Reference } from '../reference/reference';
import type { Sofa } from '../reference/sofa';

// An answer from Software Update would reveal most of what a reference has missed, so it may then be older.
const FRESH_DAYS_WITH_APPLE = 7;
const FRESH_DAYS_ALONE = 2;
const CLOCK_TOLERANCE_DAYS = 1;

/** What one source says that the version should be. */
export interface Claim {
  version: string | null;
  fresh: boolean;
  evidence: Evidence[];
}

export interface Expectation {
  version: string | null;
  /** Whether a fresh source vouches for it. A stale one can prove a Mac behind, but never current. */
  covered: boolean;
  evidence: Evidence[];
}

export interface DatedReference {
  loaded: Reference;
  now: string;
  freshForDays: number;
  files: ReferenceFileStatus[];
  sofa: Sofa | null;
  fromSofa(what: string, version: string | null | undefined): Claim;
  /** The first of `keys` that the file has. */
  fromOakley(file: string, ...keys: string[]): Claim;
}

export function judgeFreshness(
  loaded: Reference,
  { now, appleAnswered, isLive }: { now: string; appleAnswered: boolean; isLive: boolean },
): DatedReference {
  const freshForDays = appleAnswered ? FRESH_DAYS_WITH_APPLE : FRESH_DAYS_ALONE;
  const files = loaded.files.map((file): ReferenceFileStatus => {
    const asOf = dateOf(file);
    const ageDays = asOf === null ? Infinity : daysBetween(asOf, now);
    // A feed may be newer than a snapshot, but not than the present: one of the two clocks is then wrong.
    const isFromFuture = isLive && ageDays < -CLOCK_TOLERANCE_DAYS;
    const problem = file.problem ?? (isFromFuture ? DATED_IN_FUTURE : null);
    return {
      name: file.name,
      asOf,
      usable: file.text !== null,
      fresh: ageDays <= freshForDays && !isFromFuture,
      problem,
    };
  });

  function claim(name: string, what: string, version: string | null): Claim {
    const file = files.find((candidate) => candidate.name === name);
    const age = file?.asOf ? `dated ${ageAt(file.asOf, now)}` : 'undated';
    const note = file?.usable
      ? `${age}, ${file.fresh ? 'fresh' : 'stale'}`
      : (file?.problem ?? 'there is no such file');
    const output = file?.usable ? `${what} = ${version ?? 'not listed'}` : '';
    return {
      version,
      fresh: file?.fresh ?? false,
      evidence: [{ kind: 'reference', source: name, output, note }],
    };
  }

  return {
    loaded,
    now,
    freshForDays,
    files,
    sofa: sofaOf(loaded),
    fromSofa: (what, version) => claim(SOFA_FILE, what, version ?? null),
    fromOakley(name, ...keys) {
      const table = loaded.files.find((file) => file.name === name)?.table;
      const key = keys.find((candidate) => table?.has(candidate)) ?? keys[0] ?? '';
      return claim(name, key, table?.get(key) ?? null);
    },
  };
}

/** An offer can raise what is expected. It never vouches for a Mac, as the list can be wrongly short. */
export function fromApple(
  offered: Reading<OfferedUpdate[]>,
  kind: UpdateKind,
  applies = (_version: string) => true,
): Claim {
  const version = highestVersion(offeredVersions(offered.value ?? [], kind).filter(applies));
  return { version, fresh: false, evidence: offered.evidence };
}

export const expectationOf = (claims: readonly Claim[]): Expectation => ({
  version: highestVersion(claims.map(({ version }) => version)),
  covered: claims.some(({ version, fresh }) => version !== null && fresh),
  evidence: claims.flatMap(({ evidence }) => evidence),
});
