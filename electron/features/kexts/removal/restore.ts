import script from '../../../actions/shell/kexts-restore.sh?raw';
import moveOut from '../../../actions/shell/move-out.sh?raw';
import type { RequestOf } from '../../../api/actions';
import { commandLine } from '../../../api/command-line';
import { Refusal } from '../../../base/errors';
import { joinWithAnd } from '../../../base/text';
import type { Draft } from '../../actions';
import { findEntry } from '../../quarantine/planning';
import { canBeRestored, earlierPartsOf, hasMovedMain } from '../../quarantine/position';
import type { MovesIntent } from '../../quarantine/result';
import { returnSteps } from '../../quarantine/return';
import type { Subject } from '../../subject';
import type { KextScan } from '../scan-kexts';
import { REBUILD_NOTE, RECOVERY_STEPS } from './briefing';
import { dependantsFirst, heldLibrariesOf, librariesOf, type Linked } from './links';
import { finalSteps, planWithRecheck, quarantineJob, type Planning } from './planning';
import type { Entry } from './quarantine';
import { nameOfKext } from '../catalogue';

export { settle } from './settle-moves';

const MARK_AS_UNDONE = {
  description:
    'Mark the removal as undone. A background item that the removal had stopped starts again at the next restart',
};

function clashesOf(entries: readonly Entry[], { report }: KextScan): string[] {
  return entries
    .filter(({ main }) => main.place === 'held')
    .flatMap(({ id }) => report.kexts.filter((kext) => kext.id === id && kext.installed))
    .map(
      ({ id, path }) =>
        `${id} is also installed at ${path}. macOS will load only one of the two, and I accept that.`,
    );
}

/** An uninstaller can delete a job that a cut-off restore had already put back. */
const lostJobWarnings = (entries: readonly Entry[]): string[] =>
  entries.flatMap(({ id, items }) =>
    items
      .filter((item) => !item.isMain && item.place === 'gone')
      .map(
        ({ path }) =>
          `${path} has been deleted since, so ${id} comes back without that background item. Install its app again if you need the item.`,
      ),
  );

/** With the libraries that they need from the quarantine, which come first. */
async function withLibraries({ host, scan }: Planning, chosen: readonly Entry[]): Promise<Entry[]> {
  const linked: (Linked & { entry: Entry })[] = [];
  // A set's loop also visits what is added on the way.
  const wanted = new Set(chosen);
  for (const entry of wanted) {
    const libraries = await librariesOf(host, entry, scan.judged);
    linked.push({ entry, ids: entry.ids, libraries });
    const lacking = libraries.filter(
      (id) => ![...wanted].some(({ ids, main }) => ids.includes(id) && main.place === 'held'),
    );
    for (const library of heldLibrariesOf(lacking, scan)) wanted.add(library);
  }
  return dependantsFirst(linked)
    .reverse()
    .map(({ entry }) => entry);
}

export async function planRestore(planning: Planning, chosen: readonly Entry[]): Promise<Draft> {
  const { host, scan } = planning;
  const whole = await withLibraries(planning, chosen);
  const libraries = joinWithAnd(whole.filter((entry) => !chosen.includes(entry)).map(({ id }) => id));
  const entries = [...new Set([...whole, ...whole.flatMap((entry) => earlierPartsOf(entry, scan.entries))])];
  const moves = await returnSteps(host, entries);

  const names = entries.map(({ name }) => name);
  const needsRebuild = entries.some(hasMovedMain);
  return {
    name: 'restore-kexts',
    plan: {
      title: `Restore ${joinWithAnd([...new Set(whole.map(nameOfKext))])}`,
      confirmations: clashesOf(entries, scan),
      warnings: [
        ...(libraries
          ? [
              `${joinWithAnd(chosen.map(({ id }) => id))} cannot load without ${libraries}, which is also in the quarantine, so Castellan restores that too.`,
            ]
          : []),
        ...lostJobWarnings(whole.filter(({ main }) => main.place === 'held')),
        ...(needsRebuild ? [REBUILD_NOTE] : []),
      ],
      steps: [...moves, ...(needsRebuild ? finalSteps(planning) : [MARK_AS_UNDONE])],
      ...(needsRebuild && {
        recovery: RECOVERY_STEPS.map((step) => step.replace('click Restore', 'remove the extension again')),
      }),
    },
    verb: 'Restore',
    intent: { entries: names, direction: 'restore' } satisfies MovesIntent,
    // Only the entries' names: what goes where comes from root's own manifests.
    job: quarantineJob(planning, {
      script: `${moveOut}\n${script}`,
      args: names,
      prompt: 'Castellan wants to put kernel extensions back.',
    }),
    manualCommands: [commandLine(['castellan', 'kexts', 'restore', ...names])],
  };
}

export const prepare = (
  { targets }: RequestOf<'restore-kexts'>,
  { host }: Subject,
  signal?: AbortSignal,
): Promise<Draft> =>
  planWithRecheck(host, signal, (planning) => {
    const { entries } = planning.scan;
    const open = entries.filter((entry) => canBeRestored(entry, entries));
    const chosen = targets.map((target) => findEntry(target, open, `${target} is not in the quarantine.`));
    if (chosen.length === 0) throw new Refusal('Name at least one kernel extension.');
    return planRestore(planning, [...new Set(chosen)]);
  });
