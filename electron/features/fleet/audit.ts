// The parts of a report on many Macs, before any format draws them.
import type { CheckState } from '../../api/finding';
import type { FleetChange, FleetCheck, FleetComparison, FleetReport, FleetRow } from '../../api/fleet';
import { isIgnored } from '../../api/fleet-totals';
import { groupBy } from '../../api/group-by';
import { STATE_WORDS } from '../../api/wording';

type MacReference = Pick<FleetRow, 'name' | 'file'>;

const WORST_STATE_FIRST: readonly CheckState[] = ['fail', 'warn', 'unknown', 'skipped', 'info', 'pass'];

/** Names a Mac, with its file if another has the same label. */
export function namer(macs: readonly MacReference[]): (mac: MacReference) => string {
  const keyOf = ({ name }: MacReference): string => name.normalize().toLowerCase();
  const namesakes = groupBy(macs, keyOf);
  return (mac) => ((namesakes.get(keyOf(mac))?.length ?? 0) > 1 ? `${mac.name} (${mac.file})` : mac.name);
}

export interface Exception {
  check: FleetCheck;
  state: CheckState;
  word: string;
  summary: string;
}

const byState = (a: Exception, b: Exception): number =>
  WORST_STATE_FIRST.indexOf(a.state) - WORST_STATE_FIRST.indexOf(b.state);

function exceptionOf(mac: FleetRow, check: FleetCheck): Exception[] {
  const [state, summary] = [mac.checks[check.id] ?? 'unknown', mac.exceptions[check.id]?.summary];
  if (summary === undefined) return [];
  return [{ check, state, word: isIgnored(mac, check.id) ? 'Ignored' : STATE_WORDS[state], summary }];
}

/** The worst first. */
export const exceptionsOf = (mac: FleetRow, checks: readonly FleetCheck[]): Exception[] =>
  checks.flatMap((check) => exceptionOf(mac, check)).sort(byState);

/** Each reason once, with the Macs that share it, which keeps a report on hundreds to a few pages. */
export function sharedExceptions(
  check: FleetCheck,
  macs: readonly FleetRow[],
): (Exception & { macs: FleetRow[] })[] {
  const shared = new Map<string, Exception & { macs: FleetRow[] }>();
  for (const mac of macs) {
    for (const exception of exceptionOf(mac, check)) {
      const key = `${exception.word}\n${exception.summary}`;
      const group = shared.get(key) ?? { ...exception, macs: [] };
      group.macs.push(mac);
      shared.set(key, group);
    }
  }
  return [...shared.values()].sort((a, b) => byState(a, b) || b.macs.length - a.macs.length);
}

export const COUNT_HEADINGS = ['OK', 'Note', 'Warning', 'Problem', 'Unknown', 'Ignored', 'Skipped'];

/** In the order of `COUNT_HEADINGS`. They add up to the number of Macs. */
export const countsOf = ({ totals, ignored }: FleetCheck): number[] => [
  totals.pass,
  totals.info,
  totals.warn,
  totals.fail,
  totals.unknown,
  ignored,
  totals.skipped - ignored,
];

export interface ChangeGroup {
  heading: string;
  /** As "FileVault: OK to Problem". Empty for Macs that are new or missing. */
  what: string;
  names: string[];
}

export function changeGroups({ checks, macs }: FleetReport, comparison: FleetComparison): ChangeGroup[] {
  const nameOf = namer([...macs, ...comparison.missingMacs]);
  const changed = (heading: string, changes: FleetChange[]): ChangeGroup[] =>
    checks.flatMap(({ id, title }) => {
      const groups = groupBy(
        changes.filter(({ check }) => check === id),
        ({ from, to }) => `${title}: ${STATE_WORDS[from]} to ${STATE_WORDS[to]}`,
      );
      return [...groups].map(([what, group]) => ({ heading, what, names: group.map(nameOf) }));
    });
  return [
    ...changed('Worse', comparison.worse),
    ...changed('Better', comparison.better),
    ...changed('Unclear', comparison.unclear),
    { heading: 'New', what: '', names: comparison.newMacs.map(nameOf) },
    { heading: 'Missing', what: '', names: comparison.missingMacs.map(nameOf) },
    { heading: 'Unreadable', what: '', names: comparison.unreadable.map(({ file }) => file) },
  ].filter(({ names }) => names.length > 0);
}
