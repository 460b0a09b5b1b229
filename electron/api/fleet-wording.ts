// What the window, the terminal and the printed report all say of many snapshots.
import type { FleetCheck, FleetComparison, FleetExposure, FleetReport } from './fleet';
import { grouped, lastPartOf, percentRoundedDown, plural } from './format';

export const describeEmptyFolder = (folder: string): string =>
  `There are no files saved by Castellan in ${folder}.`;

const MOST_FOLDERS_NAMED = 3;

export function describeUnreadFolders(folders: readonly string[]): string[] {
  if (folders.length === 0) return [];
  const names = folders.slice(0, MOST_FOLDERS_NAMED).map(lastPartOf);
  const more = folders.length > MOST_FOLDERS_NAMED ? ', and more' : '';
  return [`Castellan did not look in ${plural(folders.length, 'subfolder')}: ${names.join(', ')}${more}.`];
}

/** Which version lists decided what is out of date. */
export const describeFeed = (feed: FleetReport['feed']): string =>
  feed
    ? `${feed.origin}${feed.asOf ? `, as of ${feed.asOf}` : ''}. Days behind still count only to the time of each snapshot.`
    : 'Each snapshot’s own copy';

/** A Mac that could not be checked is told apart from one that needs attention, and is never called well. */
export function fleetHeadline({ macs, emptyFolders, unreadFolders }: FleetReport): string {
  const gaps = [...emptyFolders.map(describeEmptyFolder), ...describeUnreadFolders(unreadFolders)];
  if (macs.length === 0) return gaps.join(' ') || 'There are no files saved by Castellan.';
  const troubled = macs.filter(({ state }) => state === 'fail' || state === 'warn').length;
  const unknown = macs.filter(({ state }) => state === 'unknown').length;
  const ofAll = (count: number): string => `${grouped(count)} of ${plural(macs.length, 'Mac')}`;

  const need = `${ofAll(troubled)} ${troubled === 1 ? 'needs' : 'need'} attention`;
  let answer =
    macs.length === 1
      ? 'The one Mac needs no attention'
      : `None of ${plural(macs.length, 'Mac')} needs attention`;
  if (troubled > 0)
    answer = unknown > 0 ? `${need}, and ${grouped(unknown)} more could not be fully checked` : need;
  else if (unknown > 0) answer = `${ofAll(unknown)} could not be fully checked`;
  return [`${answer}.`, ...gaps].join(' ');
}

/** Null when there is nothing to say: no Mac is behind, or macOS was not checked. */
export function describeFleetExposure(exposure: FleetExposure | null): string | null {
  if (!exposure) return null;
  const { macsBehind, macsWithExploitedFlaws, macsWithoutFigures, medianDays, mostDays, mostFlaws } =
    exposure;
  const sentences: string[] = [];
  if (medianDays !== null && mostDays !== null && mostFlaws !== null) {
    const [days, flaws] = [plural(mostDays, 'day'), plural(mostFlaws, 'security flaw')];
    sentences.push(
      macsBehind === 1
        ? `1 Mac is ${days} behind on macOS updates, which leaves ${flaws} unfixed.`
        : `${grouped(macsBehind)} Macs are behind on macOS updates by up to ${days} (median ${grouped(medianDays)}), which leaves up to ${flaws} unfixed.`,
    );
  }
  if (macsWithExploitedFlaws > 0)
    sentences.push(
      `${plural(macsWithExploitedFlaws, 'Mac lacks', 'Macs lack')} the fix for a security flaw that attackers have used.`,
    );
  if (macsWithoutFigures > 0)
    sentences.push(
      `For ${plural(macsWithoutFigures, 'Mac')}, Castellan cannot tell which macOS updates are missing.`,
    );
  return sentences.join(' ') || null;
}

/** Counts Macs, so one that got better in one check and worse in another is in both counts. */
export function describeComparison(comparison: FleetComparison): string {
  const { since, worse, better, unclear, newMacs, missingMacs, outOfOrder, unreadable } = comparison;
  const macsIn = (list: { file: string }[]): number => new Set(list.map(({ file }) => file)).size;
  const parts = (
    [
      [worse, 'Mac got worse', 'Macs got worse'],
      [better, 'Mac got better', 'Macs got better'],
      [unclear, 'Mac changed in an unclear way', 'Macs changed in an unclear way'],
      [newMacs, 'Mac is new', 'Macs are new'],
      [missingMacs, 'Mac is missing', 'Macs are missing'],
      [outOfOrder, 'Mac has its dates out of order', 'Macs have their dates out of order'],
      [unreadable, 'file could not be read', 'files could not be read'],
    ] as const
  ).flatMap(([list, one, many]) => (list.length > 0 ? plural(macsIn(list), one, many) : []));
  return `Since ${since.join(', ')}: ${parts.join(', ') || 'no check changed its state'}.`;
}

/** 299 of 300 is 99%, and 1 of 300 is not 0%. */
export function passRate({ passRatio }: Pick<FleetCheck, 'passRatio'>): string {
  if (passRatio === null) return 'n/a';
  return passRatio > 0 && passRatio < 0.01 ? '<1%' : percentRoundedDown(passRatio);
}
