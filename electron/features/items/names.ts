import { groupBy } from '../../api/group-by';
import type { Item } from '../../api/items';
import { joinWithAnd } from '../../base/text';

export const NO_VENDOR = 'Other';
export const CRON_GROUP = 'Cron jobs';

/** Its app or developer. Anyone can choose any label, so a name that only the label gives does not count. */
export function makerOf({ id, group, owner, program, signedBy }: Item): string | null {
  if (owner || signedBy === group || program?.includes(`/${group}.app`)) return group;
  const isFromLabel = id.toLowerCase().split('.').includes(group.toLowerCase()) || id.startsWith('sh.brew');
  return isFromLabel || group === NO_VENDOR || group === CRON_GROUP ? null : group;
}

/** Such as "2 of Sync’s helpers and com.example.tool". */
export function nameItems(items: readonly Item[]): string {
  const names = [...groupBy(items, (item) => makerOf(item) ?? '')].flatMap(([maker, group]) =>
    maker
      ? group.length === 1
        ? `${maker}’s helper`
        : `${group.length} of ${maker}’s helpers`
      : group.map(({ id }) => id),
  );
  return joinWithAnd([...new Set(names)]);
}
