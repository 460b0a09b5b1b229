import * as z from 'zod/mini';
import { messageOf, Refusal } from '../base/errors';
import { parseJson } from '../base/json';
import { MAX_SNAPSHOT_BYTES, tooLarge } from '../base/limits';
import { fieldsOf } from '../base/loose';
import { decodeText, shorten } from '../base/text';
import { timestampOf } from '../base/time';

export const SNAPSHOT_FORMAT = 'castellan-snapshot';
export const SNAPSHOT_VERSION = 1;

const optionalText = z.optional(z.string());
// Another maker's way of writing these must not cost the snapshot.
const optionalNumber = z.optional(z.catch(z.optional(z.number()), undefined));
const nameOrNull = z.catch(z._default(z.nullable(z.string()), null), null);
const optionalFlag = z.optional(z.boolean());

const recordedCommand = z.object({
  argv: z.array(z.string()),
  stdout: optionalText,
  stderr: optionalText,
  exit: z.nullish(z.number()),
  error: optionalText,
  truncated: optionalFlag,
  withheld: optionalFlag,
});

const recordedFile = z.object({
  entries: z.optional(z.array(z.string())),
  text: optionalText,
  base64: optionalText,
  symlink: optionalText,
  error: optionalText,
  truncated: optionalFlag,
  withheld: optionalFlag,
  keys: z.optional(z.array(z.string())),
  walked: optionalFlag,
  uid: optionalNumber,
  gid: optionalNumber,
  mode: optionalNumber,
});

const knownFinding = z.object({
  module: z.string(),
  time: z.string(),
  status: z.string(),
  code: z.nullable(z.number()),
  causedBy: z.array(z.string()),
  isCleared: z.boolean(),
});

export const snapshotSchema = z.object({
  format: z.literal(SNAPSHOT_FORMAT),
  version: z.literal(SNAPSHOT_VERSION),
  capturedAt: z.string().check(z.refine((text) => timestampOf(text) !== null)),
  // A label is only a name, so one of another type must not cost the snapshot.
  label: z.optional(z.catch(z.string(), '')),
  identity: z.optional(
    z.catch(z.optional(z.object({ serialNumber: nameOrNull, hostName: nameOrNull })), undefined),
  ),
  home: optionalText,
  asRoot: optionalFlag,
  commands: z.array(recordedCommand),
  files: z.record(z.string(), recordedFile),
  knownFindings: z.optional(z.array(knownFinding)),
  // Left unchecked here, as only the list of rules needs them, and a fleet has many snapshots.
  ruleDigests: z.optional(z.catch(z.optional(z.array(z.unknown())), undefined)),
  reference: z.nullish(
    z.record(z.string(), z.object({ text: z.string(), fetchedAt: z.nullish(z.string()) })),
  ),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
export type RecordedCommand = z.infer<typeof recordedCommand>;
export type RecordedFile = z.infer<typeof recordedFile>;

function validate(value: unknown): Snapshot {
  const { format, version } = fieldsOf(value);
  if (format !== SNAPSHOT_FORMAT) throw new Refusal('it is JSON, but not a Mac’s checkup saved by Castellan');
  if (typeof version === 'number' && version > SNAPSHOT_VERSION) {
    throw new Refusal(`it is version ${version}, and this Castellan reads up to version ${SNAPSHOT_VERSION}`);
  }
  const result = snapshotSchema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.map(String).join('.') ?? '';
  throw new Refusal(`its field "${shorten(field, 200)}" is missing or malformed`);
}

export const unreadableSnapshot = (name: string, cause: unknown): Refusal =>
  new Refusal(`The file ${name} could not be read: ${messageOf(cause)}.`);

/** `name` is what to call the file in a refusal. */
export function parseSnapshot(bytes: Uint8Array, name: string): Snapshot {
  try {
    if (bytes.length > MAX_SNAPSHOT_BYTES) throw new Refusal(tooLarge(MAX_SNAPSHOT_BYTES));
    return validate(parseJson(decodeText(bytes)));
  } catch (error) {
    throw unreadableSnapshot(name, error);
  }
}

export const serializeSnapshot = (snapshot: Snapshot): string => `${JSON.stringify(snapshot, null, 1)}\n`;

/** Text where that gives the same bytes back, so that people can read what they send. */
export function recordBytes(bytes: Uint8Array): RecordedFile {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const text = buffer.toString();
  return !buffer.includes(0) && Buffer.from(text).equals(buffer)
    ? { text }
    : { base64: buffer.toString('base64') };
}

export function recordedBytes({ text, base64 }: RecordedFile): Uint8Array | null {
  if (text !== undefined) return Buffer.from(text);
  return base64 === undefined ? null : Buffer.from(base64, 'base64');
}
