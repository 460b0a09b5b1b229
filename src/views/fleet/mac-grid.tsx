import { useEffect, useLayoutEffect, useRef, type KeyboardEvent, type MouseEvent } from 'react';
import type { FleetReport } from '../../../electron/api/fleet';
import { UNFILTERED } from '../../../electron/api/fleet-query';
import { Button } from '../../components/button';
import { useRowWindow } from '../../lib/use-row-window';
import { openMac } from '../../stores/fleet';
import { CellNote } from './cell-note';
import { HEADING_ROW, NAME_PIXELS, sortingBy, TOTALS, type Column } from './columns';
import { CURSOR_ID, HeadingRow, MacRow, TotalRow } from './grid-rows';
import { changeQuery, usePlace, type Cell } from './place';

// As in fleet.css.
const ROW_PIXELS = 22;
const HEAD_PIXELS = 104 + 20 * TOTALS.length;
/** A slanted heading leans this far to the right of its column. */
const LEAN_PIXELS = 100;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

function cellAt({ target }: MouseEvent): Cell | null {
  const cell = target instanceof Element ? target.closest('[role=row] > *') : null;
  const row = cell?.parentElement;
  if (!cell || !row) return null;
  return { row: Number(row.ariaRowIndex) - 1 + HEADING_ROW, column: [...row.children].indexOf(cell) };
}

function moved({ row, column }: Cell, event: KeyboardEvent, pageRows: number): Cell | undefined {
  const isFar = event.metaKey || event.ctrlKey;
  const step = isFar ? Infinity : 1;
  return {
    ArrowDown: { row: row + step, column },
    ArrowUp: { row: row - step, column },
    ArrowRight: { row, column: column + step },
    ArrowLeft: { row, column: column - step },
    PageDown: { row: row + pageRows, column },
    PageUp: { row: Math.max(row - pageRows, Math.min(row, 0)), column },
    Home: { row: 0, column },
    End: { row: Infinity, column },
  }[event.key];
}

function revealColumn(grid: HTMLElement | null, columns: Column[], index: number): void {
  if (!grid || index <= 0) return;
  const left = columns.slice(0, index).reduce((sum, { widthPixels }) => sum + widthPixels, 0);
  const right = left + (columns[index]?.widthPixels ?? 0) + LEAN_PIXELS;
  grid.scrollLeft = clamp(grid.scrollLeft, right - grid.clientWidth, left - NAME_PIXELS);
}

/** Macs by checks. It is one tab stop, and only the rows in view exist. */
export function MacGrid({ shown, columns }: { shown: FleetReport; columns: Column[] }) {
  const { macs, checks } = shown;
  const query = usePlace((place) => place.query);
  const wanted = usePlace((place) => place.cursor);
  const { scroller, first, wholeRows, heightPixels, travelPixels, onScroll, reveal, scrollToRow } =
    useRowWindow(macs.length, { rowPixels: ROW_PIXELS, headPixels: HEAD_PIXELS });
  const inGrid = ({ row, column }: Cell): Cell => ({
    row: clamp(row, HEADING_ROW, macs.length - 1),
    column: clamp(column, 0, columns.length - 1),
  });
  const cursor = inGrid(wanted);
  const cursorIn = (row: number): number | null => (cursor.row === row ? cursor.column : null);

  // Back to where the user was, once the grid has its size, and to the top when the query has changed.
  const placedFor = useRef<typeof query | null>(null);
  useLayoutEffect(() => {
    const grid = scroller.current;
    if (!grid || heightPixels === 0) return;
    const before = placedFor.current;
    placedFor.current = query;
    const { firstRow, leftPixels } = usePlace.getState().scroll;
    if (firstRow !== first) {
      if (before !== query) scrollToRow(firstRow);
      else usePlace.setState({ scroll: { firstRow: first, leftPixels } });
    }
    if (!before) grid.scrollTo({ left: leftPixels });
    else if (query.check && query.check.id !== before.check?.id) {
      const index = columns.findIndex(({ kind, checkId }) => kind === 'check' && checkId === query.check?.id);
      revealColumn(grid, columns, index);
    }
  });
  useEffect(() => {
    // The arrow keys of the switch between Macs and changes must keep working.
    if (!(document.activeElement instanceof HTMLInputElement)) scroller.current?.focus();
    return () => usePlace.setState({ pointed: null });
  }, [scroller]);

  function activate(cell: Cell): void {
    const [column, mac, total] = [columns[cell.column], macs[cell.row], TOTALS.at(cell.row)];
    usePlace.setState({ cursor: cell });
    if (!column) return;
    if (mac) void openMac(mac, column.checkId);
    else if (cell.row === HEADING_ROW) changeQuery(sortingBy(query, column));
    else if (total && column.kind === 'check' && column.checkId) {
      const isOn = query.check?.id === column.checkId && query.check.is === total.filter;
      changeQuery({ check: isOn ? null : { id: column.checkId, is: total.filter } });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const target = moved(cursor, event, wholeRows);
    if (!target && event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (!target) return activate(cursor);
    const next = inGrid(target);
    usePlace.setState({ cursor: next, pointed: null });
    if (next.row !== cursor.row || next.row >= 0) reveal(Math.max(next.row, 0));
    revealColumn(scroller.current, columns, next.column);
  }

  const template = columns.map(({ widthPixels }) => `${widthPixels}px`).join(' ');
  const isCursorDrawn = cursor.row < 0 || (cursor.row >= first && cursor.row <= first + wholeRows);
  return (
    <div className="fleet-table">
      <div
        ref={scroller}
        className="mac-grid"
        role="grid"
        tabIndex={0}
        aria-label="Macs by checks"
        aria-rowcount={macs.length - HEADING_ROW}
        aria-activedescendant={isCursorDrawn ? CURSOR_ID : undefined}
        onScroll={({ currentTarget: { scrollLeft } }) => {
          onScroll();
          usePlace.setState(({ scroll }) => ({ scroll: { ...scroll, leftPixels: scrollLeft } }));
        }}
        onKeyDown={onKeyDown}
        onClick={(event) => {
          const cell = cellAt(event);
          if (cell) activate(cell);
        }}
        onMouseMove={(event) => usePlace.setState({ pointed: cellAt(event) })}
        onMouseLeave={() => usePlace.setState({ pointed: null })}
      >
        <div role="rowgroup" style={{ height: heightPixels || '100%', gridTemplateColumns: template }}>
          <HeadingRow columns={columns} cursorColumn={cursorIn(HEADING_ROW)} query={query} />
          {TOTALS.map(({ filter }, index) => {
            const row = index - TOTALS.length;
            return (
              <TotalRow
                key={filter}
                row={row}
                columns={columns}
                cursorColumn={cursorIn(row)}
                checks={checks}
              />
            );
          })}
          {macs.slice(first, first + wholeRows + 1).map((mac, slot) => (
            // By slot, so that a new order changes the cells that differ and builds none.
            <MacRow
              key={slot}
              row={first + slot}
              mac={mac}
              columns={columns}
              cursorColumn={cursorIn(first + slot)}
            />
          ))}
        </div>
        <div style={{ height: travelPixels }} />
      </div>
      {macs.length === 0 && (
        <div className="empty">
          <p>No Mac matches the search and filters.</p>
          <Button onClick={() => changeQuery(UNFILTERED)}>Show Every Mac</Button>
        </div>
      )}
      <CellNote shown={shown} columns={columns} cursor={cursor} />
    </div>
  );
}
