// The login items as they were last read. Records outlast their apps and cannot be removed one by one, so none warns.
import type { Item } from '../../api/items';
import { folded } from '../software/names';
import type { LoginItems } from './item-store';
import type { JudgedItem } from './judged-item';
import type { Listed } from './listed';
import type { Scan } from './scan/context';
import { withTraces, type Found } from './scan/find';
import { isPartOfMacOS } from './verdict';

type LoginItem = LoginItems['items'][number];

const SWITCHED_OFF = 'This item was turned off in System Settings when the login items were last read.';
const OUTLASTS = 'macOS keeps the record of a login item after its app has gone, and that does no harm.';

export const keyOfLoginItem = ({ type, id }: LoginItem): string => `login-item ${type} ${id}`;

/** By label too, as a record still names the place where its app used to be. */
const isRecordOf = (record: LoginItem, { kind, id, path }: Pick<Item, 'kind' | 'id' | 'path'>): boolean =>
  kind === 'in-app' && (record.path === path || (record.type !== 'app' && record.id === id));

async function listedOf(scan: Scan, record: LoginItem): Promise<Listed> {
  const { id, type, path, program, app, developer, teamId, isAllowed } = record;
  const isJob = type === 'agent' || type === 'daemon';
  const target = program ?? (isJob ? app : path);
  const finish = (item: Item): Item => ({
    ...item,
    path,
    verdict: item.verdict === 'orphan' ? 'unknown' : item.verdict,
    reasons: [
      ...(item.verdict === 'orphan' ? [...item.reasons.slice(0, 1), OUTLASTS] : item.reasons),
      ...(isAllowed ? [] : [SWITCHED_OFF]),
    ],
    group: item.owner ? item.group : (developer ?? item.group),
    when: isJob ? null : 'At login',
    runsAs: type === 'daemon' ? null : 'You',
    disabled: !isAllowed,
    teamId: item.teamId ?? teamId,
    cautions: isPartOfMacOS(target ?? '') ? [] : item.cautions,
    cannotRemove:
      'Castellan does not change login items. Turn this item off or remove it in System Settings, under General, then Login Items.',
  });
  const found = await withTraces(scan, {
    kind: 'login-item',
    domain: 'user',
    id,
    path: keyOfLoginItem(record),
    job: null,
    launch: target === null ? null : { wrappers: [], target, outline: [] },
    problem: target === null ? 'macOS’s record does not say where this item’s program is.' : undefined,
  });
  return { found, finish };
}

/** Those that the scan has not found for itself. */
export function listLoginItems(
  scan: Scan,
  stored: LoginItems | null,
  found: readonly Found[],
): Promise<Listed[]> {
  const records = (stored?.items ?? []).filter((record) => !found.some((each) => isRecordOf(record, each)));
  const unique = new Map(records.map((record) => [keyOfLoginItem(record), record]));
  return Promise.all([...unique.values()].map((record) => listedOf(scan, record)));
}

/** The switch in System Settings leaves a job's plist alone. One that runs has been turned on again since. */
export function withSwitches(rows: JudgedItem[], stored: LoginItems | null): JudgedItem[] {
  if (!stored) return rows;
  const paths = new Set(stored.switchedOffPaths.map(folded));
  const records = stored.items.filter(({ isAllowed }) => !isAllowed);
  return rows.map((row) => {
    const { item } = row;
    const isOff = paths.has(folded(item.path ?? '')) || records.some((record) => isRecordOf(record, item));
    return isOff && !item.running
      ? { ...row, item: { ...item, disabled: true, reasons: [...item.reasons, SWITCHED_OFF] } }
      : row;
  });
}
