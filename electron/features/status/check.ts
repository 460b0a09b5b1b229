import { isProblem, type Evidence } from '../../api/finding';
import type { Check } from '../../api/status';
import { isOlder } from '../../base/version';
import type { CheckIdentity, Verdict } from '../areas';
import type { Expectation } from './expectation';
import { awaitFacts, type FactName, type Facts, type PendingFacts } from './facts';

export interface CheckDefinition {
  identity: CheckIdentity;
  needs: readonly FactName[];
  run(pending: PendingFacts): Promise<Verdict>;
}

/** A check is a pure rule over the facts that it names in `needs`. */
export function defineCheck<Name extends FactName>({
  needs,
  judge,
  essential = false,
  risk,
  impact,
  ...identity
}: Omit<CheckIdentity, 'essential'> & {
  essential?: boolean;
  /** What any fault that it finds amounts to. */
  risk?: Check['risk'];
  /** Why such a fault matters. It is apart from the summary, by which a fault that the user knows of is remembered. */
  impact?: string;
  needs: readonly Name[];
  judge(facts: Facts<Name>): Verdict;
}): CheckDefinition {
  return {
    identity: { ...identity, essential },
    needs,
    async run(pending) {
      const verdict = judge(await awaitFacts(pending, needs));
      return isProblem(verdict) ? { ...(risk && { risk }), ...(impact && { impact }), ...verdict } : verdict;
    },
  };
}

export const couldNotTell = ({ cause, evidence }: { cause: string; evidence: Evidence[] }): Verdict => ({
  state: 'unknown',
  summary: `Could not tell, because ${cause}.`,
  evidence,
});

export const skipped = (summary: string, evidence: Evidence[]): Verdict => ({
  state: 'skipped',
  summary,
  evidence,
});

/** For a check that compares versions, when it has none to compare. */
export const withoutVersions = (verdict: Verdict, expected: string | null = null): Verdict => ({
  ...verdict,
  installed: null,
  expected,
});

const NEEDS_FRESH_REFERENCE = {
  text: 'Castellan needs recent copies of the published version lists. Check again while this Mac is connected to the internet and Castellan is not set to stay offline. If you use a mirror of the lists, bring it up to date.',
};

/** The verdict for a version that is not behind. */
export function notBehind(
  name: string,
  installed: string,
  expectation: Expectation,
): Omit<Verdict, 'evidence'> {
  const versions = { installed, expected: expectation.version };
  if (expectation.version === null) {
    return {
      ...versions,
      state: 'unknown',
      summary: `Could not tell whether ${name} is up to date, because Castellan has no published version to compare it with.`,
    };
  }
  if (!expectation.covered) {
    const summary = `Could not tell whether ${name} is up to date, because the published version lists are too old.`;
    return { ...versions, state: 'unknown', summary, advice: NEEDS_FRESH_REFERENCE };
  }
  const isAhead = isOlder(expectation.version, installed);
  return {
    ...versions,
    state: 'pass',
    summary: isAhead ? 'Newer than any version in the published lists, which is fine.' : 'Up to date.',
  };
}

export function compareWithExpected(
  name: string,
  installed: { value: string; evidence: Evidence[] },
  expectation: Expectation,
  whenBehind: (expected: string) => Omit<Verdict, 'evidence'>,
): Verdict {
  const expected = expectation.version;
  const verdict =
    expected !== null && isOlder(installed.value, expected)
      ? whenBehind(expected)
      : notBehind(name, installed.value, expectation);
  return {
    ...verdict,
    installed: installed.value,
    expected,
    evidence: [...installed.evidence, ...expectation.evidence],
  };
}
