// What the menu bar shows of a trace: a few bars, and a few sentences.
import { clusterColumn } from '../../api/cores-columns';
import { answerOf } from '../../api/cores-wording';
import { HOUR_MS } from '../../api/format';
import type { LiveHistory } from './live-history';
import { busiestTimeIn, momentAt } from './moments';
import type { Trace } from './trace';

export const BAR_COUNT = 30;
export const BAR_MS = 2000;

/** Gives the share of all the cores that was active in a row, or NaN if any cluster's is not known. */
function loadReader({ layout, columns }: Trace): (index: number) => number {
  const coreCount = layout.reduce((count, { cpus }) => count + cpus.length, 0);
  const clusters = layout.map(({ name, cpus }) => ({
    share: cpus.length / coreCount,
    ratios: columns.get(clusterColumn(name, 'active_ratio'))?.values,
  }));
  return (index) =>
    clusters.reduce((load, { share, ratios }) => load + share * (ratios?.[index] ?? Number.NaN), 0);
}

/** The mean load in each whole BAR_MS up to `presentMs`, oldest first. Null where nothing was measured. */
export function loadBars(trace: Trace | null, presentMs: number): (number | null)[] {
  const firstMs = (Math.floor(presentMs / BAR_MS) - BAR_COUNT) * BAR_MS;
  const loadAt = trace && loadReader(trace);
  return Array.from({ length: BAR_COUNT }, (_, bar) => {
    if (!loadAt) return null;
    const fromMs = firstMs + bar * BAR_MS;
    const toMs = fromMs + BAR_MS;
    let measuredMs = 0;
    let activeMs = 0;
    for (const index of trace.indexesIn({ fromMs, toMs })) {
      const row = trace.rows[index];
      const load = loadAt(index);
      if (!row || Number.isNaN(load)) continue;
      const overlapMs = Math.min(row.toMs, toMs) - Math.max(row.fromMs, fromMs);
      measuredMs += overlapMs;
      activeMs += overlapMs * load;
    }
    return measuredMs > 0 ? activeMs / measuredMs : null;
  });
}

const clockTime = (timeMs: number): string =>
  new Date(timeMs).toLocaleTimeString(undefined, { timeStyle: 'short' });

/** The Cores view's own answer, so that the menu and the window never disagree. */
function sentencesAt(trace: Trace, timeMs: number, isPresent: boolean): string[] | null {
  const moment = momentAt(trace, timeMs);
  return (moment && answerOf(trace.layout, moment, isPresent)?.sentences) ?? null;
}

export function presentLoad({ trace, latest, problems }: LiveHistory): string[] {
  if (trace && latest) return sentencesAt(trace, latest.endMs, true) ?? ['The CPU load is not known.'];
  return problems.length > 0
    ? ['The CPU is not being measured.', ...problems]
    : ['Taking the first measurement…'];
}

export function busiestMoment(
  trace: Trace | null,
  nowMs: number,
): { lines: string[]; timeMs: number } | null {
  const fromMs = nowMs - HOUR_MS;
  if (!trace || trace.held.toMs <= fromMs) return null;
  const timeMs = busiestTimeIn(trace, { fromMs, toMs: trace.held.toMs });
  const sentences = sentencesAt(trace, timeMs, false);
  // Until a whole hour has been measured, nothing can be said of the whole hour.
  const period = trace.held.fromMs > fromMs ? `since ${clockTime(trace.held.fromMs)}` : 'of the last hour';
  return (
    sentences && {
      lines: [`The busiest moment ${period} was at ${clockTime(timeMs)}.`, ...sentences],
      timeMs,
    }
  );
}
