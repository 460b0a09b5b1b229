import { RECORDED_QUERY_IDS } from '../api/log-request';
import { BACKUP_LOG, parseBackupMessage } from '../macos/backup-log';
import { recordedQueryCommand } from '../macos/log/show';
import type { MadeUpMac } from './made-up-mac';

const HOUR_MS = 3_600_000;
const BACKUPD = {
  processImagePath: '/System/Library/CoreServices/TimeMachine/backupd',
  subsystem: 'com.apple.TimeMachine',
};
const UPDATER = {
  processImagePath: '/usr/libexec/XProtectUpdateService',
  subsystem: 'com.apple.security.XProtectFramework.XProtectUpdateService',
};
const SOFTWARE_UPDATE = {
  processImagePath: '/System/Library/CoreServices/softwareupdated',
  subsystem: 'com.apple.SoftwareUpdate',
};

export const logRecord = (timeMs: number, eventMessage: string, fields: object = {}) => ({
  timestamp: new Date(timeMs).toISOString().replace('T', ' ').replace('Z', '000+0000'),
  eventType: 'logEvent',
  messageType: 'Default',
  processID: 512,
  eventMessage,
  ...fields,
});

export const ndjsonOf = (records: readonly object[]): string =>
  [...records, { count: records.length, finished: 1 }]
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');

export const backupRecord = (
  timeMs: number,
  message: string,
  category = 'BackupDispatching',
  messageType = 'Info',
) => logRecord(timeMs, message, { ...BACKUPD, category, messageType });

/** A backup every hour for 35 hours, of which the last `failedCount` could not be made. */
function backups(nowMs: number, destination: string, megabytesPerSecond: number, failedCount: number) {
  return Array.from({ length: 35 }, (_, index) => {
    const startMs = nowMs - (34.6 - index) * HOUR_MS;
    const start = backupRecord(startMs, 'Attempting backup with mode "automatic backup"', 'BackupJob');
    if (index >= 35 - failedCount)
      return [
        start,
        backupRecord(
          startMs + 9000,
          'Backup failed: BACKUP_FAILED_AUTHENTICATION_ERROR (29)',
          undefined,
          'Error',
        ),
      ];
    const large = megabytesPerSecond * (1 + 0.09 * Math.sin(index * 2.3));
    const small = large / (8 + Math.cos(index * 1.7));
    return [
      start,
      backupRecord(startMs + 1000, `Checking destination IO performance at "${destination}"`, 'IOCheck'),
      backupRecord(
        startMs + 2000,
        `Wrote 1 50 MB file at ${large.toFixed(2)} MB/s to "${destination}" in ${(50 / large).toFixed(3)} seconds`,
        'IOCheck',
      ),
      backupRecord(
        startMs + 3000,
        `Concurrently wrote 500 4 KB files at ${small.toFixed(2)} MB/s to "${destination}" in ${(2 / small).toFixed(3)} seconds`,
        'IOCheck',
      ),
      ...(index % 3 === 0
        ? [
            backupRecord(
              startMs + 4000,
              'fs_snapshot_list failed: Operation not supported',
              'TMSnapshot',
              'Error',
            ),
          ]
        : []),
      backupRecord(startMs + 95_000, 'Backup succeeded'),
    ];
  }).flat();
}

/** Every recorded query but the scans, which each made-up Mac has. Only Time Machine's wording is a real Mac's throughout. */
export function withLogs(
  mac: MadeUpMac,
  {
    destination = '/Volumes/Backups',
    megabytesPerSecond = 680,
    failedCount = 0,
    kextId = 'com.example.mixer.driver',
  } = {},
): MadeUpMac {
  const nowMs = Date.parse(mac.capturedAt);
  const at = (hoursAgo: number): number => Math.round(nowMs - hoursAgo * HOUR_MS);
  const constant = (hoursAgo: number, message: string, fields: object) =>
    logRecord(at(hoursAgo), message, { formatString: message, ...fields });
  const timeMachine = backups(nowMs, destination, megabytesPerSecond, failedCount);
  const records: Record<(typeof RECORDED_QUERY_IDS)[number], object[] | null> = {
    xprotect: [30.2, 17.9, 6.1].flatMap((hours) => [
      constant(hours, 'XProtectUpdateService booting', UPDATER),
      logRecord(at(hours - 0.001), `Version in use: ${mac.traits.xprotect}`, {
        ...UPDATER,
        formatString: 'Version in use: %d',
        messageType: 'Info',
      }),
    ]),
    scans: null,
    'software-update': [26.4, 2.4].flatMap((hours) => [
      constant(hours, 'Scan for updates started', SOFTWARE_UPDATE),
      constant(hours - 0.002, 'Scan finished, with XProtect data included', SOFTWARE_UPDATE),
    ]),
    kexts: [
      logRecord(at(30.99), `Loaded ${kextId}`, {
        processImagePath: '/usr/libexec/kernelmanagerd',
        formatString: 'Loaded %s',
      }),
    ],
    'time-machine': timeMachine,
    'start-up': [
      logRecord(at(31), '=== system boot: 00000000-0000-4000-8000-000000000001', {
        eventType: 'timesyncEvent',
        messageType: undefined,
      }),
      logRecord(at(30.999), 'Previous shutdown cause: 5', { processImagePath: '/kernel' }),
    ],
  };
  for (const id of RECORDED_QUERY_IDS)
    if (records[id]) mac.command(recordedQueryCommand(id), ndjsonOf(records[id]));
  return mac.command(
    BACKUP_LOG,
    ndjsonOf(timeMachine.filter(({ eventMessage }) => parseBackupMessage(eventMessage))),
  );
}
