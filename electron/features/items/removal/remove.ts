import type { Plan, RequestOf } from '../../../api/actions';
import { commandLine } from '../../../api/command-line';
import type { Item } from '../../../api/items';
import { Refusal } from '../../../base/errors';
import type { Draft } from '../../actions';
import type { Subject } from '../../subject';
import type { JudgedItem } from '../judged-item';
import { makerOf, nameItems } from '../names';
import type { ItemScan } from '../scan-items';
import { planDepartures } from './departures';
import { planWithRecheck, type Planning } from './planning';

export { settle } from './settle';

const ONLY_LISTED: readonly Item['kind'][] = ['in-app', 'cron', 'login-item'];

export function requireRemovable({ item, files }: JudgedItem): void {
  const cause =
    item.cannotRemove ??
    (ONLY_LISTED.includes(item.kind) || files.length === 0 ? 'Castellan only lists it.' : null);
  if (cause) throw new Refusal(`${item.id} cannot be removed. ${cause}`);
}

function findRow(target: string, { judged, report }: ItemScan): JudgedItem {
  const exact = judged.filter(({ item }) => item.key === target || item.path === target);
  const named = exact.length > 0 ? exact : judged.filter(({ item }) => item.id === target);
  const [row, ...others] = named;
  if (!row) {
    const removal = report.removals.find(({ id, path }) => id === target || path === target);
    throw new Refusal(
      removal
        ? `${target} is not installed. ${removal.summary}`
        : `No background item has the id or path ${target}.`,
    );
  }
  if (others.length > 0)
    throw new Refusal(
      `Several items have the id ${target}. Name one: ${named.map(({ item }) => item.path ?? item.key).join(' or ')}.`,
    );
  requireRemovable(row);
  return row;
}

const DOUBTS: Record<Item['verdict'], string | null> = {
  orphan: null,
  inert: 'runs nothing, but its maker may have left it there on purpose',
  owned: 'belongs to software that is installed',
  unknown: 'may still be needed',
};

export const confirmationsOf = (items: readonly Item[]): string[] =>
  items.flatMap(({ id, verdict }) =>
    DOUBTS[verdict] ? `${id} ${DOUBTS[verdict]}. I want to remove it all the same.` : [],
  );

const briefingOf = (items: readonly Item[]): Plan['briefing'] =>
  items.map((item) => ({
    title: makerOf(item) ? `${item.group} (${item.id})` : item.id,
    points: [
      `${item.verdict === 'orphan' ? 'Why this looks like a leftover' : 'This is not known to be a leftover'}: ${item.reasons.join(' ')}`,
      'Nothing is deleted. Castellan keeps the item’s files in its quarantine folder, and you can restore them at any time.',
    ],
  }));

async function planRemoval(
  planning: Planning,
  { targets, force }: RequestOf<'remove-items'>,
): Promise<Draft> {
  const rows = [...new Set(targets.map((target) => findRow(target, planning.scan)))];
  const items = rows.map(({ item }) => item);
  const doubtful = items.find(({ verdict }) => verdict !== 'orphan');
  if (doubtful && !force)
    throw new Refusal(
      `${doubtful.id} is not known to be a leftover (its verdict is ${doubtful.verdict}), so something may still need it. Add --force to go ahead.`,
    );
  const draft = await planDepartures(
    planning,
    rows.map((row) => ({ row })),
  );
  const paths = items.map(({ path, key }) => path ?? key);
  return {
    ...draft,
    plan: {
      title: `Remove ${nameItems(items)}`,
      briefing: briefingOf(items),
      confirmations: confirmationsOf(items),
      ...draft.plan,
    },
    verb: 'Move to Quarantine',
    // The bare moves would leave no manifest to restore from.
    manualCommands: [
      commandLine(['castellan', 'items', 'remove', ...(doubtful ? ['--force'] : []), ...paths]),
    ],
  };
}

export const prepare = (
  request: RequestOf<'remove-items'>,
  { host }: Subject,
  signal?: AbortSignal,
): Promise<Draft> => planWithRecheck(host, signal, (planning) => planRemoval(planning, request));
