import { describe, expect, test } from 'vitest';
import { startAccessProbes } from '../../electron/features/access/probes';
import { createSnapshotHost } from '../../electron/host/snapshot-host';
import { parseDisabledJobs } from '../../electron/macos/launchctl';
import { LIST_VOLUME_USERS, RECOVERY_USERS } from '../../electron/macos/volume-users';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { capturesOf, hasCaptures } from '../support/shared';

/** What the shipped probes make of a Mac that answers with the capture. */
function probesWith({ command, stream, text, expect: { exit = 0 } }, argv = command.split(' ')) {
  const mac = new MadeUpMac().command(argv, { [stream === 'stdout' ? 'stdout' : 'stderr']: text, exit });
  return startAccessProbes(createSnapshotHost(mac.snapshot()));
}

const READERS = {
  async 'sysadminctl/screenlock'(capture) {
    const { isOn, delaySeconds } = (await probesWith(capture).screenLock).value;
    return { passwordRequired: isOn, delaySeconds };
  },
  'launchctl/sshd': async (capture) => ({ remoteLogin: (await probesWith(capture).remoteLogin).value }),
  // Background Items reads this list. The sharing checks do not, as it lacks a service that was never switched on.
  'launchctl/print-disabled'({ text }) {
    const overrideOf = (label) =>
      ({ true: 'disabled', false: 'enabled' })[parseDisabledJobs(text).get(label)] ?? null;
    return {
      screenSharingOverride: overrideOf('com.apple.screensharing'),
      sshdOverride: overrideOf('com.openssh.sshd'),
    };
  },
  async 'diskutil/list-users'(capture) {
    const { value } = await probesWith(capture, LIST_VOLUME_USERS).volumeUserTypes;
    return {
      personalRecovery: value.includes(RECOVERY_USERS.personal),
      iCloudRecovery: value.includes(RECOVERY_USERS.iCloud),
    };
  },
};

// Castellan has no check of stealth mode, and inspect-captures reads the rest. Every other capture must have a reader.
const NOT_READ = /^socketfilterfw\/stealth|^(spctl|codesign|pkgutil|xattr)\//;

describe.skipIf(!hasCaptures)('what real Macs said of login and sharing', () => {
  test.each(capturesOf('defences').filter(({ file }) => !NOT_READ.test(file)))('$file', async (capture) => {
    const { exit: _exit, ...expected } = capture.expect;
    const [, read] = Object.entries(READERS).find(([start]) => capture.file.startsWith(start));
    expect(await read(capture)).toEqual(expected);
    expect(await read({ ...capture, text: capture.text.replaceAll('\n', '\r\n') })).toEqual(expected);
  });
});
