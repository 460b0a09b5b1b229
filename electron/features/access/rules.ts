// Pure rules. A configuration profile's value wins over what a tool says.
import { plural } from '../../api/format';
import type { LinkId } from '../../api/links';
import type { FileVault } from '../../macos/fdesetup';
import type { ManagedScreenLock, ManagedSwitch } from '../../macos/managed-login';
import type { Enrollment } from '../../macos/profiles';
import type { ScreenLock } from '../../macos/sysadminctl';
import { RECOVERY_USERS } from '../../macos/volume-users';
import type { Verdict } from '../areas';
import { evidenceOf, type Reading } from '../readings/reading';
import { couldNotTell, skipped } from '../status/check';

const LONGEST_GOOD_DELAY_SECONDS = 300;
/** A profile says "never" with the largest 32-bit number. */
const NEVER_SECONDS = 2 ** 31 - 1;
const BY_PROFILE = ' A configuration profile sets this.';
const ANYONE_CAN_USE_IT = 'Anyone who walks up to this Mac while you are logged in can use it.';
const ASK_ADMINISTRATOR = 'Ask whoever manages this Mac to change its configuration profile.';

function delayInWords(seconds: number): string {
  if (seconds % 3600 === 0) return plural(seconds / 3600, 'hour');
  return seconds % 60 === 0 ? plural(seconds / 60, 'minute') : plural(seconds, 'second');
}

export function judgeScreenLock(own: Reading<ScreenLock>, managed: Reading<ManagedScreenLock>): Verdict {
  const evidence = evidenceOf(managed, own);
  if (!managed.ok) return couldNotTell({ ...managed, evidence });
  const isOn = managed.value.isOn ?? own.value?.isOn;
  const delaySeconds = managed.value.delaySeconds ?? (own.value?.isOn ? own.value.delaySeconds : undefined);
  const isManaged = isOn ? managed.value.delaySeconds !== undefined : managed.value.isOn === false;
  const source = isManaged ? BY_PROFILE : '';
  const text = isManaged
    ? ASK_ADMINISTRATOR
    : 'In System Settings ▸ Lock Screen, require a password within 5 minutes of the display turning off.';
  const advice = { text, link: 'lock-screen' } as const;

  if (isOn === false || (isOn && delaySeconds === NEVER_SECONDS))
    return {
      state: 'warn',
      summary: `The screen never locks.${source}`,
      impact: ANYONE_CAN_USE_IT,
      advice,
      evidence,
    };
  if (isOn === undefined || delaySeconds === undefined) {
    const cause = own.ok
      ? 'a configuration profile requires a password, but does not say how soon'
      : own.cause;
    return couldNotTell({ cause, evidence });
  }
  const when = delaySeconds === 0 ? 'as soon as' : `${delayInWords(delaySeconds)} after`;
  const summary = `The screen locks ${when} the display turns off.${source}`;
  return delaySeconds > LONGEST_GOOD_DELAY_SECONDS
    ? { state: 'info', summary, advice, evidence }
    : { state: 'pass', summary, evidence };
}

export interface WhenOn {
  state: 'info' | 'warn';
  summary: string;
  impact?: string;
  advice: { text: string; link: LinkId };
}

/** For a setting that is safest off. */
export function judgeSwitch(
  whenOn: WhenOn,
  own: Reading<boolean>,
  managed?: Reading<ManagedSwitch>,
): Verdict {
  const evidence = [...(managed?.evidence ?? []), ...own.evidence];
  if (managed && !managed.ok) return couldNotTell({ ...managed, evidence });
  const forced = managed?.value.isOn;
  if (forced === false) return { state: 'pass', summary: `Off.${BY_PROFILE}`, evidence };
  if (forced) {
    const advice = { ...whenOn.advice, text: ASK_ADMINISTRATOR };
    return { ...whenOn, summary: whenOn.summary + BY_PROFILE, advice, evidence };
  }
  if (!own.ok) return couldNotTell({ ...own, evidence });
  return own.value ? { ...whenOn, evidence } : { state: 'pass', summary: 'Off.', evidence };
}

export function judgeRecoveryKey(fileVault: Reading<FileVault>, userTypes: Reading<string[]>): Verdict {
  if (!fileVault.ok) return couldNotTell(fileVault);
  // The record of a key can outlast FileVault.
  if (['off', 'decrypting'].includes(fileVault.value.state))
    return skipped('FileVault is not on, so there is no recovery key to keep.', fileVault.evidence);
  if (!userTypes.ok) return couldNotTell(userTypes);
  const { value, evidence } = userTypes;
  if (value.includes(RECOVERY_USERS.personal))
    return { state: 'pass', summary: 'A recovery key exists. Make sure that you can find it.', evidence };
  if (value.includes(RECOVERY_USERS.iCloud))
    return { state: 'pass', summary: 'Your iCloud account can unlock the disk.', evidence };
  const text =
    'Look for a recovery key in FileVault settings, or ask whoever manages this Mac. Without a key, you lose your files if you forget your password.';
  return {
    state: 'info',
    summary: 'macOS lists no personal or iCloud recovery key for the startup disk.',
    advice: { text, link: 'filevault' },
    evidence,
  };
}

export function judgeManagement(enrollment: Reading<Enrollment>): Verdict {
  if (!enrollment.ok) return couldNotTell(enrollment);
  const { value, evidence } = enrollment;
  if (!value.mdm)
    return {
      state: 'info',
      summary: 'This Mac is not enrolled with an employer or a school, as is usual for a personal Mac.',
      evidence,
    };
  const how = value.dep ? ' (Automated Device Enrolment)' : '';
  return {
    state: 'pass',
    summary: `This Mac is enrolled with an organisation, which can manage it${how}.`,
    evidence,
  };
}
