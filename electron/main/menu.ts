import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { LINKS, type LinkId } from '../api/links';
import type { StatusView } from '../api/status';
import { FLEET_VIEW, VIEWS } from '../api/views';
import { messageOf } from '../base/errors';
import { SAMPLES } from '../samples/catalogue';
import type { Handlers } from './dispatch';
import type { TablePresence } from './fleet-session';
import type { AppWindow } from './window';

const SEPARATOR: Item = { type: 'separator' };
const HELP_LINKS: LinkId[] = ['security-releases', 'sofa', 'oakley'];
const ASK_APPLE = 'Check for a Newer XProtect…';
const PRERELEASE = 'Install an XProtect Prerelease…';
const UPDATE = 'Update XProtect…';
const READ_SCANS = 'Read Scans as an Administrator…';
const SAVE_SNAPSHOT = 'Save a Checkup File…';
const SAVE_IDENTIFIED = 'Save a Checkup File with Serial Number…';
const HELP = 'Castellan Help';
const DIAGNOSTICS = 'Run Diagnostics…';

/** Dims what the Mac on show cannot have, and all that needs one Mac while the table of many is on screen. */
export function updateMenu({ allowsAskApple, allowsPrereleases }: StatusView, table: TablePresence): void {
  const showsOneMac = !table.isOnScreen;
  const isEnabled = {
    [SAVE_SNAPSHOT]: showsOneMac,
    [SAVE_IDENTIFIED]: showsOneMac,
    [FLEET_VIEW.title]: table.isOpen,
    [UPDATE]: showsOneMac,
    [ASK_APPLE]: showsOneMac && allowsAskApple,
    [READ_SCANS]: showsOneMac,
    [PRERELEASE]: showsOneMac && allowsPrereleases,
    [DIAGNOSTICS]: showsOneMac,
  };
  for (const [id, enabled] of Object.entries(isEnabled)) {
    const item = Menu.getApplicationMenu()?.getMenuItemById(id);
    if (item) item.enabled = enabled;
  }
}

/** Menu items call the same handlers as the window's buttons. */
export function installMenu(
  handlers: Handlers,
  { main: window, settings }: Record<'main' | 'settings', AppWindow>,
  table: () => TablePresence,
): void {
  const item = (label: string, accelerator: string | undefined, action: () => unknown): Item => ({
    id: label,
    label,
    accelerator,
    async click() {
      window.show();
      try {
        await action();
      } catch (error) {
        window.send('message', { tone: 'error', text: messageOf(error) });
      }
    },
  });
  const isMac = process.platform === 'darwin';

  const settingsItem: Item = {
    id: 'Settings…',
    label: 'Settings…',
    accelerator: 'CmdOrCtrl+,',
    click: () => settings.show(),
  };
  function showHelp(): void {
    if (settings.current()?.isFocused()) void handlers['manual:open']('settings');
    // Only the page knows which view it shows.
    else if (window.current()) window.send('help', null);
    else void handlers['manual:open']('status');
  }
  const prepare = handlers['action:prepare'];
  const appMenu: Item = {
    role: 'appMenu',
    submenu: [
      { role: 'about' },
      SEPARATOR,
      settingsItem,
      SEPARATOR,
      { role: 'services' },
      SEPARATOR,
      { role: 'hide' },
      { role: 'hideOthers' },
      { role: 'unhide' },
      SEPARATOR,
      { role: 'quit' },
    ],
  };

  const template: Item[] = [
    ...(isMac ? [appMenu] : []),
    {
      label: 'File',
      submenu: [
        item('Open a Checkup File…', 'CmdOrCtrl+O', () => handlers['snapshot:choose'](undefined)),
        item('Open a Folder of Checkup Files…', 'CmdOrCtrl+Alt+O', () => handlers['fleet:choose'](undefined)),
        {
          label: 'Open a Sample',
          submenu: SAMPLES.map(({ name, title }) =>
            item(title, undefined, () => handlers['sample:open']({ name })),
          ),
        },
        item('Open a Recording of Cores…', 'CmdOrCtrl+Shift+O', () => handlers['cores:open']('file')),
        item('Open a Log…', 'CmdOrCtrl+L', () => handlers['logs:choose'](undefined)),
        item('Close the Checkup File', 'CmdOrCtrl+Shift+W', () =>
          handlers[table().isOnScreen ? 'fleet:close' : 'snapshot:close'](undefined),
        ),
        SEPARATOR,
        item('Inspect an App…', 'CmdOrCtrl+I', () => handlers['inspect:choose'](undefined)),
        SEPARATOR,
        item(SAVE_SNAPSHOT, 'CmdOrCtrl+S', () => handlers['snapshot:save']({ identify: false })),
        item(SAVE_IDENTIFIED, undefined, () => handlers['snapshot:save']({ identify: true })),
        item('Copy Report', 'CmdOrCtrl+Shift+C', () =>
          handlers[table().isOnScreen ? 'fleet:copy' : 'report:copy'](undefined),
        ),
        SEPARATOR,
        ...(isMac ? [] : [settingsItem]),
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: 'View',
      submenu: [
        {
          ...item(FLEET_VIEW.title, 'CmdOrCtrl+[', () => window.send('navigate', FLEET_VIEW.id)),
          enabled: false,
        },
        ...VIEWS.map(({ id, title }, index) =>
          item(title, `CmdOrCtrl+${index + 1}`, () => window.send('navigate', id)),
        ),
        SEPARATOR,
        item('Check Again', 'CmdOrCtrl+R', () => {
          if (table().isOnScreen) return handlers['fleet:read-again'](undefined);
          window.send('refresh', null);
          return handlers['status:check'](undefined);
        }),
        item('Stop Checking', 'CmdOrCtrl+.', () =>
          handlers[table().isOnScreen ? 'fleet:stop' : 'status:cancel'](undefined),
        ),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        ...(import.meta.env.DEV ? [{ role: 'toggleDevTools' } as const] : []),
      ],
    },
    {
      label: 'Security',
      submenu: [
        item(UPDATE, 'CmdOrCtrl+U', () => prepare({ name: 'update', prerelease: false })),
        item(ASK_APPLE, undefined, () => prepare({ name: 'ask-apple' })),
        item(READ_SCANS, undefined, () => prepare({ name: 'read-scans' })),
        SEPARATOR,
        item(PRERELEASE, undefined, () => prepare({ name: 'update', prerelease: true })),
        SEPARATOR,
        item(LINKS['software-update'].label, undefined, () =>
          handlers['link:open']({ id: 'software-update' }),
        ),
      ],
    },
    { role: 'windowMenu' },
    {
      role: 'help',
      submenu: [
        { id: HELP, label: HELP, accelerator: 'CmdOrCtrl+?', click: showHelp },
        item(DIAGNOSTICS, undefined, () => handlers['doctor:run'](undefined)),
        SEPARATOR,
        ...HELP_LINKS.map((id) => item(LINKS[id].label, undefined, () => handlers['link:open']({ id }))),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
