import { posix } from 'node:path';
import { describeErrno } from '../../../base/errors';
import { failed, isAbsent, type Host } from '../../../host/host';
import { SYSTEM_FOLDER } from '../../../host/machine';
import { infoPlistOf } from '../../../macos/bundles';
import type { Signature } from '../../../macos/codesign';
import { parseKextInfo, type KextInfo } from '../../../macos/kext-info';
import { STAGING_FOLDER } from '../../../macos/kmutil-outcomes';
import { MACH_O_HEADER_BYTES, parseMachO } from '../../../macos/mach-o';
import { readPlist, unread, type Reading } from '../../readings/reading';
import { bundledIdAt } from '../catalogue';
import { readSignature } from '../../software/signature';
import type { Applications } from '../../software/apps';
import { childrenOf, isKext, walk, type Gap } from '../../software/walk';

const VENDOR_FOLDERS = '/Library/Application Support';
// Folders are walked because macOS's own lists will not do: Spotlight misses the insides of apps,
// the approval records outlive their kexts, and system_profiler takes up to a minute.
export const DEPTHS = {
  '/Library/Extensions': 2,
  '/Library/Filesystems': 6,
  [VENDOR_FOLDERS]: 5,
  [STAGING_FOLDER]: 20,
};
const APPLES_FOLDER = /^\/Library\/Application Support\/(com\.apple\.[\w.-]+|Apple|ApplePushService)(?=\/|$)/;
const REFUSALS = ['EACCES', 'EPERM'].map((errno) => describeErrno(errno));
// Where apps are known to keep kexts. Any other place shows through its staged copy.
export const PLACES_IN_APPS = [
  'Contents/Library/kexts',
  'Contents/Library/Extensions',
  'Contents/PlugIns',
  'Contents/Plugins',
];

export interface Bundle {
  id: string;
  /** The original's. */
  path: string;
  /** Null when the original's place could not be read. */
  installed: boolean | null;
  staged: boolean;
  /** Why it cannot be judged, such as being a link or having a damaged Info.plist. */
  problem: string | null;
  isLink: boolean;
  info: KextInfo | null;
  signature: Reading<Signature>;
  architectures: string[] | null;
}

/** The folder of Apple's own, among the vendors', that a path is or lies in. */
export const applesFolderOf = (path: string): string | null => APPLES_FOLDER.exec(path)?.[0] ?? null;

/** Every Mac has these, nobody can do anything about them, and no vendor installs into them. */
const isClosedByMacOS = ({ path, cause }: Gap): boolean =>
  applesFolderOf(path) !== null && REFUSALS.includes(cause);

async function kextsIn(host: Host, folder: string): Promise<string[]> {
  const listing = await host.inspect(folder);
  return 'entries' in listing ? childrenOf(folder, listing).filter(isKext) : [];
}

export async function kextsInApp(host: Host, app: string): Promise<string[]> {
  const found = (await Promise.all(PLACES_IN_APPS.map((place) => kextsIn(host, `${app}/${place}`)))).flat();
  // On most disks, "PlugIns" and "Plugins" are one folder.
  return [...new Map(found.toReversed().map((path) => [path.toLowerCase(), path])).values()];
}

async function readArchitectures(
  host: Host,
  bundle: string,
  info: KextInfo | null,
): Promise<string[] | null> {
  if (!info || info.executable?.includes('/')) return null;
  if (info.executable === null) return [];
  const header = await host.readFile(`${bundle}/Contents/MacOS/${info.executable}`, MACH_O_HEADER_BYTES);
  return failed(header)
    ? null
    : (parseMachO(header.bytes)?.slices.map(({ architecture }) => architecture) ?? null);
}

async function readBundle(
  host: Host,
  path: string,
  staged: boolean,
  signal?: AbortSignal,
): Promise<Bundle | null> {
  const original = await host.inspect(path);
  const isGone = failed(original) && (isAbsent(original) || original.error === 'ENOTDIR');
  if (isGone && !staged) return null;
  const isLink = 'symlink' in original;
  const copy = failed(original) && staged ? STAGING_FOLDER + path : path;

  const [info, signature] = await Promise.all([
    readPlist(host, { path: infoPlistOf(copy), parse: parseKextInfo, excerpt: ({ id }) => id }),
    isLink ? unread('it is a link') : readSignature(host, copy, signal),
  ]);
  const problems = [
    isLink && `This is only a link to ${original.symlink}, not an extension itself.`,
    failed(original) && !isGone && `${path} could not be read: ${describeErrno(original.error)}.`,
    !info.ok && `${info.cause}.`,
  ];
  return {
    id:
      info.value?.id ??
      signature.value?.identifier ??
      bundledIdAt(path) ??
      posix.basename(path).replace(/\.kext$/i, ''),
    path,
    installed: failed(original) && !isGone && staged ? null : !isGone,
    staged,
    problem: problems.filter(Boolean).join(' ') || null,
    isLink,
    info: info.value ?? null,
    signature,
    architectures: await readArchitectures(host, copy, info.value ?? null),
  };
}

export interface FoundBundles {
  bundles: Bundle[];
  gaps: Gap[];
  /** Vendors close their data folders in Application Support, so those gaps are named but not counted here. */
  complete: boolean;
}

export async function findBundles(
  host: Host,
  applications: Applications,
  morePaths: readonly string[],
  signal?: AbortSignal,
): Promise<FoundBundles> {
  const found: string[] = [];
  const stopsAt = (path: string): boolean => {
    if (isKext(path)) found.push(path);
    return isKext(path) || path === SYSTEM_FOLDER;
  };
  const gaps = (
    await Promise.all(Object.entries(DEPTHS).map(([folder, depth]) => walk(host, folder, { depth, stopsAt })))
  ).flat();
  found.push(
    ...applications.looseKexts,
    ...morePaths,
    ...(await Promise.all(applications.apps.map((app) => kextsInApp(host, app)))).flat(),
  );

  const isStaged = (path: string): boolean => path.startsWith(`${STAGING_FOLDER}/`);
  const originalOf = (path: string): string => (isStaged(path) ? path.slice(STAGING_FOLDER.length) : path);
  const withOriginals = [...new Set([...found, ...found.map(originalOf)])];
  const plugInsOf = async (kext: string): Promise<string[]> =>
    'entries' in (await host.inspect(kext)) ? kextsIn(host, `${kext}/Contents/PlugIns`) : [];
  const all = [...withOriginals, ...(await Promise.all(withOriginals.map(plugInsOf))).flat()];
  const stagedOriginals = new Set(all.filter(isStaged).map(originalOf));
  const paths = [...new Set(all.map(originalOf))].sort();
  const bundles = await Promise.all(
    paths.map((path) => readBundle(host, path, stagedOriginals.has(path), signal)),
  );
  return {
    bundles: bundles.filter((bundle) => bundle !== null),
    gaps: gaps.filter((gap) => !isClosedByMacOS(gap)).sort((a, b) => (a.path < b.path ? -1 : 1)),
    complete: gaps.every(({ path }) => path.startsWith(`${VENDOR_FOLDERS}/`)),
  };
}
