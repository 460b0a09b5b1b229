import type { SHARING_SERVICES } from '../../macos/sharing';
import type { CheckIdentity, Verdict } from '../areas';
import type { AccessProbes } from './probes';
import { judgeManagement, judgeRecoveryKey, judgeScreenLock, judgeSwitch, type WhenOn } from './rules';

interface AccessCheck extends Pick<CheckIdentity, 'id' | 'title' | 'purpose'> {
  group?: CheckIdentity['group'];
  /** Waits only for the probes that it needs. */
  judge(probes: AccessProbes): Promise<Verdict>;
}

const AUTOMATIC_LOGIN_ON: WhenOn = {
  state: 'warn',
  summary: 'This Mac logs in without a password when it starts.',
  impact: 'Anyone who turns this Mac on gets to your files.',
  advice: {
    text: 'In System Settings ▸ Users & Groups, set “Automatically log in as” to Off.',
    link: 'users',
  },
};

const GUEST_ON: WhenOn = {
  state: 'info',
  summary: 'Anyone can log in as a guest, without a password.',
  advice: {
    text: 'Unless you lend this Mac to guests, turn Guest User off in System Settings ▸ Users & Groups.',
    link: 'users',
  },
};

function sharing(
  service: keyof typeof SHARING_SERVICES,
  id: string,
  title: string,
  allows: string,
  purpose: string,
): AccessCheck {
  const whenOn: WhenOn = {
    state: 'info',
    summary: `${title} is on. ${allows} That is fine if you use ${title}.`,
    advice: {
      text: `Unless you use ${title}, turn it off in System Settings ▸ General ▸ Sharing.`,
      link: 'sharing',
    },
  };
  return { id, title, purpose, judge: async (probes) => judgeSwitch(whenOn, await probes[service]) };
}

/** In the order shown. */
export const ACCESS_CHECKS: readonly AccessCheck[] = [
  {
    id: 'screen-lock',
    title: 'Screen lock',
    purpose:
      'The screen lock asks for your password once the display has turned off or the screen saver has begun, so that a passer-by cannot use the Mac.',
    judge: async (probes) => judgeScreenLock(await probes.screenLock, await probes.managedScreenLock),
  },
  {
    id: 'automatic-login',
    title: 'Automatic login',
    purpose: 'With automatic login, whoever restarts the Mac gets into an account without its password.',
    judge: async (probes) =>
      judgeSwitch(AUTOMATIC_LOGIN_ON, await probes.automaticLogin, await probes.managedAutomaticLogin),
  },
  {
    id: 'guest-account',
    title: 'Guest account',
    purpose:
      'The guest account lets anyone use the Mac without a password, in an account that is erased when they log out.',
    judge: async (probes) => judgeSwitch(GUEST_ON, await probes.guest, await probes.managedGuest),
  },
  sharing(
    'remoteLogin',
    'remote-login',
    'Remote Login',
    'Someone with an account on this Mac can run commands on it from another computer.',
    'Remote Login lets someone with an account on this Mac run commands and copy files over the network, with SSH.',
  ),
  sharing(
    'screenSharing',
    'screen-sharing',
    'Screen Sharing',
    'Someone who is given access can see and control this Mac from another computer.',
    'Screen Sharing lets another computer see and control this Mac’s screen. Remote Management turns on the same service, so look at both in Sharing settings.',
  ),
  sharing(
    'fileSharing',
    'file-sharing',
    'File Sharing',
    'Other computers on the network can open the folders that this Mac shares.',
    'File Sharing lets other computers open this Mac’s shared folders over the network.',
  ),
  {
    id: 'filevault-recovery-key',
    title: 'FileVault recovery key',
    group: 'protections',
    purpose:
      'FileVault locks the startup disk with your password, and the recovery key unlocks the disk if you forget your password. Castellan sees only that a key was made, never the key or who has it.',
    judge: async (probes) => judgeRecoveryKey(await probes.fileVault, await probes.volumeUserTypes),
  },
  {
    id: 'management',
    title: 'Device management',
    purpose:
      'An employer or a school can enrol a Mac in device management (MDM). It can then set the Mac’s rules, install software on the Mac and erase it.',
    judge: async (probes) => judgeManagement(await probes.enrollment),
  },
];
