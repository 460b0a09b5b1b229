import { isFault, type Probe } from '../../api/doctor';
import { plural } from '../../api/format';
import { resultOf, type Call } from './calls';
import { doesNotApply, probeOf, type ProbeResult } from './probe';

const totalMs = (calls: readonly Call[]): number => calls.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0);

/** One row for many calls, whose arguments may hold private names. */
export function foldedProbe(
  group: Probe['group'],
  name: string,
  noun: string,
  calls: readonly Call[],
): Probe {
  if (calls.length === 0) return probeOf(group, name, doesNotApply('there was nothing to ask about'));
  const results = calls.map(resultOf);
  const faults = results.filter(isFault);
  const worst = faults.find(({ outcome }) => outcome === 'failed') ?? faults[0];
  const all = plural(calls.length, noun);
  const result: ProbeResult = worst
    ? { ...worst, detail: `${faults.length} of ${all}${worst.detail ? ` (${worst.detail})` : ''}` }
    : (results.find(({ outcome }) => outcome === 'not-run') ?? { outcome: 'ok', detail: all });
  return probeOf(group, name, result, totalMs(calls));
}

export function walkProbe(group: Probe['group'], calls: readonly Call[], isComplete: boolean): Probe {
  const listed = calls.filter(({ error }) => error === undefined);
  const closed = calls.filter(({ error }) => error && error !== 'ENOENT' && error !== 'ENOTDIR');
  const detail = `${listed.length} listed${closed.length > 0 ? `, ${closed.length} unreadable` : ''}`;
  return probeOf(group, 'Folders', { outcome: isComplete ? 'ok' : 'failed', detail }, totalMs(calls));
}
