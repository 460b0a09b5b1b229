import { posix } from 'node:path';
import script from '../../../actions/shell/items-restore.sh?raw';
import moveOut from '../../../actions/shell/move-out.sh?raw';
import type { RequestOf, Step } from '../../../api/actions';
import { commandLine } from '../../../api/command-line';
import { joinWithAnd } from '../../../base/text';
import { bootstrapCommand } from '../../../macos/launchctl';
import type { Draft } from '../../actions';
import { awaitsRestore, canBeRestored } from '../../quarantine/position';
import type { MovesIntent } from '../../quarantine/result';
import { returnSteps } from '../../quarantine/return';
import type { Subject } from '../../subject';
import { requirePlainLabel } from './loaded-job';
import { findItemEntry, planWithRecheck, quarantineJob, rootsFirst, type Planning } from './planning';
import type { ItemEntry } from './quarantine';
import { awaitsStart } from './stage';

export { settle } from './settle';

const startSteps = ({ items }: ItemEntry): Step[] =>
  items.flatMap((item) => {
    const { job, path, place } = item;
    if (!job || !(place === 'home' || awaitsRestore(item))) return [];
    requirePlainLabel(job.replace(/^(system|gui\/\d+)\//, ''), path);
    return {
      description: 'Start the background item again',
      argv: [...bootstrapCommand(posix.dirname(job), path)],
    };
  });

const warningsOf = ({ items }: ItemEntry): string[] =>
  items.flatMap(({ path, place, isTaken }) => {
    if (isTaken)
      return `${path} has been installed again since. That copy stays, and the old one stays in the quarantine.`;
    return place === 'gone' || place === 'replaced'
      ? `${path} has been replaced or deleted since, and does not come back.`
      : [];
  });

export async function planRestore({ host }: Planning, chosen: readonly ItemEntry[]): Promise<Draft> {
  const entries = rootsFirst(chosen);
  const names = entries.map(({ name }) => name);
  // It refuses two copies that are bound for one path.
  await returnSteps(host, entries);
  const steps: Step[] = [];
  for (const entry of entries) steps.push(...(await returnSteps(host, [entry])), ...startSteps(entry));
  return {
    name: 'restore-items',
    plan: {
      title: `Restore ${joinWithAnd([...new Set(entries.map(({ id }) => id))])}`,
      warnings: entries.flatMap(warningsOf),
      steps: steps.length > 0 ? steps : [{ description: 'Mark the removal as undone' }],
    },
    verb: 'Restore',
    intent: { entries: names, direction: 'restore' } satisfies MovesIntent,
    // Only the entries' names: what goes where comes from the manifests.
    job: quarantineJob(
      entries.map(({ isUsers, name }) => ({ isUsers, args: [name] })),
      {
        script: `${moveOut}\n${script}`,
        prompt: 'Castellan wants to put background items back.',
      },
    ),
    manualCommands: [commandLine(['castellan', 'items', 'restore', ...names])],
  };
}

export const prepare = (
  { targets }: RequestOf<'restore-items'>,
  { host }: Subject,
  signal?: AbortSignal,
): Promise<Draft> =>
  planWithRecheck(host, signal, (planning) => {
    const { entries } = planning.scan;
    const open = entries.filter((entry) => canBeRestored(entry, entries) || awaitsStart(entry, entries));
    const hint = host.isRoot ? ' A user’s own agent is restored by that user, without sudo.' : '';
    const chosen = targets.map((target) =>
      findItemEntry(target, open, `${target} is not in the quarantine.${hint}`),
    );
    return planRestore(planning, [...new Set(chosen)]);
  });
