// What a configuration profile sets for the whole Mac. A setting that it leaves alone is undefined.
import { isFields } from '../base/loose';

export const MANAGED_SCREEN_SAVER = '/Library/Managed Preferences/com.apple.screensaver.plist';
export const MANAGED_LOGIN_WINDOW = '/Library/Managed Preferences/com.apple.loginwindow.plist';
export const MANAGED_ACCOUNTS = '/Library/Managed Preferences/com.apple.MCX.plist';

export const NO_AUTOMATIC_LOGIN_KEY = 'com.apple.login.mcx.DisableAutoLoginClient';

export interface ManagedSwitch {
  isOn?: boolean;
}

export interface ManagedScreenLock extends ManagedSwitch {
  delaySeconds?: number;
}

/** Null when the value is not understood. */
function switchOf(value: unknown): boolean | undefined | null {
  if (value === undefined || typeof value === 'boolean') return value;
  return value === 0 || value === 1 ? value === 1 : null;
}

export function parseManagedScreenLock(plist: unknown): ManagedScreenLock | null {
  if (!isFields(plist)) return null;
  const [isOn, delaySeconds] = [switchOf(plist.askForPassword), plist.askForPasswordDelay];
  if (isOn === null) return null;
  if (delaySeconds === undefined) return { isOn };
  return typeof delaySeconds === 'number' && delaySeconds >= 0 ? { isOn, delaySeconds } : null;
}

/** A profile can forbid automatic login. Allowing it turns nothing on. */
export function parseManagedAutomaticLogin(plist: unknown): ManagedSwitch | null {
  const isForbidden = isFields(plist) ? switchOf(plist[NO_AUTOMATIC_LOGIN_KEY]) : null;
  if (isForbidden === null) return null;
  return isForbidden ? { isOn: false } : {};
}

/** `EnableGuestAccount` beats `DisableGuestAccount`. */
export function parseManagedGuest(plist: unknown): ManagedSwitch | null {
  if (!isFields(plist)) return null;
  const [isEnabled, isDisabled] = [switchOf(plist.EnableGuestAccount), switchOf(plist.DisableGuestAccount)];
  if (isEnabled === null || isDisabled === null) return null;
  return { isOn: isEnabled ?? (isDisabled ? false : undefined) };
}
