// Finds the items, and follows each to what it runs.
import { posix } from 'node:path';
import type { Item } from '../../../api/items';
import { describeErrno } from '../../../base/errors';
import { MEGABYTE } from '../../../base/limits';
import { fieldsOf, textOf } from '../../../base/loose';
import { failed, isAbsent } from '../../../host/host';
import { infoPlistOf } from '../../../macos/bundles';
import { parseJobPlist, type JobPlist } from '../../../macos/job-plist';
import { LAUNCH_AGENTS, LAUNCH_DAEMONS } from '../../../macos/launchd';
import { PRIVILEGED_TOOLS } from '../../../macos/privileged-tool';
import { readPlist } from '../../readings/reading';
import { findHomes } from '../../software/apps';
import { childrenOf, isApp, type Gap } from '../../software/walk';
import type { Scan } from './context';
import { launchOf, type Launch } from './launch';
import type { Trace } from './trace';

/** Real ones have a few thousand bytes. */
const MOST_PLIST_BYTES = MEGABYTE;

/** As much of a scan as it takes to look in one folder. */
type Finder = Pick<Scan, 'host' | 'trace' | 'trail'>;

/** Where an item lies. */
interface Place {
  kind: Item['kind'];
  domain: 'system' | 'user';
  /** The home or the app that holds it. */
  holder?: string;
}

export interface Found extends Place {
  id: string;
  path: string;
  /** Null for a tool or a login item, and for a plist that could not be read. */
  job: JobPlist | null;
  /** Why its plist could not be read. */
  problem?: string;
  /** Null if it runs nothing, or has a problem. */
  launch: Launch | null;
  wrappers: Trace[];
  target: Trace | null;
}

interface Entry {
  path: string;
  /** The same, past any link on the way to its folder. */
  realPath: string;
}

export async function readBundleId({ host }: Finder, bundle: string): Promise<string | null> {
  const parse = (plist: unknown): string | null => textOf(fieldsOf(plist).CFBundleIdentifier);
  return (await readPlist(host, { path: infoPlistOf(bundle), parse, excerpt: String })).value ?? null;
}

export async function withTraces(scan: Finder, found: Omit<Found, 'wrappers' | 'target'>): Promise<Found> {
  const { wrappers = [], target = null } = found.launch ?? {};
  return {
    ...found,
    wrappers: await Promise.all(wrappers.map(scan.trace)),
    target: target === null ? null : await scan.trace(target),
  };
}

async function readJob(scan: Finder, place: Place, { path, realPath }: Entry): Promise<Found> {
  const id = posix.basename(path).replace(/\.plist$/i, '');
  const unread = (problem: string) =>
    withTraces(scan, { ...place, id, path, job: null, problem, launch: null });
  const file = await scan.trace(realPath);
  if (file.state === 'absent') return unread(`${path} is a link to ${file.path}, which is not there.`);
  if (file.state !== 'present')
    return unread(`This item’s settings file (plist) was not read, because ${file.cause}.`);
  scan.trail.jobFiles.add(file.path);
  const job = await readPlist(scan.host, {
    path: file.path,
    maxBytes: MOST_PLIST_BYTES,
    needsKeys: true,
    parse: parseJobPlist,
    excerpt: () => '',
  });
  if (!job.ok) return unread(`${job.cause}.`);
  const launch = launchOf(job.value, place.kind === 'in-app' ? place.holder : null);
  return withTraces(scan, { ...place, id: job.value.label ?? id, path, job: job.value, launch });
}

/** For a tool or a login item, which is itself what runs. */
async function readProgram(scan: Finder, place: Place, { path }: Entry): Promise<Found> {
  const launch = { wrappers: [], target: path, outline: [] };
  const found = await withTraces(scan, { ...place, id: posix.basename(path), path, job: null, launch });
  if (found.target?.state !== 'present' || !found.target.listing?.entries.includes('Contents')) return found;
  scan.trail.bundles.add(found.target.path);
  return { ...found, id: (await readBundleId(scan, found.target.path)) ?? found.id };
}

