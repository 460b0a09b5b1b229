// A report of a kernel panic: one line of JSON, and then a second document that holds the panic's text.
import { parseJsonOrNull } from '../base/json';
import { fieldsOf, stringsOf } from '../base/loose';
import { splitLines } from '../base/text';
import { timestampOf } from '../base/time';

export const PANIC_FOLDER = '/Library/Logs/DiagnosticReports';
/** macOS later moves each report to the second. */
export const PANIC_FOLDERS = [PANIC_FOLDER, `${PANIC_FOLDER}/Retired`] as const;
/** It holds only a date, so it is safe in a snapshot. The hidden `.contents.panic` repeats the latest report. */
export const PANIC_FILE_NAME = /^(?:panic-full|panic-base[+a-z]*|Kernel)-([\d.-]+)\.(?:panic|ips)$/;

/** Castellan does not read these. An older report is named after the Mac, so a snapshot withholds that name. */
export const OTHER_PANIC_FILE_NAME = /^(?:[^.].*\.panic|withheld-\d+)$/;

const PANIC_BUG_TYPE = '210';
const BACKTRACE_HEADING = 'Kernel Extensions in backtrace:';
/** Found without parsing the whole, which may have been cut off. A Mac with a T2 has both. */
const PANIC_TEXT = /"(?:macOSPanicString|panicString)"\s*:\s*("[^"\\]*(?:\\.[^"\\]*)*")/g;
const KEXT_ROW = /^\s+([\w-]+\.[\w.-]+)\(/;

export interface Panic {
  /** When the report was written. */
  time: string;
  /** The ids of other developers' kexts in the backtrace. Null when the panic's text could not be read. */
  suspects: string[] | null;
}

/** Being among the loaded kexts, or a `dependency:`, is no evidence. */
function kextsInBacktrace(text: string): string[] {
  return text
    .split(BACKTRACE_HEADING)
    .slice(1)
    .flatMap((section) => {
      const lines = splitLines(section).slice(1);
      const end = lines.findIndex((line) => !/^\s+\S/.test(line));
      return lines.slice(0, end < 0 ? undefined : end).flatMap((line) => KEXT_ROW.exec(line)?.[1] ?? []);
    });
}

export function parsePanicReport(report: string): Panic | null {
  const { bug_type: bugType, timestamp } = fieldsOf(parseJsonOrNull(report.split('\n', 1)[0] ?? ''));
  const time = timestampOf(timestamp);
  if (String(bugType) !== PANIC_BUG_TYPE || time === null) return null;
  const texts = [...report.matchAll(PANIC_TEXT)]
    .flatMap(([, quoted]) => stringsOf(parseJsonOrNull(`[${quoted}]`)))
    .filter((text) => text !== 'not yet set');
  const ids = texts.flatMap(kextsInBacktrace).filter((id) => !id.startsWith('com.apple.'));
  return { time, suspects: texts.length === 0 ? null : [...new Set(ids)] };
}

/** The least report that parses to this panic. */
export function panicReportText({ time, suspects }: Panic): string {
  const panicString = suspects && [BACKTRACE_HEADING, ...suspects.map((id) => `  ${id}()`)].join('\n');
  return `${JSON.stringify({ bug_type: PANIC_BUG_TYPE, timestamp: time })}\n${JSON.stringify({ panicString })}\n`;
}
