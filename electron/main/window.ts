import { BrowserWindow, nativeTheme, type BrowserWindowConstructorOptions } from 'electron';
import { join } from 'node:path';
import type { Events } from '../api/channels';
import { PAGE_ORIGIN } from './protocol';
import { rememberBoundsOnClose, rememberedBounds } from './window-bounds';

/** A window that exists only while it is open: closing it ends its renderer. */
export interface AppWindow {
  /** Opens it, or brings it to the front. */
  show(): BrowserWindow;
  current(): BrowserWindow | null;
  send<Name extends keyof Events>(name: Name, event: Events[Name]): void;
  pageIsListening(): void;
}

export const BUNDLE_FOLDER = join(import.meta.dirname, '..');

/** Only the app's own page gets the bridge. */
export function openPage(url: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    ...options,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1e1e20' : '#f6f6f8',
    webPreferences: {
      ...(url.startsWith(`${PAGE_ORIGIN}/`) && { preload: join(BUNDLE_FOLDER, 'preload/index.cjs') }),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  // It rejects when the window is closed before it has loaded.
  window.loadURL(url).catch(() => undefined);
  return window;
}

function onDemand(open: () => BrowserWindow): AppWindow {
  let window: BrowserWindow | null = null;
  /** Events for a page that has not loaded yet. */
  let waiting: [keyof Events, unknown][] | null = null;
  return {
    show() {
      if (window) {
        if (window.isMinimized()) window.restore();
        window.show();
        return window;
      }
      waiting = [];
      window = open().on('closed', () => (window = waiting = null));
      return window;
    },
    current: () => window,
    send(name, event) {
      if (waiting) waiting.push([name, event]);
      else if (window && !window.webContents.isDestroyed()) window.webContents.send('event', name, event);
    },
    pageIsListening() {
      for (const [name, event] of waiting ?? []) window?.webContents.send('event', name, event);
      waiting = null;
    },
  };
}

export const createMainWindow = (dataFolder: string): AppWindow =>
  onDemand(() => {
    const boundsFile = join(dataFolder, 'window.json');
    const window = openPage(`${PAGE_ORIGIN}/index.html`, {
      ...rememberedBounds(boundsFile),
      minWidth: 760,
      minHeight: 480,
      title: 'Castellan',
      ...(process.platform === 'darwin' && {
        titleBarStyle: 'hiddenInset',
        trafficLightPosition: { x: 18, y: 18 },
      }),
    });
    rememberBoundsOnClose(window, boundsFile);
    return window;
  });

export const createSettingsWindow = (): AppWindow =>
  onDemand(() =>
    openPage(`${PAGE_ORIGIN}/index.html#settings`, {
      width: 620,
      height: 720,
      title: 'Castellan Settings',
      autoHideMenuBar: true,
      resizable: false,
      minimizable: false,
      fullscreenable: false,
    }),
  );
