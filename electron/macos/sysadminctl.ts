// It answers on stderr, after a date and its process id. Its exit status is not documented, so only the text counts.
import { splitLines } from '../base/text';

export const SYSADMINCTL = '/usr/sbin/sysadminctl';
export const SCREEN_LOCK_STATUS = [SYSADMINCTL, '-screenLock', 'status'] as const;
export const AUTOMATIC_LOGIN_STATUS = [SYSADMINCTL, '-autologin', 'status'] as const;
export const GUEST_STATUS = [SYSADMINCTL, '-guestAccount', 'status'] as const;

export const SUDO = '/usr/bin/sudo';

/** For root. `asuser` enters the user's session but stays root, so `sudo` changes the user. */
export const screenLockOfUserCommand = (uid: number) =>
  ['/bin/launchctl', 'asuser', String(uid), SUDO, '-n', '-u', `#${uid}`, ...SCREEN_LOCK_STATUS] as const;

/** How long after the screen goes dark the password is needed. */
export type ScreenLock = { isOn: true; delaySeconds: number } | { isOn: false };

export const SCREEN_LOCK_ANSWER = /^screenLock (?:is off|delay is (immediate|\d+ seconds?))$/;
export const AUTOMATIC_LOGIN_ANSWER =
  /^Automatic login (?:user: \S.*|is OFF\.|is disabled (?:because FileVault is enabled|by your system administrator)\.)$/;
export const GUEST_ANSWER = /^Guest account (enabled|disabled)\.$/;

export const messagesOf = (text: string): string[] =>
  splitLines(text)
    .map((line) => line.replace(/^[\d :.-]*sysadminctl\[[\d:]+\]/, '').trim())
    .filter(Boolean);

function answerIn(text: string, pattern: RegExp): RegExpExecArray | null {
  const [answer, another] = messagesOf(text).filter((message) => pattern.test(message));
  return answer === undefined || another !== undefined ? null : pattern.exec(answer);
}

export function parseScreenLock(text: string): ScreenLock | null {
  const answer = answerIn(text, SCREEN_LOCK_ANSWER);
  if (!answer) return null;
  const [, delay] = answer;
  if (delay === undefined) return { isOn: false };
  return { isOn: true, delaySeconds: delay === 'immediate' ? 0 : Number.parseInt(delay, 10) };
}

export function parseAutomaticLogin(text: string): boolean | null {
  const answer = answerIn(text, AUTOMATIC_LOGIN_ANSWER)?.[0];
  // It also says OFF after an error that kept it from looking.
  if (answer === undefined || (answer.endsWith(' is OFF.') && messagesOf(text).length > 1)) return null;
  return answer.startsWith('Automatic login user:');
}

export function parseGuestAccount(text: string): boolean | null {
  const answer = answerIn(text, GUEST_ANSWER);
  return answer && answer[1] === 'enabled';
}
