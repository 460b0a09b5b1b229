import { ageInWords, DAY_MS, plural } from '../../../api/format';
import { daysBetween } from '../../../base/time';
import { compareVersions, isOlder, majorOf } from '../../../base/version';
import type { Verdict } from '../../areas';
import { SKINT_FILE, SYSUPDATES_FILE } from '../../reference/files';
import { compareWithExpected, couldNotTell, defineCheck, withoutVersions } from '../check';
import { expectationOf, fromApple, type Claim, type DatedReference } from '../expectation';
import type { Facts } from '../facts';
import { dueDateAfter, postponed } from '../postponement';
import { copyInUse, hasTwoCopies, XPROTECT_COPY_FACTS } from '../xprotect-copies';

// Apple skips numbers, so a Mac that missed one release can be several behind.
const MOST_NUMBERS_BEHIND_FOR_WARNING = 4;
const MOST_DAYS_BEHIND_FOR_WARNING = 7;

const isSame = (left: string | null, right: string | null): boolean =>
  left !== null && right !== null && compareVersions(left, right) === 0;

function referenceClaims(reference: DatedReference, twoCopies: boolean): Claim[] {
  const oakley = (key: string): Claim[] =>
    [SYSUPDATES_FILE, SKINT_FILE].map((file) => reference.fromOakley(file, key));
  const own = oakley(twoCopies ? 'XProtectSeq' : 'XProtect');
  const ownVersion = expectationOf(own).version;
  const otherVersion = expectationOf(oakley(twoCopies ? 'XProtect' : 'XProtectSeq')).version;
  const sofa = reference.fromSofa('XProtect', reference.sofa?.xprotect);

  const isForked =
    ownVersion !== null && !isSame(ownVersion, otherVersion) && isSame(sofa.version, otherVersion);
  if (!isForked) return [sofa, ...own];
  const evidence = sofa.evidence.map((item) => ({
    ...item,
    note: 'left out, as this version is for other systems',
  }));
  return [{ ...sofa, version: null, evidence }, ...own];
}

function whenBehind(
  installed: string,
  expected: string,
  legacy: string | undefined,
  { sofa, now }: DatedReference,
  graceDays: number,
): Omit<Verdict, 'evidence'> {
  const isFarBehind = majorOf(expected) - majorOf(installed) > MOST_NUMBERS_BEHIND_FOR_WARNING;
  const releasedAt = (sofa && isSame(sofa.xprotect, expected) && sofa.xprotectReleasedAt) || undefined;
  const dueAt = isFarBehind ? null : dueDateAfter(releasedAt, graceDays, { now, sofa });
  if (dueAt) return { ...postponed(`XProtect ${expected}`, { reason: 'grace-period', dueAt }), releasedAt };
  if (legacy !== undefined && !isOlder(legacy, expected)) {
    return {
      state: isFarBehind ? 'fail' : 'warn',
      reason: 'not-active',
      releasedAt,
      summary: `XProtect ${legacy} is downloaded, but macOS still uses ${installed}.`,
      advice: {
        text: 'macOS keeps two copies of XProtect and normally switches to the newer copy within a day. Choosing Update once may speed that up. If it does not, you can only wait for Apple.',
      },
    };
  }
  const ageDays = releasedAt ? daysBetween(releasedAt, now) : null;
  return {
    state: isFarBehind || (ageDays ?? 0) > MOST_DAYS_BEHIND_FOR_WARNING ? 'fail' : 'warn',
    releasedAt,
    summary: `XProtect is out of date: ${expected} ${ageDays === null || ageDays < 0 ? 'is available' : `came out ${ageInWords(ageDays * DAY_MS)}`}.`,
    advice: {
      text: 'Install the new version now with the Update button, or with `castellan update` in Terminal. Otherwise macOS installs it within a day or two, if automatic security updates are on.',
    },
  };
}

/** When the version in use came to this Mac. */
function arrivalOf(version: string, { activeXProtect, installs }: Facts<'activeXProtect' | 'installs'>) {
  const record = installs.value?.find((each) => each.kind === 'xprotect' && each.version === version);
  return activeXProtect.value?.date ?? record?.date;
}

function sinceLastUpdate(installedAt: string | undefined, now: string, verdict: Omit<Verdict, 'evidence'>) {
  if (installedAt === undefined) return verdict;
  const days = Math.floor(daysBetween(installedAt, now));
  const gap = days > 0 ? ` This Mac has gone ${plural(days, 'day')} without an update.` : '';
  return { ...verdict, installedAt, summary: verdict.summary + gap };
}

export const xprotect = defineCheck({
  id: 'xprotect',
  title: 'XProtect',
  group: 'security-data',
  essential: true,
  purpose:
    'Before an app runs, macOS compares it with XProtect, Apple’s list of known malware. Apple adds to the list about once a week.',
  impact: 'XProtect is Apple’s list of known malware, so macOS may miss the newest kinds.',
  needs: [...XPROTECT_COPY_FACTS, 'offered', 'reference', 'policy', 'installs'],
  judge(facts) {
    const installed = copyInUse(facts);
    const twoCopies = hasTwoCopies(facts);
    const claims = twoCopies === null ? [] : referenceClaims(facts.reference, twoCopies);
    const expectation = expectationOf([...claims, fromApple(facts.offered, 'xprotect')]);
    if (!installed.ok) return withoutVersions(couldNotTell(installed), expectation.version);
    return compareWithExpected('XProtect', installed, expectation, (expected) =>
      sinceLastUpdate(
        arrivalOf(installed.value, facts),
        facts.reference.now,
        whenBehind(
          installed.value,
          expected,
          facts.legacyXProtect.value,
          facts.reference,
          expectation.covered ? facts.policy.graceDays : 0,
        ),
      ),
    );
  },
});
