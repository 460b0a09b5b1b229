import { app, ipcMain, net } from 'electron';
import { join, resolve } from 'node:path';
import { AREA_IDS, VIEW_OF_AREA } from '../api/areas';
import { isToInspect } from '../api/inspection-wording';
import { messageOf } from '../base/errors';
import { compose, type Target } from '../compose';
import { detectMachine } from '../host/machine';
import { actionHandlers } from './action-handlers';
import { ActionSession } from './action-session';
import { createBusyWork } from './busy-work';
import { createDispatcher, type Handlers } from './dispatch';
import { createFleetSession } from './fleet-session';
import { harden } from './hardening';
import { historyHandlers } from './history-handlers';
import { parseLaunchOptions } from './launch-options';
import { lazyHandlers } from './lazy-handlers';
import { installMenu, updateMenu } from './menu';
import { PAGE_ORIGIN, registerScheme, servePages } from './protocol';
import { settingsHandlers } from './settings-handlers';
import { ShownMac } from './shown-mac';
import { statusHandlers } from './status-handlers';
import { StatusSession } from './status-session';
import { Watch } from './watch';
import { BUNDLE_FOLDER, createMainWindow, createSettingsWindow } from './window';

const WATCH_DELAY_MS = 500;
const AREAS_WITH_A_VIEW = AREA_IDS.filter((id) => VIEW_OF_AREA[id] !== 'status');

const machine = detectMachine();
const launch = parseLaunchOptions(process.argv.slice(1), process.cwd());

function start(): void {
  const window = createMainWindow(machine.dataFolder);
  const windows = { main: window, settings: createSettingsWindow() };
  const busy = createBusyWork((message) => window.send('message', message));
  const castellan = compose({
    machine,
    elevation: 'dialog',
    // Chromium's stack follows the system's proxy. Its cache is off, as we keep our own with the ETags.
    fetch: (url, init) => net.fetch(url, { ...init, cache: 'no-store', credentials: 'omit' }),
    notify: (notice) => status.notify(notice),
    onLiveResults(results) {
      status.acceptLiveResults(results);
      watch.onResults();
    },
  });
  const shown = new ShownMac(castellan, launch.feed);
  const status: StatusSession = new StatusSession(castellan, shown, {
    onView(view) {
      for (const each of Object.values(windows)) each.send('status', view);
      updateMenu(view, fleet.presence());
    },
    onArea: (id) => AREAS_WITH_A_VIEW.includes(id) && window.send('areas', status.areas.states([id])),
  });
  const watch: Watch = new Watch(castellan, status, windows, async (cursorMs) => {
    window.show();
    await handlers['cores:open']('live');
    await handlers['cores:control']({ cursorMs });
    window.send('navigate', 'cores');
  });
  const actions = new ActionSession(castellan, () => shown.subject(), {
    onView: (view) => window.send('action', view),
    onEnded: (changedAreas, result) => void status.afterAction(changedAreas, result),
  });

  const fleet = createFleetSession(castellan, launch.feed, shown, window, () =>
    updateMenu(status.view(), fleet.presence()),
  );

  async function show(target: Target | null): Promise<void> {
    await app.whenReady();
    window.show();
    if (!target) return;
    await (target.kind === 'snapshot' ? fleet.open([target.name]) : shown.show(target)).catch(
      (error: unknown) => window.send('message', { tone: 'error', text: messageOf(error) }),
    );
  }

  const handlers: Handlers = {
    ...statusHandlers(status, shown, window, busy, fleet.open),
    ...fleet.handlers,
    ...actionHandlers(actions, shown),
    ...lazyHandlers('cores', async () =>
      (await import('./cores-handlers')).coresHandlers(castellan, window, busy),
    ),
    ...lazyHandlers('efficiency', async () =>
      (await import('./efficiency-handlers')).efficiencyHandlers(castellan, window),
    ),
    ...lazyHandlers('lab', async () => (await import('./lab-handlers')).labHandlers(castellan, window)),
    ...lazyHandlers('storage', async () =>
      (await import('./storage-handlers')).storageHandlers(
        castellan,
        status.areas,
        shown,
        window,
        busy,
        actions,
      ),
    ),
    ...lazyHandlers('items', async () =>
      (await import('./items-handlers')).itemsHandlers(status.areas, shown),
    ),
    ...lazyHandlers('inspect', async () =>
      (await import('./inspect-handlers')).inspectHandlers(status.areas, shown, window),
    ),
    ...lazyHandlers('rules', async () => (await import('./rules-handlers')).rulesHandlers(shown)),
    ...lazyHandlers('logs', async () =>
      (await import('./logs-handlers')).logsHandlers(castellan, shown, window, busy),
    ),
    ...lazyHandlers('doctor', async () =>
      (await import('./doctor-handlers')).doctorHandlers(castellan, shown, window),
    ),
    ...historyHandlers(castellan, status, shown, window),
    ...settingsHandlers(castellan, launch.feed, status, watch, windows),
    'manual:open': async (topic) => (await import('./manual-window')).showManual(topic),
    'page:listening'(page) {
      windows[page].pageIsListening();
      windows[page].send('action', actions.view());
      if (page === 'main') fleet.onNewPage();
      windows[page].send('areas', status.areas.states(AREAS_WITH_A_VIEW));
    },
    // Probes wait for the stored result to be on screen: starting twenty processes would delay it.
    'page:painted': () => void status.check(),
    'busy:cancel': () => busy.cancel(),
  };
  const dispatch = createDispatcher(handlers, PAGE_ORIGIN);
  ipcMain.handle('request', (event, name: unknown, payload: unknown) =>
    dispatch(event.senderFrame, name, payload),
  );

  app.on('open-file', (event, given) => {
    event.preventDefault();
    // An app is a folder, whose path may end in a slash.
    const path = resolve(given);
    if (isToInspect(path)) void show(null).then(() => handlers['inspect:drop']({ path }));
    else void show({ kind: 'snapshot', name: path });
  });
  app.on(
    'second-instance',
    (_event, _argv, _folder, data) => void show((data as { target: Target | null }).target),
  );
  app.on('activate', (_event, hasWindows) => void (hasWindows || show(null)));
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin' && !watch.hasMenuBarItem() && !actions.isWorking()) app.quit();
  });
  app.on('will-quit', () => {
    status.areas.cancelAll();
    busy.cancel();
    castellan.close();
  });

  void app.whenReady().then(() => {
    servePages(BUNDLE_FOLDER, () => status.liveReport());
    installMenu(handlers, windows, fleet.presence);
    const staysInBackground =
      launch.background || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);
    if (!staysInBackground) window.show();
    // Both the database and the menu bar item can wait until the window is on its way.
    setTimeout(() => watch.start(), staysInBackground ? 0 : WATCH_DELAY_MS);
    setTimeout(() => {
      // Loading the rules puts them to work.
      if (machine.isMac && castellan.settings.read().efficiencyRules.length > 0)
        void handlers['efficiency:rules'](undefined);
    }, WATCH_DELAY_MS);
    setTimeout(() => void castellan.clearDiskTests(), WATCH_DELAY_MS);
    if (launch.target) void show(launch.target);
  });
}

app.setPath('userData', join(machine.dataFolder, 'Chromium'));
if (app.requestSingleInstanceLock({ target: launch.target })) {
  registerScheme();
  harden();
  start();
} else app.quit();
