import { useEffect } from 'react';
import { useFleet, useOpenedRow } from '../../stores/fleet';

/** Opens the row of the check whose cell was chosen in the table, once the rows have stopped moving. */
export function useRevealedCheck(areRowsSettled: boolean): void {
  const opened = useOpenedRow();
  useEffect(() => {
    if (!opened?.checkId || !areRowsSettled) return;
    const row = document.getElementById(`check-${opened.checkId}`);
    if (!(row instanceof HTMLDetailsElement)) return;
    useFleet.setState({ opened: { ...opened, checkId: null } });
    // Its evidence is built only when it has opened, and until then the page may be too short to scroll.
    const growth = new ResizeObserver(() => {
      if (!row.querySelector('.row-body')) return;
      growth.disconnect();
      row.scrollIntoView({ block: 'nearest' });
      row.querySelector('summary')?.focus();
    });
    growth.observe(row);
    row.open = true;
  }, [opened, areRowsSettled]);
}
