// Asks `log`, on a live Mac or in a snapshot.
import { LOG_QUERIES } from '../../api/log-queries';
import { PRIVATE_QUERY_IDS } from '../../api/log-request';
import { describeErrno, Refusal } from '../../base/errors';
import { shorten, splitLines } from '../../base/text';
import {
  failed,
  type Argv,
  type Failure,
  type Host,
  type StreamEnd,
  type StreamOptions,
} from '../../host/host';
import { LogReader } from '../../macos/log/reader';
import { entryOf } from '../../macos/log/record';
import { EXIT_NEWER_STORE, FROM_THE_OLDEST_ENTRY } from '../../macos/log/show';
import { logWasRefused } from '../../macos/remediator-log';

const REACH_TIMEOUT_MS = 10_000;
const OPENING_BYTES = 300;

export const STANDARD_ACCOUNT =
  'A standard account cannot read the log. Log in as an administrator, or open a log file that an administrator has exported.';
const NOT_RECORDED =
  'This query was not recorded in the saved file, which holds only some of the ready-made queries, each over one period. Run the query on the Mac itself.';
const NEVER_RECORDED =
  'These entries are not recorded in a saved file, because they are private and there are very many. Run the query on the Mac itself, or on a log exported from that Mac.';

/** `opening` is the start of stdout: which stream carries the refusal is not known. */
export function troubleWith(end: StreamEnd | Failure, opening: string): string | null {
  if (failed(end))
    return end.error === 'ENOTRECORDED'
      ? NOT_RECORDED
      : `Apple’s log tool gave no answer: ${describeErrno(end.error)}.`;
  if (logWasRefused(end.stderr) || (opening.startsWith('log:') && logWasRefused(opening)))
    return STANDARD_ACCOUNT;
  if (end.truncated)
    return 'There were too many entries, so the list was cut off and the newest are missing. Choose a shorter period.';
  if (end.exit === EXIT_NEWER_STORE)
    return 'This log comes from a newer version of macOS than this Mac has. Open the log on a Mac with that version.';
  if (end.exit === 0) return null;
  const complaint = shorten(splitLines(end.stderr.trim())[0] ?? '', 300);
  return `Apple’s log tool failed${complaint ? ` and said “${complaint}”` : ''} (exit status ${end.exit}).`;
}

/** Resolves with what went wrong, if anything did. Entries may have come all the same. */
export async function runLog(
  host: Host,
  argv: Argv,
  { onChunk, signal }: StreamOptions,
): Promise<string | null> {
  if (argv.some((word) => word.includes('\0')))
    throw new Refusal('The predicate contains an invisible NUL character. Type the predicate again.');
  let opening = '';
  const end = await host.stream(argv, {
    signal,
    onChunk(chunk) {
      if (opening.length < OPENING_BYTES) opening += chunk.toString('utf8', 0, OPENING_BYTES);
      return onChunk(chunk);
    },
  });
  signal.throwIfAborted();
  const trouble = troubleWith(end, opening);
  const isPrivate = PRIVATE_QUERY_IDS.some((id) => argv.includes(LOG_QUERIES[id].predicate));
  return trouble === NOT_RECORDED && isPrivate ? NEVER_RECORDED : trouble;
}

/** The time of the oldest entry that this Mac still holds. Null if that is not to be had soon. */
export async function oldestEntryMs(host: Host, signal: AbortSignal): Promise<number | null> {
  const enough = new AbortController();
  const stop = (): void => enough.abort();
  let oldestMs: number | null = null;
  // Records of clock changes outlive the entries around them.
  const reader = new LogReader((record) => {
    if (record.eventType === 'logEvent') oldestMs ??= entryOf(record).timeMs;
    if (oldestMs !== null) stop();
  });
  const timer = setTimeout(stop, REACH_TIMEOUT_MS);
  signal.addEventListener('abort', stop);
  await host.stream(FROM_THE_OLDEST_ENTRY, { signal: enough.signal, onChunk: (chunk) => reader.push(chunk) });
  clearTimeout(timer);
  signal.removeEventListener('abort', stop);
  return oldestMs;
}

export function hostForArchive(liveMac: Host | null): Host {
  if (liveMac) return liveMac;
  throw new Refusal(
    'Only a Mac can open a .logarchive. On a Mac, export the archive with `log show --style ndjson`, then open the exported file here.',
  );
}
