import { serviceCommand, serviceHeading, SHARING_SERVICES } from '../macos/sharing';
import { NO_SUCH_SERVICE } from '../macos/launchctl';
import {
  AUTOMATIC_LOGIN_STATUS,
  GUEST_STATUS,
  SCREEN_LOCK_STATUS,
  screenLockOfUserCommand,
} from '../macos/sysadminctl';
import { LIST_VOLUME_USERS, RECOVERY_USERS } from '../macos/volume-users';
import type { SnapshotBuilder } from './snapshot-builder';

const USUAL = {
  screenLock: 'screenLock delay is immediate',
  automaticLogin: 'Automatic login is disabled because FileVault is enabled.',
  guest: 'Guest account disabled.',
  sharing: [] as string[],
  volumeUsers: ['Local Open Directory User', RECOVERY_USERS.personal],
};

const logged = (message: string) => ({
  stderr: `2026-08-22 20:00:00.412 sysadminctl[4821:90317] ${message}\n`,
});

function serviceAnswer(label: string, isOn: boolean) {
  if (!isOn)
    return {
      stderr: `Bad request.\nCould not find service "${label}" in domain for system\n`,
      exit: NO_SUCH_SERVICE,
    };
  return `${serviceHeading(label)}\n\tactive count = 0\n\tpath = (submitted by smd[541])\n\tstate = not running\n}\n`;
}

function volumeUserList(types: readonly string[]): string {
  const rows = types.map((type, index) => {
    const margin = index < types.length - 1 ? '|' : ' ';
    return `|\n+-- 00000000-0000-4000-8000-00000000000${index + 1}\n${margin}   Type: ${type}\n`;
  });
  return `Cryptographic users for disk3s1s1 (${types.length} found)\n${rows.join('')}`;
}

/** The login and sharing settings, in the tools' own words. */
export function withAccess<Mac extends SnapshotBuilder>(mac: Mac, changes: Partial<typeof USUAL> = {}): Mac {
  const { screenLock, automaticLogin, guest, sharing, volumeUsers } = { ...USUAL, ...changes };
  for (const label of Object.values(SHARING_SERVICES))
    mac.command(serviceCommand(label), serviceAnswer(label, sharing.includes(label)));
  return mac
    .command(SCREEN_LOCK_STATUS, logged(screenLock))
    .command(screenLockOfUserCommand(501), logged(screenLock))
    .command(AUTOMATIC_LOGIN_STATUS, logged(automaticLogin))
    .command(GUEST_STATUS, logged(guest))
    .command(LIST_VOLUME_USERS, volumeUserList(volumeUsers));
}
