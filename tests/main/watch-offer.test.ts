import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../electron/features/settings/settings';
import { offeredSettings } from '../../electron/features/watch/offer';

test.each([
  ['a new user', {}, {}, ['menuBarItem', 'openAtLogin', 'notifications']],
  ['an app that cannot open at login', {}, { canOpenAtLogin: false }, ['menuBarItem', 'notifications']],
  ['a locked switch', {}, { locked: ['menuBarItem'] }, ['openAtLogin', 'notifications']],
  ['a schedule of Never', { checkEveryHours: 0 }, { locked: ['checkEveryHours'] }, []],
  ['everything on', { menuBarItem: true, openAtLogin: true }, {}, []],
  ['everything on that can be', { menuBarItem: true }, { canOpenAtLogin: false }, []],
])('the offer to keep watch, with %s', (_case, chosen, rest, offered) => {
  const view = { preferences: { ...DEFAULT_SETTINGS, ...chosen }, locked: [], canOpenAtLogin: true, ...rest };
  expect(offeredSettings(view)).toEqual(offered);
});
