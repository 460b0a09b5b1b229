import type { LogFilter } from '../../../api/log-request';
import type { HistogramBin } from '../../../api/logs';
import { entryOf } from '../../../macos/log/record';
import { parseAnyStyle } from '../../../macos/log/text-entry';
import { ERROR_RANK, hintOfWords, holdsWords, isInSpan, leastRankOf, searchWords } from '../filter';
import { withTexts } from '../intelligence';
import { Column, type EntryIndex } from './entry-index';

const MOST_BINS = 90;
const BIN_WIDTHS_MS = [
  [1, 2, 5, 10, 20, 50, 100, 200, 500],
  [1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  [1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60_000),
  [1, 2, 3, 6, 12, 24].map((hours) => hours * 3_600_000),
].flat();

/** The entries that a filter lets through. It is worked out in steps, and follows an index that is still growing. */
export class Selection {
  readonly ids = new Column(Uint32Array);
  private examinedCount = 0;
  private oldestMs = Infinity;
  private newestMs = -Infinity;
  private readonly words: string[];
  private readonly hint: RegExp | null;

  constructor(
    private readonly index: EntryIndex,
    private readonly filter: LogFilter,
    private readonly textAt: (id: number) => string,
  ) {
    this.words = searchWords(filter);
    this.hint = hintOfWords(this.words);
  }

  get isBehind(): boolean {
    return this.examinedCount < this.index.length;
  }

  /** Takes a few milliseconds. */
  advance(): void {
    const { index, filter } = this;
    const leastRank = leastRankOf(filter);
    const process = filter.process === null ? null : index.numberOf(filter.process);
    const end = Math.min(index.length, this.examinedCount + (this.words.length > 0 ? 1000 : 100_000));
    for (let id = this.examinedCount; id < end; id += 1) {
      const timeMs = index.timesMs.at(id);
      if (!isInSpan(timeMs, filter) || index.ranks.at(id) < leastRank) continue;
      if (process !== null && index.processNumbers.at(id) !== process) continue;
      if (this.words.length > 0 && !this.isFound(this.textAt(id))) continue;
      this.ids.push(id);
      if (timeMs < this.oldestMs) this.oldestMs = timeMs;
      if (timeMs > this.newestMs) this.newestMs = timeMs;
    }
    this.examinedCount = end;
  }

  histogram(): HistogramBin[] {
    if (this.oldestMs > this.newestMs) return [];
    const spanMs = this.newestMs - this.oldestMs + 1;
    const widthMs =
      BIN_WIDTHS_MS.find((width) => spanMs / width < MOST_BINS) ?? Math.ceil(spanMs / MOST_BINS);
    const firstMs = Math.floor(this.oldestMs / widthMs) * widthMs;
    const bins = Array.from({ length: Math.floor((this.newestMs - firstMs) / widthMs) + 1 }, (_, number) => {
      const startMs = firstMs + number * widthMs;
      return { startMs, endMs: startMs + widthMs - 1, count: 0, errorCount: 0 };
    });
    for (let position = 0; position < this.ids.length; position += 1) {
      const id = this.ids.at(position);
      const bin = bins[Math.floor((this.index.timesMs.at(id) - firstMs) / widthMs)];
      if (!bin) continue;
      bin.count += 1;
      if (this.index.ranks.at(id) >= ERROR_RANK) bin.errorCount += 1;
    }
    return bins;
  }

  private isFound(text: string): boolean {
    if (this.hint?.test(text) === false) return false;
    const record = parseAnyStyle(text) ?? {};
    return holdsWords(withTexts(entryOf(record), record), this.words);
  }
}
