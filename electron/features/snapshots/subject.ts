import type { Source } from '../../api/status';
import { readWholeFile } from '../../base/files';
import { MAX_SNAPSHOT_BYTES } from '../../base/limits';
import { unreadableSnapshot, type Snapshot } from '../../host/snapshot-format';
import { createSnapshotHost } from '../../host/snapshot-host';
import { loadFromSnapshot } from '../reference/snapshot-source';
import { standingFindings } from '../status/known-findings';
import type { Subject } from '../subject';

export const readSnapshotFile = (path: string): Promise<Uint8Array> =>
  readWholeFile(path, MAX_SNAPSHOT_BYTES).catch((error: unknown) => {
    throw unreadableSnapshot(path, error);
  });

/** Web Crypto works on another thread, so the next snapshot can be judged meanwhile. */
const sha256Of = async (bytes: Uint8Array): Promise<string> =>
  Buffer.from(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)).toString('hex');

/** `bytes` are those of the snapshot's file, if it has one. */
export function subjectOfSnapshot(snapshot: Snapshot, source: Source, bytes?: Uint8Array): Subject {
  const host = createSnapshotHost(snapshot);
  return {
    source,
    label: snapshot.label,
    sha256: bytes && (() => sha256Of(bytes)),
    identity: snapshot.identity,
    host,
    loadReference: async () => loadFromSnapshot(snapshot),
    standingFindings: (scans) => standingFindings(snapshot.knownFindings ?? [], scans, host.now()),
    ruleDigests: snapshot.ruleDigests,
    records: null,
  };
}
