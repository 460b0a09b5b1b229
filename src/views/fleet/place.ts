import { create } from 'zustand';
import { FIRST_QUERY, type FleetQuery } from '../../../electron/api/fleet-query';
import { useFleet } from '../../stores/fleet';

/** The heading and the totals have negative rows, so that a Mac's row is its place in the list. */
export interface Cell {
  row: number;
  column: number;
}

interface Place {
  query: FleetQuery;
  showsChanges: boolean;
  cursor: Cell;
  pointed: Cell | null;
  scroll: { firstRow: number; leftPixels: number };
}

const START: Place = {
  query: FIRST_QUERY,
  showsChanges: false,
  cursor: { row: 0, column: 0 },
  pointed: null,
  scroll: { firstRow: 0, leftPixels: 0 },
};

/** Where the user is in the table. It outlives the view, so that the way back from a Mac finds it unchanged. */
export const usePlace = create<Place>(() => START);

export const changeQuery = (changes: Partial<FleetQuery>): void =>
  usePlace.setState(({ query, cursor, scroll }) => ({
    query: { ...query, ...changes },
    cursor: { ...cursor, row: Math.min(cursor.row, 0) },
    scroll: { ...scroll, firstRow: 0 },
  }));

useFleet.subscribe(({ table }, { table: before }) => {
  if (table?.id !== before?.id) usePlace.setState(START);
  else if (!table?.report.comparison !== !before?.report.comparison)
    usePlace.setState({ showsChanges: Boolean(table?.report.comparison) });
});
