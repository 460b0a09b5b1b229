import { create } from 'zustand';
import type { Events, Reply } from '../../electron/api/channels';
import type { FleetRow } from '../../electron/api/fleet';
import { bridge } from '../lib/bridge';
import { request } from '../lib/request';
import { useStatus } from './status';

interface FleetState {
  table: Events['fleet'];
  progress: Events['fleet-progress'];
  /** The Mac that a row opened, and the check that Status has yet to bring into view. */
  opened: (Reply<'fleet:open-row'> & { name: string; checkId: string | null }) | null;
}

export const useFleet = create<FleetState>(() => ({ table: null, progress: null, opened: null }));

/** Null unless the Mac on show was opened from the table. */
export function useOpenedRow(): FleetState['opened'] {
  const revision = useStatus(({ sourceRevision }) => sourceRevision);
  return useFleet(({ table, opened }) => (table && opened?.revision === revision ? opened : null));
}

export async function openMac({ file, name }: Pick<FleetRow, 'file' | 'name'>, checkId: string | null) {
  const reply = await request('fleet:open-row', { file });
  if (reply) useFleet.setState({ opened: { ...reply, name, checkId } });
}

export function connectFleet(): void {
  bridge.listen('fleet', (table) => useFleet.setState({ table }));
  bridge.listen('fleet-progress', (progress) => useFleet.setState({ progress }));
}
