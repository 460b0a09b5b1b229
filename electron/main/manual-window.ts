import { shell, type BrowserWindow } from 'electron';
import { MANUAL_PAGES, type ManualTopic } from '../api/manual';
import { MANUAL_ORIGIN } from './protocol';
import { openPage } from './window';

let window: BrowserWindow | null = null;

function open(url: string): BrowserWindow {
  const size = { width: 1000, height: 720, minWidth: 760, minHeight: 480 };
  const opened = openPage(url, { ...size, title: 'Castellan Help', autoHideMenuBar: true });
  // The hardening has stopped the navigation. These pages run no script, so the address is one that we wrote.
  opened.webContents.on('will-navigate', (event) => {
    if (event.url.startsWith('https://')) void shell.openExternal(event.url);
  });
  return opened.on('closed', () => (window = null));
}

export function showManual(topic: ManualTopic): void {
  const url = `${MANUAL_ORIGIN}/${MANUAL_PAGES[topic]}`;
  if (!window) return void (window = open(url));
  // It rejects when another page is asked for before this one has loaded.
  window.loadURL(url).catch(() => undefined);
  if (window.isMinimized()) window.restore();
  window.show();
}
