// Facts that deserve a look. Honest software has each of them too.
import type { Item } from '../../api/items';
import { failed, type Host, type Permissions } from '../../host/host';
import { hasAppleId } from '../software/names';
import type { Judged } from './ownership';
import { plainPath } from './scan/closed-places';
import type { Trace } from './scan/trace';
import { appAround } from './verdict';

const FIRST_UID_OF_A_PERSON = 500;
/** everyone, staff and localaccounts. Administrators can become root anyway. */
const GROUPS_OF_EVERY_USER = [12, 20, 61];
const [GROUP_MAY_WRITE, ALL_MAY_WRITE, STICKY] = [0o020, 0o002, 0o1000];
const TEMPORARY = /^(\/private)?\/(tmp|var\/(tmp|folders))\//;

export const runsAsRoot = ({ domain, job, problem }: Judged): boolean =>
  domain === 'system' && !problem && (job?.userName ?? 'root') === 'root';

/** In a sticky folder, others may add a name but not take over one that is there. */
function isOpenToUsers({ uid, gid = 0, mode }: Permissions, holdsTheNextStep: boolean): boolean {
  const isShared = mode & ALL_MAY_WRITE || (mode & GROUP_MAY_WRITE && GROUPS_OF_EVERY_USER.includes(gid));
  return uid >= FIRST_UID_OF_A_PERSON || Boolean(isShared && !(holdsTheNextStep && mode & STICKY));
}

/** The first folder or file on the way that an ordinary user can change. A link's own mode means nothing. */
async function openStepOf(
  host: Host,
  { steps, state }: Trace,
  links: ReadonlyMap<string, string>,
): Promise<string | undefined> {
  const real = steps.filter((step) => !links.has(step));
  const all = await Promise.all(real.map(host.permissions));
  return real.find((_, index) => {
    const permissions = all[index];
    const holdsTheNextStep = index < real.length - 1 || state !== 'absent';
    return permissions && !failed(permissions) && isOpenToUsers(permissions, holdsTheNextStep);
  });
}

export async function cautionsOf(
  host: Host,
  judged: Judged,
  links: ReadonlyMap<string, string>,
): Promise<Item['cautions']> {
  const { kind, id, launch, wrappers, target, signature, judgement } = judged;
  if (judgement.verdict === 'inert') return [];
  const traces = [...(target ? [target] : []), ...wrappers];
  const paths = [launch?.target ?? [], traces.map(({ path }) => path)].flat();
  const hidden = paths.map((path) => /^.*?\/\.(?!\.?\/)[^/]+(?=\/)/s.exec(path)?.[0]).find(Boolean);
  // macOS checks the signature of a daemon inside an app before it starts it.
  const exposed = runsAsRoot(judged) && kind !== 'in-app' ? traces : [];
  const open = (await Promise.all(exposed.map((trace) => openStepOf(host, trace, links)))).find(Boolean);

  const signer = signature?.value;
  // A package manager's programs are signed ad hoc, and an app's signature covers its scripts.
  const isAdHoc =
    signer?.signed && signer.authorities.length === 0 && signer.teamId === null && !judgement.group;
  const isScriptOfApp = wrappers.length > 0 && appAround(target?.path ?? '') !== undefined;
  const isApples =
    signer?.byApple || /^\/(system\/library|usr\/libexec)\//.test(plainPath(target?.path ?? ''));
  const texts: [Item['cautions'][number]['code'], string | false | undefined][] = [
    [
      'unsigned',
      (isAdHoc || (signer?.signed === false && !isScriptOfApp)) &&
        'No developer has signed this item’s program, so macOS cannot say who made it.',
    ],
    ['hidden-folder', hidden && `This item’s program is in ${hidden}, a folder that Finder does not show.`],
    [
      'temporary-folder',
      paths.some((path) => TEMPORARY.test(plainPath(path))) &&
        'This item’s program is in a temporary folder, where installed software does not belong.',
    ],
    [
      'replaceable',
      open &&
        `This item runs with full control of the Mac (as root), but an ordinary user can change ${open}, and so choose what runs.`,
    ],
    [
      'apple-label',
      kind !== 'in-app' &&
        hasAppleId(id) &&
        !isApples &&
        'This item’s name says that it is Apple’s, but the item is not in macOS’s own folders, and nothing shows that Apple made it.',
    ],
  ];
  return texts.flatMap(([code, text]) => (text ? { code, text } : []));
}
