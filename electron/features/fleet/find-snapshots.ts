import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { describeErrno, errnoOf } from '../../base/errors';

export interface FoundSnapshot {
  path: string;
  /** Set for what cannot be opened, which must not vanish from the table. */
  problem?: string;
}

const SNAPSHOT_NAME = /^[^.].*\.json$/is;
/** What iCloud Drive leaves in the place of a file that is only in the cloud. */
const ICLOUD_PLACEHOLDER = /^\.([^.].*\.json)\.icloud$/is;

async function expand(path: string): Promise<{ found: FoundSnapshot[]; subfolders: string[] }> {
  const found: FoundSnapshot[] = [];
  const subfolders: string[] = [];
  async function examine(name: string): Promise<void> {
    const file = join(path, name);
    const inCloud = ICLOUD_PLACEHOLDER.exec(name)?.[1];
    if (inCloud)
      found.push({
        path: join(path, inCloud),
        problem: `${inCloud} is only in iCloud. Download it in the Finder.`,
      });
    if (name.startsWith('.')) return;
    const stats = await stat(file).catch(() => null);
    if (SNAPSHOT_NAME.test(name))
      // Opening a named pipe would wait for ever.
      found.push(stats?.isFIFO() ? { path: file, problem: `${file} is not a plain file.` } : { path: file });
    else if (stats?.isDirectory()) subfolders.push(file);
  }
  try {
    await Promise.all((await readdir(path)).map(examine));
  } catch (error) {
    const code = errnoOf(error);
    const isNoFolder = code === 'ENOTDIR' || code === 'ENOENT';
    found.push(
      isNoFolder ? { path } : { path, problem: `${path} could not be read: ${describeErrno(code)}.` },
    );
  }
  return { found, subfolders };
}

/** Each file once, however often it is named. */
export async function findSnapshots(
  paths: string[],
): Promise<{ snapshots: FoundSnapshot[]; emptyFolders: string[]; unreadFolders: string[] }> {
  const snapshots = new Map<string, FoundSnapshot>();
  const emptyFolders: string[] = [];
  const unreadFolders = new Set<string>();
  const named = new Set(paths.map((path) => resolve(path)));
  for (const path of paths) {
    const { found, subfolders } = await expand(path);
    if (found.length === 0) emptyFolders.push(path);
    for (const snapshot of found) snapshots.set(resolve(snapshot.path), snapshot);
    for (const folder of subfolders) if (!named.has(resolve(folder))) unreadFolders.add(folder);
  }
  return { snapshots: [...snapshots.values()], emptyFolders, unreadFolders: [...unreadFolders].sort() };
}
