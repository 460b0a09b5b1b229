import { useEffect } from 'react';
import { create } from 'zustand';
import type { Depth } from '../../components/finding-row';
import { showRow } from '../../lib/show-row';
import { useFleet, useOpenedRow } from '../../stores/fleet';

interface Revealed {
  checkId: string;
  depth: Depth;
}

const useRevealed = create<{ revealed: Revealed | null }>(() => ({ revealed: null }));

export const revealCheck = (checkId: string, depth: Depth): void =>
  useRevealed.setState({ revealed: { checkId, depth } });

/** The check whose row, and any fold around it, must open in this render. Its row is then brought into view. */
export function useRevealedCheck(areRowsSettled: boolean): Revealed | null {
  const opened = useOpenedRow();
  const { revealed } = useRevealed();

  // A cell that was chosen in All Macs waits until the rows have stopped moving.
  useEffect(() => {
    if (!opened?.checkId || !areRowsSettled) return;
    useFleet.setState({ opened: { ...opened, checkId: null } });
    revealCheck(opened.checkId, 'evidence');
  }, [opened, areRowsSettled]);

  useEffect(() => {
    if (!revealed) return;
    showRow(`check-${revealed.checkId}`);
    useRevealed.setState({ revealed: null });
  }, [revealed]);
  return revealed;
}
