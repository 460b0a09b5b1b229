import { app } from 'electron';
import { isAbsolute } from 'node:path';
import {
  preferencesChangeSchema,
  preferencesSchema,
  type Preferences,
  type SettingsView,
} from '../api/settings';
import { messageOf, Refusal } from '../base/errors';
import type { Castellan, FeedOptions } from '../compose';
import { requireFolder } from '../features/reference/folder-source';
import { isFeedUrl, parseMirrorUrl } from '../features/reference/network-source';
import { acknowledge } from '../features/settings/acknowledgements';
import { offeredSettings, WATCH_SETTINGS } from '../features/watch/offer';
import type { Handlers } from './dispatch';
import type { StatusSession } from './status-session';
import { keepTypedMirror } from './typed-mirror';
import type { Watch } from './watch';
import type { AppWindow } from './window';

const LOGIN_REFUSED =
  'macOS did not let Castellan open at login. Add or allow Castellan under Login Items in System Settings.';
const NOTIFICATIONS_REFUSED =
  'macOS did not let Castellan send a notification. Allow Castellan under Notifications in System Settings.';

async function requireMirror(feed: string): Promise<void> {
  if (isFeedUrl(feed)) parseMirrorUrl(feed);
  else if (isAbsolute(feed)) await requireFolder(feed);
  else throw new Refusal('Enter a web address that starts with https://, or the full path of a folder.');
}

export function settingsHandlers(
  { settings, machine }: Castellan,
  flags: FeedOptions,
  status: StatusSession,
  watch: Watch,
  windows: Record<'main' | 'settings', AppWindow>,
) {
  // From a clone, the login item would be Electron itself, which opens without Castellan.
  const canOpenAtLogin = (): boolean => machine.isMac && app.isPackaged;
  // The user can also remove a login item in System Settings, so macOS has the last word.
  const opensAtLogin = (): boolean => canOpenAtLogin() && app.getLoginItemSettings().openAtLogin;
  const sayError = (text: string): void => windows.main.send('message', { tone: 'error', text });

  function view(): SettingsView {
    const locked = settings.locked();
    // As in a check: a profile's mirror overrules --feed, and nothing overrules --offline.
    const byFlag = {
      ...(flags.feed !== undefined && !locked.includes('feed') && { feed: flags.feed }),
      ...(flags.offline && { offline: true }),
    };
    return {
      preferences: { ...preferencesSchema.parse(settings.read()), openAtLogin: opensAtLogin(), ...byFlag },
      locked,
      setByFlag: Object.keys(byFlag),
      canOpenAtLogin: canOpenAtLogin(),
    };
  }

  function announce(): void {
    status.announce();
    watch.refresh();
    const current = view();
    for (const window of Object.values(windows)) window.send('settings', current);
  }

  async function change(changes: Partial<Preferences>): Promise<void> {
    if (changes.openAtLogin && !canOpenAtLogin())
      throw new Refusal('Only the installed Mac app can open at login.');
    if (changes.feed) await requireMirror(changes.feed);
    // Whoever has set one of these switches has no need of the offer.
    const answersOffer = WATCH_SETTINGS.some((name) => name in changes);
    await settings.change({ ...changes, ...(answersOffer && { hasAnsweredWatchOffer: true }) });
    if (canOpenAtLogin() && changes.openAtLogin !== undefined)
      app.setLoginItemSettings({ openAtLogin: changes.openAtLogin });
    announce();
    if ('feed' in changes || 'offline' in changes) void status.areas.read('security');
  }

  const setTypedMirror = keepTypedMirror(windows.settings, async (text) => {
    try {
      await change(preferencesChangeSchema.parse({ feed: text.trim() || null }));
    } catch (error) {
      windows.main.show();
      sayError(`The mirror that you typed in Settings was not saved. ${messageOf(error)}`);
    }
  });

  return {
    'settings:get': view,
    'settings:type-mirror': setTypedMirror,
    async 'settings:change'(changes) {
      await change(changes);
      if (changes.openAtLogin && !opensAtLogin()) throw new Refusal(LOGIN_REFUSED);
    },

    'watch:offer': () => (settings.read().hasAnsweredWatchOffer ? [] : offeredSettings(view())),
    async 'watch:answer'({ accepted }) {
      const offered = accepted ? offeredSettings(view()) : [];
      if (offered.length === 0) return settings.change({ hasAnsweredWatchOffer: true }).then(announce);
      await change(Object.fromEntries(offered.map((name) => [name, true])));
      const refusals = offered.includes('openAtLogin') && !opensAtLogin() ? [LOGIN_REFUSED] : [];
      if (refusals.length > 0) sayError(LOGIN_REFUSED);
      else
        windows.main.send('message', {
          tone: 'done',
          text: 'Castellan is keeping watch. You can change this in Settings.',
        });
      // This may not settle until the user has answered macOS, so the rest is said first.
      if (offered.includes('notifications') && !(await watch.confirmWatching()))
        sayError([...refusals, NOTIFICATIONS_REFUSED].join(' '));
    },

    async 'check:acknowledge'({ id, known }) {
      const check = status.liveReport()?.checks.find((candidate) => candidate.id === id);
      if (!check) throw new Refusal('Wait until Castellan has finished checking this Mac, then try again.');
      await acknowledge(settings, check, known);
      announce();
    },
  } satisfies Partial<Handlers>;
}
