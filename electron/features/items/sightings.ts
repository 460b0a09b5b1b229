// Which items are new or changed since Castellan last looked.
import type { Item, ItemRemoval } from '../../api/items';
import type { KeyedEvent } from '../history/events';
import { folded } from '../software/names';
import type { Memory, Revision, SeenItem } from './item-store';
import { makerOf, nameItems } from './names';

export interface Sighting {
  /** Null for what has no row. That is remembered, but is never news. */
  item: Item | null;
  identity: string;
  /** The folder or list in which it was found. Each has a baseline of its own. */
  source: string;
  /** A hash of what it runs. Null when that could not be read, or is its app's to change. */
  fingerprint: string | null;
}

export interface Survey {
  /** When the scan began. */
  startedAt: string;
  now: string;
  sightings: readonly Sighting[];
  /** The sources that were read whole. */
  readSources: ReadonlySet<string>;
  /** Those among them from which a missing item has surely gone. */
  provingSources: ReadonlySet<string>;
  removals: readonly ItemRemoval[];
}

/** The source of the folders of apps that could not be read. Each one's identity is its path. */
export const CLOSED_FOLDERS = 'closed';

export const identityOfPath = (path: string): string => `file ${folded(path)}`;

function eventOf(item: Item, identity: string, news: 'New' | 'Changed', time: string): KeyedEvent {
  return {
    key: JSON.stringify(['item', time, identity]),
    time,
    kind: 'change',
    subject: 'background-items',
    title: `${news} background item: ${makerOf(item) ? `${nameItems([item])} (${item.id})` : item.id}`,
    detail: `This item can start by itself${item.program === null ? '' : `, and runs ${item.program}`}. That is usual after you install or update an app. If you did neither, look under ${item.group} in Background Items.`,
    state: 'info',
    version: null,
    routine: false,
  };
}

export function revisionOf({ seen, baselines }: Memory, survey: Survey): Revision {
  const { startedAt, now, sightings, readSources, provingSources, removals } = survey;
  const revision: Revision = {
    seen: [],
    baselines: [...readSources]
      .filter((source) => !baselines.has(source))
      .map((source) => [source, startedAt]),
    events: [],
  };
  const removed = (test: (removal: ItemRemoval) => boolean): Set<string> =>
    new Set(removals.filter(test).map(({ path }) => identityOfPath(path)));
  const quarantined = removed(({ stage }) => stage === 'removed' || stage === 'interrupted');
  const reinstalled = removed(({ stage }) => stage === 'reinstalled');
  const restored = removed(({ direction }) => direction === 'restore');
  // The window and the command line can scan at once, and the slower must not undo what the later one saw.
  const isOvertaken = ({ revisedAt }: SeenItem): boolean =>
    Date.parse(revisedAt) > Date.parse(startedAt) && Date.parse(revisedAt) <= Date.parse(now);

  const closed = [...seen.values()].filter(
    ({ source, presence }) => source === CLOSED_FOLDERS && presence === 'present',
  );

  function hasArrived({ item, identity, source }: Sighting, known: SeenItem | undefined): boolean {
    const wasHidden = closed.some((folder) => item?.path?.startsWith(`${folder.identity}/`));
    if (!known) return baselines.has(source) && !restored.has(identity) && !wasHidden;
    return known.presence === 'gone' || (known.presence === 'quarantined' && reinstalled.has(identity));
  }

  const present = new Map(sightings.map((sighting) => [sighting.identity, sighting]));
  for (const sighting of present.values()) {
    const { identity, source, item } = sighting;
    const known = seen.get(identity);
    const fingerprint = sighting.fingerprint ?? known?.fingerprint ?? null;
    if (known && (isOvertaken(known) || (known.presence === 'present' && known.fingerprint === fingerprint)))
      continue;
    const isArrival = item !== null && hasArrived(sighting, known);
    const isChange = Boolean(known?.fingerprint) && known?.fingerprint !== fingerprint;
    const event =
      item && (isArrival || isChange)
        ? eventOf(item, identity, isArrival ? 'New' : 'Changed', startedAt)
        : null;
    if (event) revision.events.push(event);
    revision.seen.push({
      identity,
      source,
      fingerprint,
      firstSeenAt: known && !isArrival ? known.firstSeenAt : startedAt,
      revisedAt: startedAt,
      isNew: isArrival || (known?.isNew ?? false),
      presence: 'present',
      // An orphan makes the check warn, which has a notification of its own.
      untoldEvent: event && item?.verdict !== 'orphan' ? event.key : (known?.untoldEvent ?? null),
    });
  }

  for (const known of seen.values()) {
    const { identity, source } = known;
    if (present.has(identity) || !provingSources.has(source) || isOvertaken(known)) continue;
    const presence = quarantined.has(identity) ? 'quarantined' : 'gone';
    // A quarantine that cannot be read for once must not turn a later restore into news.
    if (known.presence !== presence && known.presence !== 'quarantined')
      revision.seen.push({ ...known, presence, revisedAt: startedAt });
  }
  return revision;
}
