import { setImmediate as nextTurn } from 'node:timers/promises';
import { NO_FILTER, type LogFilter, type SoughtEntry } from '../../../api/log-request';
import type { LogDetails, LogRow, LogTally } from '../../../api/logs';
import { Refusal } from '../../../base/errors';
import type { Fields } from '../../../base/loose';
import { shorten } from '../../../base/text';
import { entryOf, parseExactRecord } from '../../../macos/log/record';
import { parseAnyStyle } from '../../../macos/log/text-entry';
import type { LogFormat } from '../export';
import { textsOf } from '../intelligence';
import { meaningOf } from '../meaning';
import { addToTotals, noTotals } from '../summary';
import { memoryBacking, type Backing } from './backing';
import { EntryIndex } from './entry-index';
import { Selection } from './selection';

const TELL_EVERY_MS = 250;
const MOST_ROW_CHARACTERS = 400;
const LINES_PER_WRITE = 500;
/** Other views give an entry's time to the second. */
const SAME_MOMENT_MS = 2000;
const MOST_RELATED_ENTRIES = 300;
const CHANGED = 'The file has changed since you opened it. Open the file again to see its entries.';
export const CLOSED = 'That log is no longer open. Choose Read Again.';

let revision = 0;

/** The entries of one log, which can be browsed while more arrive. No call holds the thread for long. */
export class OpenLog {
  readonly totals = noTotals();
  readRatio: number | null = null;
  private backing: Backing = memoryBacking(Buffer.alloc(0));
  private readonly index = new EntryIndex();
  private selection: Selection;
  private selecting: Promise<void> | null = null;
  private toldAtMs = -Infinity;
  private tellTimer: NodeJS.Timeout | undefined;
  private readonly closing = new AbortController();
  readonly signal = this.closing.signal;

  constructor(
    private readonly onTally: (tally: LogTally) => void,
    filter = NO_FILTER,
  ) {
    this.selection = new Selection(this.index, filter, (id) => this.textAt(id));
  }

  backWith(backing: Backing): void {
    this.backing.close();
    this.backing = backing;
  }

  add(record: Fields, offset: number, byteCount: number): void {
    const entry = entryOf(record);
    addToTotals(this.totals, entry);
    this.index.add(entry, offset, byteCount);
  }

  setFilter(filter: LogFilter): Promise<void> {
    this.selection = new Selection(this.index, filter, (id) => this.textAt(id));
    this.toldAtMs = -Infinity;
    return this.catchUp();
  }

  /** Resolves once the filter has seen every entry so far. */
  catchUp(): Promise<void> {
    return (this.selecting ??= this.select().finally(() => (this.selecting = null)));
  }

  tally(): LogTally {
    return {
      revision: (revision += 1),
      entryCount: this.index.length,
      matchCount: this.selection.ids.length,
      isFiltering: this.selection.isBehind,
      readRatio: this.readRatio,
      processes: this.index.busiestProcesses(),
      bins: this.selection.histogram(),
    };
  }

  rows(first: number, count: number): LogRow[] {
    this.requireUnchanged();
    const { ids } = this.selection;
    return Array.from({ length: Math.max(0, Math.min(count, ids.length - first)) }, (_, step) => {
      const id = ids.at(first + step);
      const entry = entryOf(parseAnyStyle(this.textAt(id)) ?? { eventMessage: CHANGED });
      return { ...entry, message: shorten(entry.message, MOST_ROW_CHARACTERS), position: first + step };
    });
  }

  details(position: number): LogDetails {
    this.requireUnchanged();
    if (position >= this.selection.ids.length)
      throw new Refusal('That entry is no longer in the list. Select another entry.');
    const id = this.selection.ids.at(position);
    const record = this.exactRecordAt(id);
    const texts = textsOf(record);
    const shownApart = ['eventMessage', ...texts.map(([title]) => title.toLowerCase())];
    const fields = Object.entries(record)
      .filter(([name, value]) => !shownApart.includes(name) && value !== '' && value !== null)
      .map(([name, value]): [string, string] => [
        name,
        typeof value === 'string' ? value : JSON.stringify(value),
      ]);
    return {
      entry: entryOf(record),
      meaning: meaningOf(record, () => this.recordsBefore(id)),
      texts,
      fields,
    };
  }

  /** Among the entries that the filter lets through. */
  locate({ timeMs, text }: SoughtEntry): { position: number; timeMs: number | null } | null {
    const { ids } = this.selection;
    if (timeMs === null) return ids.length === 0 ? null : { position: ids.length - 1, timeMs };
    let nearest = null;
    let leastMs = text === null ? Infinity : SAME_MOMENT_MS;
    for (let position = 0; position < ids.length; position += 1) {
      const id = ids.at(position);
      const entryMs = this.index.timesMs.at(id);
      const distanceMs = Math.abs(entryMs - timeMs);
      if (!(distanceMs <= leastMs)) continue;
      if (text && !entryOf(this.exactRecordAt(id)).message.includes(text)) continue;
      [nearest, leastMs] = [{ position, timeMs: entryMs }, distanceMs];
    }
    return nearest;
  }

  /** The text of all that the present filter lets through, in parts. */
  exported(format: LogFormat, trailer: string): Iterator<string> {
    return this.partsOf(this.selection, format, trailer);
  }

  close(): void {
    this.closing.abort(new Refusal(CLOSED));
    clearTimeout(this.tellTimer);
    this.backing.close();
  }

  private *partsOf(selection: Selection, format: LogFormat, trailer: string): Generator<string> {
    yield format.header;
    for (let first = 0; first < selection.ids.length || selection.isBehind;) {
      this.requireUnchanged();
      selection.advance();
      const count = Math.min(LINES_PER_WRITE, selection.ids.length - first);
      const records = Array.from({ length: count }, (_, step) =>
        this.exactRecordAt(selection.ids.at(first + step)),
      );
      first += count;
      yield records.map((record) => format.line(record, entryOf(record))).join('');
    }
    yield trailer;
  }

  /** Whatever the filter, the nearest first. */
  private *recordsBefore(id: number): Generator<Fields> {
    for (let earlier = id - 1; earlier >= Math.max(0, id - MOST_RELATED_ENTRIES); earlier -= 1)
      yield this.exactRecordAt(earlier);
  }

  private requireUnchanged(): void {
    if (this.backing.hasChanged?.()) throw new Refusal(CHANGED);
  }

  private textAt(id: number): string {
    const bytes = this.backing.read(this.index.offsets.at(id), this.index.byteCounts.at(id));
    return bytes.toString().trim();
  }

  private exactRecordAt(id: number): Fields {
    const record = parseAnyStyle(this.textAt(id), parseExactRecord);
    if (!record) throw new Refusal(CHANGED);
    return record;
  }

  private async select(): Promise<void> {
    do {
      if (this.signal.aborted) return;
      this.selection.advance();
      this.tell();
      await nextTurn();
    } while (this.selection.isBehind);
  }

  /** At once if it has been quiet, and otherwise when it is next due. */
  private tell(): void {
    clearTimeout(this.tellTimer);
    const waitMs = this.toldAtMs + TELL_EVERY_MS - performance.now();
    if (waitMs > 0) return void (this.tellTimer = setTimeout(() => this.tell(), waitMs));
    this.onTally(this.tally());
    this.toldAtMs = performance.now();
  }
}
