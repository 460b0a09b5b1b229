import { clipboard, dialog } from 'electron';
import type { FleetReport } from '../api/fleet';
import { queried, type FleetQuery } from '../api/fleet-query';
import { Refusal } from '../base/errors';
import type { Castellan, FeedOptions } from '../compose';
import { namesManySnapshots } from '../features/fleet/many-snapshots';
import type { Handlers } from './dispatch';
import { chooseSavePath, saveAndSay } from './save-file';
import { Session } from './session';
import type { ShownMac } from './shown-mac';
import type { AppWindow } from './window';

const PROGRESS_INTERVAL_MS = 150;

interface Table {
  /** Changes with the folder, and not when the same one is read again or compared. */
  id: number;
  report: FleetReport;
  earlier: FleetReport | null;
}

export interface TablePresence {
  isOpen: boolean;
  isOnScreen: boolean;
}

/** Opens snapshots by their paths: one as the Mac on show, and several, or a folder, as a table. */
export function createFleetSession(
  castellan: Castellan,
  feed: FeedOptions,
  shown: ShownMac,
  window: AppWindow,
  onPresence: () => void,
) {
  let table: Table | null = null;
  let lastId = 0;
  /** What the page shows of the table. Null while it shows another view. */
  let query: FleetQuery | null = null;
  /** The revision of the shown Mac, if a row opened it. */
  let openedRevision: number | null = null;

  // The table is kept apart, so that a reading that fails or is stopped leaves it as it was.
  const reading = new Session<Table>((state) => {
    if (state.stage === 'finished') setTable(state.value);
    if (state.stage === 'failed') window.send('message', { tone: 'error', text: state.cause });
    window.send('fleet-progress', state.stage === 'reading' ? { done: 0, total: null } : null);
    if (!table && state.stage !== 'reading') leaveTable();
    onPresence();
  });

  const sendTable = (): void => window.send('fleet', table && { id: table.id, report: table.report });

  function setTable(next: Table | null): void {
    table = next;
    sendTable();
  }

  function setQuery(next: FleetQuery | null): void {
    const hasComeOrGone = !query !== !next;
    query = next;
    if (hasComeOrGone) onPresence();
  }

  function leaveTable(): void {
    if (query) window.send('navigate', 'status');
  }
  shown.onOtherMac(leaveTable);

  function openTable(): Table {
    if (!table) throw new Refusal('Open a folder of checkup files first.');
    return table;
  }

  function onScreen(): [FleetReport, FleetQuery] {
    if (!query || reading.isReading) throw new Refusal('Wait until All Macs has read every checkup file.');
    return [openTable().report, query];
  }

  async function summarise(paths: string[], signal: AbortSignal): Promise<FleetReport> {
    const { summariseSnapshots } = await import('../features/fleet/summarise');
    let sentAtMs = -Infinity;
    return summariseSnapshots(paths, {
      open: await castellan.snapshotOpener(feed),
      scope: 'all',
      nowMs: Date.now(),
      signal,
      onProgress(done, total) {
        if (signal.aborted || performance.now() - sentAtMs < PROGRESS_INTERVAL_MS) return;
        sentAtMs = performance.now();
        window.send('fleet-progress', { done, total });
      },
    });
  }

  async function compared({ id, report, earlier }: Table): Promise<Table> {
    const { compareFleets } = await import('../features/fleet/compare');
    const comparison = earlier ? compareFleets(earlier, report) : undefined;
    return { id, earlier, report: { ...report, comparison } };
  }

  async function open(paths: string[]): Promise<void> {
    const [first] = paths;
    if (first === undefined) return;
    if (!(await namesManySnapshots(paths))) return shown.show({ kind: 'snapshot', name: first });
    const id = ++lastId;
    const read = reading.read(async (signal) => ({
      id,
      report: await summarise(paths, signal),
      earlier: null,
    }));
    window.send('navigate', 'fleet');
    await read;
  }

  async function chooseFolders(message: string): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(window.show(), {
      message,
      properties: ['openDirectory', 'multiSelections'],
    });
    return filePaths;
  }

  const handlers = {
    'fleet:drop': ({ paths }) => open(paths),
    'fleet:choose': async () => open(await chooseFolders('Choose a folder of checkup files.')),
    'fleet:showing'(shownQuery) {
      setQuery(shownQuery);
      if (!table && !reading.isReading) leaveTable();
    },
    'fleet:stop': () => reading.cancel(),

    async 'fleet:read-again'() {
      if (reading.isReading) return;
      const before = openTable();
      await reading.read(async (signal) =>
        compared({ ...before, report: await summarise(before.report.sources, signal) }),
      );
    },

    async 'fleet:compare'() {
      const paths = await chooseFolders('Choose the folder of earlier checkup files.');
      if (paths.length === 0) return;
      const before = openTable();
      await reading.read(async (signal) => compared({ ...before, earlier: await summarise(paths, signal) }));
    },

    'fleet:stop-comparing': async () => setTable(await compared({ ...openTable(), earlier: null })),

    async 'fleet:close'() {
      setTable(null);
      reading.forget();
      if (openedRevision === shown.revision) await shown.show();
    },

    async 'fleet:open-row'({ file }) {
      const row = openTable().report.macs.find((mac) => mac.file === file);
      if (!row) throw new Refusal('That checkup file is no longer in the table.');
      if (!row.isReadable) throw new Refusal(row.headline);
      await shown.show({ kind: 'snapshot', name: row.file });
      const revision = (openedRevision = shown.revision);
      const subject = await shown.subject();
      return { revision, hasChanged: (await subject.sha256?.()) !== row.sha256 };
    },

    async 'fleet:copy'() {
      const { writeShown } = await import('../features/fleet/shown-formats');
      await clipboard.writeText(writeShown(...onScreen(), 'text'));
      window.send('message', { tone: 'done', text: 'Table copied.' });
    },

    async 'fleet:export'(format) {
      const view = onScreen();
      const { macs, filter } = queried(...view);
      if (macs.length === 0) throw new Refusal('No Mac is shown, so there is nothing to export.');
      const [subject, extension] = format === 'changes' ? ['changes', 'csv'] : ['Macs', format];
      const path = await chooseSavePath(window, filter ? `${subject} (filtered)` : subject, extension);
      if (!path) return;
      const { writeShown } = await import('../features/fleet/shown-formats');
      await saveAndSay(window, path, writeShown(...view, format));
    },
  } satisfies Partial<Handlers>;

  return {
    open,
    handlers,
    presence: (): TablePresence => ({
      isOpen: table !== null || reading.isReading,
      isOnScreen: query !== null,
    }),
    /** A page that has just loaded says for itself when it shows the table. */
    onNewPage(): void {
      setQuery(null);
      window.current()?.once('closed', () => setQuery(null));
      sendTable();
    },
  };
}
