import { createHash } from 'node:crypto';
import { describeErrno, messageOf } from '../../base/errors';
import { failed, isAbsent, type Host } from '../../host/host';
import { INSTALL_HISTORY, parseInstallHistory } from '../../macos/install-history';
import { parsePlist } from '../../macos/plist';
import { parseXProtectVersion, XPROTECT_VERSION } from '../../macos/xprotect';
import { readCommand } from '../readings/reading';
import { readScanLog } from '../readings/scans';
import { sofaOf, type Reference } from '../reference/reference';
import { awaitFacts, type Facts } from '../status/facts';
import type { StatusRun } from '../status/run-status';
import type { Subject } from '../subject';
import { activationEvents, installEvent, scanEvents } from './events';
import { panicEvents, panicProblems, readPanics } from './panics';
import type { Timeline } from './timeline';

/** Takes in macOS's own record, unless it is as it was. Returns what went wrong, if anything. */
async function importInstalls(host: Host, timeline: Timeline): Promise<string | null> {
  const unreadable = (cause: string): string =>
    `Installs are missing, because ${INSTALL_HISTORY} could not be read: ${cause}.`;
  const file = await host.readFile(INSTALL_HISTORY);
  if (failed(file)) return isAbsent(file) ? null : unreadable(describeErrno(file.error));
  const fingerprint = createHash('sha256').update(file.bytes).digest('hex');
  if (fingerprint === timeline.importedInstalls()) return null;
  try {
    const installs = parseInstallHistory(parsePlist(file.bytes));
    if (installs === null) return unreadable('it is not a list');
    if (timeline.add(installs.map(installEvent))) timeline.setImportedInstalls(fingerprint);
    return null;
  } catch (error) {
    return unreadable(messageOf(error));
  }
}

/** Takes in the installs and kernel panics that macOS keeps in files. Returns what went wrong. */
export async function importRecords(host: Host, timeline: Timeline): Promise<string[]> {
  const [problem, panics] = await Promise.all([importInstalls(host, timeline), readPanics(host)]);
  timeline.add(panicEvents(panics));
  return [...(problem === null ? [] : [problem]), ...panicProblems(panics)];
}

function addReadings(
  timeline: Timeline,
  { scanLog, activeXProtect }: Facts<'scanLog' | 'activeXProtect'>,
  reference: Reference,
): void {
  timeline.add([
    ...(scanLog.value?.scans ?? []).flatMap(scanEvents),
    ...(activeXProtect.ok ? activationEvents(activeXProtect.value) : []),
  ]);
  // SOFA dates only the newest version, so the dates have to be collected as they pass.
  const sofa = sofaOf(reference);
  if (sofa?.xprotect && sofa.xprotectReleasedAt) timeline.addRelease(sofa.xprotect, sofa.xprotectReleasedAt);
}

/** Takes in what a check read besides its verdicts. */
export async function recordReadings(
  { report, facts }: StatusRun,
  host: Host,
  timeline: Timeline,
): Promise<void> {
  const { reference, ...readings } = await awaitFacts(facts, ['scanLog', 'activeXProtect', 'reference']);
  addReadings(timeline, readings, reference.loaded);
  const expected = report.checks.find(({ id }) => id === 'xprotect')?.expected;
  const releasedAt = expected === reference.sofa?.xprotect ? reference.sofa?.xprotectReleasedAt : null;
  if (expected) timeline.addExpected(expected, releasedAt ?? reference.now);
  await importRecords(host, timeline);
}

/** Fills a timeline from one reading of the Mac, for when nothing is stored. Returns what went wrong. */
export async function recordOnce(
  { host, loadReference, standingFindings }: Subject,
  timeline: Timeline,
  signal?: AbortSignal,
): Promise<string[]> {
  const [problems, scanLog, activeXProtect, reference] = await Promise.all([
    importRecords(host, timeline),
    readScanLog(host, signal),
    readCommand(host, {
      argv: XPROTECT_VERSION,
      parse: ({ stdout }) => parseXProtectVersion(stdout),
      signal,
    }),
    loadReference(signal),
  ]);
  signal?.throwIfAborted();
  timeline.add(standingFindings([]).flatMap((finding) => scanEvents({ ...finding, outcome: 'finding' })));
  addReadings(timeline, { scanLog, activeXProtect }, reference);
  const sofa = sofaOf(reference);
  if (sofa?.xprotect && sofa.xprotectReleasedAt) timeline.addExpected(sofa.xprotect, sofa.xprotectReleasedAt);
  return [
    ...problems,
    !scanLog.value?.complete && 'Malware scans are missing, because the log could not be read.',
  ].filter((text) => typeof text === 'string');
}
