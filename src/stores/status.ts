import { create } from 'zustand';
import type { StatusView } from '../../electron/api/status';
import { bridge } from '../lib/bridge';
import { request } from '../lib/request';

/** A mirror of the main process's state. The window never judges anything itself. */
export const useStatus = create<StatusView>(() => ({
  source: { kind: 'live', name: null },
  sourceRevision: 0,
  report: null,
  answer: null,
  attentionIds: [],
  acknowledgedIds: [],
  pendingIds: null,
  error: null,
  notices: [],
  samples: [],
  canReadThisMac: true,
  allowsPrereleases: true,
  allowsAskApple: true,
}));

/** Whether the window shows this Mac, and not a sample or a checkup file. */
export const useIsLive = (): boolean => useStatus(({ source }) => source.kind === 'live');

export async function connectStatus(): Promise<void> {
  bridge.listen('status', (view) => useStatus.setState(view));
  useStatus.setState((await request('status:get')) ?? {});
}
