// FileVault's state and the enrolment are claimed by `security`, which reads them too.
import { CONSOLE_OWNER } from '../../macos/console-user';
import {
  MANAGED_ACCOUNTS,
  MANAGED_LOGIN_WINDOW,
  MANAGED_SCREEN_SAVER,
  NO_AUTOMATIC_LOGIN_KEY,
} from '../../macos/managed-login';
import { splitLines } from '../../base/text';
import { SERVICE_NOT_FOUND, serviceCommand, serviceHeading, SHARING_SERVICES } from '../../macos/sharing';
import {
  AUTOMATIC_LOGIN_ANSWER,
  AUTOMATIC_LOGIN_STATUS,
  GUEST_ANSWER,
  GUEST_STATUS,
  messagesOf,
  SCREEN_LOCK_ANSWER,
  SCREEN_LOCK_STATUS,
  screenLockOfUserCommand,
  SUDO,
  SYSADMINCTL,
} from '../../macos/sysadminctl';
import { LIST_VOLUME_USERS, parseVolumeUserTypes, RECOVERY_USERS } from '../../macos/volume-users';
import { REDACTED, redactIdentifiers } from '../readings/identifiers';
import { all, figure, plist } from '../snapshots/keep-fields';
import { asLines, firstOf, phrases, rebuilt } from '../snapshots/keep-text';
import type { Claims, CommandRule, Keep, Redactor } from '../snapshots/redaction';

/** Any other line stays a line, as one can put the answer in doubt. */
function sysadminctl(argv: CommandRule[0], answer: RegExp): CommandRule {
  const keep: Keep = (text) =>
    asLines(
      messagesOf(text).map((line) => (answer.test(line) ? redactIdentifiers([SYSADMINCTL], line) : REDACTED)),
    );
  return [argv, keep, keep];
}

function service(label: string): CommandRule {
  const [heading, notFound] = [serviceHeading(label), phrases(SERVICE_NOT_FOUND)];
  const loaded: Keep = (text) => (splitLines(text).includes(heading) ? asLines([heading, '}']) : null);
  return [serviceCommand(label), firstOf(loaded, notFound), notFound];
}

const RECOVERY_TYPES: readonly string[] = Object.values(RECOVERY_USERS);
const volumeUsers = rebuilt(parseVolumeUserTypes, (types) =>
  asLines([
    `Cryptographic users for ${REDACTED} (${types.length} found)`,
    ...types.map((type) => `    Type: ${RECOVERY_TYPES.includes(type) ? type : REDACTED}`),
  ]),
);

const SCREEN_LOCK_OF_ANY_USER = screenLockOfUserCommand(0).map((word) =>
  /^#?0$/.test(word) ? /^#?\d+$/ : word,
);

const CLAIMS: Claims = {
  commands: [
    [CONSOLE_OWNER, phrases(/^\s*\d+\s*$/)],
    sysadminctl(SCREEN_LOCK_STATUS, SCREEN_LOCK_ANSWER),
    sysadminctl(SCREEN_LOCK_OF_ANY_USER, SCREEN_LOCK_ANSWER),
    sysadminctl(AUTOMATIC_LOGIN_STATUS, AUTOMATIC_LOGIN_ANSWER),
    sysadminctl(GUEST_STATUS, GUEST_ANSWER),
    ...Object.values(SHARING_SERVICES).map(service),
    [LIST_VOLUME_USERS, volumeUsers],
  ],
  files: [
    [MANAGED_SCREEN_SAVER, plist(all(figure, 'askForPassword askForPasswordDelay'))],
    [MANAGED_LOGIN_WINDOW, plist({ [NO_AUTOMATIC_LOGIN_KEY]: figure })],
    [MANAGED_ACCOUNTS, plist(all(figure, 'EnableGuestAccount DisableGuestAccount'))],
  ],
  // They are arguments above, and a path that is not claimed would be renamed.
  paths: { named: [CONSOLE_OWNER[3], SUDO, SYSADMINCTL] },
};

export const redactAccess: Redactor = () => CLAIMS;
