// What is said when Show in the Log cannot select the very entry that it is about.
import { dateAndTime, MINUTE_MS } from '../../api/format';
import { periodInWords, shareRecorded } from '../../api/log-queries';
import type { SoughtEntry } from '../../api/log-request';

/** Null when the entry that was found needs no excuse. */
export function nearestNote({ timeMs }: SoughtEntry, foundMs: number | null): string | null {
  if (timeMs === null || foundMs === null || Math.abs(timeMs - foundMs) < MINUTE_MS) return null;
  return `The selected entry is the one nearest in time to ${dateAndTime(timeMs)}.`;
}

/** `reach` has the time of a snapshot, or that of the oldest entry in the Mac's own log. */
export function notFoundHeadline(
  { timeMs }: SoughtEntry,
  reach: { capturedAt: string; period: string } | { oldestMs: number | null },
): string {
  if (timeMs === null)
    return 'The log has no entry about this in the period shown. That does not mean that nothing happened, as macOS keeps many entries for only a day or two.';
  const time = dateAndTime(timeMs);
  if ('capturedAt' in reach)
    return shareRecorded({ startMs: timeMs, endMs: timeMs }, reach.capturedAt, reach.period) === 'none'
      ? `This checkup file does not reach back to ${time}. The file holds the log of the ${periodInWords(reach.period)} before ${dateAndTime(reach.capturedAt)}.`
      : `This checkup file has no entry about this from around ${time}. The file holds only the newest entries that macOS still had.`;
  return reach.oldestMs !== null && reach.oldestMs > timeMs
    ? `This Mac’s log no longer reaches back to ${time}. macOS has removed the entries from before ${dateAndTime(reach.oldestMs)}.`
    : `The log has no entry about this from around ${time}. macOS keeps many entries for only a day or two, so the entry may have been removed.`;
}
