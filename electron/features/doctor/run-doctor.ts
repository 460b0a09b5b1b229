import { setMaxListeners } from 'node:events';
import { AREA_IDS, type AreaId } from '../../api/areas';
import { isFault, type DoctorReport, type Probe } from '../../api/doctor';
import { plural } from '../../api/format';
import { PRODUCT_VERSION } from '../../base/product';
import { createRecordingHost } from '../../host/recording-host';
import { loadArea, type DoctorContext } from '../areas';
import { panicProbe } from '../history/panics';
import { queryProbes } from '../logs/doctor-probes';
import { runReadyMadeQueries } from '../logs/record-queries';
import { readInstalls } from '../readings/system';
import { ruleProbes } from '../rules/doctor-probes';
import { captureSnapshot } from '../snapshots/capture';
import type { Subject } from '../subject';
import { UNIDENTIFIED_MAC } from '../verdict/report';
import { callProbe } from './call-probe';
import { keyOf, watchCalls, type Call } from './calls';
import { HELPER_NAME, helperProbes } from './helper-probes';
import { listenToHelper, type HelperProgram } from './listen-to-helper';
import { doesNotApply, probeOf, type ProbeResult } from './probe';
import { referenceProbes } from './reference-probes';

export interface DoctorOptions {
  helper: HelperProgram;
  checkDatabase(): ProbeResult;
  signal?: AbortSignal;
}

export interface Diagnosis {
  report: DoctorReport;
  /** A redacted snapshot of the very answers that the report is about. No probe runs again. */
  snapshot(): Promise<string>;
}

const NOT_IN_A_SNAPSHOT = doesNotApply('a saved file does not use it');

async function timed<Value>(
  work: () => Value | Promise<Value>,
): Promise<{ value: Value; elapsedMs: number }> {
  const startMs = performance.now();
  const value = await work();
  return { value, elapsedMs: performance.now() - startMs };
}

async function tryArea<Id extends AreaId>(id: Id, subject: Subject, signal?: AbortSignal) {
  const [area, { host, calls }] = [await loadArea(id), watchCalls(subject.host)];
  const reading = await area.read({ ...subject, host }, { signal });
  return { reading, calls: calls(), frame: area.frame?.(reading.report) };
}

function headlineOf(probes: readonly Probe[]): string {
  const faultCount = probes.filter(isFault).length;
  const ran = plural(probes.filter(({ worked }) => worked !== null).length, 'test');
  return faultCount === 0
    ? `Castellan understood the answer in all ${ran} that ran.`
    : `${faultCount} of ${ran} failed, or gave an answer that Castellan did not understand.`;
}

export async function runDoctor(
  subject: Subject,
  { helper, checkDatabase, signal }: DoctorOptions,
): Promise<Diagnosis> {
  // Every running probe listens for the abort, which Node 20 would take for a leak.
  if (signal) setMaxListeners(0, signal);
  const isLive = subject.source.kind === 'live';
  // First, as the reference's cache would repair a damaged database before it was seen.
  const database = isLive ? await timed(checkDatabase) : null;
  const loading = timed(() => subject.loadReference(signal));
  const once: Subject = {
    ...subject,
    host: createRecordingHost(subject.host),
    records: null,
    loadReference: async () => (await loading).value,
  };
  const [history, logs] = [watchCalls(once.host), watchCalls(once.host)];
  const [areas, helperRun, reference, ofRules, ofPanics] = await Promise.all([
    Promise.all(AREA_IDS.map((id) => tryArea(id, once, signal))),
    isLive ? listenToHelper(helper, signal) : null,
    loading,
    ruleProbes(once, signal),
    panicProbe(once.host),
    readInstalls(history.host),
    runReadyMadeQueries(logs.host, signal),
  ]);
  signal?.throwIfAborted();

  const mac = areas.find(({ frame }) => frame)?.frame?.mac ?? UNIDENTIFIED_MAC;
  // What several readings ask for is listed once, under the first.
  const listed = new Set<string>();
  function contextOf(calls: Call[]): DoctorContext {
    const own = calls.filter(({ target }) => !listed.has(keyOf(target)));
    for (const { target } of own) listed.add(keyOf(target));
    return { calls: own, mac, host: once.host };
  }
  const historyProbes = contextOf(history.calls()).calls.map((call) => callProbe('history', call, mac));
  const areaProbes = await Promise.all(
    areas.map(({ reading, calls }) => reading.doctorProbes(contextOf(calls))),
  );
  const probes = [
    ...areaProbes.flat(),
    ...ofRules,
    ...historyProbes,
    ofPanics,
    ...(await queryProbes(contextOf(logs.calls()))),
    ...referenceProbes(reference.value, reference.elapsedMs),
    probeOf('database', 'castellan.db', database?.value ?? NOT_IN_A_SNAPSHOT, database?.elapsedMs),
    ...(helperRun ? helperProbes(helperRun, mac) : [probeOf('helper', HELPER_NAME, NOT_IN_A_SNAPSHOT)]),
  ];
  return {
    report: {
      schema: 1,
      headline: headlineOf(probes),
      faultCount: probes.filter(isFault).length,
      version: PRODUCT_VERSION,
      checkedAt: once.host.now(),
      source: { kind: subject.source.kind },
      asRoot: once.host.isRoot,
      mac,
      // Replaying a snapshot says nothing of how long its Mac took.
      probes: isLive ? probes : probes.map((probe) => ({ ...probe, elapsedMs: null })),
    },
    snapshot: () => captureSnapshot(once, { signal }),
  };
}
