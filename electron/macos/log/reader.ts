import type { Fields } from '../../base/loose';
import { objectSplitter } from './object-splitter';
import { countsMoreThan, isEntry, isTrailer, parseRecord } from './record';
import { lineEndOf, lineSplitter, type Piece, type Splitter } from './splitter';

export const MOST_SNIFFED_BYTES = 64 * 1024;
const MOST_NAMED_LINES = 5;
// In Latin-1, so that a character is a byte. `log` prints these notices before its records.
const PREAMBLE =
  /^(?:\xEF\xBB\xBF|\s|(?:Filtering the log data|Skipping \w+ (?:and debug )?messages)[^\r\n]*)*/;
/** The first line that shows the layout: a whole record (captured), or else a key, an array or one of its items. */
const TELLING_LINE = /^(\{".*\})[ \t]*(?:\n|\r[^])|^[ \t]*(?:"\w+"[ \t]*:|\[\s*[{\]]|\{".*\},\s)/m;

export interface ReadingTally {
  badCount: number;
  /** The first few. */
  badLines: number[];
  /** Whether it ends as `log` ends its output: with the bracket of its array, or a trailer whose count is met. */
  isFinished: boolean;
  /** Older entries that a snapshot left out. */
  omittedCount: number;
  /** How a text style ends if it is not finished. `short` is with fewer entries than its closing tally counts. */
  textEnd?: 'open' | 'mid-line' | 'short';
}

export const emptyTally = (): ReadingTally => ({
  badCount: 0,
  badLines: [],
  isFinished: false,
  omittedCount: 0,
});

export function countBadLine(tally: ReadingTally, line: number): void {
  if ((tally.badCount += 1) <= MOST_NAMED_LINES) tally.badLines.push(line);
}

/** Reads exported JSON or NDJSON in chunks of any size. A bad record costs only itself. */
export class LogReader {
  readonly tally = emptyTally();
  private splitter: Splitter | null = null;
  private head = Buffer.alloc(0);
  /** Each of several files that were joined has a trailer of its own. */
  private sinceTrailer = 0;
  private isShort = false;

  constructor(
    private readonly onEntry: (record: Fields, piece: Piece) => void,
    private readonly parse = parseRecord,
    /** Returns true for a text that it knows to be one whole entry and has dealt with, which is then not parsed. */
    private readonly shortcut?: (text: string) => boolean,
  ) {}

  push(chunk: Buffer): void {
    if (this.splitter) return this.splitter.push(chunk);
    this.head = Buffer.concat([this.head, chunk]);
    this.sniff(this.head.length >= MOST_SNIFFED_BYTES);
  }

  end(): void {
    if (!this.splitter) this.sniff(true);
    if (this.splitter?.end()) this.tally.isFinished = !this.isShort;
  }

  private sniff(isLastChance: boolean): void {
    const text = this.head.toString('latin1', 0, MOST_SNIFFED_BYTES);
    const preamble = PREAMBLE.exec(text)?.[0] ?? '';
    const telling = TELLING_LINE.exec(text.slice(preamble.length));
    if (!telling && !isLastChance) return;
    const lineEnd = lineEndOf(this.head.subarray(0, MOST_SNIFFED_BYTES));
    // Blanked and not cut, which keeps offsets and line numbers true.
    this.head.write(preamble.replace(/[^\r\n]/g, ' '), 'latin1');
    const create = telling && telling[1] === undefined ? objectSplitter : lineSplitter;
    this.splitter = create(lineEnd, (piece) => this.accept(piece));
    this.splitter.push(this.head);
    this.head = Buffer.alloc(0);
  }

  private accept(piece: Piece): void {
    // Trimming also takes the byte-order mark of a second file that was appended.
    const text = piece.text?.trim();
    if (text === '') return;
    const { tally } = this;
    if (text !== undefined && this.shortcut?.(text)) {
      this.sinceTrailer += 1;
      tally.isFinished = false;
      return;
    }
    const record = text === undefined ? null : this.parse(text);
    if (record && isTrailer(record)) {
      this.isShort ||= countsMoreThan(record, this.sinceTrailer);
      this.sinceTrailer = 0;
      tally.isFinished = !this.isShort;
      return;
    }
    this.sinceTrailer += 1;
    if (record && !isEntry(record) && typeof record.omitted === 'number')
      tally.omittedCount += record.omitted;
    else if (record && isEntry(record) && this.isTaken(record, piece)) tally.isFinished = false;
    else countBadLine(tally, piece.line);
  }

  private isTaken(record: Fields, piece: Piece): boolean {
    try {
      this.onEntry(record, piece);
      return true;
    } catch (error) {
      // JSON can be parsed to a depth at which it cannot be written again.
      if (error instanceof RangeError && error.message.includes('call stack')) return false;
      throw error;
    }
  }
}

export function recordsOf(text: string, parse = parseRecord): { records: Fields[]; tally: ReadingTally } {
  const records: Fields[] = [];
  const reader = new LogReader((record) => records.push(record), parse);
  reader.push(Buffer.from(text));
  reader.end();
  return { records, tally: reader.tally };
}
