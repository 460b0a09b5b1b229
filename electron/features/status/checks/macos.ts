import { isProblem } from '../../../api/finding';
import { plural } from '../../../api/format';
import { describeExposure } from '../../../api/wording';
import { joinWithAnd } from '../../../base/text';
import { compareVersions } from '../../../base/version';
import { buildOnOffer, kindOfUpdate, offeredVersions } from '../../../macos/softwareupdate-list';
import { isLaterBuild, type SystemVersion } from '../../../macos/sw-vers';
import type { Verdict } from '../../areas';
import { minimumFor } from '../../settings/minimum-macos';
import { policyEvidence } from '../../settings/policy';
import { couldNotTell, defineCheck, notBehind, withoutVersions } from '../check';
import { exposureOf } from '../exposure';
import {
  comesBefore,
  MACOS_FACTS,
  macosStanding,
  type MacosFacts,
  type MacosStanding,
} from '../macos-standing';
import { postponed } from '../postponement';

type Judgement = Omit<Verdict, 'evidence'>;

const MAJORS_THAT_APPLE_PATCHES = 3;
const INSTALL_IT = {
  text: 'Back up, then install the update in System Settings ▸ General ▸ Software Update. The Mac will restart.',
  link: 'software-update',
} as const;

const majorsOf = ({ reference }: MacosFacts): number[] => [
  ...new Set(reference.sofa?.lines.map(({ major }) => major)),
];

const isStillPatched = ({ major }: SystemVersion, facts: MacosFacts): boolean =>
  majorsOf(facts).filter((other) => other > major).length < MAJORS_THAT_APPLE_PATCHES;

function behind(system: SystemVersion, { expectation, missed }: MacosStanding, facts: MacosFacts): Judgement {
  const lead = `${system.beta ? 'This macOS beta' : 'macOS'} is out of date: ${expectation.version}`;
  const isPatched = isStillPatched(system, facts);
  const figures = {
    releasedAt: missed.find(({ version }) => version === expectation.version)?.releasedAt ?? undefined,
    ...exposureOf(missed, facts.reference.now, isPatched),
  };
  const { exposure, exploited = [] } = figures;
  const cves = [...new Set(exploited.flatMap((release) => release.cves))];
  const outlook = (howFar: string | null | undefined): string =>
    isPatched
      ? howFar
        ? ` This Mac is ${howFar}.`
        : ''
      : ` macOS ${system.major} no longer gets security updates.`;
  if (cves.length === 0) {
    const summary = `${lead} is available.${outlook(exposure && describeExposure(exposure))}`;
    return { ...figures, state: 'warn', summary, advice: INSTALL_IT };
  }

  const isOne = cves.length === 1;
  // The first sentence has counted the flaws that attackers have used, so the second need not.
  const howFar =
    exposure &&
    (exposure.cves > cves.length
      ? `${describeExposure({ ...exposure, exploited: 0 })} in all`
      : `${plural(exposure.days, 'day')} behind: ${plural(exposure.releases, 'missed update')}`);
  const fixes = exploited.map((release) => `${joinWithAnd(release.cves)}, first fixed in ${release.version}`);
  return {
    ...figures,
    state: 'fail',
    risk: 'exploited-flaw',
    summary: `${lead} fixes ${isOne ? 'a security flaw' : `${cves.length} security flaws`} that attackers have used.${outlook(howFar)}`,
    impact: `Until you update, attackers may be able to use ${isOne ? 'a known flaw' : 'known flaws'} against this Mac.`,
    advice: {
      ...INSTALL_IT,
      text: `${INSTALL_IT.text} Do this today. macOS ${expectation.version} includes the fixes of all the updates before it, so you need only this one. ${isOne ? 'The flaw is' : 'The flaws are'} known as ${fixes.join('; ')}.`,
    },
  };
}

/** A release candidate has the version of its release, and only its build gives it away. */
function laterBuildOnOffer({ version, build }: SystemVersion, { offered }: MacosFacts): string | undefined {
  return offered.value
    ?.filter((update) =>
      offeredVersions([update], 'macos').some((each) => compareVersions(each, version) === 0),
    )
    .map(buildOnOffer)
    .find((candidate) => isLaterBuild(candidate, build ?? ''));
}

