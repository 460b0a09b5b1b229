import type { Argv, CommandOutput, Host } from '../../host/host';
import { CONSOLE_OWNER, parseConsoleUid } from '../../macos/console-user';
import { DISKUTIL_TIMEOUT_MS } from '../../macos/diskutil';
import { FILEVAULT_STATUS, parseFileVault } from '../../macos/fdesetup';
import { parseUid } from '../../macos/launchctl';
import {
  MANAGED_ACCOUNTS,
  MANAGED_LOGIN_WINDOW,
  MANAGED_SCREEN_SAVER,
  parseManagedAutomaticLogin,
  parseManagedGuest,
  parseManagedScreenLock,
  type ManagedScreenLock,
} from '../../macos/managed-login';
import { ENROLLMENT_STATUS, parseEnrollment } from '../../macos/profiles';
import { parseServiceIsOn, serviceCommand, serviceHeading, SHARING_SERVICES } from '../../macos/sharing';
import {
  AUTOMATIC_LOGIN_STATUS,
  GUEST_STATUS,
  parseAutomaticLogin,
  parseGuestAccount,
  parseScreenLock,
  SCREEN_LOCK_STATUS,
  screenLockOfUserCommand,
  type ScreenLock,
} from '../../macos/sysadminctl';
import { LIST_VOLUME_USERS, parseVolumeUserTypes } from '../../macos/volume-users';
import { readCommand, readPlist, unread, withEvidence, type Reading } from '../readings/reading';

function describeManaged({ isOn, delaySeconds }: ManagedScreenLock): string {
  const settings = [
    isOn !== undefined && `The profile turns this ${isOn ? 'on' : 'off'}.`,
    delaySeconds !== undefined && `The profile sets a delay of ${delaySeconds} seconds.`,
  ];
  return settings.filter(Boolean).join('\n') || 'The profile does not set this.';
}

/** With no such file, nothing is managed. */
async function readManaged(
  host: Host,
  path: string,
  parse: (plist: unknown) => ManagedScreenLock | null,
): Promise<Reading<ManagedScreenLock>> {
  const reading = await readPlist(host, { path, parse, excerpt: describeManaged });
  return !reading.ok && reading.absent ? { ok: true, value: {}, evidence: [] } : reading;
}

/** Starts every probe at once. None needs root or raises a prompt. */
export function startAccessProbes(host: Host, signal?: AbortSignal) {
  const run = <Value>(argv: Argv, parse: (output: CommandOutput) => Value | null) =>
    readCommand(host, { argv, parse, signal });
  const askSysadminctl = <Value>(argv: Argv, parse: (text: string) => Value | null) =>
    run(argv, ({ stdout, stderr }) => parse(`${stdout}\n${stderr}`));
  const readService = (label: string) =>
    readCommand(host, {
      argv: serviceCommand(label),
      parse: (output) => parseServiceIsOn(label, output),
      // The rest has the job's environment, which can hold secrets.
      excerpt: (isOn) => (isOn ? `${serviceHeading(label)} … }` : ''),
      signal,
    });

  /** Each user has a lock of their own, and root's says nothing about the person at the screen. */
  async function readScreenLock(): Promise<Reading<ScreenLock>> {
    if (!host.isRoot) return askSysadminctl(SCREEN_LOCK_STATUS, parseScreenLock);
    const owner = await run(CONSOLE_OWNER, ({ stdout }) => parseUid(stdout));
    if (!owner.ok) return owner;
    const uid = parseConsoleUid(owner.value);
    if (uid === null) return unread('nobody is logged in at the screen', owner.evidence);
    return withEvidence(await askSysadminctl(screenLockOfUserCommand(uid), parseScreenLock), owner.evidence);
  }

  return {
    screenLock: readScreenLock(),
    managedScreenLock: readManaged(host, MANAGED_SCREEN_SAVER, parseManagedScreenLock),
    automaticLogin: askSysadminctl(AUTOMATIC_LOGIN_STATUS, parseAutomaticLogin),
    managedAutomaticLogin: readManaged(host, MANAGED_LOGIN_WINDOW, parseManagedAutomaticLogin),
    guest: askSysadminctl(GUEST_STATUS, parseGuestAccount),
    managedGuest: readManaged(host, MANAGED_ACCOUNTS, parseManagedGuest),
    remoteLogin: readService(SHARING_SERVICES.remoteLogin),
    screenSharing: readService(SHARING_SERVICES.screenSharing),
    fileSharing: readService(SHARING_SERVICES.fileSharing),
    fileVault: run(FILEVAULT_STATUS, ({ stdout }) => parseFileVault(stdout)),
    volumeUserTypes: readCommand(host, {
      argv: LIST_VOLUME_USERS,
      parse: ({ stdout }) => parseVolumeUserTypes(stdout),
      // The whole answer has each account's UUID.
      excerpt: (types) => types.map((type) => `Type: ${type}`).join('\n'),
      timeoutMs: DISKUTIL_TIMEOUT_MS,
      signal,
    }),
    enrollment: run(ENROLLMENT_STATUS, ({ stdout }) => parseEnrollment(stdout)),
  };
}

export type AccessProbes = ReturnType<typeof startAccessProbes>;
