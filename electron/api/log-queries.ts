import { DAY_MS, HOUR_MS, plural } from './format';
import { PRIVATE_QUERY_IDS, type LogQueryId, type TimeSpan } from './log-request';

/** The default, and the period that a snapshot holds of a query that has none of its own. */
export const RECORDED_PERIOD = '36h';

const lengthMsOf = (period: string): number =>
  Number.parseInt(period, 10) * (period.endsWith('d') ? DAY_MS : HOUR_MS);

export const periodInWords = (period: string): string =>
  plural(Number.parseInt(period, 10), period.endsWith('d') ? 'day' : 'hour');

/** How much of a span lies in the period that a snapshot of that time holds. */
export function shareRecorded(
  { startMs, endMs }: TimeSpan,
  capturedAt: string,
  period = RECORDED_PERIOD,
): 'all' | 'part' | 'none' {
  const lastMs = Date.parse(capturedAt);
  const firstMs = lastMs - lengthMsOf(period);
  if ((endMs ?? Infinity) < firstMs || (startMs ?? 0) > lastMs) return 'none';
  return (startMs ?? 0) < firstMs ? 'part' : 'all';
}

interface ReadyQuery {
  title: string;
  /** What it shows, and what to look for. */
  about: string;
  predicate: string;
  /** Where 36 hours would be too much or too little. */
  period?: string;
}

const TIME_MACHINE = 'subsystem == "com.apple.TimeMachine"';

// Snapshots find a query by its exact text, so a changed predicate is "not recorded" in all earlier ones.
// `log` records its own arguments, so a predicate that tests only the message would match itself.
export const LOG_QUERIES: Record<LogQueryId, ReadyQuery> = {
  xprotect: {
    title: 'XProtect updates',
    about:
      'Shows macOS checking for updates to XProtect, its built-in malware protection. If XProtect is out of date, click Update in Status first. If updating fails, look for errors here.',
    predicate:
      'subsystem == "com.apple.security.XProtectFramework.XProtectUpdateService" OR process == "XProtectUpdateService" OR process == "xprotect" OR (subsystem == "com.apple.syspolicy.activities" AND eventMessage CONTAINS[c] "xprotect")',
  },
  scans: {
    title: 'Malware scans',
    about:
      'Shows the result of each malware scan by XProtect Remediator, which is part of macOS. “NoThreatDetected” means that the scan found nothing.',
    predicate: 'subsystem == "com.apple.XProtectFramework.PluginAPI" AND category == "XPEvent.structured"',
  },
  'software-update': {
    title: 'Software Update',
    about:
      'Shows macOS looking for updates, downloading them and installing them. If an update failed, look for errors at that time.',
    predicate:
      'subsystem == "com.apple.SoftwareUpdate" OR subsystem == "com.apple.SoftwareUpdateMacController"',
  },
  kexts: {
    title: 'Extensions',
    about:
      'Shows macOS loading kernel extensions and system extensions, which apps add to work with hardware or the network. Search for an extension’s name.',
    predicate: 'process == "kernelmanagerd" OR process == "kernelmanager_helper" OR process == "sysextd"',
  },
  'time-machine': {
    title: 'Time Machine',
    about:
      'Shows each step of Time Machine’s backups. Look for “Backup failed”. Other errors are common, even in a backup that succeeds.',
    predicate: TIME_MACHINE,
  },
  backups: {
    title: 'Time Machine results',
    about:
      'Shows how each backup ended, and how fast the backup disk was. Look for “Backup failed”, which is followed by the cause.',
    predicate: `${TIME_MACHINE} AND (eventMessage BEGINSWITH "Backup " OR eventMessage CONTAINS[c] "completed back" OR eventMessage CONTAINS " MB/s to ")`,
    period: '7d',
  },
  'start-up': {
    title: 'Start-up and shutdown',
    about:
      'Shows each start-up (“system boot”). Select a “Previous shutdown cause” to see why the Mac had shut down. A Mac with Apple silicon may not record the cause.',
    predicate:
      '(eventType == "timesyncEvent" AND eventMessage BEGINSWITH "=== system boot:") OR (process == "kernel" AND eventMessage CONTAINS "Previous shutdown cause")',
  },
  gatekeeper: {
    title: 'Gatekeeper',
    about:
      'Shows Gatekeeper checking apps before they open. If an app will not open, look for “evaluateScanResult” (the verdict) and “Prompt shown” (an alert).',
    predicate: 'subsystem == "com.apple.syspolicy.exec"',
  },
  privacy: {
    title: 'Privacy decisions',
    about:
      'Shows apps asking to use the camera, your files and other private things. Select an “AUTHREQ_RESULT” entry to see whether macOS allowed the request.',
    predicate: 'subsystem == "com.apple.TCC"',
    period: '1h',
  },
  icloud: {
    title: 'iCloud',
    about:
      'Shows iCloud Drive and apps syncing with iCloud. If syncing is stuck, look for an error that repeats. macOS hides most names here as “<private>”.',
    predicate: 'subsystem == "com.apple.clouddocs" OR subsystem == "com.apple.cloudkit"',
    period: '1h',
  },
  spotlight: {
    title: 'Spotlight',
    about:
      'Shows Spotlight indexing your files so that you can search them. If searches fail or indexing never ends, look for an error that repeats.',
    predicate: 'process == "mds" OR process == "mds_stores" OR process BEGINSWITH "mdworker"',
    period: '1h',
  },
  'sleep-wake': {
    title: 'Sleep and wake',
    about:
      'Shows the Mac going to sleep and waking. If the Mac wakes by itself, look for “Wake reason”, which is followed by what woke the Mac.',
    predicate:
      '(process == "kernel" AND eventMessage CONTAINS "Wake reason") OR (subsystem == "com.apple.powerd" AND category == "sleepWake")',
  },
};

export const isReadyQuery = (name: string): name is LogQueryId => Object.hasOwn(LOG_QUERIES, name);

export const isPrivateQuery = (id: LogQueryId): boolean => PRIVATE_QUERY_IDS.some((each) => each === id);

/** For a query that snapshots hold, this is also the period that they hold. */
export const usualPeriodOf = (id: LogQueryId): string => LOG_QUERIES[id].period ?? RECORDED_PERIOD;
