import { evidenceOf } from '../../readings/reading';
import { couldNotTell, defineCheck, skipped } from '../check';
import type { Facts } from '../facts';
import { START_IN_RECOVERY } from '../recovery';

const FIRST_SEALED_MACOS = 11;

const SEAL_FACTS = ['bridge', 'rootSeal', 'rootMount', 'sip', 'openCore'] as const;

function sealOf(facts: Facts<(typeof SEAL_FACTS)[number]>): boolean | { cause: string } {
  const { bridge, rootSeal, rootMount, sip, openCore } = facts;
  if (typeof bridge.value?.ssv === 'boolean') return bridge.value.ssv;
  if (rootSeal.value === 'Yes' || rootSeal.value === 'No') return rootSeal.value === 'Yes';
  if (!rootMount.ok) return rootMount;
  if (!rootMount.value.options.includes('sealed')) return false;
  // The word names the volume's format, and stays once the seal is broken. Breaking it takes lowering SIP.
  if (sip.value?.state === 'enabled' && !openCore.value) return true;
  return {
    cause: 'macOS did not say whether the seal is intact, and this Mac’s settings would let it be broken',
  };
}

export const ssv = defineCheck({
  id: 'ssv',
  title: 'Sealed system volume',
  group: 'protections',
  purpose:
    'macOS keeps its own files on a read-only part of the disk, the system volume. Apple seals that volume with a digital signature, so that any change to those files is noticed.',
  risk: 'protection-off',
  impact: 'The files of macOS may have been changed, and macOS would not notice.',
  needs: ['system', ...SEAL_FACTS],
  judge(facts) {
    const { system, bridge, rootSeal, rootMount } = facts;
    if (system.ok && system.value.major < FIRST_SEALED_MACOS)
      return skipped('Only macOS 11 and later seal their own files.', system.evidence);
    const evidence = evidenceOf(bridge, rootSeal, rootMount);
    const seal = sealOf(facts);
    if (seal === true)
      return {
        state: 'pass',
        summary: 'Sealed, so any change to the files of macOS would be noticed.',
        evidence,
      };
    if (seal !== false) return couldNotTell({ ...seal, evidence });
    return {
      state: 'fail',
      summary: 'The system volume is not sealed.',
      advice: {
        text: `Back up first. ${START_IN_RECOVERY}, and reinstall macOS, which keeps your files and restores the seal. If a patcher such as OpenCore keeps this Mac running, its changes broke the seal, and reinstalling undoes them.`,
      },
      evidence,
    };
  },
});
