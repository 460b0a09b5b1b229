import type { LogFilter } from '../../api/log-request';
import type { LogEntry } from '../../api/logs';
import type { Fields } from '../../base/loose';
import { createLineChecker } from '../../macos/log/layouts';
import { entryOf } from '../../macos/log/record';
import type { LogFormat } from './export';
import { entryTest, longestPlainRun, searchWords } from './filter';
import { withTexts } from './intelligence';
import { addToTotals, noTotals } from './summary';

/** Gathers the text of the entries that a filter lets through. */
export function createRows(filter: LogFilter, format: LogFormat) {
  const isShown = entryTest(filter);
  const words = searchWords(filter);
  const needsMessage = words.length > 0 || !format.ignoresMessage;
  const check = createLineChecker(longestPlainRun(words));
  const totals = noTotals();
  let pending = '';

  function show(entry: LogEntry, line: string): void {
    // The header waits for an entry, so that a refusal leaves stdout empty.
    pending += (totals.entryCount === 0 ? format.header : '') + line;
    addToTotals(totals, entry);
  }

  return {
    totals,
    add(record: Fields, isWanted = true): void {
      totals.readCount += 1;
      const entry = entryOf(record);
      if (isWanted && isShown(entry)) show(entry, format.line(record, entry));
    },
    /** A search also looks through its prompt and response, if it has them. */
    addFromReport(record: Fields): void {
      totals.readCount += 1;
      const entry = entryOf(record);
      if (isShown(withTexts(entry, record))) show(entry, format.line(record, entry));
    },
    /** Does just what parsing the text and `add` would, but faster. Returns false if it cannot, having done nothing. */
    addUnparsed(text: string, hasPredicate = false): boolean {
      const line = check(text);
      if (!line) return false;
      if (line !== 'lacking') {
        const entry = entryOf(line.entryFields(needsMessage));
        if (isShown(entry)) {
          if (hasPredicate || !format.lineOfChecked) return false;
          show(entry, format.lineOfChecked(line, entry));
        }
      }
      totals.readCount += 1;
      return true;
    },
    take(): string {
      const text = pending;
      pending = '';
      return text;
    },
  };
}
