// What a log that was saved as text cannot tell.
import type { LogNote } from '../../api/logs';
import type { Fields } from '../../base/loose';
import { joinWithAnd } from '../../base/text';

export const NO_LEVELS =
  'Entries that were saved in the syslog style have no level, so a filter by level cannot find them, and errors among them are not counted. To keep the levels, save the log with “log show --style ndjson”.';

export class TextGaps {
  syslogCount = 0;
  private assumedZone: string | null = null;

  see({ textStyle, assumedTimeZone }: Fields): void {
    if (textStyle === 'syslog') this.syslogCount += 1;
    if (typeof assumedTimeZone === 'string') this.assumedZone = assumedTimeZone;
  }

  /** `lackedKeys` are those that the query asked of an entry that lacks them. */
  notes(lackedKeys: Iterable<string>): LogNote[] {
    const paths = [...lackedKeys].filter((key) => key.endsWith('ImagePath'));
    const others = [...lackedKeys].filter((key) => !paths.includes(key));
    const texts = [
      this.assumedZone !== null &&
        `The compact style has no time zone, so Castellan assumed ${this.assumedZone}. If the log was saved in another time zone, every time is off by the difference.`,
      this.syslogCount > 0 && NO_LEVELS,
      paths.length > 0 &&
        `The query asks for ${joinWithAnd(paths)}, but a log saved as text has at most a program’s name, without its folders. Only names were compared, so the query may have found too few entries or too many.`,
      others.length > 0 &&
        `The query asks for ${joinWithAnd(others)}, which some entries lack because the log was saved as text. Those entries were left out. To query every field, save the log with “log show --style ndjson”.`,
    ];
    return texts.flatMap((text): LogNote[] => (text ? [{ state: 'warn', text }] : []));
  }
}
