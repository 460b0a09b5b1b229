// What Time Machine's log says about its backups.
import { ageInWords, DAY_MS } from '../../api/format';
import type { Destination, StorageFinding, SpeedTest } from '../../api/storage';
import { isoTime } from '../../base/time';
import { BACKUP_LOG_DAYS, type BackupEvent } from '../../macos/backup-log';
import { STANDARD_ACCOUNT } from '../logs/run-log';
import { evidenceOf, type Reading } from '../readings/reading';
import { explainBackupFailure, TIME_MACHINE_SETTINGS as SETTINGS } from './backup-errors';
import type { BackupLog } from './backup-probes';
import { causeOf, couldNotTell, findingOf, type Verdict } from './finding';

/** The two halves of a speed test are logged within moments, unless the destination is very slow. */
const LONGEST_TEST_MS = 600_000;
/** One failure can be logged twice. */
const SAME_FAILURE_MS = 60_000;
const FEWEST_REPEATED_FAILURES = 3;
const RECENT_MS = 2 * DAY_MS;
const LOOK_IT_UP = `${SETTINGS} shows the date of the last backup.`;

export const lastGoodBackup = (events: readonly BackupEvent[]): BackupEvent | undefined =>
  events.findLast(({ kind }) => kind === 'succeeded');

export function speedTestsOf(events: readonly BackupEvent[]): SpeedTest[] {
  const tests: SpeedTest[] = [];
  for (const event of events) {
    if (!('destination' in event)) continue;
    const { kind, timeMs, destination, megabytesPerSecond } = event;
    let test = tests.at(-1);
    const isSecondHalf =
      kind === 'small-files' &&
      test?.destination === destination &&
      test.smallFilesMBps === null &&
      timeMs - Date.parse(test.time) < LONGEST_TEST_MS;
    if (!test || !isSecondHalf)
      tests.push((test = { time: isoTime(timeMs), destination, largeFileMBps: null, smallFilesMBps: null }));
    test[kind === 'large-file' ? 'largeFileMBps' : 'smallFilesMBps'] = megabytesPerSecond;
  }
  return tests;
}

function judgeSuccess(
  good: BackupEvent,
  events: readonly BackupEvent[],
  takesTurns: boolean,
  nowMs: number,
): Verdict {
  const summary = `The last backup succeeded ${ageInWords(nowMs - good.timeMs)}${takesTurns ? ', to one of the backup disks' : ''}.`;
  // The log does not say whose turn it was, so one destination's successes would hide another's failures.
  const failures = events
    .filter((event) => event.kind === 'failed')
    .filter((event) => !explainBackupFailure(event).isOutOfReach && nowMs - event.timeMs < DAY_MS)
    .filter(({ timeMs }, index, all) => timeMs - (all[index - 1]?.timeMs ?? -Infinity) >= SAME_FAILURE_MS);
  const latest = failures.at(-1);
  if (takesTurns && latest && failures.length >= FEWEST_REPEATED_FAILURES) {
    const { why, remedy } = explainBackupFailure(latest);
    return {
      state: 'warn',
      summary: `${summary} But ${failures.length} failed in the last day, the latest ${why}.`,
      remedy: `To see which backup disk is behind, check the date of each in ${SETTINGS}. ${remedy}`,
    };
  }
  return nowMs - good.timeMs < RECENT_MS
    ? { state: 'pass', summary }
    : {
        state: 'info',
        isCaveat: true,
        summary,
        remedy:
          'Unless you chose to back up this seldom, connect the backup disk and choose Back Up Now in the Time Machine menu.',
      };
}

function judgeBackups(destinations: Reading<Destination[]>, log: Reading<BackupLog>, nowMs: number): Verdict {
  if (destinations.value?.length === 0)
    return {
      state: 'info',
      isCaveat: true,
      summary: 'Time Machine has no backup disk.',
      remedy: `Unless this Mac is backed up in another way, add a disk in ${SETTINGS}.`,
    };
  if (!log.ok) return couldNotTell(causeOf(log));
  const { events, trouble } = log.value;
  const good = lastGoodBackup(events);
  const sinceGood = good
    ? `The last successful backup was ${ageInWords(nowMs - good.timeMs)}.`
    : 'The log shows no successful backup.';
  // What is missing may be a later success just as well as a later failure.
  if (trouble !== null) {
    const cause =
      trouble === STANDARD_ACCOUNT
        ? 'Backups are recorded in the log, which a standard account cannot read.'
        : trouble;
    const known = good ? ` A backup succeeded ${ageInWords(nowMs - good.timeMs)}.` : '';
    return { state: 'unknown', summary: `Could not tell. ${cause}${known}`, remedy: LOOK_IT_UP };
  }

  const last = events.findLast(({ kind }) => kind === 'succeeded' || kind === 'failed');
  if (last?.kind === 'failed') {
    // Unplugging a disk does not mend what made its backups fail.
    const sinceSuccess = events.slice(good ? events.lastIndexOf(good) + 1 : 0);
    const failure =
      sinceSuccess
        .filter((event) => event.kind === 'failed')
        .findLast((event) => !explainBackupFailure(event).isOutOfReach) ?? last;
    const { why, remedy, isOutOfReach } = explainBackupFailure(failure);
    const which = failure === last ? 'The last backup' : 'The last backup that could start';
    const isRoutine = isOutOfReach && good !== undefined && nowMs - good.timeMs < DAY_MS;
    const reason = failure.code ?? (failure.number === null ? null : `error-${failure.number}`);
    return {
      ...(isRoutine ? { state: 'info', isCaveat: true } : { state: 'warn' }),
      ...(reason && { reason }),
      summary: `${which} ${isOutOfReach ? 'could not be made' : 'failed'} ${why}. ${sinceGood}`,
      remedy,
    };
  }
  if (!good) {
    const cause = `the log shows no finished backup. There may be an older backup: the log goes back ${BACKUP_LOG_DAYS} days at most, and often only one or two`;
    return { ...couldNotTell(cause), remedy: LOOK_IT_UP };
  }
  return judgeSuccess(good, events, (destinations.value?.length ?? 0) > 1, nowMs);
}

export const backupFinding = (
  destinations: Reading<Destination[]>,
  log: Reading<BackupLog>,
  now: string,
): StorageFinding =>
  findingOf(
    { kind: 'backup', title: 'Last backup', link: 'time-machine', evidence: evidenceOf(destinations, log) },
    judgeBackups(destinations, log, Date.parse(now)),
  );
