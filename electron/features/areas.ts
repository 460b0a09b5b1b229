// The list of areas. The check, the watch, capture and the doctor all loop over it.
import type { AreaId, AreaReports } from '../api/areas';
import type { Probe } from '../api/doctor';
import type { Check, Frame, MacSummary } from '../api/status';
import type { Host } from '../host/host';
import type { Snapshot } from '../host/snapshot-format';
import type { Call } from './doctor/calls';
import type { Claims } from './snapshots/redaction';
import type { Subject } from './subject';

export type CheckIdentity = Pick<Check, 'id' | 'title' | 'group' | 'purpose' | 'essential'>;
/** Its title replaces the check's, where the right name depends on the Mac. */
export type Verdict = Omit<Check, keyof CheckIdentity | 'area'> & { title?: string };

export interface ReadOptions<Report> {
  /** Leaves out Software Update and the log. */
  quick?: boolean;
  signal?: AbortSignal;
  /** Hears the report as far as it is known, and what is being done. */
  onProgress?(progress: { report?: Report; note?: string }): void;
}

export interface DoctorContext {
  /** What the reading asked of the Mac. */
  calls: readonly Call[];
  mac: MacSummary;
  /** It remembers its answers, so nothing runs twice. */
  host: Host;
}

export interface AreaReading<Id extends AreaId> {
  report: AreaReports[Id];
  /** What the doctor says of this reading. */
  doctorProbes(context: DoctorContext): Probe[] | Promise<Probe[]>;
}

export interface Area<Id extends AreaId> {
  /** In the order shown. */
  checks: readonly CheckIdentity[];
  /** Rejects when it is aborted: cancelled probes must not pass for a result. */
  read(subject: Subject, options: ReadOptions<AreaReports[Id]>): Promise<AreaReading<Id>>;
  /** By check. A report that is not whole yet leaves out those that it cannot judge. */
  findings(report: AreaReports[Id]): Partial<Record<string, Verdict>>;
  /** What a snapshot keeps of the reading. */
  redact(recording: Snapshot): Claims | Promise<Claims>;
  /** Finer verdicts than the checks', by name, which a snapshot must also replay. */
  details(report: AreaReports[Id]): Record<string, unknown>;
  /** Only security identifies the Mac. */
  frame?(report: AreaReports[Id]): Frame | null;
}

// Each is loaded when it is first read, so that the launch pays for none.
const AREAS: { [Id in AreaId]: () => Promise<{ area: Area<Id> }> } = {
  security: () => import('./status/area'),
  kexts: () => import('./kexts/area'),
  items: () => import('./items/area'),
  storage: () => import('./storage/area'),
  access: () => import('./access/area'),
};

export const loadArea = async <Id extends AreaId>(id: Id): Promise<Area<Id>> => (await AREAS[id]()).area;
