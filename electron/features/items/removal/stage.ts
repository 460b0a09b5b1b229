// What each removal's position means for the user, and what can be done next.
import type { Item, ItemRemoval } from '../../../api/items';
import type { Host } from '../../../host/host';
import { directionOf, hasMovedMain, positionOf } from '../../quarantine/position';
import { forbiddenBy, readPolicy } from '../../settings/policy';
import type { JudgedItem } from '../judged-item';
import { readItemQuarantines, type ItemEntry } from './quarantine';

type Stage = Pick<ItemRemoval, 'stage' | 'summary' | 'next'>;

const stageOf = (stage: Stage['stage'], summary: string, ...next: Stage['next']): Stage => ({
  stage,
  summary,
  next,
});

/** The row of what the entry has still to move. Once a daemon's plist has gone, that is its tool's. */
export function rowOf({ items }: ItemEntry, judged: readonly JudgedItem[]): JudgedItem | undefined {
  const first = items.find(({ place }) => place === 'home');
  return judged.find(({ item }) => first && item.path === first.path);
}

/** Its files are back, but its restore was ended before it had seen to the job. */
export const awaitsStart = (entry: ItemEntry, all: readonly ItemEntry[]): boolean =>
  entry.main.place === 'home' &&
  directionOf(entry) === 'restore' &&
  !['restored', 'not-started'].includes(entry.events.at(-1)?.name ?? '') &&
  !all.some(({ name, path }) => path === entry.path && name > entry.name);

function whileLeaving(entry: ItemEntry, judged: readonly JudgedItem[]): Stage {
  const lead = `The removal of ${entry.id} was interrupted`;
  return rowOf(entry, judged)?.item.verdict === 'owned' && entry.verdict !== 'owned'
    ? stageOf('interrupted', `${lead}, and its app has been installed since. Undo the removal.`, 'undo')
    : stageOf('interrupted', `${lead}. Nothing is lost: finish the removal or undo it.`, 'finish', 'undo');
}

function onceBack(entry: ItemEntry): Stage {
  const lead = hasMovedMain(entry) ? `${entry.id} is restored` : `The removal of ${entry.id} was undone`;
  const isStopped = entry.events.at(-1)?.name === 'not-started';
  return stageOf('restored', `${lead}${isStopped ? ', but macOS did not start the item at the time' : ''}.`);
}

function stageAt(entry: ItemEntry, all: readonly ItemEntry[], judged: readonly JudgedItem[]): Stage | null {
  const { id, items } = entry;
  const position = awaitsStart(entry, all) ? ({ at: 'returning' } as const) : positionOf(entry, all);
  const reinstalled = `${id} has been installed again since. This copy stays in the quarantine.`;
  switch (position.at) {
    case 'leaving':
      return whileLeaving(entry, judged);
    case 'out':
      return items.some(({ isTaken }) => isTaken)
        ? stageOf('reinstalled', reinstalled, 'restore')
        : stageOf('removed', `${id} is in the quarantine, and can be restored.`, 'restore');
    case 'returning':
      return stageOf(
        'interrupted',
        `The restore of ${id} was interrupted. Nothing is lost: finish the restore.`,
        'finish',
      );
    case 'back':
    case 'undone':
      return onceBack(entry);
    case 'closed':
      return null;
    case 'overtaken':
      if (position.by === 'reinstall') return stageOf('reinstalled', reinstalled);
      return stageOf(
        'reinstalled',
        entry.main.place === 'held'
          ? `This is one of several copies of ${id}. It stays in the quarantine, and can be restored.`
          : `The removal of ${id} was interrupted, and its tool has been replaced or deleted since. Its settings file is still in the quarantine, and can be restored.`,
        'restore',
      );
  }
}

/** From the manifests and the Mac as it is now. The database has no part in it. */
export async function withRemovals(
  host: Host,
  judged: readonly JudgedItem[],
): Promise<{ judged: JudgedItem[]; entries: ItemEntry[]; removals: ItemRemoval[]; problems: string[] }> {
  const [{ entries, problems }, policy] = await Promise.all([readItemQuarantines(host), readPolicy(host)]);
  const removals = entries.flatMap((entry) => {
    const stage = stageAt(entry, entries, judged);
    const { name, id, items, events } = entry;
    const path = items[0]?.path ?? entry.path;
    const startedAt = events[0]?.time ?? null;
    return stage ? { entry: name, id, path, startedAt, direction: directionOf(entry), ...stage } : [];
  });
  function whyNot({ kind }: Item): string | null {
    if (!policy.allowsItemRemoval) return forbiddenBy(policy, 'Removing background items');
    return kind === 'user-agent' && host.isRoot
      ? 'This item is in a user’s own folder, which root does not change. That user can remove it, with no password and no sudo.'
      : null;
  }
  const restricted = judged.map((row) => ({
    ...row,
    item: { ...row.item, cannotRemove: row.item.cannotRemove ?? whyNot(row.item) },
  }));
  return { judged: restricted, entries, removals, problems };
}
