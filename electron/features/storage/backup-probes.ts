import type { BackupProgress, Destination } from '../../api/storage';
import { isoTime } from '../../base/time';
import type { Host } from '../../host/host';
import { BACKUP_LOG, BACKUP_LOG_TIMEOUT_MS, backupEventsOf, type BackupEvent } from '../../macos/backup-log';
import { recordsOf } from '../../macos/log/reader';
import {
  BACKUP_DESTINATIONS,
  BACKUP_STATUS,
  needsFullDiskAccess,
  parseBackupStatus,
  parseDestinations,
} from '../../macos/tmutil';
import { troubleWith } from '../logs/run-log';
import { readCommand, unread, type Reading } from '../readings/reading';

const MOST_EVENTS_AS_EVIDENCE = 20;

export interface BackupLog {
  events: BackupEvent[];
  /** Why entries may be missing. */
  trouble: string | null;
}

export const readBackupProgress = (host: Host, signal?: AbortSignal): Promise<Reading<BackupProgress>> =>
  readCommand(host, { argv: BACKUP_STATUS, parse: ({ stdout }) => parseBackupStatus(stdout), signal });

export async function readDestinations(host: Host, signal?: AbortSignal): Promise<Reading<Destination[]>> {
  const reading = await readCommand(host, {
    argv: BACKUP_DESTINATIONS,
    parse: ({ stdout, stderr }) => parseDestinations(stdout || stderr),
    // The address of a network destination names its user.
    excerpt: (all) => all.map(({ name, kind }) => `${name} (${kind})`).join('\n') || 'No destinations.',
    signal,
  });
  return !reading.ok && reading.evidence.some(({ output }) => needsFullDiskAccess(output))
    ? unread(
        'Time Machine answers only apps with Full Disk Access, which Castellan never asks for',
        reading.evidence,
      )
    : reading;
}

export const readBackupLog = (host: Host, signal?: AbortSignal): Promise<Reading<BackupLog>> =>
  readCommand(host, {
    argv: BACKUP_LOG,
    parse({ stdout, ...end }) {
      const { records, tally } = recordsOf(stdout);
      const isWhole = tally.isFinished && tally.badCount === 0;
      return {
        events: backupEventsOf(records),
        trouble: troubleWith(end, stdout) ?? (isWhole ? null : 'The log’s output was cut off or damaged.'),
      };
    },
    excerpt: ({ events }) =>
      events
        .filter(({ kind }) => kind === 'succeeded' || kind === 'failed')
        .slice(-MOST_EVENTS_AS_EVIDENCE)
        .map(({ timeMs, message }) => `${isoTime(timeMs)}  ${message.split('\n')[0]}`)
        .join('\n'),
    acceptsTruncated: true,
    timeoutMs: BACKUP_LOG_TIMEOUT_MS,
    signal,
  });
