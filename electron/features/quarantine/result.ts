// What a removal or a restore came to, told by where the files are now.
import * as z from 'zod/mini';
import { cancellation, failure, type Conclusion } from '../../actions/action';
import type { Run } from '../../actions/run';
import type { Entry, PlacedItem } from './entries';
import { hasArrived, hasMovedMain, type Direction } from './position';

export const intentSchema = z.object({
  entries: z.array(z.string()),
  direction: z.enum(['remove', 'restore']),
});
export type MovesIntent = z.infer<typeof intentSchema>;

const PLACES: Record<PlacedItem['place'], string> = {
  held: 'in the quarantine',
  home: 'installed',
  replaced: 'replaced by another copy',
  gone: 'not installed',
};

export const changesOf = (entries: readonly Entry[], direction: Direction): Conclusion['changes'] =>
  entries
    .filter(({ path }, index) => entries.findIndex((other) => other.path === path) === index)
    .map((entry) => {
      const { id, main } = entry;
      const before = direction === 'remove' ? 'home' : hasMovedMain(entry) ? 'held' : main.place;
      return { id, title: id, before: PLACES[before], after: PLACES[main.place] };
    });

/** Null when every file has arrived. */
export function shortfallOf(
  { entries: names, direction }: MovesIntent,
  entries: readonly Entry[],
  run: Run | null,
  noun: string,
): Conclusion | null {
  if (entries.length === names.length && entries.every((entry) => hasArrived(entry, direction))) return null;
  const rest =
    entries.length === 0
      ? 'Nothing was moved.'
      : `Nothing is lost: the list of ${noun} shows what has moved, and what you can do next.`;
  return run?.ending === 'cancelled'
    ? cancellation(`Stopped. ${rest}`)
    : failure(`Castellan could not finish, because ${run?.cause || 'a file did not move'}. ${rest}`);
}
