// Cuts a stream of bytes into the texts of its records, without parsing them.
import { MEGABYTE } from '../../base/limits';

/** Real records are about 1 KB. A longer piece is dropped, so that no file can fill the memory. */
export const MOST_RECORD_BYTES = 4 * MEGABYTE;

const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];

export const lineEndOf = (start: Buffer): number =>
  start.includes(CARRIAGE_RETURN) && !start.includes(LINE_FEED) ? CARRIAGE_RETURN : LINE_FEED;

export interface Piece {
  /** Null for one that is broken or too long. */
  text: string | null;
  offset: number;
  byteCount: number;
  line: number;
}

export interface Splitter {
  push(chunk: Buffer): void;
  /** Returns whether the text closed itself, as an array does. */
  end(): boolean;
}

/** The start of a piece that spans chunks. */
export class Carry {
  private parts: Buffer[] = [];
  private byteCount = 0;

  add(bytes: Buffer): void {
    this.byteCount += bytes.length;
    if (this.byteCount > MOST_RECORD_BYTES) this.parts = [];
    // A copy, as the reader may use its buffer again.
    else if (bytes.length > 0) this.parts.push(Buffer.from(bytes));
  }

  take(chunk: Buffer, start: number, end: number): string | null {
    if (this.byteCount === 0)
      return end - start > MOST_RECORD_BYTES ? null : chunk.toString('utf8', start, end);
    this.add(chunk.subarray(start, end));
    const text = this.byteCount > MOST_RECORD_BYTES ? null : Buffer.concat(this.parts).toString();
    this.parts = [];
    this.byteCount = 0;
    return text;
  }
}

export function lineSplitter(separator: number, onPiece: (piece: Piece) => void): Splitter {
  const carry = new Carry();
  let chunkOffset = 0;
  let offset = 0;
  let line = 1;

  function finish(chunk: Buffer, start: number, end: number): void {
    onPiece({ text: carry.take(chunk, start, end), offset, byteCount: chunkOffset + end - offset, line });
    offset = chunkOffset + end + 1;
    line += 1;
  }

  return {
    push(chunk) {
      let start = 0;
      for (let end; (end = chunk.indexOf(separator, start)) >= 0; start = end + 1) finish(chunk, start, end);
      carry.add(chunk.subarray(start));
      chunkOffset += chunk.length;
    },
    end() {
      finish(Buffer.alloc(0), 0, 0);
      return false;
    },
  };
}
