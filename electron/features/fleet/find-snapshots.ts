import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { describeErrno, errnoOf } from '../../base/errors';

export interface FoundSnapshot {
  path: string;
  /** Set for what cannot be opened, which must not vanish from the table. */
  problem?: string;
}

const SNAPSHOT_NAME = /^[^.].*\.json$/is;

async function expand(path: string): Promise<FoundSnapshot[]> {
  try {
    const names = (await readdir(path)).filter((name) => SNAPSHOT_NAME.test(name));
    const entries = names.map(async (name) => {
      const file = join(path, name);
      // Opening a named pipe would wait for ever.
      const isPipe = (await stat(file).catch(() => null))?.isFIFO();
      return isPipe ? { path: file, problem: `${file} is not a plain file.` } : { path: file };
    });
    return await Promise.all(entries);
  } catch (error) {
    const code = errnoOf(error);
    if (code === 'ENOTDIR' || code === 'ENOENT') return [{ path }];
    return [{ path, problem: `${path} could not be read: ${describeErrno(code)}.` }];
  }
}

/** Each file once, however often it is named. */
export async function findSnapshots(
  paths: string[],
): Promise<{ snapshots: FoundSnapshot[]; emptyFolders: string[] }> {
  const snapshots = new Map<string, FoundSnapshot>();
  const emptyFolders: string[] = [];
  for (const path of paths) {
    const found = await expand(path);
    if (found.length === 0) emptyFolders.push(path);
    for (const snapshot of found) snapshots.set(resolve(snapshot.path), snapshot);
  }
  return { snapshots: [...snapshots.values()], emptyFolders };
}
