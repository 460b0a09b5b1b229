// Nine tenths of a snapshot is its copy of SOFA's feed, and a fleet's snapshots hold the same few editions of it.
import { randomUUID } from 'node:crypto';
import { parseSnapshot, type Snapshot } from '../../host/snapshot-format';
import { SOFA_FILE } from '../reference/files';
import type { ReferenceFile } from '../reference/reference';
import { parseStoredFile, type ParseStoredFile } from '../reference/snapshot-source';

/** Of each file. SOFA makes about seven editions a day, and each takes about 2 MB here. */
const EDITIONS_KEPT = 32;

interface Edition {
  text: string;
  /** The text as `capture` spells it in JSON, quotes included. */
  spelling: Buffer;
  file: ReferenceFile;
}

export interface KnownEditions {
  parseSnapshot: typeof parseSnapshot;
  parseStoredFile: ParseStoredFile;
}

/** Gives what the two plain functions give, but parses no edition of a reference file twice. */
export function knownEditions(): KnownEditions {
  const byFile = new Map<string, Edition[]>();
  const standIn = randomUUID();

  /** Only a guess at where the feed starts: finding the stand-in in the feed's place afterwards is the proof. */
  function parseAroundFeed(bytes: Buffer, name: string): Snapshot | null {
    const key = bytes.indexOf('"text"', bytes.indexOf(`"${SOFA_FILE}"`));
    if (key < 0) return null;
    const start = bytes.indexOf('"', key + '"text"'.length);
    const edition = byFile
      .get(SOFA_FILE)
      ?.find(({ spelling }) => spelling.equals(bytes.subarray(start, start + spelling.length)));
    if (!edition) return null;
    const [before, after] = [bytes.subarray(0, start), bytes.subarray(start + edition.spelling.length)];
    const snapshot = parseSnapshot(Buffer.concat([before, Buffer.from(`"${standIn}"`), after]), name);
    const feed = snapshot.reference?.[SOFA_FILE];
    if (feed?.text !== standIn) return null;
    feed.text = edition.text;
    return snapshot;
  }

  return {
    parseSnapshot: (bytes, name) =>
      parseAroundFeed(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), name) ??
      parseSnapshot(bytes, name),
    parseStoredFile(name, text) {
      const editions = byFile.get(name) ?? [];
      const edition = editions.find((known) => known.text === text) ?? {
        text,
        spelling: Buffer.from(JSON.stringify(text)),
        file: parseStoredFile(name, text),
      };
      byFile.set(name, [edition, ...editions.filter((other) => other !== edition)].slice(0, EDITIONS_KEPT));
      return edition.file;
    },
  };
}
