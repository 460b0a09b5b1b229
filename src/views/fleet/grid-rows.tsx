import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo } from 'react';
import type { CheckState } from '../../../electron/api/finding';
import type { FleetCheck, FleetRow } from '../../../electron/api/fleet';
import { CHECK_FILTER_WORDS, stateOfCheck, type FleetQuery } from '../../../electron/api/fleet-query';
import { isIgnored } from '../../../electron/api/fleet-totals';
import { STATE_WORDS } from '../../../electron/api/wording';
import { HEADING_ROW, isSortedBy, TOTALS, type Column } from './columns';

export const CURSOR_ID = 'fleet-cursor';

interface RowProps {
  columns: Column[];
  /** Null unless the cursor is in this row. */
  cursorColumn: number | null;
}

export const wordOfCheck = (mac: FleetRow, id: string): string =>
  isIgnored(mac, id) ? 'Ignored' : STATE_WORDS[stateOfCheck(mac, id)];

const rowAttributes = (row: number) => ({ role: 'row', 'aria-rowindex': row - HEADING_ROW + 1 });
const idIf = (isCursor: boolean) => (isCursor ? CURSOR_ID : undefined);

export function HeadingRow({ columns, cursorColumn, query }: RowProps & { query: FleetQuery }) {
  const Arrow = query.isDescending ? ArrowDown : ArrowUp;
  const order = query.isDescending ? 'descending' : 'ascending';
  return (
    <div {...rowAttributes(HEADING_ROW)} className="headings">
      {columns.map((column, index) => (
        <span
          key={index}
          role="columnheader"
          id={idIf(index === cursorColumn)}
          className={column.kind}
          aria-sort={isSortedBy(query, column) ? order : undefined}
        >
          <span className="heading">
            {isSortedBy(query, column) && <Arrow size={11} strokeWidth={2.5} aria-hidden />}
            <span>{column.title}</span>
          </span>
        </span>
      ))}
    </div>
  );
}

export function TotalRow({
  columns,
  cursorColumn,
  row,
  checks,
}: RowProps & { row: number; checks: FleetCheck[] }) {
  const total = TOTALS.at(row);
  if (!total) return null;
  const states: readonly CheckState[] = total.states;
  return (
    <div {...rowAttributes(row)} className="totals">
      {columns.map(({ kind, checkId }, index) => {
        const check = kind === 'check' ? checks.find(({ id }) => id === checkId) : undefined;
        const count = check && states.reduce((sum, state) => sum + check.totals[state], 0);
        const state = states.find((each) => check?.totals[each]);
        return (
          <span
            key={index}
            role={kind === 'name' ? 'rowheader' : 'gridcell'}
            id={idIf(index === cursorColumn)}
            className={count ? `${kind} counted state-${state}` : kind}
          >
            {kind === 'name' ? CHECK_FILTER_WORDS[total.filter] : count}
          </span>
        );
      })}
    </div>
  );
}

export const MacRow = memo(function MacRow(props: RowProps & { row: number; mac: FleetRow }) {
  const { columns, cursorColumn, row, mac } = props;
  return (
    <div {...rowAttributes(row)} className={row % 2 === 1 ? 'mac-row odd' : 'mac-row'}>
      {columns.map(({ kind, checkId, textOf }, index) => {
        const id = idIf(index === cursorColumn);
        if (textOf) {
          const text = textOf(mac);
          return (
            <span
              key={index}
              role={kind === 'name' ? 'rowheader' : 'gridcell'}
              id={id}
              className={text === null || (kind === 'figure' && text === '0') ? `${kind} muted` : kind}
            >
              {text ?? '—'}
            </span>
          );
        }
        // The style sheet draws each word's mark.
        const word = checkId === null ? STATE_WORDS[mac.state] : wordOfCheck(mac, checkId);
        return <span key={index} role="gridcell" id={id} className={kind} aria-label={word} />;
      })}
    </div>
  );
});
