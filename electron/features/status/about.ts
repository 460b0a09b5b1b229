// About this Mac: what follows from its model, and is no verdict.
import type { About, Check, MacSummary } from '../../api/status';
import { isOlder, majorOf } from '../../base/version';
import type { Sofa } from '../reference/sofa';

const LAST_MACOS_FOR_INTEL = 26;
/** Before it, an M4 could not start a guest older than 13.4 (Howard Oakley’s notes on 15.2, December 2024). */
const MACOS_THAT_FIXED_M4_GUESTS = '15.2';
const NOT_IDENTIFIED = {
  summary: 'Could not tell, because Castellan could not identify this Mac’s model.',
  points: [],
  isUnknown: true,
};
const KERNEL_AND_VOLUME =
  'The kernel, which is the core of macOS, checks each system file against Apple’s seal as it reads the file.';

const FIRMWARE: Record<NonNullable<MacSummary['kind']>, { name: string; chain: string[] }> = {
  'apple-silicon': {
    name: 'This Mac has Apple silicon. Beginning in the chip itself, each step of startup is built to verify the next.',
    chain: [
      'Code in the chip that cannot be changed (the Boot ROM) verifies the first stage of the firmware, iBoot.',
      'The first stage checks this Mac’s startup security setting with the Secure Enclave, and verifies the second stage.',
      'The second stage verifies the kernel, any kernel extensions that you approved, and the system volume’s seal.',
      KERNEL_AND_VOLUME,
    ],
  },
  'intel-t2': {
    name: 'This is an Intel Mac with a T2 security chip. Beginning in the T2, each step of startup is built to verify the next.',
    chain: [
      'Code in the T2 that cannot be changed (the Boot ROM) verifies iBoot, which verifies the T2’s own system, bridgeOS.',
      'The T2 verifies the Mac’s firmware (UEFI) before the Intel processor runs it.',
      'The firmware verifies the program that loads macOS (boot.efi), which verifies the kernel.',
      KERNEL_AND_VOLUME,
    ],
  },
  intel: {
    name: 'This is an Intel Mac without a T2 security chip, so it has no secure boot: nothing verifies macOS before it starts.',
    chain: [
      'The Mac’s firmware (UEFI) starts from flash memory, and no hardware verifies it.',
      'The firmware starts the program that loads macOS (boot.efi) and the kernel without verifying them.',
      KERNEL_AND_VOLUME,
    ],
  },
};

function firmwareOf({ kind, virtual }: MacSummary, checks: readonly Check[]): About['firmware'] {
  if (virtual)
    return {
      summary: 'This is a virtual machine, so its startup is only as secure as the computer that runs it.',
      points: [],
    };
  if (kind === null) return NOT_IDENTIFIED;
  const links = checks.filter(
    ({ id, state }) => (id === 'secure-boot' || id === 'ssv') && state !== 'pass' && state !== 'skipped',
  );
  const doubts = links.map(({ title, state, summary }) =>
    state === 'unknown' ? `${title} could not be checked.` : summary,
  );
  return { summary: [FIRMWARE[kind].name, ...doubts].join(' '), points: FIRMWARE[kind].chain };
}

function newestMacosOf(
  { model, kind, macos }: MacSummary,
  sofa: Sofa | null | undefined,
  isPatched: boolean,
): About['newestMacos'] {
  const isIntel = kind === 'intel' || kind === 'intel-t2';
  const points = isIntel ? [`macOS ${LAST_MACOS_FOR_INTEL} is the last version for any Intel Mac.`] : [];
  const listed = sofa?.newestMajors.get(model ?? '');
  if (!sofa || listed === undefined) {
    const cause =
      model === null
        ? 'Castellan could not identify this Mac’s model'
        : sofa
          ? `the published list of Mac models does not include ${model}`
          : 'Castellan does not have the published list of Mac models';
    return { major: null, summary: `Could not tell, because ${cause}.`, points, isUnknown: true };
  }
  const running = macos === null ? 0 : majorOf(macos);
  if (running > listed && isPatched)
    return {
      major: listed,
      summary: `Apple supports this Mac up to macOS ${listed}. It runs macOS ${running} only through OpenCore.`,
      points,
    };
  if (running > listed)
    return {
      major: running,
      summary: `This Mac already runs macOS ${running}, although the published list of models stops at macOS ${listed} for it.`,
      points,
    };
  // Only its absence from a release that other models are listed for shows that a model has been left behind.
  const isLeftBehind =
    Math.max(...sofa.newestMajors.values()) > listed || (isIntel && listed >= LAST_MACOS_FOR_INTEL);
  return {
    major: listed,
    summary: isLeftBehind
      ? `This Mac can run macOS ${listed}, but cannot be upgraded to a later version.`
      : `This Mac can run macOS ${listed}, which is the newest version listed for any Mac.`,
    points: [
      `This comes from the entry for ${model} in the list of Mac models that SOFA publishes.`,
      ...points,
    ],
  };
}

function guestsOf({ kind, chip, virtual, macos }: MacSummary): About['guests'] {
  if (virtual)
    return {
      oldest: null,
      summary:
        'This is a virtual machine itself. Which versions of macOS can run that way depends on the computer that runs it.',
      points: [],
    };
  if (kind === null) return { oldest: null, ...NOT_IDENTIFIED };
  if (kind !== 'apple-silicon')
    return {
      oldest: null,
      summary: `A virtual machine on this Mac can run only macOS for Intel, which ends with macOS ${LAST_MACOS_FOR_INTEL}. How old a version it can run depends on the virtual machine app.`,
      points: [],
    };
  const points = [
    'A virtual machine is a second computer that runs in a window, in an app such as UTM or Parallels.',
    'No Mac with Apple silicon can run macOS 11, or any macOS for Intel, in a virtual machine.',
    `A version that is newer than this Mac’s own${macos ? ` (${macos})` : ''} may fail to install there.`,
  ];
  const version = macos?.split(' ')[0];
  const mayBeM4 = chip === null || /\bM4\b/.test(chip);
  if (!mayBeM4 || (version && !isOlder(version, MACOS_THAT_FIXED_M4_GUESTS)))
    return {
      oldest: '12.0.1',
      summary: 'A virtual machine on this Mac can run macOS 12.0.1 or later, but not macOS 11 or earlier.',
      points,
    };
  if (chip === null || !version) return { oldest: null, ...NOT_IDENTIFIED };
  return {
    oldest: '13.4',
    summary: `A virtual machine on this Mac can run macOS 13.4 or later. To run versions back to 12.0.1, update this Mac to macOS ${MACOS_THAT_FIXED_M4_GUESTS} or later.`,
    points,
  };
}

export const aboutMac = (
  mac: MacSummary,
  checks: readonly Check[],
  sofa: Sofa | null | undefined,
  isPatched: boolean,
): About => ({
  firmware: firmwareOf(mac, checks),
  newestMacos: newestMacosOf(mac, sofa, isPatched),
  guests: guestsOf(mac),
});
