import type { FleetRow } from '../api/fleet';
import { Refusal } from '../base/errors';
import type { Castellan, FeedOptions } from '../compose';
import type { BusyWork } from './busy-work';
import type { Handlers } from './dispatch';
import type { ShownMac } from './shown-mac';
import type { AppWindow } from './window';
import { namesManySnapshots } from '../features/fleet/many-snapshots';
import { Session } from './session';

/** Opens snapshots by their paths: one as the Mac on show, and several, or a folder, as a table. */
export function createFleetSession(
  castellan: Castellan,
  feed: FeedOptions,
  shown: ShownMac,
  window: AppWindow,
  busy: BusyWork,
) {
  const table = new Session<FleetRow[]>((state) => {
    if (state.stage === 'finished' || state.stage === 'idle') window.send('fleet', state.value);
  });

  async function summarise(paths: string[], signal: AbortSignal): Promise<FleetRow[]> {
    const { summariseSnapshots } = await import('../features/fleet/summarise');
    const report = await summariseSnapshots(paths, {
      open: await castellan.snapshotOpener(feed),
      scope: 'all',
      nowMs: Date.now(),
      signal,
      onProgress: (done, total) =>
        signal.aborted ||
        window.send('message', { tone: 'busy', text: `Reading the snapshots, ${done} of ${total}…` }),
    });
    return report.macs;
  }

  async function open(paths: string[]): Promise<void> {
    const [first] = paths;
    if (first === undefined) return;
    if (!(await namesManySnapshots(paths))) {
      await shown.show({ kind: 'snapshot', name: first });
      return table.forget();
    }
    await busy.during('Reading the snapshots…', async (cancelled) => {
      cancelled.addEventListener('abort', () => table.cancel());
      await table.read((signal) => summarise(paths, signal));
      cancelled.throwIfAborted();
      const { state } = table;
      if (state.stage === 'failed') throw new Refusal(state.cause);
      if (state.stage === 'reading') return;
      if (state.stage === 'finished') window.send('navigate', 'status');
      window.send('message', {
        tone: 'done',
        text: state.value ? 'The snapshots have been read.' : 'Cancelled.',
      });
    });
  }

  const handlers = {
    'fleet:drop': ({ paths }) => open(paths),
    'fleet:close': () => table.forget(),
    'fleet:open-row'({ index }) {
      const row = table.state.value?.[index];
      if (!row) throw new Refusal('That snapshot is no longer in the table.');
      return shown.show({ kind: 'snapshot', name: row.file });
    },
  } satisfies Partial<Handlers>;
  return { open, handlers, rows: () => table.state.value };
}
