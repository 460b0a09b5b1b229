import type { RequestOf } from '../../../api/actions';
import { commandLine } from '../../../api/command-line';
import type { Kext, KextReport } from '../../../api/kexts';
import { Refusal } from '../../../base/errors';
import { joinWithAnd } from '../../../base/text';
import type { Draft } from '../../actions';
import type { Subject } from '../../subject';
import { briefingOf, confirmationsOf } from './briefing';
import { planClearStaging } from './clear-staging';
import { planDepartures } from './departures';
import { planWithRecheck, type Planning } from './planning';

export { settle } from './settle-moves';

function findKext(target: string, { kexts, removals }: KextReport): Kext {
  const [kext, ...others] = kexts.filter(
    ({ id, path }) => id === target || path === target.replace(/\/+$/, ''),
  );
  if (!kext) {
    const removal = removals.find(({ id, path }) => id === target || path === target);
    throw new Refusal(
      removal
        ? `${target} is not installed. ${removal.summary}`
        : `No third-party kernel extension has the id or path ${target}.`,
    );
  }
  if (others.length > 0 && [kext, ...others].some(({ verdict }) => verdict !== 'protected')) {
    throw new Refusal(
      `Several extensions have the id ${target}. Give the path of one: ${[kext, ...others].map(({ path }) => path).join(' or ')}.`,
    );
  }
  if (kext.cannotRemove) throw new Refusal(`${kext.id} cannot be removed. ${kext.cannotRemove}`);
  return kext;
}

function requireForce({ id, verdict, diskRisk }: Kext): void {
  if (verdict !== 'orphan')
    throw new Refusal(
      `${id} is not known to be a leftover (its verdict is ${verdict}), so something may still need it. Add --force to go ahead.`,
    );
  if (diskRisk)
    throw new Refusal(
      `${id} is a storage or file-system driver, so a disk may need it. Connect every disk, then add --force.`,
    );
}

async function planRemoval(
  planning: Planning,
  { targets, force }: RequestOf<'remove-kexts'>,
): Promise<Draft> {
  const { report } = planning.scan;
  const leaving = [...new Set(targets.map((target) => findKext(target, report)))];
  if (leaving.length === 0) throw new Refusal('Name at least one kernel extension.');
  if (!force) leaving.forEach(requireForce);

  const stale = leaving.filter(({ verdict }) => verdict === 'stale-copy');
  if (stale.length === leaving.length) return planClearStaging(report.kexts);
  if (stale.length > 0)
    throw new Refusal(
      `Clearing old copies is a separate step, so name ${joinWithAnd(stale.map(({ id }) => id))} apart from the others.`,
    );

  const draft = await planDepartures(planning, leaving);
  const paths = leaving.map(({ path }) => path ?? '');
  return {
    ...draft,
    plan: {
      title: `Remove ${joinWithAnd([...new Set(leaving.map(({ name }) => name))])}`,
      briefing: briefingOf(leaving),
      confirmations: confirmationsOf(leaving),
      ...draft.plan,
    },
    verb: 'Move to Quarantine',
    // The bare moves would leave no manifest to restore from.
    manualCommands: [commandLine(['castellan', 'kexts', 'remove', ...(force ? ['--force'] : []), ...paths])],
  };
}

export const prepare = (
  request: RequestOf<'remove-kexts'>,
  { host }: Subject,
  signal?: AbortSignal,
): Promise<Draft> => planWithRecheck(host, signal, (planning) => planRemoval(planning, request));
