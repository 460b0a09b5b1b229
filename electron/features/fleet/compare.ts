import { basename } from 'node:path';
import type { CheckState } from '../../api/finding';
import type { FleetComparison, FleetReport, FleetRow } from '../../api/fleet';
import { describeEmptyFolder } from '../../api/fleet-wording';
import { Refusal } from '../../base/errors';

const SEVERITY: Partial<Record<CheckState, number>> = { pass: 0, info: 1, warn: 2, fail: 3 };

/** Only two readings can prove that something got better. A problem that appears is worse, whatever came before. */
function directionOf(from: CheckState, to: CheckState): 'better' | 'worse' | 'unclear' {
  const [before, after] = [SEVERITY[from], SEVERITY[to]];
  if (before !== undefined && after !== undefined) return after < before ? 'better' : 'worse';
  return to === 'warn' || to === 'fail' ? 'worse' : 'unclear';
}

/** macOS may spell the same accented name in two ways, and ignores case in the names of files. */
const folded = (name: string): string => name.normalize().toLowerCase();
export const nameKey = ({ name }: Pick<FleetRow, 'name'>): string => folded(name);
const newestFirst = (a: FleetRow, b: FleetRow): number =>
  Date.parse(b.capturedAt ?? '') - Date.parse(a.capturedAt ?? '');

const hasLabel = ({ name, file }: FleetRow): boolean => name !== basename(file);

/** Of several snapshots of one Mac, the newest counts. Cloned virtual Macs share a serial number, so the names must agree too. */
function macsOf({ macs }: FleetReport): FleetRow[] {
  const seen = new Set<string>();
  return macs
    .filter(({ isReadable }) => isReadable)
    .sort(newestFirst)
    .filter((mac) => {
      const key = JSON.stringify([mac.serialNumber, mac.hostName, hasLabel(mac) && nameKey(mac)]);
      return mac.serialNumber === null || (!seen.has(key) && seen.add(key));
    });
}

function byUniqueKey(macs: Iterable<FleetRow>, clue: Clue) {
  const found = new Map<string, FleetRow | null>();
  for (const mac of macs) {
    const key = clue.keyOf(mac);
    if (key !== null) found.set(key, found.has(key) ? null : mac);
  }
  return found;
}

const fileKey = ({ file }: FleetRow): string => folded(basename(file));
const isOneFile = ({ sources, macs }: FleetReport): boolean =>
  sources.length === 1 && sources[0] === macs[0]?.file;

interface Clue {
  keyOf(mac: FleetRow): string | null;
  holdsFor?(before: FleetRow, after: FleetRow): boolean;
}

/** The surest first. Two Macs may share a label, and the name of the file then tells them apart. */
const CLUES: Clue[] = [
  { keyOf: ({ serialNumber }) => serialNumber },
  { keyOf: ({ serialNumber, hostName }) => serialNumber && hostName && `${serialNumber}\n${hostName}` },
  { keyOf: nameKey },
  { keyOf: (mac) => `${nameKey(mac)}\n${fileKey(mac)}` },
  // A Mac that was given its label between the two.
  { keyOf: fileKey, holdsFor: (before, after) => !hasLabel(before) || !hasLabel(after) },
];

/** Whoever compares one file with another means the same Mac, whatever the two are called. */
const ANY_NAME: Clue = { keyOf: () => '' };

function pairUp(earlier: FleetReport, later: FleetReport) {
  const [missing, added] = [new Set(macsOf(earlier)), new Set(macsOf(later))];
  const earlierOf = new Map<FleetRow, FleetRow>();
  for (const clue of isOneFile(earlier) && isOneFile(later) ? [ANY_NAME] : CLUES) {
    const candidates = byUniqueKey(missing, clue);
    for (const [key, after] of byUniqueKey(added, clue)) {
      const before = candidates.get(key);
      if (!before || !after || clue.holdsFor?.(before, after) === false) continue;
      const isReplaced =
        before.serialNumber && after.serialNumber && before.serialNumber !== after.serialNumber;
      if (isReplaced) continue;
      earlierOf.set(after, before);
      missing.delete(before);
      added.delete(after);
    }
  }
  return { earlierOf, missing, added };
}

/** Every Mac would otherwise be called new. */
function requireEarlier({ emptyFolders: [empty], macs }: FleetReport): void {
  if (empty === undefined && macs.some(({ isReadable }) => isReadable)) return;
  const cause = empty === undefined ? macs[0]?.headline : describeEmptyFolder(empty);
  throw new Refusal(`There is nothing to compare with. ${cause ?? ''}`);
}

/** What changed from the earlier snapshots to the later ones. Refuses two sides that cannot be compared. */
export function compareFleets(earlier: FleetReport, later: FleetReport): FleetComparison {
  requireEarlier(earlier);
  const { earlierOf, missing, added } = pairUp(earlier, later);
  const outOfOrder = new Set(
    [...earlierOf].flatMap(([after, before]) => (newestFirst(after, before) > 0 ? after : [])),
  );
  if (outOfOrder.size > 0 && outOfOrder.size === earlierOf.size)
    throw new Refusal(
      `${earlier.sources.join(', ')} is newer than ${later.sources.join(', ')}. Swap the two.`,
    );

  const named = ({ name, file }: FleetRow) => ({ name, file });
  const comparison: FleetComparison = {
    since: earlier.sources,
    better: [],
    worse: [],
    unclear: [],
    newMacs: later.macs.filter((mac) => added.has(mac)).map(named),
    missingMacs: earlier.macs.filter((mac) => missing.has(mac)).map(named),
    outOfOrder: later.macs.filter((mac) => outOfOrder.has(mac)).map(named),
    unreadable: [...earlier.macs, ...later.macs].filter(({ isReadable }) => !isReadable).map(named),
  };
  for (const after of later.macs) {
    const before = earlierOf.get(after);
    if (!before) continue;
    for (const { id } of later.checks) {
      // The earlier table has no column for the profile if no profile was at fault.
      const [from = 'skipped', to = 'unknown'] = [before.checks[id], after.checks[id]];
      const direction = outOfOrder.has(after) ? 'unclear' : directionOf(from, to);
      if (from !== to) comparison[direction].push({ ...named(after), check: id, from, to });
    }
  }
  return comparison;
}
