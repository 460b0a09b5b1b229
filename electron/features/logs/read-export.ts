// Reads an exported log or an Apple Intelligence Report once, from start to end.
import { Refusal } from '../../base/errors';
import { tooLarge } from '../../base/limits';
import type { Fields } from '../../base/loose';
import { looksLikeIntelligenceReport } from '../../macos/intelligence-report';
import { emptyTally, LogReader, MOST_SNIFFED_BYTES } from '../../macos/log/reader';
import type { Piece } from '../../macos/log/splitter';
import { isTextLog, TextLogReader } from '../../macos/log/text-reader';
import { logWasRefused } from '../../macos/remediator-log';
import { MOST_REPORT_BYTES, readIntelligenceReport } from './intelligence';
import type { LogOutcome, Totals } from './summary';
import { TextGaps } from './text-notes';

const SNIFFED_BYTES = 256;

export type Ending = Omit<LogOutcome, keyof Totals | 'trouble'>;

export interface ExportSink {
  onRecord(record: Fields, piece: Piece): void;
  /** A report's requests come all at once, and are in no file that could be read again. */
  onReport(records: Fields[]): void;
  afterChunk(): void | Promise<void>;
  parse?(text: string): Fields | null;
  /** See LogReader. */
  shortcut?(text: string): boolean;
  /** Of the query, which fills it as it goes. */
  lackedKeys: ReadonlySet<string>;
  withPrivateText: boolean;
  /** Ends the reading with what has been found so far. */
  stop?: AbortSignal;
}

type Kind = 'report' | 'text' | 'json';

/** Null while more is needed to tell. */
function kindOf(start: Buffer, isWhole: boolean): Kind | null {
  const text = start.toString('utf8', 0, MOST_SNIFFED_BYTES);
  if (looksLikeIntelligenceReport(text.slice(0, 4096))) return 'report';
  const isLastChance = isWhole || start.length >= MOST_SNIFFED_BYTES;
  const isText = isTextLog(text);
  if (isText === false) return 'json';
  // The text reader must see how lines end.
  if (isText) return isLastChance || /\n|\r[^]/.test(text) ? 'text' : null;
  return isLastChance ? 'json' : null;
}

/** The chunks are UTF-8. Throws a Refusal whose message completes "… could not be read: ". */
export async function readExport(chunks: AsyncIterable<Buffer>, sink: ExportSink): Promise<Ending> {
  const gaps = new TextGaps();
  const held: Buffer[] = [];
  let heldBytes = 0;
  let kind: Kind | null = null;
  let reader: LogReader | TextLogReader | null = null;

  function onRecord(record: Fields, piece: Piece): void {
    gaps.see(record);
    sink.onRecord(record, piece);
  }
  function startReader(): LogReader | TextLogReader {
    const started =
      kind === 'text' ? new TextLogReader(onRecord) : new LogReader(onRecord, sink.parse, sink.shortcut);
    started.push(Buffer.concat(held.splice(0)));
    return started;
  }
  const endingSoFar = (): Ending => ({
    ...(reader?.tally ?? emptyTally()),
    syslogCount: gaps.syslogCount,
    textNotes: gaps.notes(sink.lackedKeys),
  });

  for await (const chunk of chunks) {
    if (reader) reader.push(chunk);
    else {
      held.push(Buffer.from(chunk));
      heldBytes += chunk.length;
      if (heldBytes >= SNIFFED_BYTES) kind ??= kindOf(Buffer.concat(held), false);
      if (kind === 'report' && heldBytes > MOST_REPORT_BYTES) throw new Refusal(tooLarge(MOST_REPORT_BYTES));
      if (kind === 'text' || kind === 'json') reader = startReader();
    }
    await sink.afterChunk();
    if (sink.stop?.aborted) return endingSoFar();
  }
  kind ??= kindOf(Buffer.concat(held), true);
  if (kind === 'report') {
    const { records, ending } = readIntelligenceReport(Buffer.concat(held), sink.withPrivateText);
    sink.onReport(records);
    return ending;
  }
  if (/^\W*log: /.test(String(held[0])) && logWasRefused(String(Buffer.concat(held))))
    throw new Refusal('it holds only log’s refusal, as a standard account cannot read the log');
  reader ??= startReader();
  reader.end();
  return endingSoFar();
}
