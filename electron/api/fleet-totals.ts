// Shared, so that the window can total the rows that a filter leaves.
import { WORST_FIRST } from './finding';
import type { FleetCheck, FleetExposure, FleetReport, FleetRow } from './fleet';

type Column = Pick<FleetCheck, 'id' | 'title' | 'area'>;

export const isIgnored = (mac: FleetRow, id: string): boolean => mac.exceptions[id]?.reason === 'ignored';

function totalled({ id, title, area }: Column, macs: readonly FleetRow[]): FleetCheck {
  const totals = { pass: 0, info: 0, warn: 0, fail: 0, unknown: 0, skipped: 0 };
  let ignored = 0;
  for (const mac of macs) {
    totals[mac.checks[id] ?? 'unknown'] += 1;
    if (isIgnored(mac, id)) ignored += 1;
  }
  const applicable = macs.length - totals.skipped + ignored;
  return { id, title, area, totals, ignored, passRatio: applicable > 0 ? totals.pass / applicable : null };
}

function exposureOf(macs: readonly FleetRow[]): FleetExposure {
  const behind = macs.flatMap(({ exposure }) => exposure ?? []);
  const days = behind.map((exposure) => exposure.days).sort((a, b) => a - b);
  const [lower, upper] = [Math.floor, Math.ceil].map((round) => days[round((days.length - 1) / 2)]);
  const isWithoutFigures = ({ exposure, checks }: FleetRow): boolean => !exposure && checks.macos !== 'pass';
  return {
    macsBehind: behind.length,
    macsWithExploitedFlaws: behind.filter(({ exploited }) => exploited > 0).length,
    macsWithoutFigures: macs.filter(isWithoutFigures).length,
    medianDays: lower === undefined || upper === undefined ? null : (lower + upper) / 2,
    mostDays: days.at(-1) ?? null,
    mostFlaws: behind.length > 0 ? behind.reduce((most, { cves }) => Math.max(most, cves), 0) : null,
  };
}

/** The report of these Macs, with its state and totals counted from them. */
export function reportOfMacs(
  about: Omit<FleetReport, 'schema' | 'state' | 'checks' | 'exposure' | 'macs'> & { checks: Column[] },
  macs: FleetRow[],
): FleetReport {
  const states = new Set(macs.map(({ state }) => state));
  if (about.emptyFolders.length > 0) states.add('unknown');
  return {
    schema: 1,
    ...about,
    state: WORST_FIRST.find((state) => states.has(state)) ?? 'unknown',
    checks: about.checks.map((column) => totalled(column, macs)),
    exposure: about.checks.some(({ id }) => id === 'macos') ? exposureOf(macs) : null,
    macs,
  };
}
