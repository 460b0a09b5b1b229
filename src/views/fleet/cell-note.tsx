import { checkStateSchema } from '../../../electron/api/finding-schema';
import type { FleetCheck, FleetReport } from '../../../electron/api/fleet';
import { passRate } from '../../../electron/api/fleet-wording';
import { grouped } from '../../../electron/api/format';
import { STATE_WORDS } from '../../../electron/api/wording';
import { HEADING_ROW, type Column } from './columns';
import { wordOfCheck } from './grid-rows';
import { usePlace, type Cell } from './place';

function describeTotals({ totals, ignored, passRatio }: FleetCheck): string {
  const counts = checkStateSchema.options
    .map((state) => [STATE_WORDS[state], totals[state] - (state === 'skipped' ? ignored : 0)] as const)
    .map(([word, count]) => count > 0 && `${word} ${grouped(count)}`);
  const rate = passRatio !== null && `${passRate({ passRatio })} pass`;
  return [rate, ...counts, ignored > 0 && `Ignored ${grouped(ignored)}`].filter(Boolean).join(' · ');
}

function noteOn({ macs, checks }: FleetReport, column: Column, row: number): [string, string] {
  const { kind, title, checkId, textOf } = column;
  const mac = macs[row];
  if (!mac) {
    const check = kind === 'check' && checks.find(({ id }) => id === checkId);
    if (check) return [title, describeTotals(check)];
    return row === HEADING_ROW
      ? [title, 'Click to sort by this column.']
      : ['Totals', 'Click a number to show the Macs that it counts.'];
  }
  if (kind === 'name' || kind === 'state' || !mac.isReadable) return [mac.name, mac.headline];
  if (kind !== 'check' || checkId === null) return [mac.name, `${title}: ${textOf?.(mac) ?? 'not known'}`];
  return [mac.name, `${title}: ${wordOfCheck(mac, checkId)}. ${mac.exceptions[checkId]?.summary ?? ''}`];
}

/** Says in words what the cell under the pointer, or else the cursor, stands for. */
export function CellNote({
  shown,
  columns,
  cursor,
}: {
  shown: FleetReport;
  columns: Column[];
  cursor: Cell;
}) {
  const row = usePlace(({ pointed }) => pointed?.row) ?? cursor.row;
  const column = columns[usePlace(({ pointed }) => pointed?.column) ?? cursor.column];
  const [subject, note] = column ? noteOn(shown, column, row) : [];
  return (
    <p className="cell-note">
      <strong>{subject}</strong> <span>{note}</span>
    </p>
  );
}
