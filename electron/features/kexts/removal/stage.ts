// What each removal's position means for the user, given what the kernel holds, and what can be done next.
import { hasRestartedSince, readBoot, type Boot } from '../../../actions/boot';
import type { Removal } from '../../../api/kexts';
import { joinWithAnd } from '../../../base/text';
import type { Host } from '../../../host/host';
import { directionOf, positionOf, type Position } from '../../quarantine/position';
import type { JudgedBundle } from '../ownership';
import type { KernelState } from '../scan/kernel';
import { heldLibrariesOf } from './links';
import type { Entry } from './quarantine';
import { nameOfKext } from '../catalogue';

type Stage = Pick<Removal, 'stage' | 'summary' | 'next'>;

export interface Surroundings {
  entries: readonly Entry[];
  kernel: KernelState;
  judged: readonly JudgedBundle[];
}

interface Standing extends Surroundings {
  entry: Entry;
  wasRebuilt: boolean;
  /** Since the rebuild, or without one since the last change. */
  hasRestarted: boolean;
}

const UNFINISHED =
  'but macOS has not confirmed that it rebuilt the set of extensions that it loads at startup. Finish the change to have macOS do so.';

const called = (kext: { id: string; path: string }): string => `the ${nameOfKext(kext)} extension`;

const stageOf = (stage: Stage['stage'], summary: string, ...next: Stage['next']): Stage => ({
  stage,
  summary: summary.charAt(0).toUpperCase() + summary.slice(1),
  next,
});

function whileLeaving({ entry: { id, path, verdict }, judged }: Standing): Stage {
  const name = called({ id, path });
  const isOwned = judged.some((each) => each.bundle.path === path && each.verdict === 'owned');
  return isOwned && verdict !== null && verdict !== 'owned'
    ? stageOf(
        'interrupted',
        `The removal of ${name} was interrupted, and its app has been installed since. Undo the removal.`,
        'undo',
      )
    : stageOf(
        'interrupted',
        `The removal of ${name} was interrupted. Nothing is lost: finish the removal or undo it.`,
        'finish',
        'undo',
      );
}

function onceOut({
  entry: { id, ids, isCodeless, path },
  wasRebuilt,
  hasRestarted,
  kernel,
  judged,
}: Standing): Stage {
  const name = called({ id, path });
  const isInCollection = kernel.auxMembers?.some((member) => member.path === path);
  // Another copy with this id explains its being loaded.
  const hasOtherCopy = judged.some(({ bundle }) => bundle.id === id && bundle.installed);
  const isLoaded = kernel.loaded.value?.some((loaded) => ids.includes(loaded.id) && !hasOtherCopy);
  // The rebuild may have been done in Terminal, which only its effect can show.
  const showsRebuild = hasRestarted && isLoaded === false && isInCollection === false;
  // kmutil never lists a kext with no code, and one that is not loaded may still be in the collection.
  if (hasRestarted && isLoaded === false && isInCollection === undefined && (isCodeless || !wasRebuilt)) {
    return stageOf(
      'unverified',
      `${name} is in the quarantine and not listed as running, but macOS did not say whether it will still load the extension at startup.`,
      'restore',
    );
  }
  if (!wasRebuilt && !showsRebuild)
    return stageOf('needs-rebuild', `${name} is in the quarantine, ${UNFINISHED}`, 'finish', 'undo');
  if (!hasRestarted)
    return stageOf('awaiting-restart', `Restart to finish removing ${name}.`, 'restart', 'restore');
  if (!kernel.loaded.ok)
    return stageOf(
      'unverified',
      `The removal of ${name} cannot be confirmed, because ${kernel.loaded.cause}.`,
      'restore',
    );
  // What is loaded may be a copy that was installed, and then uninstalled since the restart. Only the collection tells.
  if (isLoaded && kernel.auxMembers?.every((member) => !ids.includes(member.id))) {
    return stageOf(
      'awaiting-restart',
      `${name} is still running, but macOS will no longer load it at startup. Restart to finish removing it.`,
      'restart',
      'restore',
    );
  }
  if (isLoaded && !kernel.auxMembers) {
    return stageOf(
      'unchanged',
      `${name} is still running after a restart. Another restart will not help, unless you have uninstalled another copy since. Ask its maker or Apple Support.`,
      'restore',
    );
  }
  if (isLoaded || isInCollection) {
    return stageOf(
      'unchanged',
      `The restart changed nothing: macOS still has ${name}. Another restart will not help, so ask its maker or Apple Support.`,
      'restore',
    );
  }
  return stageOf(
    'removed',
    `${name} is removed, as checked after a restart. You can still restore it.`,
    'restore',
  );
}

