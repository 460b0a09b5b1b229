// The user's own files (snapshots, mirrors, exports). The Mac under examination is read through a Host.
import { rmSync } from 'node:fs';
import { chmod, lstat, mkdir, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { describeErrno, errnoOf, Refusal } from './errors';
import { MEGABYTE, tooLarge } from './limits';

/** Also reads pipes. Throws a Refusal whose message completes "… could not be read: ". */
export async function readWholeFile(path: string, limitBytes: number): Promise<Uint8Array> {
  try {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      if (size > limitBytes) throw new Refusal(tooLarge(limitBytes));
      const chunks: Uint8Array[] = [];
      for (let totalBytes = 0; ;) {
        const { buffer, bytesRead } = await file.read(
          Buffer.allocUnsafe(Math.max(size - totalBytes, MEGABYTE / 16)),
        );
        if (bytesRead === 0) return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
        totalBytes += bytesRead;
        if (totalBytes > limitBytes) throw new Refusal(tooLarge(limitBytes));
        chunks.push(buffer.subarray(0, bytesRead));
      }
    } finally {
      await file.close();
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(describeErrno(errnoOf(error)));
  }
}

/** Our own link is written through. Another user's is replaced, as it could aim root at any file. */
async function throughOwnLink(path: string): Promise<string> {
  const link = await lstat(path).catch(() => null);
  return link?.isSymbolicLink() && [0, process.getuid?.()].includes(link.uid)
    ? realpath(path).catch(() => path)
    : path;
}

/** A reader sees the old file or the whole new one, never a part. */
export async function writeFileAtomically(
  path: string,
  content: string | Uint8Array | AsyncIterable<string>,
): Promise<void> {
  const target = await throughOwnLink(path);
  const unique = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const partial = join(dirname(target), `.${basename(target)}.${unique}.partial`);
  // Parts can take so long that the app is quit meanwhile.
  const clearUp = (): void => rmSync(partial, { force: true });
  if (typeof content === 'object' && Symbol.asyncIterator in content) process.once('exit', clearUp);
  try {
    const existing = await stat(target).catch(() => null);
    // Renaming over a device or a pipe would replace it, and stdout may be a file that is already open.
    if (/^\/dev\/(std(out|err)|fd\/\d+)$/.test(path) || (existing && !existing.isFile()))
      return await writeFile(path, content);
    await writeFile(partial, content, { flag: 'wx', flush: true, mode: existing?.mode });
    // The umask has cut that mode down, and whoever could read the old file must be able to read this one.
    if (existing) await chmod(partial, existing.mode & 0o777);
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (error instanceof Refusal) throw error;
    const code = errnoOf(error);
    throw new Refusal(
      `${path} could not be written: ${code === 'ENOENT' ? 'its folder does not exist' : describeErrno(code)}.`,
    );
  } finally {
    process.off('exit', clearUp);
  }
}

/** An errno, or null for a folder. */
export const whyNotFolder = (path: string): Promise<string | null> =>
  stat(path).then((stats) => (stats.isDirectory() ? null : 'ENOTDIR'), errnoOf);

const refuseWith =
  (what: string) =>
  (error: unknown): never => {
    const code = errnoOf(error);
    throw new Refusal(`${what}: ${describeErrno(code === 'EEXIST' ? 'ENOTDIR' : code)}.`);
  };

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch(refuseWith(`The folder ${path} could not be made`));
}

export const moveFile = (from: string, to: string): Promise<void> =>
  rename(from, to).catch(refuseWith(`${from} could not be moved to ${to}`));

/** One that is gone already is no error. */
export const removeFile = (path: string): Promise<void> =>
  rm(path, { force: true }).catch(refuseWith(`${path} could not be removed`));
