import { SAVED_ORIGIN } from '../../api/missing-lists';
import { MAX_FEED_FILE_BYTES, tooLarge } from '../../base/limits';
import { timestampOf } from '../../base/time';
import type { Snapshot } from '../../host/snapshot-format';
import { REFERENCE_FILES } from './files';
import {
  missingFile,
  parseReferenceFile,
  unavailableFile,
  type Reference,
  type ReferenceFile,
} from './reference';

export type ParseStoredFile = (name: string, text: string) => ReferenceFile;

export const parseStoredFile: ParseStoredFile = (name, text) =>
  Buffer.byteLength(text) > MAX_FEED_FILE_BYTES
    ? unavailableFile(name, tooLarge(MAX_FEED_FILE_BYTES))
    : parseReferenceFile(name, text, null);

export function loadFromSnapshot({ reference }: Snapshot, parse = parseStoredFile): Reference {
  const files = REFERENCE_FILES.map((name) => {
    const stored = reference?.[name];
    if (!stored) return missingFile(name, 'the saved file holds no copy', { kind: 'not-recorded' });
    const file = parse(name, stored.text);
    return file.text === null ? file : { ...file, asOf: timestampOf(stored.fetchedAt) };
  });
  return { origin: SAVED_ORIGIN, files };
}

export function toSnapshotReference({ files }: Reference): Snapshot['reference'] {
  return Object.fromEntries(
    files.flatMap(({ name, text, asOf }) => (text === null ? [] : [[name, { text, fetchedAt: asOf }]])),
  );
}
