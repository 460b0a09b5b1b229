import { cancellation, failure, UNCONFIRMED, type Conclusion } from '../../actions/action';
import script from '../../actions/shell/read-login-items.sh?raw';
import { plural } from '../../api/format';
import { Refusal } from '../../base/errors';
import { OWN_UID, parseUid } from '../../macos/launchctl';
import {
  DUMP_LOGIN_ITEMS,
  parseBackgroundRecords,
  SYSTEM_UID,
  type BackgroundRecord,
} from '../../macos/sfltool';
import type { Draft, Ended } from '../actions';
import { readCommand } from '../readings/reading';
import type { Subject } from '../subject';
import { complaintOf } from '../updates/outcome';
import type { LoginItems } from './item-store';

const STEP_SECONDS = 120;
const NO_DATABASE = 'Castellan keeps the login items in its database, which cannot be used.';
const AS_ROOT =
  'As root, only the system’s login items are kept. To read your own, run this command without sudo.';

export async function prepare(_request: unknown, { host, records }: Subject): Promise<Draft> {
  if (records && !records.items.isUsable()) throw new Refusal(NO_DATABASE);
  return {
    name: 'read-login-items',
    plan: {
      steps: [
        {
          description: 'Read the login items as an administrator, and change nothing',
          argv: [...DUMP_LOGIN_ITEMS],
        },
      ],
      warnings: host.isRoot ? [AS_ROOT] : [],
    },
    verb: 'Read Login Items',
    intent: null,
    job: {
      script,
      args: [],
      prompt: 'Castellan wants to read the list of login items.',
      stepSeconds: STEP_SECONDS,
    },
  };
}

/** Only what a report shows, of this user and the system. A plist in launchd's folders is the scan's to list. */
function worthKeeping(
  all: readonly BackgroundRecord[],
  uid: number,
  home: string,
): Omit<LoginItems, 'readAt'> {
  // Some dumps name a home folder by its user's number.
  const atHome = (path: string | null): string | null =>
    path && path.replace(`/Users/${uid}/`, () => `${home}/`);
  // Where both have a record of one item, the user's comes last and counts.
  const records = new Map(
    [SYSTEM_UID, uid]
      .flatMap((owner) => all.filter((record) => record.uid === owner))
      .map((record) => [`${record.type} ${record.path ?? record.id}`, record]),
  );
  const kept: Omit<LoginItems, 'readAt'> = { items: [], switchedOffPaths: [] };
  for (const { type, isLegacy, isEnabled, isAllowed, developer, teamId, ...record } of records.values()) {
    const path = atHome(record.path);
    const isPlist = isLegacy && (type === 'agent' || type === 'daemon');
    if (isPlist && path !== null && !isAllowed) kept.switchedOffPaths.push(path);
    if (isPlist || type === null || !isEnabled) continue;
    const id = record.id ?? record.name ?? 'Unnamed login item';
    const app = type === 'app' ? path : atHome(record.parentPath);
    kept.items.push({ id, type, path, program: atHome(record.program), app, developer, teamId, isAllowed });
  }
  return kept;
}

export async function settle({ run, subject: { host, records } }: Ended): Promise<Conclusion> {
  if (!run || run.ending === 'cancelled') return cancellation('Stopped.');
  if (run.stdout === null) return UNCONFIRMED;
  const unread = (cause: string): Conclusion => failure(`The login items could not be read: ${cause}.`);
  const complaint = complaintOf(run.transcript?.steps[0]);
  if (complaint) return unread(complaint);
  const all = parseBackgroundRecords(run.stdout);
  if (!all || all.some(({ uid }) => uid === null))
    return unread('the answer of macOS’s sfltool was not recognised');
  const uid = await readCommand(host, { argv: OWN_UID, parse: ({ stdout }) => parseUid(stdout) });
  if (!uid.ok) return unread(uid.cause);

  const before = records?.items.loginItems();
  const now = { readAt: host.now(), ...worthKeeping(all, Number(uid.value), host.home) };
  if (!records?.items.keepLoginItems(now)) return failure(NO_DATABASE);
  const countOf = ({ items }: LoginItems): string => String(items.length);
  return {
    outcome: 'done',
    state: 'pass',
    summary:
      now.items.length === 0
        ? 'macOS has no login item on record.'
        : `macOS has ${plural(now.items.length, 'login item')} on record, now listed among the background items.`,
    changes: [
      {
        id: 'login-items',
        title: 'Login items',
        before: before ? countOf(before) : null,
        after: countOf(now),
      },
    ],
  };
}