async function entriesOf(
  scan: Finder,
  folder: string,
  isWanted: (name: string) => boolean,
  gaps: Gap[],
): Promise<Entry[]> {
  const found = await scan.trace(folder);
  if (found.state !== 'present') {
    // A missing /Library or home holds no jobs, but a link may lead to a volume that does.
    const isMissing = found.state === 'absent' || (found.state === 'away' && found.steps.length === 0);
    if (!isMissing)
      gaps.push({ path: folder, cause: found.cause.replace(`${folder} could not be read: `, '') });
    return [];
  }
  if (!found.listing) return [];
  scan.trail.folders.add(found.path);
  if (found.listing.truncated && !found.listing.walked)
    gaps.push({
      path: folder,
      cause: found.listing.withheld ? describeErrno('ENOTRECORDED') : 'its listing is cut off',
    });
  return childrenOf('', { entries: found.listing.entries.filter(isWanted) }).map((name) => ({
    path: folder + name,
    realPath: found.path + name,
  }));
}

async function jobsIn(scan: Finder, folder: string, place: Place, gaps: Gap[]): Promise<Found[]> {
  const entries = await entriesOf(scan, folder, (name) => /\.plist$/i.test(name), gaps);
  return Promise.all(entries.map((entry) => readJob(scan, place, entry)));
}

export async function itemsInApp(scan: Finder, app: string, gaps: Gap[]): Promise<Found[]> {
  const library = `${app}/Contents/Library`;
  scan.trail.paths.add(library);
  // Most apps have no such folder, and then cost one question.
  const found = await scan.host.inspect(library);
  if (failed(found)) {
    if (!isAbsent(found) && found.error !== 'ENOTDIR')
      gaps.push({ path: app, cause: describeErrno(found.error) });
    return [];
  }
  const place = { kind: 'in-app', domain: 'user', holder: app } as const;
  const [daemons, agents, loginItems] = await Promise.all([
    jobsIn(scan, `${library}/LaunchDaemons`, { ...place, domain: 'system' }, gaps),
    jobsIn(scan, `${library}/LaunchAgents`, place, gaps),
    entriesOf(scan, `${library}/LoginItems`, isApp, gaps),
  ]);
  return [
    ...daemons,
    ...agents,
    ...(await Promise.all(loginItems.map((entry) => readProgram(scan, place, entry)))),
  ];
}

/** Every folder, link and file through which an item reaches what it runs. */
export const stepsOf = ({ wrappers, target }: Found): string[] =>
  [...wrappers, ...(target ? [target] : [])].flatMap(({ steps }) => steps);

const agentsOf = (home: string): string => posix.join(home, 'Library/LaunchAgents');

/** `gaps` can hide an orphan. `gapsInApps` cannot, as whatever is inside an app belongs to it. */
export async function findItems(
  scan: Scan,
): Promise<{ found: Found[]; gaps: Gap[]; gapsInApps: Gap[]; readFolders: string[] }> {
  const { homes, gaps } = await findHomes(scan.host);
  const gapsInApps = [...scan.applications.gaps];
  const [tools, ...byFolder] = await Promise.all([
    entriesOf(scan, PRIVILEGED_TOOLS, (name) => !name.startsWith('.'), gaps),
    jobsIn(scan, LAUNCH_DAEMONS, { kind: 'daemon', domain: 'system' }, gaps),
    jobsIn(scan, LAUNCH_AGENTS, { kind: 'agent', domain: 'user' }, gaps),
    ...homes.map((holder) =>
      jobsIn(scan, agentsOf(holder), { kind: 'user-agent', domain: 'user', holder }, gaps),
    ),
    ...scan.applications.apps.map((app) => itemsInApp(scan, app, gapsInApps)),
  ]);
  const jobs = byFolder.flat();
  // A tool that a job runs is listed as that job.
  const used = new Set(jobs.flatMap(stepsOf).map((path) => path.toLowerCase()));
  const loneTools = tools
    .filter(({ realPath }) => !used.has(realPath.toLowerCase()))
    .map((entry) => readProgram(scan, { kind: 'privileged-tool', domain: 'system' }, entry));
  const readFolders = [PRIVILEGED_TOOLS, LAUNCH_DAEMONS, LAUNCH_AGENTS, ...homes.map(agentsOf)].filter(
    (folder) => !gaps.some(({ path }) => path === folder),
  );
  return { found: [...jobs, ...(await Promise.all(loneTools))], gaps, gapsInApps, readFolders };
}
