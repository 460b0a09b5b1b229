import type { Fields } from '../../base/loose';
import { countBadLine, emptyTally, type ReadingTally } from './reader';
import { lineEndOf, lineSplitter, MOST_RECORD_BYTES, type Piece, type Splitter } from './splitter';
import { parseTextEntry, startsTextEntry, withoutColours } from './text-entry';

const HEADER = /^[\s>]*Timestamp\s+(?:Thread\s+Type|Ty\s+Process\[|\(process\)\[)/;
const NOTICE =
  /^[\s>]*(?:Filtering the log data|Skipping \w+ (?:and debug )?messages|(?:Activity|Boundary|Signpost) +- \w+: +\d)/;
const CLOSING_TALLY = /^[\s>]*Log\s+- Default:/;
/** Blank, or the rule above the closing tally: part of a message only if more of the message follows. */
const FILLER = /^(?:[\s>]*-{100,})?\s*$/;
/** `log`'s own way to write a time, which a date within a message seldom has. */
const BROKEN_ENTRY = /^[\s>]*\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.(?:\d{6}[+-]|\d{3} [A-Z][a-z]?(?:\s|$))/;
/** From a log in another style that was pasted after this one. */
const JSON_ENTRY = /^\{(?=.*"timestamp":).*"eventMessage":/;
const CUT_TIME = /^(?:20?\d?|\d{4}(?:-[\d :.+-]*)?)$/;
const JSON_MEMBER = /"(?:eventMessage|eventType|traceID|timezoneName|finished)"\s*:/;

/** Whether the start of a file is in one of the text styles. Null while nothing in it tells. */
export function isTextLog(start: string): boolean | null {
  for (const [line] of withoutColours(start).matchAll(/[^\r\n]+/g)) {
    if (HEADER.test(line) || startsTextEntry(line)) return true;
    if (JSON_MEMBER.test(line)) return false;
  }
  return null;
}

/** Reads the text styles in chunks of any size. A line that starts no entry continues the message before it. */
export class TextLogReader {
  readonly tally: ReadingTally = { ...emptyTally(), textEnd: 'open' };
  private splitter: Splitter | null = null;
  /** `lines` is null in what is left of a bad entry, which is counted only once. */
  private held: { first: Piece; lines: string[] | null; endOffset: number } | null = null;
  private sinceTally = 0;
  private isShort = false;
  private isEnding = false;

  constructor(private readonly onEntry: (record: Fields, piece: Piece) => void) {}

  push(chunk: Buffer): void {
    this.splitter ??= lineSplitter(lineEndOf(chunk), (piece) => this.accept(piece));
    this.splitter.push(chunk);
  }

  end(): void {
    this.isEnding = true;
    this.splitter?.end();
    this.release();
    if (this.isShort) this.tally.textEnd = 'short';
  }

  private accept(piece: Piece): void {
    if (piece.text === null) return this.dropFrom(piece);
    const text = withoutColours(piece.text);
    if (FILLER.test(text)) {
      if (!this.isTooLong(piece)) this.held?.lines?.push(text);
      return;
    }
    if (CLOSING_TALLY.test(text)) return this.close(text);
    if (HEADER.test(text) || NOTICE.test(text)) return this.release();
    // What comes only at the end had no line end, which `log` always prints.
    if (this.isEnding && !this.tally.isFinished) this.tally.textEnd = 'mid-line';
    const endOffset = piece.offset + piece.byteCount;
    if (startsTextEntry(text.trimEnd())) {
      this.release();
      this.held = { first: piece, lines: [text], endOffset };
      this.tally.isFinished = false;
      if (this.isEnding) this.tally.textEnd = 'mid-line';
    } else if (BROKEN_ENTRY.test(text) || JSON_ENTRY.test(text) || (this.isEnding && CUT_TIME.test(text)))
      this.dropFrom(piece);
    else if (!this.held) countBadLine(this.tally, piece.line);
    else if (this.held.lines && this.isTooLong(piece)) {
      this.held.lines = null;
      countBadLine(this.tally, this.held.first.line);
    } else {
      this.held.lines?.push(text);
      this.held.endOffset = endOffset;
    }
  }

  private isTooLong({ offset, byteCount }: Piece): boolean {
    return offset + byteCount - (this.held?.first.offset ?? offset) > MOST_RECORD_BYTES;
  }

  private dropFrom(piece: Piece): void {
    this.release();
    this.held = { first: piece, lines: null, endOffset: piece.offset };
    this.tally.isFinished = false;
    countBadLine(this.tally, piece.line);
  }

  private close(tallyLine: string): void {
    this.release();
    const counts = tallyLine.match(/\d[\d,.'’\u00a0\u202f]*/g) ?? [];
    const total = counts.reduce((sum, count) => sum + Number(count.replace(/\D/g, '')), 0);
    this.isShort ||= total > this.sinceTally;
    this.sinceTally = 0;
    this.tally.isFinished = !this.isShort;
  }

  private release(): void {
    if (!this.held) return;
    const { first, lines, endOffset } = this.held;
    this.held = null;
    this.sinceTally += 1;
    if (!lines) return;
    const text = lines.slice(0, lines.findLastIndex((line) => !FILLER.test(line)) + 1).join('\n');
    const record = parseTextEntry(text);
    if (record) this.onEntry(record, { ...first, text, byteCount: endOffset - first.offset });
    else countBadLine(this.tally, first.line);
  }
}
