import { DISKUTIL } from './diskutil';

/** Who and what can unlock the startup disk. */
export const LIST_VOLUME_USERS = [DISKUTIL, 'apfs', 'listUsers', '/'] as const;

export const RECOVERY_USERS = { personal: 'Personal Recovery User', iCloud: 'iCloud Recovery User' } as const;

/** Each user's type. A list that is shorter than its heading says may lack the very key that is looked for. */
export function parseVolumeUserTypes(stdout: string): string[] | null {
  const count = /^Cryptographic users? for \S+ \((\d+) found\)/m.exec(stdout)?.[1];
  const types = [...stdout.matchAll(/^[| ]+Type: (.+)/gm)].map(([, type = '']) => type.trim());
  return Number(count) === types.length ? types : null;
}
