import { app, dialog } from 'electron';
import { basename } from 'node:path';
import { ALL_TIME, NO_FILTER } from '../api/log-request';
import { writeFileAtomically } from '../base/files';
import type { Castellan } from '../compose';
import type { BusyWork } from './busy-work';
import type { Handlers } from './dispatch';
import { LogSession } from './log-session';
import { chooseSavePath } from './save-file';
import type { ShownMac } from './shown-mac';
import type { AppWindow } from './window';

export function logsHandlers(castellan: Castellan, shown: ShownMac, window: AppWindow, busy: BusyWork) {
  const session = new LogSession(
    {
      shown: async () => (await shown.subject()).host,
      live: castellan.liveHostIfMac,
    },
    (view) => window.send('logs', view),
  );
  app.on('will-quit', () => session.close());

  // A log can be large and a report is private, so neither outlives the window.
  const followed = new WeakSet<object>();
  function read(...args: Parameters<LogSession['read']>): void {
    const current = window.current();
    if (current && !followed.has(current)) followed.add(current.on('closed', () => session.close()));
    void session.read(...args);
  }

  function openFile(path: string): void {
    window.send('log-opened', null);
    read({ predicate: '', range: ALL_TIME }, NO_FILTER, path);
  }

  async function* exportedParts(signal: AbortSignal): AsyncGenerator<string> {
    for (let part; (part = await session.worker.call('nextExportPart')) !== null;) {
      signal.throwIfAborted();
      yield part;
    }
  }

  return {
    'logs:read': ({ request, filter, isOfTheMac }) => read(request, filter, isOfTheMac ? null : undefined),
    'logs:filter': (filter) => session.setFilter(filter),
    'logs:stop': () => session.stop(),
    'logs:rows': ({ first, count }) => session.worker.call('rows', first, count),
    'logs:details': (position) => session.worker.call('details', position),
    'logs:drop': ({ path }) => openFile(path),
    async 'logs:choose'() {
      const { filePaths } = await dialog.showOpenDialog(window.show(), {
        // An archive is a folder, which only macOS's dialog can take along with files.
        properties: process.platform === 'darwin' ? ['openFile', 'openDirectory'] : ['openFile'],
        message: 'Choose a log archive, a log saved as text or JSON, or an Apple Intelligence Report.',
      });
      if (filePaths[0]) openFile(filePaths[0]);
    },
    async 'logs:export'(kind) {
      const path = await chooseSavePath(
        window,
        'log',
        kind,
        'Entries are saved as they are, with any names in them.',
      );
      if (!path) return;
      await busy.during(`Saving ${basename(path)}…`, async (signal) => {
        await session.worker.call('beginExport', kind);
        await writeFileAtomically(path, exportedParts(signal));
        window.send('message', { tone: 'done', text: `Saved ${basename(path)}.` });
      });
    },
  } satisfies Partial<Handlers>;
}
