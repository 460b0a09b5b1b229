import type { RequestOf } from '../../../api/actions';
import { commandLine } from '../../../api/command-line';
import { canBeFinished, isUnfinished } from '../../../api/kext-wording';
import { Refusal } from '../../../base/errors';
import { joinWithAnd } from '../../../base/text';
import type { Draft } from '../../actions';
import { findEntry } from '../../quarantine/planning';
import { directionOf } from '../../quarantine/position';
import type { Subject } from '../../subject';
import type { KextScan } from '../scan-kexts';
import { confirmationsOf } from './briefing';
import { planDepartures } from './departures';
import { librariesAt } from './links';
import { planWithRecheck, type Planning } from './planning';
import type { Entry } from './quarantine';
import { planRestore } from './restore';
import { nameOfKext } from '../catalogue';

export { settle } from './settle-moves';

/** A library cannot leave alone, so the rest of its batch that links to it is finished with it. */
function withDependants(
  chosen: readonly Entry[],
  unfinished: readonly Entry[],
  scan: KextScan,
): readonly Entry[] {
  const ids = chosen.flatMap((entry) => entry.ids);
  const more = unfinished.filter(
    (entry) =>
      !chosen.includes(entry) &&
      directionOf(entry) === 'remove' &&
      librariesAt(entry.path, scan.judged).some((id) => ids.includes(id)),
  );
  return more.length > 0 ? withDependants([...chosen, ...more], unfinished, scan) : chosen;
}

function whyNothingToFinish({ report }: KextScan, target?: string): string {
  const stuck = report.removals.find(
    (removal) =>
      isUnfinished(removal) && (!target || [removal.entry, removal.id, removal.path].includes(target)),
  );
  return (
    stuck?.summary ??
    (target ? `Nothing is unfinished for ${target}.` : 'No removal or restore is unfinished.')
  );
}

async function planFinish(planning: Planning, targets: readonly string[]): Promise<Draft> {
  const { scan } = planning;
  const { removals, kexts } = scan.report;
  const unfinished = scan.entries.filter(({ name }) =>
    removals.some((each) => each.entry === name && canBeFinished(each)),
  );
  const named = targets.map((target) => findEntry(target, unfinished, whyNothingToFinish(scan, target)));
  const chosen = targets.length > 0 ? [...new Set(named)] : unfinished;
  if (chosen.length === 0) throw new Refusal(whyNothingToFinish(scan));
  // One direction at a time. Restores come first, as something may be waiting to work again.
  const restores = chosen.filter((entry) => directionOf(entry) === 'restore');
  if (restores.length > 0) return planRestore(planning, restores);

  const entries = withDependants(chosen, unfinished, scan);
  const leaving = entries
    .filter(({ main }) => main.place === 'home')
    .map(({ id, path }) => {
      const kext = kexts.find((each) => each.path === path && each.installed);
      if (!kext || kext.cannotRemove)
        throw new Refusal(`${id} cannot be removed. ${kext?.cannotRemove ?? `${path} could not be read.`}`);
      return kext;
    });
  const draft = await planDepartures(
    planning,
    leaving,
    entries.filter(({ main }) => main.place === 'held'),
  );
  // What was agreed to for one verdict does not cover another.
  const rejudged = leaving.filter(
    ({ path, verdict }) =>
      verdict !== 'orphan' && entries.some((entry) => entry.path === path && entry.verdict !== verdict),
  );
  return {
    ...draft,
    plan: {
      title: `Finish Removing ${joinWithAnd([...new Set(entries.map(nameOfKext))])}`,
      confirmations: confirmationsOf(rejudged),
      ...draft.plan,
    },
    verb: 'Finish',
    manualCommands: [commandLine(['castellan', 'kexts', 'finish', ...draft.intent.entries])],
  };
}

/** Carries on with removals or restores that were cut short. With no targets, it takes them all. */
export const prepare = (
  { targets }: RequestOf<'finish-kexts'>,
  { host }: Subject,
  signal?: AbortSignal,
): Promise<Draft> => planWithRecheck(host, signal, (planning) => planFinish(planning, targets));
