import type { Plan } from '../../../api/actions';
import type { Kext } from '../../../api/kexts';
import { QUARANTINE_FOLDER } from '../../../host/machine';
import { KINDS } from '../purpose';

export const REBUILD_NOTE =
  'macOS has to rebuild the set of extensions that it loads at startup. After your password, macOS asks you to approve the rebuild, and waits only 60 seconds. The rebuild also takes in any extension that you have approved earlier. If no prompt appears, run “sudo /usr/bin/kmutil rebuild” in Terminal.';

export const RECOVERY_STEPS = [
  'Try safe mode, which loads no third-party extension. On Apple silicon: shut down, hold the power button until the startup options appear, select your disk, hold Shift and click Continue in Safe Mode. On Intel: hold Shift while the Mac starts.',
  'In safe mode, open Castellan, go to Extensions and click Restore. Then restart.',
  'If safe mode fails too, start in Recovery. On Apple silicon: hold the power button and choose Options. On Intel: hold Command-R.',
  'In Recovery, mount your disk in Disk Utility, open Terminal from the Utilities menu and run: kmutil trigger-panic-medic --volume-root "/Volumes/Macintosh HD" (with your disk’s name). The Mac then starts with no third-party extension, and each must be approved again.',
  `Nothing has been deleted. What was moved is in ${QUARANTINE_FOLDER}, where a file called “manifest” says where each item belongs.`,
];

export function briefingOf(kexts: readonly Kext[]): Plan['briefing'] {
  return kexts.map(({ id, name, verdict, reasons, kind, uninstaller, replacement, runsOnThisMac }) => ({
    title: `${name} (${id})`,
    points: [
      uninstaller && `Try the maker’s uninstaller first, as it knows all that was installed: ${uninstaller}.`,
      `${verdict === 'orphan' ? 'Why this looks like a leftover' : 'This is not known to be a leftover'}: ${reasons.join(' ')}`,
      runsOnThisMac === false
        ? 'This extension was not built for this Mac’s processor, so nothing on this Mac can be relying on it.'
        : `What may stop working: ${KINDS[kind].loss}`,
      replacement && `If you still need what this extension does, look at ${replacement}.`,
    ].filter((point) => typeof point === 'string'),
  }));
}

export function confirmationsOf(kexts: readonly Kext[]): string[] {
  return kexts.flatMap(({ name, verdict, loaded, diskRisk }) =>
    [
      verdict === 'owned' && `${name} belongs to an app that is installed. I want to remove it all the same.`,
      verdict === 'unknown' && `${name} may still be needed. I want to remove it all the same.`,
      loaded !== false &&
        `${name} ${loaded ? 'is' : 'may be'} running now. I no longer use the hardware or software that it serves.`,
      diskRisk &&
        `${name} is a disk driver. I have connected every disk that I own, so that Castellan can look for one that needs it.`,
    ].filter((text) => typeof text === 'string'),
  );
}
