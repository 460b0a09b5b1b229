import { isProblem } from '../../../electron/api/finding';
import type { Check, CheckGroup, StatusView } from '../../../electron/api/status';
import { GROUP_TITLES } from '../../../electron/api/wording';

/** The checks that have a row in plain sight, by id. Every other check is in its group's fold. */
export type Sections = readonly { title: string; ids: readonly string[] }[];

export interface Fold {
  group: CheckGroup;
  title: string;
  /** The skipped ones last. */
  checks: Check[];
  /** The group's checks that have a row in plain sight. */
  lifted: Check[];
}

/** A check that is on its way for the first time has no verdict, not even "unknown". */
export const isAwaited = ({ id, checkedAt }: Check, pendingIds: StatusView['pendingIds']): boolean =>
  !checkedAt && (pendingIds?.includes(id) ?? false);

// A note on the other security data only ever says that there is nothing to do.
const isNote = ({ state, group, isCaveat }: Check): boolean =>
  isCaveat === true || (state === 'info' && group !== 'other-data');

export function sectionsOf({ report, attentionIds, pendingIds }: StatusView): Sections {
  const rest = (report?.checks ?? []).filter(
    (check) => !attentionIds.includes(check.id) && !isAwaited(check, pendingIds),
  );
  const idsOf = (isWanted: (check: Check) => boolean): string[] => rest.filter(isWanted).map(({ id }) => id);
  return [
    { title: 'Needs attention', ids: attentionIds },
    { title: 'Could not be checked', ids: idsOf(({ state }) => state === 'unknown') },
    {
      title: 'Worth knowing',
      ids: [
        ...new Set([...idsOf(isProblem), ...idsOf((check) => check.state !== 'unknown' && isNote(check))]),
      ],
    },
  ].filter(({ ids }) => ids.length > 0);
}

export function foldsOf(checks: readonly Check[], sections: Sections): Fold[] {
  const liftedIds = new Set(sections.flatMap(({ ids }) => ids));
  return (Object.keys(GROUP_TITLES) as CheckGroup[])
    .map((group) => {
      const members = checks.filter((check) => check.group === group);
      return {
        group,
        title: GROUP_TITLES[group],
        checks: members
          .filter(({ id }) => !liftedIds.has(id))
          .sort((a, b) => Number(a.state === 'skipped') - Number(b.state === 'skipped')),
        lifted: members.filter(({ id }) => liftedIds.has(id)),
      };
    })
    .filter((fold) => fold.checks.length > 0);
}
