// The verdicts that an item's own files decide. `ownership.ts` looks further for the rest.
import { posix } from 'node:path';
import type { Item } from '../../api/items';
import { PRIVILEGED_TOOLS } from '../../macos/privileged-tool';
import type { Applications } from '../software/apps';
import { folded } from '../software/names';
import { isBundle } from '../software/walk';
import { plainPath } from './scan/closed-places';
import type { Found } from './scan/find';

export interface Judgement extends Pick<Item, 'verdict' | 'reasons'> {
  owner?: string;
  /** The package manager that owns it, or the app that once did. */
  group?: string;
  absentPaths?: string[];
}

const PACKAGE_MANAGERS: [RegExp, string][] = [
  [/^\/(opt\/homebrew|usr\/local\/(cellar|caskroom|homebrew|opt))\//, 'Homebrew'],
  [/^\/opt\/local\//, 'MacPorts'],
  [/^\/nix\/(store|var)\//, 'Nix'],
];

export const unknown = (...reasons: string[]): Judgement => ({ verdict: 'unknown', reasons });
export const ownedBy = (owner: string, reason: string): Judgement => ({
  verdict: 'owned',
  reasons: [reason],
  owner,
});

/** The outermost app that a path is or lies in. */
export const appAround = (path: string): string | undefined => /^.*?\.app(?=\/|$)/is.exec(path)?.[0];
export const appName = (app: string): string => posix.basename(app).replace(/\.(app|prefPane)$/i, '');

const managerOf = (path: string): string | undefined =>
  PACKAGE_MANAGERS.find(([pattern]) => pattern.test(plainPath(path)))?.[1];

export const isPartOfMacOS = (path: string): boolean =>
  /^\/(system|s?bin|usr\/(s?bin|libexec))\//.test(plainPath(path));

/** The file or bundle that a program in the folder of privileged tools is or lies in. */
export function toolAround(path: string): string | null {
  if (!folded(path).startsWith(folded(`${PRIVILEGED_TOOLS}/`))) return null;
  const entry = path.split('/', PRIVILEGED_TOOLS.split('/').length + 1).join('/');
  return isBundle(entry) ? entry : path;
}

function judgeByName(name: string, { byName }: Applications): Judgement {
  const app = byName.get(folded(`${appName(name)}.app`));
  return app
    ? ownedBy(app, `This item opens ${appName(app)}, which is installed.`)
    : unknown(
        `This item opens the app called ${name}, which is not in the Applications folders but may be elsewhere.`,
      );
}

/** Null when its program is there, and only signatures and receipts can say whose it is. */
export function judgeByFiles(found: Found, applications: Applications): Judgement | null {
  const { kind, problem, launch, wrappers, target, holder } = found;
  if (problem) return unknown(problem);
  if (!launch)
    return {
      verdict: 'inert',
      reasons: [
        'This item names no program, so it runs nothing. Some updaters leave such a file on purpose.',
      ],
    };

  const traces = [...(target ? [target] : []), ...wrappers];
  const inDoubt = traces.find((trace) => 'cause' in trace);
  if (inDoubt)
    return unknown(`Castellan cannot tell whether ${inDoubt.path} is there, because ${inDoubt.cause}.`);
  const absent = traces.find(({ state }) => state === 'absent');
  if (absent) {
    const named = absent === target ? launch.target : launch.wrappers[wrappers.indexOf(absent)];
    const isLinked = named && posix.normalize(named) !== absent.path;
    const gone = `This item is set to run ${named}, which ${isLinked ? `leads to ${absent.path}. That file ` : ''}is not there.`;
    if (kind === 'in-app' || kind === 'privileged-tool') return unknown(gone);
    if (absent === target && launch.doubt) return unknown(gone, launch.doubt);
    const app = appAround(absent.path);
    return {
      verdict: 'orphan',
      reasons: [
        gone,
        'Castellan could read every folder on the way, and the disk is connected, so the file is really gone.',
      ],
      group: managerOf(absent.path) ?? (app && appName(app)),
      absentPaths: [absent.path],
    };
  }
  if (kind === 'in-app' && holder)
    return ownedBy(holder, `This item is part of ${appName(holder)}, and goes when that app does.`);
  if (launch.appName) return judgeByName(launch.appName, applications);
  if (!target) return unknown(...(launch.doubt ? [launch.doubt] : []));

  const manager = managerOf(target.path) ?? managerOf(launch.target ?? '');
  if (manager)
    return {
      verdict: 'owned',
      reasons: [`This item’s program is on the Mac, and ${manager} manages it.`],
      group: manager,
    };
  if (toolAround(target.path)) return null;
  if (isPartOfMacOS(target.path))
    return unknown(
      `This item runs ${posix.basename(target.path)}, which is part of macOS and says nothing of who added this item.`,
    );
  const app = appAround(target.path);
  return app ? ownedBy(app, `This item’s program is on the Mac, and is part of ${appName(app)}.`) : null;
}
