import { useEffect, useState } from 'react';
import type { Preferences, SettingsView } from '../../../electron/api/settings';
import { RowText } from '../../components/disclosure';
import { Notice } from '../../components/notice';
import { Group } from '../../components/page';
import { Select } from '../../components/select';
import { Toast } from '../../components/toast';
import { bridge } from '../../lib/bridge';
import { request } from '../../lib/request';
import { showMessage } from '../../stores/shell';
import { KnownChecks } from './known-checks';
import { MirrorRow } from './mirror-row';
import { SwitchRow } from './switch-row';
import './settings.css';

const SCHEDULES = [
  [0, 'Never'],
  [1, 'Every hour'],
  [6, 'Every 6 hours'],
  [12, 'Every 12 hours'],
  [24, 'Every day'],
] as const;

export function SettingsWindow() {
  const [view, setView] = useState<SettingsView>();
  useEffect(() => {
    document.title = 'Castellan Settings';
    const read = (): void => void request('settings:get').then((current) => current && setView(current));
    read();
    // System Settings can remove the login item, and a profile can arrive, while this window is open.
    window.addEventListener('focus', read);
    const stopListening = bridge.listen('settings', setView);
    return () => {
      window.removeEventListener('focus', read);
      stopListening();
    };
  }, []);
  if (!view) return <Toast />;

  const { preferences } = view;
  async function change(changes: Partial<Preferences>): Promise<void> {
    showMessage(null);
    await request('settings:change', changes);
  }
  const isFixed = (name: keyof Preferences): boolean => [...view.locked, ...view.setByFlag].includes(name);
  const flagNote = (name: 'feed' | 'offline'): string | undefined =>
    view.setByFlag.includes(name)
      ? `Castellan was started with --${name}. To change this setting, quit Castellan and open it again without that option.`
      : undefined;
  const switchFor = (name: 'notifications' | 'menuBarItem' | 'menuBarGraph' | 'openAtLogin' | 'offline') => ({
    checked: preferences[name],
    ...(isFixed(name) && { disabled: true }),
    onChange: (checked: boolean) => void change({ [name]: checked }),
  });
  const hours = preferences.checkEveryHours;
  const schedules = SCHEDULES.some(([value]) => value === hours)
    ? SCHEDULES
    : [...SCHEDULES, [hours, `Every ${hours} hours`] as const];

  return (
    <main className="content settings">
      <h1 className="visually-hidden">Settings</h1>
      {view.locked.length > 0 && (
        <Notice state="info">
          Whoever manages this Mac has fixed some settings with a configuration profile, so you cannot change
          them here.
        </Notice>
      )}
      <Group title="Keep watch">
        <div className="row">
          <RowText
            title="Check this Mac"
            subtitle="Castellan checks only while it is running. If the Mac is asleep, the check runs when the Mac wakes."
          />
          <Select<number>
            label="Schedule"
            disabled={isFixed('checkEveryHours')}
            value={hours}
            options={schedules}
            onChange={(checkEveryHours) => void change({ checkEveryHours })}
          />
        </div>
        <SwitchRow
          title="Notify me when something gets worse"
          subtitle="Also when XProtect is updated, or a background item is added or changed."
          {...switchFor('notifications')}
        />
        <SwitchRow
          title="Show this Mac’s status in the menu bar"
          subtitle="The shield icon turns solid when something needs attention."
          {...switchFor('menuBarItem')}
        />
        <SwitchRow
          title="Show a graph of CPU load in the menu bar"
          subtitle="The Cores view can then show the last hour, even if the window was closed."
          {...switchFor('menuBarGraph')}
        />
        <SwitchRow
          title="Open at login"
          subtitle={
            view.canOpenAtLogin
              ? 'Castellan starts in the background when you log in, without opening a window.'
              : 'Only the installed Mac app can open at login.'
          }
          disabled={!view.canOpenAtLogin}
          {...switchFor('openAtLogin')}
        />
      </Group>
      <Group
        title="Published version lists"
        footer="To tell whether this Mac is up to date, Castellan downloads the lists of current versions that SOFA and Howard Oakley publish."
      >
        <MirrorRow feed={preferences.feed} disabled={isFixed('feed')} note={flagNote('feed')} />
        <SwitchRow
          title="Stay offline"
          subtitle={
            flagNote('offline') ??
            'Castellan uses the lists that it last downloaded. When those get too old, it can no longer tell whether this Mac is up to date.'
          }
          {...switchFor('offline')}
        />
      </Group>
      <KnownChecks />
      <Toast />
    </main>
  );
}
