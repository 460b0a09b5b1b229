import { setImmediate as nextTurn } from 'node:timers/promises';
import { WORST_FIRST } from '../../api/finding';
import type { FleetReport, FleetRow } from '../../api/fleet';
import { reportOfMacs } from '../../api/fleet-totals';
import { SAVED_ORIGIN } from '../../api/missing-lists';
import type { Check, Scope, StatusReport } from '../../api/status';
import { messageOf } from '../../base/errors';
import { isoTime } from '../../base/time';
import { SOFA_FILE } from '../reference/files';
import type { Subject } from '../subject';
import { checkMac, everyCheck } from '../verdict/examine';
import { isPlain, PROFILE_CHECK_ID } from '../verdict/report';
import { findSnapshots, type FoundSnapshot } from './find-snapshots';
import { areasFor, narrowedTo } from './one-check';
import { rowOf, unreadableRow } from './row';

export interface SummaryOptions {
  open(path: string): Promise<Subject>;
  scope: Scope;
  /** Each Mac's state is then that of this check. */
  only?: Check | null;
  nowMs: number;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/** While one is judged, the others are read and hashed. */
const OPEN_AT_ONCE = 3;

const byName = new Intl.Collator('en', { numeric: true }).compare;
const worstFirst = (a: FleetRow, b: FleetRow): number =>
  WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state) ||
  byName(a.name, b.name) ||
  byName(a.file, b.file);

const feedOf = ({ origin, files }: StatusReport['reference']): FleetReport['feed'] =>
  origin === SAVED_ORIGIN
    ? null
    : { origin, asOf: files.find(({ name }) => name === SOFA_FILE)?.asOf ?? null };

/** Only a Mac whose profile is at fault has that row, so the others are given one. */
function profileColumn(macs: FleetRow[]): Pick<Check, 'id' | 'title' | 'area'>[] {
  if (!macs.some(({ checks }) => PROFILE_CHECK_ID in checks)) return [];
  for (const mac of macs) mac.checks[PROFILE_CHECK_ID] ??= mac.isReadable ? 'skipped' : 'unknown';
  return [{ id: PROFILE_CHECK_ID, title: 'Profile requirements', area: 'security' }];
}

/** One row for each file, and for each .json file directly in a folder, worst first. */
export async function summariseSnapshots(sources: string[], options: SummaryOptions): Promise<FleetReport> {
  const { open, scope, only, nowMs, signal, onProgress } = options;
  const checks = only ? [only] : (await everyCheck()).filter((check) => scope === 'all' || isPlain(check));
  const checkIds = checks.map(({ id }) => id);
  let feed: FleetReport['feed'] = null;

  async function judge({ path, problem }: FoundSnapshot): Promise<FleetRow> {
    if (problem !== undefined) return unreadableRow(path, problem, checkIds);
    try {
      const subject = await open(path);
      const report = await checkMac(subject, scope, { signal, areas: areasFor(only) });
      if (report.reference.files.length > 0) feed ??= feedOf(report.reference);
      return await rowOf(only ? narrowedTo(only.id, report) : report, subject, nowMs);
    } catch (error) {
      signal?.throwIfAborted();
      return unreadableRow(path, messageOf(error), checkIds);
    }
  }

  const { snapshots, ...folders } = await findSnapshots(sources);
  const macs: FleetRow[] = [];
  const waiting = snapshots.values();
  async function work(): Promise<void> {
    for (const snapshot of waiting) {
      // Lets a cancellation through, however `open` gets its bytes.
      await nextTurn();
      signal?.throwIfAborted();
      macs.push(await judge(snapshot));
      onProgress?.(macs.length, snapshots.length);
    }
  }
  await Promise.all(Array.from({ length: OPEN_AT_ONCE }, work));
  const about = { scope, createdAt: isoTime(nowMs), sources, ...folders, feed };
  return reportOfMacs({ ...about, checks: [...checks, ...profileColumn(macs)] }, macs.sort(worstFirst));
}