function withoutNewerVersion(system: SystemVersion, standing: MacosStanding, facts: MacosFacts): Judgement {
  const { offered, reference } = facts;
  const response = offered.value?.find((update) => kindOfUpdate(update) === 'security-response');
  const improvement = reference.sofa?.improvements.find(
    ({ prerequisiteBuild }) => prerequisiteBuild === system.build,
  );
  if (response || (improvement && system.showsPatches)) {
    const name = response ? response.version : improvement?.name;
    return {
      state: 'warn',
      reason: 'security-patch',
      summary: `A security patch for macOS is waiting${name ? `: ${name}` : ''}.`,
      advice: {
        text: 'Look for the patch in Software Update. On macOS 26 and later, it may be under Privacy & Security instead, as a Background Security Improvement.',
        link: 'software-update',
      },
    };
  }

  const laterBuild = laterBuildOnOffer(system, facts);
  if (laterBuild) {
    const summary = `A later build of macOS ${system.version} is waiting: ${laterBuild}.`;
    return { state: 'warn', reason: 'later-build', summary, advice: INSTALL_IT };
  }

  const majors = majorsOf(facts);
  if (!isStillPatched(system, facts)) {
    return {
      state: 'warn',
      reason: 'unsupported',
      summary: `macOS ${system.major} no longer gets security updates.`,
      advice: {
        text: 'Apple fixes security flaws only in the three newest major versions of macOS. Upgrade in Software Update if this Mac can. If it cannot, do not use this Mac for sensitive work, such as banking.',
        link: 'software-update',
      },
    };
  }
  if (majors.length > 0 && majors.every((major) => major < system.major)) {
    return {
      state: 'unknown',
      summary: `Could not tell whether macOS is up to date, because the published version lists do not include macOS ${system.major} yet.`,
    };
  }
  if (improvement)
    return {
      state: 'unknown',
      summary:
        'Could not tell whether the security patch for this version is installed, because the macOS tool sw_vers gave no answer.',
    };
  return notBehind('macOS', system.version, standing.expectation);
}

function byReference(system: SystemVersion, standing: MacosStanding, facts: MacosFacts): Judgement {
  if (standing.postponement) {
    // Putting off the next version excuses neither a waiting patch nor an unsupported system.
    const otherwise = withoutNewerVersion(system, standing, facts);
    return {
      ...exposureOf(standing.missed, facts.reference.now, isStillPatched(system, facts)),
      ...(otherwise.state === 'warn'
        ? otherwise
        : postponed(`macOS ${standing.expectation.version}`, standing.postponement)),
    };
  }
  if (standing.isBehind) return behind(system, standing, facts);
  if (system.beta)
    return {
      state: 'info',
      exposure: null,
      summary:
        'This macOS is a beta (a test version), so Castellan cannot compare it with the published versions.',
    };
  return { ...withoutNewerVersion(system, standing, facts), exposure: null };
}

/** It needs no reference, and no grace period or deferral excuses it. */
function heldToMinimum(verdict: Verdict, system: SystemVersion, { policy }: MacosFacts): Verdict {
  const minimum = minimumFor(system.major, policy.minimumMacos ?? []);
  if (minimum === null || !comesBefore(system, minimum)) return verdict;
  const { dueAt: _dueAt, ...rest } = verdict;
  const below = `macOS ${system.version}${system.beta ? ' beta' : ''} is older than ${minimum}, the minimum that this Mac’s configuration profile requires.`;
  const install = `Back up, then install macOS ${minimum} or later in Software Update. If it is not offered, ask whoever manages this Mac.`;
  return {
    ...rest,
    state: 'fail',
    reason: 'below-minimum',
    required: true,
    summary: isProblem(verdict) ? `${below} ${verdict.summary}` : below,
    advice: { ...INSTALL_IT, text: install },
    evidence: [...verdict.evidence, policyEvidence(`MinimumMacOS has ${minimum}`)],
  };
}

export const macos = defineCheck({
  id: 'macos',
  title: 'macOS',
  group: 'system',
  essential: true,
  purpose:
    'Most security flaws are fixed only by updating macOS. Castellan looks for updates to the version that you have, such as from 15.6 to 15.7. It does not ask you to upgrade to the next major version while Apple still fixes yours.',
  impact: 'Security flaws that Apple has fixed in later versions may be open on this Mac.',
  needs: MACOS_FACTS,
  judge(facts) {
    if (!facts.system.ok) return withoutVersions(couldNotTell(facts.system));
    const system = facts.system.value;
    const standing = macosStanding(system, facts);
    const verdict = {
      ...byReference(system, standing, facts),
      installed: system.version,
      expected: standing.expectation.version,
      evidence: [...facts.system.evidence, ...standing.expectation.evidence],
    };
    return heldToMinimum(verdict, system, facts);
  },
});
