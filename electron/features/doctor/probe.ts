import type { Probe } from '../../api/doctor';

/** Details are built from our own words and from numbers, never from a tool's output, which may name its user. */
export interface ProbeResult {
  outcome: Probe['outcome'];
  detail?: string;
}

export const doesNotApply = (detail: string): ProbeResult => ({ outcome: 'not-applicable', detail });

export function probeOf(
  group: Probe['group'],
  name: string,
  { outcome, detail }: ProbeResult,
  elapsedMs: number | null = null,
): Probe {
  const answered = outcome === 'ok' || outcome === 'not-understood';
  return {
    group,
    name,
    outcome,
    worked: answered || (outcome === 'failed' ? false : null),
    understood: answered ? outcome === 'ok' : null,
    elapsedMs: elapsedMs === null ? null : Math.round(elapsedMs),
    detail: detail ?? null,
  };
}
