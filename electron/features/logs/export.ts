import type { LogEntry } from '../../api/logs';
import { csvRows } from '../../base/csv';
import { textOf, type Fields } from '../../base/loose';
import { printableJson } from '../../base/text';
import { withExactNumbers } from '../../macos/log/record';

export interface LogFormat {
  header: string;
  line(record: Fields, entry: LogEntry): string;
  /** The same as `line`, from the text of a CheckedLine, without parsing it. */
  lineOfChecked?(text: string, entry: LogEntry): string;
}

const timeOf = ({ timeMs }: LogEntry): string | null =>
  timeMs === null ? null : new Date(timeMs).toISOString();

const ownFields = (entry: LogEntry) => ({ time: timeOf(entry), level: entry.level, process: entry.process });

/** Apple's fields stay as they are, so that this opens again like any export. */
export const JSON_LINES: LogFormat = {
  header: '',
  line(record, entry) {
    const ours = ownFields(entry);
    return `${printableJson({ ...ours, ...record, ...ours }, 0)}\n`;
  },
  lineOfChecked(text, entry) {
    // After an escaped backslash, a slash is not itself escaped.
    const members = withExactNumbers(text)
      .slice(1)
      .replace(/(\\\\)|\\(?=\/)/g, '$1');
    return `${JSON.stringify(ownFields(entry)).slice(0, -1)},${members}\n`;
  },
};

export const CSV_LINES: LogFormat = {
  header: csvRows([['time', 'level', 'process', 'pid', 'subsystem', 'category', 'message']]),
  line(record, entry) {
    const { level, process, subsystem, category, message } = entry;
    return csvRows([[timeOf(entry), level, process, textOf(record.processID), subsystem, category, message]]);
  },
};
