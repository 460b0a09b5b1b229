import { useEffect, useEffectEvent, type KeyboardEvent } from 'react';
import { localTime } from '../../../electron/api/format';
import type { LogRow, LogTally } from '../../../electron/api/logs';
import { useReply } from '../../lib/use-reply';
import { useRowWindow } from '../../lib/use-row-window';
import { chooseEntry, useLogs } from '../../stores/logs';
import { EntryDetails } from './entry-details';

const SIZES = { rowPixels: 22, headPixels: 22 };
const COLUMNS = ['Time', 'Level', 'Process', 'Message'];
/** Asked for before the table has been measured, so that its first rows need not wait for that. */
const LEAST_ROWS_ASKED_FOR = 40;
const MOST_ROWS_ASKED_FOR = 500;

function Row({ row, isChosen }: { row: LogRow; isChosen: boolean }) {
  const { position, timeMs, level, process, message } = row;
  const time = timeMs === null ? null : localTime(timeMs);
  return (
    <div
      role="row"
      id={`entry-${position}`}
      tabIndex={-1}
      aria-rowindex={position + 2}
      aria-selected={isChosen}
      className={position % 2 === 1 ? 'odd' : undefined}
      onMouseDown={(event) => {
        // The grid keeps the focus, as this row goes when it scrolls away.
        event.preventDefault();
        event.currentTarget.closest<HTMLElement>('[role=grid]')?.focus();
        chooseEntry(position, event.shiftKey);
      }}
    >
      <span role="gridcell">
        <span className="entry-date">{time?.slice(5, 11)}</span>
        {time?.slice(11) ?? '—'}
      </span>
      <span role="gridcell" className={level === 'error' || level === 'fault' ? 'level grave' : 'level'}>
        {level}
      </span>
      <span role="gridcell">{process}</span>
      <span role="gridcell">{message}</span>
    </div>
  );
}

/** Only the rows in view exist, here or in the main process. */
export function EntryTable({ tally: { matchCount, revision, isFiltering } }: { tally: LogTally }) {
  const { scroller, first, wholeRows, heightPixels, travelPixels, onScroll, reveal, scrollToRow } =
    useRowWindow(matchCount, SIZES);
  const { chosen, anchor } = useLogs();
  const centre = useEffectEvent((position: number) => {
    // The button that led here has gone, and the arrow keys should go on from this entry.
    if (document.activeElement === document.body) scroller.current?.focus({ preventScroll: true });
    if (position < first || position >= first + wholeRows)
      scrollToRow(Math.max(0, position - Math.floor(wholeRows / 2)));
  });
  // Show in the Log selects an entry that may be anywhere, and perhaps before the table has been measured.
  useEffect(() => {
    if (chosen !== null && heightPixels > 0) centre(chosen);
  }, [chosen, heightPixels]);
  const count = Math.min(Math.max(wholeRows + 1, LEAST_ROWS_ASKED_FOR), MOST_ROWS_ASKED_FOR);
  const reply = useReply('logs:rows', revision, { first, count });
  const rows = reply?.ok ? reply.value : [];

  function onKeyDown(event: KeyboardEvent): void {
    const from = chosen ?? first - 1;
    const targets: Record<string, number> = {
      ArrowDown: from + 1,
      ArrowUp: from - 1,
      PageDown: from + wholeRows,
      PageUp: from - wholeRows,
      Home: 0,
      End: Infinity,
    };
    const target = targets[event.key];
    if (event.key === 'Escape') chooseEntry(null);
    if (target === undefined || matchCount === 0) return;
    event.preventDefault();
    const position = Math.min(Math.max(target, 0), matchCount - 1);
    chooseEntry(position, event.shiftKey);
    reveal(position);
  }

  return (
    <div className="log-browser">
      <div
        ref={scroller}
        className="entry-table"
        role="grid"
        tabIndex={0}
        aria-label="Entries"
        aria-multiselectable
        aria-rowcount={matchCount + 1}
        aria-activedescendant={
          rows.some(({ position }) => position === chosen) ? `entry-${chosen}` : undefined
        }
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div className="entry-rows" role="rowgroup" style={{ height: heightPixels || '100%' }}>
          <div role="row" aria-rowindex={1}>
            {COLUMNS.map((title) => (
              <span key={title} role="columnheader">
                {title}
              </span>
            ))}
          </div>
          {rows.map((row) => (
            <Row key={row.position} row={row} isChosen={row.position === chosen || row.position === anchor} />
          ))}
        </div>
        <div style={{ height: travelPixels }} />
      </div>
      {reply?.ok === false ? (
        <p className="empty">{reply.error}</p>
      ) : (
        matchCount === 0 &&
        !isFiltering && <p className="empty">No entry matches the search and filters above.</p>
      )}
      {chosen !== null && chosen < matchCount && (
        <EntryDetails position={chosen} onClose={() => chooseEntry(null)} />
      )}
    </div>
  );
}
