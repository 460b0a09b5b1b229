import type { SettingsView, WatchSetting } from '../../api/settings';

export const WATCH_SETTINGS: WatchSetting[] = ['menuBarItem', 'openAtLogin', 'notifications'];

/** The switches that will be on once the offer to keep watch is accepted. None if there is nothing to offer. */
export function offeredSettings({ preferences, locked, canOpenAtLogin }: SettingsView): WatchSetting[] {
  // The user or a profile has chosen never to check, so no watch would be kept.
  if (preferences.checkEveryHours === 0) return [];
  const offered = WATCH_SETTINGS.filter(
    (name) => !locked.includes(name) && (name !== 'openAtLogin' || canOpenAtLogin),
  );
  return offered.every((name) => preferences[name]) ? [] : offered;
}