function onceBack(standing: Standing): Stage {
  const { entry, wasRebuilt, hasRestarted, kernel, judged } = standing;
  const { id, path, wasLoaded } = entry;
  const name = called(entry);
  const libraries = judged.find(({ bundle }) => bundle.path === path)?.bundle.info?.libraries ?? [];
  const missing = joinWithAnd(heldLibrariesOf(libraries, standing).map((library) => library.id));
  if (missing)
    return stageOf(
      'unchanged',
      `${name} is back in place, but cannot load without ${missing}, which is still in the quarantine. Restore that extension too.`,
    );

  const isLoaded = kernel.loaded.value?.some((loaded) => loaded.id === id);
  // After a restart, a kext that is as it was needs nothing more, however the rebuild went.
  const showsRebuild = hasRestarted && (isLoaded || !wasLoaded);
  if (!wasRebuilt && !showsRebuild)
    return stageOf('needs-rebuild', `${name} is back in place, ${UNFINISHED}`, 'finish');
  if (!hasRestarted) return stageOf('awaiting-restart', `Restart to finish restoring ${name}.`, 'restart');
  if (wasLoaded && isLoaded === undefined)
    return stageOf(
      'unverified',
      `${name} is back in place, but Castellan cannot tell whether it is running.`,
    );
  if (wasLoaded && !isLoaded) {
    return stageOf(
      'unchanged',
      `${name} is back in place, but is not running. Connect its device, or allow the extension in System Settings, under Privacy & Security. Another restart alone will not help.`,
    );
  }
  return stageOf('restored', `${name} is restored, as checked after a restart.`);
}

function onceOvertaken(entry: Entry, by: Extract<Position, { at: 'overtaken' }>['by']): Stage {
  const name = called(entry);
  const jobIsHeld = 'Its background item is still in the quarantine, and can be restored.';
  switch (by) {
    case 'reinstall':
      return stageOf(
        'reinstalled',
        `Another copy of ${name} has been installed since. This copy stays in the quarantine.`,
      );
    case 'later-removal':
      return stageOf(
        'reinstalled',
        `This is an earlier copy of ${name}, from before it was installed again. It stays in the quarantine, and can be restored.`,
        'restore',
      );
    case 'other-restore':
      return stageOf(
        'reinstalled',
        `Another copy of ${name} is being restored. This copy stays in the quarantine, and can be restored instead.`,
        'restore',
      );
    case 'replacement':
      return stageOf(
        'reinstalled',
        `The removal of ${name} was interrupted, and another copy has been installed since. ${jobIsHeld}`,
        'restore',
      );
    case 'deletion':
      return stageOf(
        'unverified',
        `The removal of ${name} was interrupted, and the extension has since gone from its folder. ${jobIsHeld}`,
        'restore',
      );
  }
}

function stageAt(position: Position, standing: Standing): Stage | null {
  const { entry } = standing;
  switch (position.at) {
    case 'leaving':
      return whileLeaving(standing);
    case 'out':
      return onceOut(standing);
    case 'returning':
      return stageOf(
        'interrupted',
        `The restore of ${called(entry)} was interrupted. Nothing is lost: finish the restore.`,
        'finish',
      );
    case 'back':
      return onceBack(standing);
    case 'undone':
      return stageOf(
        'restored',
        `The removal of ${called(entry)} was undone before the extension had moved.`,
      );
    case 'overtaken':
      return onceOvertaken(entry, position.by);
    case 'closed':
      return null;
  }
}

function standingOf(entry: Entry, surroundings: Surroundings, boot: Boot): Standing {
  const last = entry.events.at(-1);
  // There is one collection, so a rebuild for any later removal or restore serves this one too.
  const [rebuild] = surroundings.entries
    .flatMap(({ events }) => events)
    .filter((event) => event.name === 'rebuilt' && last && (event === last || event.time > last.time))
    .sort((a, b) => a.time.localeCompare(b.time));
  const since = rebuild ?? last;
  return {
    ...surroundings,
    entry,
    wasRebuilt: rebuild !== undefined,
    hasRestarted: since !== undefined && hasRestartedSince(since.boot, Date.parse(since.time) / 1000, boot),
  };
}

/** From root's manifests and the Mac as it is now. The database has no part in it. */
export async function removalsOf(host: Host, surroundings: Surroundings): Promise<Removal[]> {
  const { entries } = surroundings;
  if (entries.length === 0) return [];
  const boot = await readBoot(host);
  return entries.flatMap((entry) => {
    const stage = stageAt(positionOf(entry, entries), standingOf(entry, surroundings, boot));
    const { name, id, path, version, events } = entry;
    const startedAt = events[0]?.time ?? null;
    return stage
      ? { entry: name, id, path, version, startedAt, direction: directionOf(entry), ...stage }
      : [];
  });
}
