import type { LogEntry } from '../../api/logs';
import { csvRows } from '../../base/csv';
import { textOf, type Fields } from '../../base/loose';
import { printableJson } from '../../base/text';
import type { CheckedLine } from '../../macos/log/layouts';

export interface LogFormat {
  header: string;
  line(record: Fields, entry: LogEntry): string;
  /** The same as `line`, without parsing the record. */
  lineOfChecked?(line: CheckedLine, entry: LogEntry): string;
  /** `lineOfChecked` does not read the entry's message. */
  ignoresMessage?: boolean;
}

let lastSecond = { startMs: NaN, text: '' };

/** Writing a date is slow, and a second usually has many entries. */
function timeOf({ timeMs }: LogEntry): string | null {
  if (timeMs === null) return null;
  const startMs = timeMs - (timeMs % 1000);
  if (startMs !== lastSecond.startMs)
    lastSecond = { startMs, text: new Date(startMs).toISOString().slice(0, -4) };
  return `${lastSecond.text}${String(timeMs - startMs).padStart(3, '0')}Z`;
}

/** For text that needs no escapes. */
const quoted = (text: string | null): string => (text === null ? 'null' : `"${text}"`);

const ownFields = (entry: LogEntry) => ({ time: timeOf(entry), level: entry.level, process: entry.process });

/** Apple's fields stay as they are, so that this opens again like any export. */
export const JSON_LINES: LogFormat = {
  header: '',
  line(record, entry) {
    const ours = ownFields(entry);
    return `${printableJson({ ...ours, ...record, ...ours }, 0)}\n`;
  },
  lineOfChecked: (line, entry) =>
    `{"time":${quoted(timeOf(entry))},"level":${quoted(entry.level)},"process":${JSON.stringify(entry.process)},${line.json().slice(1)}\n`,
  ignoresMessage: true,
};

export const CSV_LINES: LogFormat = {
  header: csvRows([['time', 'level', 'process', 'pid', 'subsystem', 'category', 'message']]),
  line(record, entry) {
    const { level, process, subsystem, category, message } = entry;
    return csvRows([[timeOf(entry), level, process, textOf(record.processID), subsystem, category, message]]);
  },
};
