import { app, dialog } from 'electron';
import { basename } from 'node:path';
import { ALL_TIME, NO_FILTER } from '../api/log-request';
import { messageOf } from '../base/errors';
import type { Castellan } from '../compose';
import { deleteQuery, saveQuery } from '../features/logs/saved-queries';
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

  const exports = new Set<Promise<void>>();
  let isAsking = false;
  let mayQuit = false;
  async function askBeforeQuitting(): Promise<void> {
    isAsking = true;
    const { response } = await dialog.showMessageBox({
      type: 'warning',
      message: 'Castellan is still exporting log entries.',
      detail: 'If you quit now, the exported file will not be saved.',
      buttons: ['Finish, Then Quit', 'Quit Now', 'Cancel'],
      defaultId: 0,
      cancelId: 2,
    });
    isAsking = false;
    mayQuit = response === 1;
    // An export that fails keeps the app open, so that its error can be read.
    const haveAllEnded =
      response === 0 &&
      (await Promise.all(exports).then(
        () => true,
        () => false,
      ));
    if (mayQuit || haveAllEnded) app.quit();
  }
  app.on('before-quit', (event) => {
    if (exports.size === 0 || mayQuit) return;
    event.preventDefault();
    if (!isAsking) void askBeforeQuitting();
  });

  return {
    'logs:read': ({ request, filter, isOfTheMac, sought }) =>
      read(request, filter, isOfTheMac ? null : undefined, sought),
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
        'The entries are saved in full, and may include names of people and files.',
      );
      if (!path) return;
      const saving: Promise<void> = busy
        .during(`Saving ${basename(path)}…`, async (signal) => {
          await session.export(kind, path, signal);
          window.send('message', { tone: 'done', text: `Saved ${basename(path)}.` });
        })
        .finally(() => exports.delete(saving));
      exports.add(saving);
      await saving.catch((error: unknown) => {
        // The window that asked may have been closed meanwhile.
        window.show();
        window.send('message', { tone: 'error', text: `The export was not saved. ${messageOf(error)}` });
      });
    },
    'logs:saved': () => castellan.settings.read().savedLogQueries,
    'logs:save': ({ replaces, ...query }) => saveQuery(castellan.settings, query, replaces),
    'logs:delete': (name) => deleteQuery(castellan.settings, name),
  } satisfies Partial<Handlers>;
}
