import { commandLine } from '../../api/command-line';
import type { Evidence } from '../../api/finding';
import type { Container, Destination, StorageReport } from '../../api/storage';
import { joinWithAnd } from '../../base/text';
import { APFS_LIST, diskInfoCommand } from '../../macos/diskutil';
import type { Verdict } from '../areas';

interface BackupDisk {
  name: string;
  standing: 'encrypted' | 'unencrypted' | 'unknown' | 'out-of-sight';
  evidence: Evidence[];
}

function backupDiskOf(destination: Destination, containers: readonly Container[]): BackupDisk {
  const name = destination.name === null ? 'the backup disk' : `“${destination.name}”`;
  if (destination.kind === 'Network' || destination.mountPoint === null)
    return { name, standing: 'out-of-sight', evidence: [] };
  for (const { kind, device, volumes } of containers) {
    const volume = volumes.find(({ mountPoint }) => mountPoint === destination.mountPoint);
    if (!volume) continue;
    // A built-in disk reports Encryption even when no password guards it.
    const [key, isEncrypted] =
      kind === 'apfs' ? ['FileVault', volume.fileVault] : ['Encryption', volume.encrypted];
    if (isEncrypted === null) break;
    const source = commandLine(kind === 'apfs' ? APFS_LIST : diskInfoCommand(device));
    const evidence: Evidence[] = [
      { kind: 'command', source, output: `${volume.device}: ${key} = ${isEncrypted}` },
    ];
    return { name, standing: isEncrypted ? 'encrypted' : 'unencrypted', evidence };
  }
  return { name, standing: 'unknown', evidence: [] };
}

/** Never worse than a note. It passes only when every destination is seen to be encrypted. */
export function backupEncryptionVerdict({
  timeMachine: { destinations },
  containers,
}: StorageReport): Verdict {
  if (destinations === null)
    return {
      state: 'unknown',
      summary: 'Could not tell, because Time Machine’s list of backup disks could not be read.',
      evidence: [],
    };
  if (destinations.length === 0)
    return { state: 'skipped', summary: 'Time Machine has no backup disk.', evidence: [] };

  const disks = destinations.map((destination) => backupDiskOf(destination, containers ?? []));
  const evidence = disks.flatMap((disk) => disk.evidence);
  const namesOf = (standing: BackupDisk['standing']): string[] =>
    disks.filter((disk) => disk.standing === standing).map(({ name }) => name);
  const [unencrypted, unknown, unseen] = [
    namesOf('unencrypted'),
    namesOf('unknown'),
    namesOf('out-of-sight'),
  ];

  if (unencrypted.length > 0) {
    const text =
      'Control-click the disk in the Finder and choose Encrypt, or set up a new backup disk in Time Machine settings with Encrypt Backup on.';
    return {
      state: 'info',
      summary: `The backups on ${joinWithAnd(unencrypted)} are not encrypted.`,
      advice: { text },
      evidence,
    };
  }
  if (unknown.length > 0)
    return {
      state: 'unknown',
      summary: `Could not tell, because macOS did not say whether the backups on ${joinWithAnd(unknown)} are encrypted.`,
      evidence,
    };
  if (unseen.length > 0)
    return {
      state: 'skipped',
      reason: 'out-of-sight',
      summary: `Not checked for ${joinWithAnd(unseen)}: Castellan can check only a disk that is connected to this Mac.`,
      evidence,
    };
  return { state: 'pass', summary: 'Time Machine’s backups are encrypted.', evidence };
}
