// Time Machine's errors in words, each with the remedy for its cause.
import type { BackupFailure } from '../../macos/backup-log';

export const TIME_MACHINE_SETTINGS = 'System Settings ▸ General ▸ Time Machine';
const AGAIN = 'choose Back Up Now in the Time Machine menu';

interface BackupError {
  /** Without `BACKUP_FAILED_`. Many errors are known only by number. */
  name?: string;
  numbers: readonly number[];
  /** Follows "because". */
  cause: string;
  remedy: string;
  /** A laptop that is locked, or away from its disk, for a few hours is no fault. */
  isOutOfReach?: true;
}

const ERRORS: readonly BackupError[] = [
  {
    name: 'TARGETVOL_NOT_FOUND',
    numbers: [18],
    cause: 'the backup disk was not connected, or was locked',
    remedy: `Connect the backup disk, or join the network that it is on, and enter its password if you are asked. Then ${AGAIN}.`,
    isOutOfReach: true,
  },
  {
    name: 'DISCONNECTED_NETWORK',
    numbers: [26],
    cause: 'the network connection to the backup disk was lost',
    remedy: `Check that the server is on, and move closer to the Wi-Fi router or use a network cable. Then ${AGAIN}.`,
    isOutOfReach: true,
  },
  {
    name: 'DISCONNECTED_DESTINATION',
    numbers: [27],
    cause: 'the backup disk was disconnected during the backup',
    remedy: `Check the backup disk’s cable and power, and connect the disk straight to the Mac. Then ${AGAIN}.`,
    isOutOfReach: true,
  },
  {
    name: 'DISCONNECTED_DISK_IMAGE',
    numbers: [70],
    cause: 'the connection to the backup’s disk image on the server was lost',
    remedy: `Check that the server stays on and that the network is steady. Then ${AGAIN}.`,
    isOutOfReach: true,
  },
  {
    name: 'DEVICE_LOCKED',
    numbers: [80],
    cause: 'some files could not be read while the Mac was locked',
    remedy: `Unlock the Mac, ${AGAIN}, and leave the Mac unlocked until the backup ends.`,
    isOutOfReach: true,
  },
  {
    name: 'AUTHENTICATION_ERROR',
    numbers: [29],
    cause: 'the password for the network backup disk is missing or was refused',
    remedy: `In ${TIME_MACHINE_SETTINGS}, add the same backup disk again, and enter the server’s current user name and password. If you are asked, choose to keep the existing backups.`,
  },
  {
    name: 'TARGETVOL_DISK_FULL',
    numbers: [56],
    cause: 'the backup disk is full',
    remedy: `Move other files off the backup disk, or use a larger disk. You can also leave large folders out of the backup, under Options in ${TIME_MACHINE_SETTINGS}.`,
  },
  {
    numbers: [7, 15, 16, 28],
    cause: 'there was not enough room for the backup',
    remedy: `Check the free space on the backup disk and on your startup disk. Make room, use a larger backup disk, or leave large folders out under Options in ${TIME_MACHINE_SETTINGS}.`,
  },
  {
    name: 'TARGETVOL_NOT_RECOGNIZED',
    numbers: [1008],
    cause: 'Time Machine no longer recognises the backup disk',
    remedy: `This happens when a disk has been erased or replaced. If you trust the disk, choose it again in ${TIME_MACHINE_SETTINGS}.`,
  },
  {
    numbers: [17],
    cause: 'no backup disk has been chosen',
    remedy: `Add a backup disk in ${TIME_MACHINE_SETTINGS}.`,
  },
  {
    numbers: [19],
    cause: 'the backup disk was not available',
    remedy: `Check that the backup disk or its server is on and connected. Then ${AGAIN}.`,
  },
  {
    numbers: [20],
    cause: 'the disk image that holds the backups could not be created',
    remedy: `Check that the server has free space, and that your account there may save files. Then ${AGAIN}.`,
  },
  {
    numbers: [21],
    cause: 'the disk image that holds the backups could not be opened',
    remedy: `Restart the server, and then ${AGAIN}. If that fails too, start a new backup on another disk, and keep the old backup.`,
  },
  {
    numbers: [31],
    cause: 'the disk image that holds the backups was already in use',
    remedy: `Eject the backup on any other Mac that has it open, or restart the server. Then ${AGAIN}.`,
  },
  {
    numbers: [45],
    cause: 'the server lacks features that Time Machine needs',
    remedy: 'Turn on Time Machine support in the server’s own settings, or back up to another disk.',
  },
  {
    numbers: [49],
    cause: 'macOS could not make the local snapshot that a backup is copied from',
    remedy: `Check that your startup disk has free space, restart the Mac, and ${AGAIN}. If that fails too, run First Aid on the startup disk in Disk Utility.`,
  },
  {
    numbers: [50],
    cause: 'a disk that is being backed up is nearly full',
    remedy: `Make room on the Mac’s own disk, not on the backup disk: System Settings ▸ General ▸ Storage shows what takes up the space. Then ${AGAIN}.`,
  },
  {
    numbers: [53],
    cause: 'the password of the encrypted backup was wrong',
    remedy: `In ${TIME_MACHINE_SETTINGS}, add the same backup disk again, and enter the password that you chose when you encrypted the backup.`,
  },
  {
    numbers: [501],
    cause: 'Time Machine found that the existing backups cannot be relied on',
    remedy: `Start a new backup in ${TIME_MACHINE_SETTINGS}, on another disk if you can. Keep the old backup until the new one has finished.`,
  },
];

/** `why` follows "The backup failed". An error that is not known is said to be so, with its code. */
export function explainBackupFailure({ code, number }: BackupFailure): {
  why: string;
  remedy: string;
  isOutOfReach: boolean;
} {
  const known =
    ERRORS.find(({ name }) => name && code === `BACKUP_FAILED_${name}`) ??
    ERRORS.find(({ numbers }) => number !== null && numbers.includes(number));
  const isOutOfReach =
    known?.isOutOfReach ?? /TARGETVOL_NOT_FOUND|DISCONNECTED|DEVICE_LOCKED/.test(code ?? '');
  if (known) return { why: `because ${known.cause}`, remedy: known.remedy, isOutOfReach };
  const codes = [code, number === null ? null : `error ${number}`].filter(Boolean).join(', ');
  return {
    why: codes
      ? `with an error that Castellan does not know (${codes})`
      : 'for a reason that the log does not give',
    remedy: `Read Time Machine’s own message in ${TIME_MACHINE_SETTINGS}. Then ${AGAIN}.`,
    isOutOfReach,
  };
}
