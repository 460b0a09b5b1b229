// The helper unlinks each test file as soon as it is open, so only a crash in that instant can leave one.
// A note in our own folder, written first, lets the next launch find it, and likewise the folder of a job.
import { randomUUID } from 'node:crypto';
import { lstat, mkdir, readdir, readFile, rm, stat, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { describeErrno, errnoOf, Refusal } from '../../base/errors';
import { writeFileAtomically } from '../../base/files';
import { parseJsonOrNull } from '../../base/json';
import { fieldsOf } from '../../base/loose';

const NOTE_NAME = /^([0-9a-f-]{36})\.json$/;

const notesFolderIn = (dataFolder: string): string => join(dataFolder, 'Disk tests');
/** The name comes from the note's own name, so no text in a note can aim at another file. */
const testFileIn = (folder: string, id: string): string => join(folder, `.castellan-disk-test-${id}`);
const testFolderIn = (folder: string, id: string): string => join(folder, `.castellan-job-${id}`);

/** False if the file may still be there, as when its disk is away. */
async function isCleared(folder: string, id: string): Promise<boolean> {
  const path = testFileIn(folder, id);
  try {
    await rm(testFolderIn(folder, id), { recursive: true, force: true, maxRetries: 3 });
    if ((await lstat(path)).isFile()) await unlink(path);
    return true;
  } catch (error) {
    return errnoOf(error) === 'ENOENT' && (await stat(folder).catch(() => null)) !== null;
  }
}

async function clear(notePath: string, folder: string, id: string): Promise<void> {
  if (await isCleared(folder, id)) await rm(notePath, { force: true }).catch(() => undefined);
}

async function withNote<Result>(
  dataFolder: string,
  folder: string,
  work: (id: string) => Promise<Result>,
): Promise<Result> {
  const id = randomUUID();
  const notes = notesFolderIn(dataFolder);
  const notePath = join(notes, `${id}.json`);
  await mkdir(notes, { recursive: true }).catch((error: unknown) => {
    throw new Refusal(
      `The test did not start, because Castellan could not save the note in ${notes} that lets it clear up after a crash: ${describeErrno(errnoOf(error))}.`,
    );
  });
  await writeFileAtomically(notePath, JSON.stringify({ folder, pid: process.pid }));
  try {
    return await work(id);
  } finally {
    await clear(notePath, folder, id);
  }
}

/** Gives `work` a path in `folder` that nothing else has, and sees that nothing stays there. */
export const withTestFile = (
  dataFolder: string,
  folder: string,
  work: (path: string) => Promise<void>,
): Promise<void> => withNote(dataFolder, folder, (id) => work(testFileIn(folder, id)));

/** The same, for a folder that `work` makes and fills. */
export const withTestFolder = <Result>(
  dataFolder: string,
  folder: string,
  work: (path: string) => Promise<Result>,
): Promise<Result> => withNote(dataFolder, folder, (id) => work(testFolderIn(folder, id)));

/** Removes what the tests of processes that have gone left behind. */
export async function clearLeftovers(dataFolder: string, isRunning: (pid: number) => boolean): Promise<void> {
  const notes = notesFolderIn(dataFolder);
  for (const name of await readdir(notes).catch(() => [])) {
    const id = NOTE_NAME.exec(name)?.[1];
    if (id === undefined) continue;
    const notePath = join(notes, name);
    const { folder, pid } = fieldsOf(parseJsonOrNull(await readFile(notePath, 'utf8').catch(() => '')));
    if (typeof folder === 'string' && !isRunning(Number(pid))) await clear(notePath, folder, id);
  }
}
