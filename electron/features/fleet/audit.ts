// The parts of a report on many Macs, before any format draws them.
import { basename } from 'node:path';
import type { CheckState } from '../../api/finding';
import type { FleetChange, FleetCheck, FleetComparison, FleetReport, FleetRow } from '../../api/fleet';
import { isIgnored } from '../../api/fleet-totals';
import { groupBy } from '../../api/group-by';
import { STATE_WORDS } from '../../api/wording';
import { nameKey } from './compare';

type MacReference = Pick<FleetRow, 'name' | 'file'>;

const WORST_STATE_FIRST: readonly CheckState[] = ['fail', 'warn', 'unknown', 'skipped', 'info', 'pass'];

/** Names a Mac, with its file if another has the same label. */
export function namer(macs: readonly MacReference[]): (mac: MacReference) => string {
  const namesakes = groupBy(macs, nameKey);
  return (mac) => {
    const alike = namesakes.get(nameKey(mac)) ?? [];
    if (alike.length < 2) return mac.name;
    const isFileNameEnough = alike.filter(({ file }) => basename(file) === basename(mac.file)).length === 1;
    return `${mac.name} (${isFileNameEnough ? basename(mac.file) : mac.file})`;
  };
}

export const inOrder = (names: string[]): string[] =>
  names.sort(new Intl.Collator('en', { numeric: true }).compare);

interface Exception {
  check: FleetCheck;
  state: CheckState;
  word: string;
  summary: string;
}

export const byState = (a: { state: CheckState }, b: { state: CheckState }): number =>
  WORST_STATE_FIRST.indexOf(a.state) - WORST_STATE_FIRST.indexOf(b.state);

export const wordOf = (state: CheckState, isIgnoredByProfile: boolean): string =>
  isIgnoredByProfile ? 'Ignored' : STATE_WORDS[state];

/** With one check, that check's own state, so that one that was skipped does not read as passed. */
export function shownState(
  mac: FleetRow,
  [only, ...others]: readonly FleetCheck[],
): { state: CheckState; word: string } {
  if (!only || others.length > 0) return { state: mac.state, word: STATE_WORDS[mac.state] };
  const state = mac.checks[only.id] ?? 'unknown';
  return { state, word: wordOf(state, isIgnored(mac, only.id)) };
}

function exceptionOf(mac: FleetRow, check: FleetCheck): Exception[] {
  const [state, summary] = [mac.checks[check.id] ?? 'unknown', mac.exceptions[check.id]?.summary];
  if (summary === undefined) return [];
  return [{ check, state, word: wordOf(state, isIgnored(mac, check.id)), summary }];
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

export const COUNT_FIELDS = ['pass', 'info', 'warn', 'fail', 'unknown', 'ignored', 'skipped'];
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

interface ChangeGroup {
  heading: string;
  /** As "FileVault, from OK to Problem". Empty for Macs that are new or missing. */
  what: string;
  names: string[];
}

export function changeGroups({ checks, macs }: FleetReport, comparison: FleetComparison): ChangeGroup[] {
  const nameOf = namer([...macs, ...comparison.missingMacs]);
  const macOfFile = new Map(macs.map((mac) => [mac.file, mac]));
  const laterWord = ({ file, check, to }: FleetChange): string => {
    const mac = macOfFile.get(file);
    return wordOf(to, mac !== undefined && isIgnored(mac, check));
  };
  const changed = (heading: string, changes: FleetChange[]): ChangeGroup[] =>
    checks.flatMap(({ id, title }) => {
      const groups = groupBy(
        changes.filter(({ check }) => check === id),
        (change) => `${title}, from ${STATE_WORDS[change.from]} to ${laterWord(change)}`,
      );
      return [...groups].map(([what, group]) => ({ heading, what, names: group.map(nameOf) }));
    });
  return [
    ...changed('Worse', comparison.worse),
    ...changed('Better', comparison.better),
    ...changed('Unclear', comparison.unclear),
    { heading: 'New', what: '', names: comparison.newMacs.map(nameOf) },
    { heading: 'Missing', what: '', names: comparison.missingMacs.map(nameOf) },
    {
      heading: 'Out of order',
      what: 'The file is older than the one that it is compared with',
      names: comparison.outOfOrder.map(nameOf),
    },
    { heading: 'Unreadable', what: '', names: comparison.unreadable.map(({ file }) => file) },
  ].flatMap((group) => (group.names.length > 0 ? { ...group, names: inOrder(group.names) } : []));
}
