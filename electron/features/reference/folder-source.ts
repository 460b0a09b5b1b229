import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeErrno, messageOf, Refusal } from '../../base/errors';
import { readWholeFile, whyNotFolder } from '../../base/files';
import { MAX_FEED_FILE_BYTES } from '../../base/limits';
import { decodeText } from '../../base/text';
import { loadNewest, type Shelf } from './cache';
import { REFERENCE_FILES } from './files';
import {
  datedBySofa,
  parseReferenceFile,
  unavailableFile,
  type Reference,
  type ReferenceFile,
} from './reference';

export async function requireFolder(folder: string): Promise<void> {
  const errno = await whyNotFolder(folder);
  if (errno) throw new Refusal(`The mirror folder ${folder} could not be read: ${describeErrno(errno)}.`);
}

export const readReferenceFile = (name: string, path: string): Promise<ReferenceFile> =>
  readWholeFile(path, MAX_FEED_FILE_BYTES).then(
    (bytes) => parseReferenceFile(name, decodeText(bytes), null),
    (error: unknown) => unavailableFile(name, messageOf(error)),
  );

const readFolder = async (folder: string): Promise<ReferenceFile[]> =>
  datedBySofa(await Promise.all(REFERENCE_FILES.map((name) => readReferenceFile(name, join(folder, name)))));

/** With no `storage`, the folder is taken as it is. */
export async function loadFromFolder(folder: string, storage?: Omit<Shelf, 'urlOf'>): Promise<Reference> {
  const urlOf = (name: string): string => pathToFileURL(resolve(folder, name)).href;
  const files = storage ? loadNewest({ ...storage, urlOf }, () => readFolder(folder)) : readFolder(folder);
  return { origin: folder, files: await files };
}
