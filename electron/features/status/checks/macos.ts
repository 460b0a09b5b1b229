import { isProblem } from '../../../api/finding';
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
  text: 'Back up, then install it in Software Update. The Mac will restart.',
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
  const howFar = exposure ? ` This Mac is ${describeExposure(exposure)}.` : '';
  const outlook = isPatched ? howFar : ` macOS ${system.major} no longer gets security updates.`;
  const cves = [...new Set(exploited.flatMap((release) => release.cves))];
  if (cves.length === 0)
    return { ...figures, state: 'warn', summary: `${lead} is available.${outlook}`, advice: INSTALL_IT };

  const fixes = exploited
    .map((release) => `${release.version} fixed ${joinWithAnd(release.cves)}`)
    .join('; ');
  return {
    ...figures,
    state: 'fail',
    risk: 'exploited-flaw',
    summary: `${lead} fixes ${cves.length === 1 ? `a flaw (${cves[0]})` : `${cves.length} flaws`} that attackers have used.${outlook}`,
    advice: { ...INSTALL_IT, text: `${INSTALL_IT.text} Do not put it off: ${fixes}.` },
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
        text: 'Look for it in Software Update. On macOS 26 and later it may be under Privacy & Security instead, as a Background Security Improvement.',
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
        text: 'Apple patches only its three newest major versions. Upgrade if this Mac can; if it cannot, keep sensitive work off it.',
        link: 'software-update',
      },
    };
  }
  if (majors.length > 0 && majors.every((major) => major < system.major)) {
    return { state: 'unknown', summary: `The reference does not know macOS ${system.major} yet.` };
  }
  if (improvement)
    return {
      state: 'unknown',
      summary: 'Without sw_vers, there is no telling whether this version’s security patch is installed.',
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
      summary: 'This macOS is a beta, and the references list only releases.',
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
    'Most security flaws are fixed only by updating macOS. This compares within your major version, so an upgrade to the next one is never counted as due.',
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
