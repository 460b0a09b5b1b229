import { basename } from 'node:path';
import type { CheckState } from '../../api/finding';
import type { FleetComparison, FleetReport, FleetRow } from '../../api/fleet';

const SEVERITY: Partial<Record<CheckState, number>> = { pass: 0, info: 1, warn: 2, fail: 3 };

/** Only two readings can prove that something got better. A problem that appears is worse, whatever came before. */
function directionOf(from: CheckState, to: CheckState): 'better' | 'worse' | 'unclear' {
  const [before, after] = [SEVERITY[from], SEVERITY[to]];
  if (before !== undefined && after !== undefined) return after < before ? 'better' : 'worse';
  return to === 'warn' || to === 'fail' ? 'worse' : 'unclear';
}

const nameKey = ({ name }: FleetRow): string => name.normalize().toLowerCase();
const newestFirst = (a: FleetRow, b: FleetRow): number =>
  Date.parse(b.capturedAt ?? '') - Date.parse(a.capturedAt ?? '');

/** A folder may hold several snapshots of one Mac. Only a serial number proves that, and then the newest counts. */
function macsOf({ macs }: FleetReport): FleetRow[] {
  const seen = new Set<string>();
  return macs
    .filter(({ isReadable }) => isReadable)
    .sort(newestFirst)
    .filter(
      ({ serialNumber }) => serialNumber === null || (!seen.has(serialNumber) && seen.add(serialNumber)),
    );
}

function byUniqueKey(macs: Iterable<FleetRow>, keyOf: (mac: FleetRow) => string | null) {
  const found = new Map<string, FleetRow | null>();
  for (const mac of macs) {
    const key = keyOf(mac);
    if (key !== null) found.set(key, found.has(key) ? null : mac);
  }
  return found;
}

/** The surest first. Two Macs may share a label, and the name of the file then tells them apart. */
const KEYS: ((mac: FleetRow) => string | null)[] = [
  ({ serialNumber }) => serialNumber,
  nameKey,
  (mac) => `${nameKey(mac)}\n${basename(mac.file).normalize()}`,
];

/** What changed from the earlier snapshots to the later ones. */
export function compareFleets(earlier: FleetReport, later: FleetReport): FleetComparison {
  const [missing, added] = [new Set(macsOf(earlier)), new Set(macsOf(later))];
  const earlierOf = new Map<FleetRow, FleetRow>();
  for (const keyOf of KEYS) {
    const candidates = byUniqueKey(missing, keyOf);
    for (const [key, after] of byUniqueKey(added, keyOf)) {
      const before = candidates.get(key);
      if (!before || !after) continue;
      const isReplaced =
        before.serialNumber && after.serialNumber && before.serialNumber !== after.serialNumber;
      if (isReplaced) continue;
      earlierOf.set(after, before);
      missing.delete(before);
      added.delete(after);
    }
  }

  const named = ({ name, file }: FleetRow) => ({ name, file });
  const comparison: FleetComparison = {
    since: earlier.sources,
    better: [],
    worse: [],
    unclear: [],
    newMacs: later.macs.filter((mac) => added.has(mac)).map(named),
    missingMacs: earlier.macs.filter((mac) => missing.has(mac)).map(named),
    unreadable: [...earlier.macs, ...later.macs].filter(({ isReadable }) => !isReadable).map(named),
  };
  for (const after of later.macs) {
    const before = earlierOf.get(after);
    if (!before) continue;
    for (const { id } of later.checks) {
      const [from = 'unknown', to = 'unknown'] = [before.checks[id], after.checks[id]];
      if (from !== to) comparison[directionOf(from, to)].push({ ...named(after), check: id, from, to });
    }
  }
  return comparison;
}
