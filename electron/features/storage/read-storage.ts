import { setMaxListeners } from 'node:events';
import type { Destination, StorageFinding, StorageReport } from '../../api/storage';
import { isoTime } from '../../base/time';
import type { Host } from '../../host/host';
import type { ReadOptions } from '../areas';
import { evidenceOf, LEFT_OUT_BY_QUICK, type Reading } from '../readings/reading';
import { readBackupLog, readBackupProgress, readDestinations, type BackupLog } from './backup-probes';
import { startupContainerOf, withNames } from './disk-names';
import { causeOf, couldNotTell, findingOf, isNotRecorded } from './finding';
import { healthFindings } from './health';
import { containersOf, disksOf } from './layout';
import { linkFindings } from './links';
import { withWhereSpaceWent } from './local-snapshots';
import { overallOf } from './overall';
import { readDiskFacts, type DiskFacts } from './disk-probes';
import { fullVolumeFindings } from './full-volumes';
import { spaceFindings } from './space';
import { throttleFinding } from './throttle';
import { backupFinding, lastGoodBackup, speedTestsOf } from './time-machine';

const NOT_RECORDED = 'Storage was not recorded in this file. Save a new file with this version of Castellan.';

function judgeDisks(facts: DiskFacts, destinations: readonly Destination[]) {
  const unnamed = disksOf(facts);
  const containers = containersOf(facts, unnamed ?? []);
  const disks = unnamed && withNames(unnamed, containers ?? []);
  const startup = startupContainerOf(disks ?? [], containers ?? []);
  const { list } = facts;
  const findings: StorageFinding[] = [
    ...(list.ok && disks
      ? []
      : [
          findingOf(
            { kind: 'disks', title: 'The list of disks', essential: true, evidence: evidenceOf(list) },
            couldNotTell(causeOf(list)),
          ),
        ]),
    ...(disks ?? [])
      .filter(({ diskImage }) => !diskImage)
      .flatMap((disk) => [...spaceFindings(disk, containers, facts), ...healthFindings(disk, facts)]),
    ...linkFindings(facts, disks ?? []),
  ];
  const images = (disks ?? []).filter(({ diskImage }) => diskImage).map(({ device }) => device);
  const real = (containers ?? []).filter((each) => !each.disks.some((disk) => images.includes(disk)));
  return {
    disks,
    containers,
    startup,
    findings: [...findings, ...fullVolumeFindings(real, startup, findings, facts, destinations)],
  };
}

/** `onProgress` hears all but what Time Machine's log tells, which can take a minute. Rejects only when it is aborted. */
export async function readStorage(
  host: Host,
  { quick, signal, onProgress }: ReadOptions<StorageReport> = {},
): Promise<StorageReport> {
  if (signal) setMaxListeners(0, signal);
  const checkedAt = host.now();
  const logReading = quick ? LEFT_OUT_BY_QUICK : readBackupLog(host, signal);
  const [facts, destinations, progress] = await Promise.all([
    readDiskFacts(host, signal),
    readDestinations(host, signal),
    readBackupProgress(host, signal),
  ]);
  const { disks, containers, startup, findings: judged } = judgeDisks(facts, destinations.value ?? []);
  const findings = await Promise.all(
    judged.map((each) => withWhereSpaceWent(each, containers ?? [], startup, host, signal)),
  );
  const { list, apfs, nvme, sata, thunderbolt, usb, usbHost, throttle } = facts;

  function reportWith(log?: Reading<BackupLog>): StorageReport {
    signal?.throwIfAborted();
    const events = log?.value?.events ?? [];
    const good = lastGoodBackup(events);
    const all = [
      ...findings,
      ...(log ? [backupFinding(destinations, log, checkedAt)] : []),
      throttleFinding(throttle),
    ];
    const readings = [list, apfs, nvme, sata, thunderbolt, usb, usbHost, throttle, destinations, progress];
    return {
      schema: 1,
      ...overallOf(all),
      ...(readings.every(isNotRecorded) && { headline: NOT_RECORDED }),
      checkedAt,
      ...(quick && { quick }),
      disks,
      containers,
      timeMachine: {
        destinations: destinations.value ?? null,
        progress: progress.value ?? null,
        lastGoodBackup: good ? isoTime(good.timeMs) : null,
        speedTests: speedTestsOf(events),
      },
    };
  }

  onProgress?.({ report: reportWith() });
  return reportWith(await logReading);
}
