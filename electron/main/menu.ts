import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { LINKS, type LinkId } from '../api/links';
import type { StatusView } from '../api/status';
import { VIEWS } from '../api/views';
import { messageOf } from '../base/errors';
import { SAMPLES } from '../samples/catalogue';
import type { Handlers } from './dispatch';
import type { AppWindow } from './window';

const SEPARATOR: Item = { type: 'separator' };
const HELP_LINKS: LinkId[] = ['security-releases', 'sofa', 'oakley'];
const ASK_APPLE = 'Ask Apple…';
const PRERELEASE = 'Install an XProtect Prerelease…';

/** Dims what the Mac on show cannot have. */
export function updateMenu({ allowsAskApple, allowsPrereleases }: StatusView): void {
  for (const [id, enabled] of [
    [ASK_APPLE, allowsAskApple],
    [PRERELEASE, allowsPrereleases],
  ] as const) {
    const item = Menu.getApplicationMenu()?.getMenuItemById(id);
    if (item) item.enabled = enabled;
  }
}

/** Menu items call the same handlers as the window's buttons. */
export function installMenu(
  handlers: Handlers,
  { main: window, settings }: Record<'main' | 'settings', AppWindow>,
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
        item('Open a Snapshot…', 'CmdOrCtrl+O', () => handlers['snapshot:choose'](undefined)),
        {
          label: 'Open a Sample',
          submenu: SAMPLES.map(({ name, title }) =>
            item(title, undefined, () => handlers['sample:open']({ name })),
          ),
        },
        item('Open a Recording of Cores…', 'CmdOrCtrl+Shift+O', () => handlers['cores:open']('file')),
        item('Open a Log…', 'CmdOrCtrl+L', () => handlers['logs:choose'](undefined)),
        item('Close the Snapshot', 'CmdOrCtrl+Shift+W', () => handlers['snapshot:close'](undefined)),
        SEPARATOR,
        item('Inspect an App…', 'CmdOrCtrl+I', () => handlers['inspect:choose'](undefined)),
        SEPARATOR,
        item('Save a Snapshot…', 'CmdOrCtrl+S', () => handlers['snapshot:save']({ identify: false })),
        item('Save a Snapshot with Serial Number…', undefined, () =>
          handlers['snapshot:save']({ identify: true }),
        ),
        item('Copy Report', 'CmdOrCtrl+Shift+C', () => handlers['report:copy'](undefined)),
        SEPARATOR,
        ...(isMac ? [] : [settingsItem]),
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: 'View',
      submenu: [
        ...VIEWS.map(({ id, title }, index) =>
          item(title, `CmdOrCtrl+${index + 1}`, () => window.send('navigate', id)),
        ),
        SEPARATOR,
        item('Check Again', 'CmdOrCtrl+R', () => {
          window.send('refresh', null);
          return handlers['status:check'](undefined);
        }),
        item('Stop Checking', 'CmdOrCtrl+.', () => handlers['status:cancel'](undefined)),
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
        item('Update XProtect…', 'CmdOrCtrl+U', () => prepare({ name: 'update', prerelease: false })),
        item(ASK_APPLE, undefined, () => prepare({ name: 'ask-apple' })),
        item('Read Scans as an Administrator…', undefined, () => prepare({ name: 'read-scans' })),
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
        item('Run Diagnostics…', undefined, () => handlers['doctor:run'](undefined)),
        SEPARATOR,
        ...HELP_LINKS.map((id) => item(LINKS[id].label, undefined, () => handlers['link:open']({ id }))),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
