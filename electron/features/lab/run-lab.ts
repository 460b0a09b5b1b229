import { randomBytes } from 'node:crypto';
import { availableParallelism, cpus } from 'node:os';
import { heatTitle } from '../../api/cores-columns';
import type { Conditions, LabRun } from '../../api/lab';
import type { LabRequest } from '../../api/lab-request';
import { isoTime } from '../../base/time';
import { failed, type Host } from '../../host/host';
import { parsePowerMode, POWER_SETTINGS } from '../../macos/pmset';
import type { Bench, ObservedBench } from './bench';
import { measureCores } from './cores-under-load';
import { measureDisk, measureSustained } from './disk-speed';
import { measureJob } from './job/measure-job';
import type { JobOrder } from './job/order';
import { checkThreadsRequest, measureThreads } from './more-threads';
import { observe } from './observer';

const NOTABLE_LOAD_CORES = 0.5;

/** A request, with the paths that a job needs. */
export type LabOrder = Exclude<LabRequest, { kind: 'job' }> | JobOrder;

function measure(request: LabOrder, bench: ObservedBench) {
  switch (request.kind) {
    case 'job':
      return measureJob(request, bench);
    case 'cores':
      return measureCores(request, bench);
    case 'threads':
      return measureThreads(request, bench);
    case 'disk':
      return measureDisk(request, bench);
    case 'sustained':
      return measureSustained(request, bench);
  }
}

function caveatsOf({ powerMode, thermalPressure, otherLoadCores }: Conditions): string[] {
  const caveats: string[] = [];
  if (powerMode === 'low') caveats.push('Low Power Mode was on, which slows the cores.');
  if (thermalPressure !== null && thermalPressure !== 'Nominal')
    caveats.push(
      `The Mac’s heat level reached “${heatTitle(thermalPressure)}”, so the Mac may have slowed itself down.`,
    );
  if (otherLoadCores !== null && otherLoadCores >= NOTABLE_LOAD_CORES)
    caveats.push(
      `Other work was keeping ${otherLoadCores.toFixed(1)} cores busy when the run began, which can slow the test.`,
    );
  return caveats;
}

/** Runs one experiment on this computer, and notes its conditions. `mac` is null anywhere else. */
export async function runLab(request: LabOrder, bench: Bench, mac: Host | null): Promise<LabRun> {
  if (request.kind === 'threads') checkThreadsRequest(request);
  const startedAt = isoTime(Date.now());
  bench.onProgress({ ratio: 0, text: 'Checking what else the computer is doing…' });
  const settings = await mac?.run(POWER_SETTINGS, { signal: bench.signal });
  bench.signal.throwIfAborted();
  const observer = await observe(bench);
  const findings = await measure(request, { ...bench, observer, mac }).finally(observer.stop);

  const setMode = settings && !failed(settings) ? parsePowerMode(settings.stdout) : null;
  const conditions: Conditions = {
    chip: cpus()[0]?.model.trim() || 'Unknown processor',
    coreCount: availableParallelism(),
    powerMode: observer.sawLowPower() ? 'low' : setMode,
    thermalPressure: observer.worstThermalPressure(),
    // An app that is watched was part of that load.
    otherLoadCores: request.kind === 'job' && request.job.type === 'app' ? null : observer.otherLoadCores,
  };
  const caveats = [...findings.caveats, ...caveatsOf(conditions)];
  return { schema: 1, id: randomBytes(4).toString('hex'), startedAt, ...findings, caveats, conditions };
}
