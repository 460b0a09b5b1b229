import type { LoadReference, Reference } from '../reference/reference';
import { loadFromSnapshot } from '../reference/snapshot-source';
import { knownEditions } from '../snapshots/known-editions';
import { readSnapshotFile, subjectOfSnapshot } from '../snapshots/subject';
import type { Subject } from '../subject';

/** Opens the snapshots of one table. A `feed` that judges them all is read once, not once for each. */
export function snapshotOpener(feed: LoadReference | null): (path: string) => Promise<Subject> {
  const editions = knownEditions();
  let shared: Promise<Reference> | undefined;
  return async (path) => {
    const bytes = await readSnapshotFile(path);
    const snapshot = editions.parseSnapshot(bytes, path);
    return {
      ...subjectOfSnapshot(snapshot, { kind: 'snapshot', name: path }, bytes),
      loadReference: async (signal) =>
        feed ? (shared ??= feed(signal)) : loadFromSnapshot(snapshot, editions.parseStoredFile),
    };
  };
}
