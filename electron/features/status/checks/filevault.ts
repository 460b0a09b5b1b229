import { percentRoundedDown } from '../../../api/format';
import { couldNotTell, defineCheck } from '../check';

const RECOVERY_KEY =
  'Keep the recovery key somewhere safe, away from this Mac: if you forget your password and lose the key, nobody can get your files back.';
const EXTERNAL_DISKS =
  'FileVault covers only the startup disk, so encrypt external disks and Time Machine backups separately.';

export const filevault = defineCheck({
  id: 'filevault',
  title: 'FileVault',
  group: 'protections',
  essential: true,
  purpose:
    'FileVault encrypts the startup disk and locks it with your password, so that someone who takes this Mac cannot read your files. It does not cover external disks.',
  risk: 'protection-off',
  impact: 'Someone who takes this Mac may be able to read your files without your password.',
  needs: ['fileVault'],
  judge({ fileVault }) {
    if (!fileVault.ok) return couldNotTell(fileVault);
    const { state, deferred, needsRestart, percent } = fileVault.value;
    const progress = percent === null ? '' : ` (${percentRoundedDown(percent / 100)} done)`;
    const advised = (step: string) => ({
      advice: { text: `${step} ${RECOVERY_KEY} ${EXTERNAL_DISKS}`, link: 'filevault' as const },
      evidence: fileVault.evidence,
    });

    if (state === 'encrypting') {
      return {
        state: 'info',
        summary: `FileVault is encrypting the disk${progress}.`,
        ...advised('Leave the Mac plugged in until encryption has finished.'),
      };
    }
    if (state === 'decrypting') {
      return {
        state: 'fail',
        summary: `FileVault is being turned off${progress}.`,
        ...advised('Turn FileVault on again once decryption has finished.'),
      };
    }
    if (needsRestart || (state === 'off' && deferred)) {
      const when = needsRestart ? 'restart' : 'login';
      return {
        state: 'warn',
        summary: `FileVault will not be on until the next ${when}.`,
        ...advised('Restart, log in, and agree when macOS asks to turn FileVault on.'),
      };
    }
    if (state === 'off')
      return {
        state: 'fail',
        summary: 'FileVault is off.',
        ...advised('Back up, then turn FileVault on in System Settings ▸ Privacy & Security.'),
      };
    return {
      state: 'pass',
      summary: 'On, so the files on the startup disk are locked with your password.',
      evidence: fileVault.evidence,
    };
  },
});
