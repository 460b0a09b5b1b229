// What a configuration profile makes of the verdicts: it excuses some checks, and insists on others.
import type { Evidence } from '../../api/finding';
import type { Check } from '../../api/status';
import { joinWithAnd } from '../../base/text';
import type { CheckIdentity, Verdict } from '../areas';
import { REDACTED } from '../readings/identifiers';
import { policyEvidence, type Policy } from '../settings/policy';
import { PROFILE_CHECK_ID } from './report';

export function ignored({ id }: CheckIdentity, { ignoredChecks }: Policy): Verdict | undefined {
  const reason = ignoredChecks.get(id);
  if (reason === undefined) return undefined;
  const ending =
    reason === REDACTED ? '. The saved file does not hold the reason.' : reason ? `: ${reason}` : '.';
  return {
    state: 'skipped',
    reason: 'ignored',
    summary: `This Mac’s configuration profile ignores this check${ending}`,
    evidence: [policyEvidence(`IgnoredChecks has ${id}`)],
  };
}

function regraded(check: Check, state: Check['state'], why: string, evidence: Evidence): Check {
  const { dueAt: _dueAt, isCaveat: _isCaveat, ...rest } = check;
  return { ...rest, state, summary: `${check.summary} ${why}`, evidence: [...check.evidence, evidence] };
}

/** Applying it twice changes nothing, so a stored check can be held to today's profile. */
export function heldToProfile(check: Check, { requiredChecks, minimumMacos, problem }: Policy): Check {
  const { id, state } = check;
  const mayFail =
    (requiredChecks === null && state === 'info') ||
    (minimumMacos === null && id === 'macos' && (state === 'info' || state === 'pass'));
  if (mayFail) {
    const why = 'This Mac’s configuration profile could not be read, and may require more.';
    return {
      ...regraded(check, 'unknown', why, policyEvidence(problem ?? '')),
      reason: 'unreadable-profile',
    };
  }
  if (!requiredChecks?.has(id)) return check;
  const required = { ...check, essential: true, required: true };
  // What Castellan cannot see is no fault on an ordinary Mac, but cannot meet a requirement.
  const isUnseen = state === 'skipped' && check.reason === 'out-of-sight';
  if (state !== 'info' && state !== 'warn' && !isUnseen) return required;
  const why = `This Mac’s configuration profile requires ${check.title} to pass.`;
  return {
    reason: 'required',
    ...regraded(required, isUnseen ? 'unknown' : 'fail', why, policyEvidence(`RequiredChecks has ${id}`)),
  };
}

/** A row of its own for a requirement that no check can answer, so that no report passes over it. */
export function unansweredRequirements(
  { requiredChecks, minimumMacos, problem }: Policy,
  strangeIds: readonly string[],
  checkedAt: string,
): Check[] {
  const isUnreadable = requiredChecks === null || minimumMacos === null;
  if (!isUnreadable && strangeIds.length === 0) return [];
  const names = joinWithAnd(strangeIds.map((id) => `“${id}”`));
  return [
    {
      id: PROFILE_CHECK_ID,
      title: isUnreadable ? 'Profile requirements' : `Profile requirements (${names})`,
      area: 'security',
      group: 'system',
      purpose:
        'A configuration profile is a set of rules from whoever manages this Mac. It can require checks to pass, and a minimum version of macOS.',
      essential: true,
      required: true,
      state: 'unknown',
      checkedAt,
      reason: isUnreadable ? 'unreadable-profile' : 'no-such-check',
      summary: isUnreadable
        ? `Could not tell what this Mac’s configuration profile requires, because ${problem}.`
        : `This Mac’s configuration profile requires ${names}, but Castellan has no such check.`,
      advice: { text: 'Ask whoever manages this Mac to correct the profile, or to update Castellan.' },
      evidence: [
        policyEvidence(isUnreadable ? (problem ?? '') : `RequiredChecks has ${strangeIds.join(', ')}`),
      ],
    },
  ];
}
