import { localTime } from '../api/format';
import type { BundleReport, Container, StorageFinding, StorageReport } from '../api/storage';
import {
  bundleFacts,
  containersOn,
  containersOnNoneOf,
  containerTitle,
  describeDestination,
  describeDisk,
  describeLocalSnapshot,
  describeProgress,
  describeSpace,
  findingTitle,
  sizeOrDash,
  volumeTraits,
} from '../api/storage-wording';
import { printable } from '../base/text';
import { inColumns } from './columns';
import { paint, printFinding, printLine } from './terminal';

const MOST_SPEED_TESTS = 5;

const printHeading = (text: string): void =>
  void process.stdout.write(`\n${paint('strong', printable(text))}\n`);
const printIndented = (width: number, lines: readonly (string | null)[]): void =>
  lines.forEach((line) => line && printLine(' '.repeat(width) + line));

function printFindings(findings: readonly StorageFinding[], withEvidence: boolean): void {
  printLine('');
  for (const finding of findings)
    printFinding({ ...finding, title: findingTitle(finding) }, { withEvidence });
}

function printContainer(container: Container): void {
  printIndented(2, [`${containerTitle(container)}: ${describeSpace(container)}`]);
  if (container.system) return;
  const rows = container.volumes.map((volume) => [
    volume.name ?? volume.device ?? '',
    sizeOrDash(volume.usedBytes),
    volume.mountPoint ?? '',
    volumeTraits(volume),
  ]);
  printIndented(4, inColumns(rows));
}

export function printStorage(
  { state, headline, findings, disks, containers, timeMachine }: StorageReport,
  withEvidence: boolean,
): void {
  process.stdout.write(`${paint(state, printable(headline))}\n`);
  printFindings(findings, withEvidence);
  for (const { subjectName, localSnapshots } of findings) {
    if (!localSnapshots?.length) continue;
    printHeading(`Local snapshots · ${subjectName}`);
    printIndented(2, localSnapshots.map(describeLocalSnapshot));
  }
  for (const disk of disks ?? []) {
    printHeading(`${disk.name}: ${describeDisk(disk)}`);
    containersOn(disk, containers ?? []).forEach(printContainer);
  }
  const unplaced = containersOnNoneOf(disks ?? [], containers ?? []);
  if (unplaced.length > 0) printHeading('On other disks');
  unplaced.forEach(printContainer);

  const { destinations, progress, speedTests } = timeMachine;
  const lines = [
    ...(destinations ?? []).map(
      (destination) => `${destination.name ?? 'Unnamed'}: ${describeDestination(destination)}`,
    ),
    ...(progress?.running ? [`Backing up: ${describeProgress(progress)}`] : []),
    ...speedTests
      .slice(-MOST_SPEED_TESTS)
      .map(
        ({ time, destination, largeFileMBps, smallFilesMBps }) =>
          `Speed test, ${localTime(Date.parse(time)).slice(0, 16)}, ${destination}: one large file ${largeFileMBps ?? '—'} MB/s, small files ${smallFilesMBps ?? '—'} MB/s`,
      ),
  ];
  if (lines.length > 0) printHeading('Time Machine');
  printIndented(2, lines);
}

export function printBundle(report: BundleReport, withEvidence: boolean): void {
  printLine(report.path);
  printIndented(2, inColumns(bundleFacts(report)));
  printFindings(report.findings, withEvidence);
}
