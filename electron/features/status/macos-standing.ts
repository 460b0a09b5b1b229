import { compareVersions, highestVersion, isOlder, majorOf } from '../../base/version';
import { offeredVersions } from '../../macos/softwareupdate-list';
import type { SystemVersion } from '../../macos/sw-vers';
import type { Release } from '../reference/sofa';
import { expectationOf, fromApple, type Expectation } from './expectation';
import type { Facts } from './facts';
import { dueDateAfter, type Postponement } from './postponement';

export const MACOS_FACTS = [
  'system',
  'hardware',
  'offered',
  'reference',
  'policy',
  'updateDelayDays',
] as const;
export type MacosFacts = Facts<(typeof MACOS_FACTS)[number]>;

export interface MacosStanding {
  expectation: Expectation;
  isBehind: boolean;
  /** The releases for this Mac that it has not installed, oldest first. */
  missed: Release[];
  /** Set when it is behind only by what management has put off. */
  postponement: Postponement | null;
}

/** A beta comes before the release of the same number. */
export const comesBefore = (system: SystemVersion, version: string): boolean =>
  system.beta ? !isOlder(version, system.version) : isOlder(system.version, version);

function postponementOf(
  system: SystemVersion,
  expectation: Expectation,
  missed: Release[],
  facts: MacosFacts,
): Postponement | null {
  // A stale reference may not know that a release fixes an exploited flaw.
  if (system.beta || !expectation.covered || missed.some(({ exploitedCves }) => exploitedCves.length > 0))
    return null;
  const { offered, policy, updateDelayDays, reference } = facts;
  const offers = (offered.value ?? []).filter((update) =>
    offeredVersions([update], 'macos').some(
      (version) => majorOf(version) === system.major && isOlder(system.version, version),
    ),
  );
  const delayDays = updateDelayDays.value ?? 0;
  const isMarkedDeferred = offers.length > 0 && offers.every(({ deferred }) => deferred);
  // From the first release missed, or a steady flow of them would put it off for ever.
  const releasedAt = missed[0]?.releasedAt;
  const dueAt = dueDateAfter(releasedAt, delayDays + policy.graceDays, reference);
  // A release that the reference does not list yet may be an emergency patch, so it gets no grace.
  const isListed = missed.some(({ version }) => version === expectation.version);
  if (dueAt && (isListed || isMarkedDeferred))
    return { reason: delayDays > 0 || isMarkedDeferred ? 'deferred' : 'grace-period', dueAt };
  const isOverdue = delayDays > 0 && Boolean(releasedAt);
  return isMarkedDeferred && !isOverdue ? { reason: 'deferred', dueAt: null } : null;
}

/** Where this system stands in its own major version. The firmware checks need to know this too. */
export function macosStanding(system: SystemVersion, facts: MacosFacts): MacosStanding {
  const { hardware, offered, reference } = facts;
  const line = reference.sofa?.lines.find(({ major }) => major === system.major);
  const isForThisMac = ({ onlyForModels }: Release): boolean =>
    onlyForModels?.includes(hardware.value?.model ?? '') ?? true;
  const releases = [...(line?.latest ? [line.latest] : []), ...(line?.releases ?? [])].filter(isForThisMac);
  const newest = (candidates: Release[]): string | null =>
    highestVersion(candidates.map(({ version }) => version));

  const latest = line?.latest && isForThisMac(line.latest) ? line.latest.version : newest(releases);
  const listed = highestVersion([
    latest,
    newest(releases.filter(({ onlyForModels }) => onlyForModels !== null)),
  ]);
  const fromSofa = reference.fromSofa(`Latest macOS ${system.major}`, listed);
  const expectation = expectationOf([
    // With its "Latest" damaged, the list of releases may well lack the newest one too.
    line?.latest ? fromSofa : { ...fromSofa, fresh: false },
    fromApple(offered, 'macos', (version) => majorOf(version) === system.major),
  ]);

  const lacks = (version: string | null): boolean => version !== null && comesBefore(system, version);
  const isBehind = lacks(system.beta ? latest : expectation.version);
  const missed = releases.filter(
    ({ version }) => isBehind && lacks(version) && !isOlder(expectation.version ?? version, version),
  );
  missed.sort((a, b) => compareVersions(a.version, b.version));
  return {
    expectation,
    isBehind,
    missed,
    postponement: isBehind ? postponementOf(system, expectation, missed, facts) : null,
  };
}
