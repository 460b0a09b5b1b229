import type { Check, Results } from '../../api/status';
import { messageOf } from '../../base/errors';
import type { ReadOptions } from '../areas';
import type { Subject } from '../subject';
import { aboutMac } from './about';
import { couldNotTell, type CheckDefinition } from './check';
import { CHECKS } from './checks';
import { awaitFacts, startProbes, type FactName, type PendingFacts } from './facts';
import { MACHINE_FACTS, summariseMac } from './machine';

/** A verdict that rests on one of these may differ only because the check was quick. */
const FACTS_THAT_QUICK_ALTERS: readonly FactName[] = ['offered', 'scanLog', 'reference'];

export interface StatusRun {
  report: Results;
  facts: PendingFacts;
}

async function runCheck(
  { identity, needs, run }: CheckDefinition,
  facts: PendingFacts,
  quick: boolean,
): Promise<Check> {
  const verdict = await run(facts).catch((error: unknown) =>
    couldNotTell({ cause: `this check failed (${messageOf(error)})`, evidence: [] }),
  );
  const isAltered = quick && needs.some((name) => FACTS_THAT_QUICK_ALTERS.includes(name));
  return { ...identity, ...verdict, area: 'security', ...(isAltered && { quick }) };
}

export async function runStatus(
  subject: Subject,
  { quick = false, signal, onProgress }: ReadOptions<Results>,
): Promise<StatusRun> {
  const facts = startProbes(subject, { quick, signal });
  const finished: Check[] = [];
  const checks = await Promise.all(
    CHECKS.map(async (definition) => {
      const check = await runCheck(definition, facts, quick);
      finished.push(check);
      onProgress?.({ report: { frame: null, checks: [...finished] } });
      return check;
    }),
  );
  const known = await awaitFacts(facts, [...MACHINE_FACTS, 'system', 'reference', 'policy']);
  signal?.throwIfAborted();

  const { loaded, now, freshForDays, files } = known.reference;
  const mac = summariseMac(known);
  const requiredChecks = [...(known.policy.requiredChecks ?? [])];
  const frame = {
    checkedAt: now,
    ...(known.policy.problem && { policyProblem: known.policy.problem }),
    ...(requiredChecks.length > 0 && { requiredChecks }),
    ...(subject.identity && { identity: subject.identity }),
    quick,
    source: subject.source,
    mac,
    about: aboutMac(mac, checks, known.reference.sofa, known.openCore.value === true),
    reference: { origin: loaded.origin, freshForDays, files },
  };
  return { report: { frame, checks }, facts };
}
