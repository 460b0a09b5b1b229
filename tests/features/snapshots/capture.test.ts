import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { redactSnapshot } from '../../../electron/features/snapshots/redact';
import { redactSecurity } from '../../../electron/features/status/redact';
import { parseSnapshot } from '../../../electron/host/snapshot-format';
import { FILEVAULT_STATUS } from '../../../electron/macos/fdesetup';
import { HARDWARE } from '../../../electron/macos/hardware';
import { MOUNT } from '../../../electron/macos/mount';
import { ENROLLMENT_STATUS } from '../../../electron/macos/profiles';
import { SCAN_LOG } from '../../../electron/macos/remediator-log';
import { UPDATE_LIST } from '../../../electron/macos/softwareupdate-list';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { damaged } from '../../support/arbitraries';
import { judge, subjectOf } from '../../support/judge';

const privateMac = () =>
  new MadeUpMac()
    .profile(HARDWARE, {
      machine_model: 'Mac16,11',
      serial_number: 'SECRET1',
      platform_UUID: 'SECRET2',
      provisioning_UDID: 'SECRET3',
    })
    .command(
      FILEVAULT_STATUS,
      "FileVault is Off.\nDeferred enablement appears to be active for user 'SECRET4'.\n",
    )
    .command(ENROLLMENT_STATUS, 'MDM enrollment: Yes\nMDM server: https://SECRET5.example/x\n')
    .command(SCAN_LOG, '{"bootUUID":"SECRET6","eventMessage":"[\\"\\\\\\/Users\\\\\\/SECRET7\\\\\\/x\\"]"}\n')
    .command(
      MOUNT,
      "/dev/a on / (apfs, sealed)\n//SECRET8@SECRET9/s on /Volumes/Ann's SECRET (2) (smbfs, mounted by SECRET0)\n",
    );

test('no identifier is left in a snapshot or in a report', async () => {
  expect(JSON.stringify(await judge(privateMac()))).not.toMatch(/SECRET|Ann/);
  expect(await captureSnapshot(subjectOf(privateMac()))).not.toMatch(/SECRET|Ann/);
});

/** Keeps one tool's text and every path, to show the renaming alone. */
const keepsAll = ({ files }) => ({
  commands: [[['/t', /^/], (text, { renamer }) => renamer.text(text)]],
  paths: { named: [...Object.keys(files), '/Users/Shared', '/Users/mac'] },
});

test('names are renamed one to one, as whole components, wherever they occur', () => {
  const { home, files, commands, knownFindings } = redactSnapshot(
    {
      home: '/Users/mac',
      commands: [
        {
          argv: ['/t', '/Users/user/A.app'],
          stdout: 'macOS mac /Users/mac /Users/macintosh/x /System/Volumes/Data/Users/mac/y',
        },
      ],
      files: { '/Users': { entries: ['Shared', 'mac', 'user'] }, '/Users/user/a': { error: 'EACCES' } },
      knownFindings: [{ module: 'Adload', causedBy: ['/Volumes/My "Disk"/b', 'in /Users/mac/c'] }],
    },
    [keepsAll],
  );
  expect(home).toBe('/Users/user');
  expect(files).toEqual({
    '/Users': { entries: ['Shared', 'user', 'user2'] },
    '/Users/user2/a': { error: 'EACCES' },
  });
  expect(commands[0]).toMatchObject({
    argv: ['/t', '/Users/user2/A.app'],
    stdout: 'macOS mac /Users/user /Users/user3/x /System/Volumes/Data/Users/user/y',
  });
  expect(knownFindings).toEqual([{ module: 'Adload', causedBy: ['/Volumes/volume/b', 'in /Users/user/c'] }]);
});

test('what nobody claims is not written', () => {
  const { commands, files } = redactSnapshot(privateMac().snapshot(), []);
  expect([commands, files]).toEqual([[], {}]);
});

test('a snapshot whose replay differs is refused', async () => {
  const redact = (snapshot) => ({
    ...snapshot,
    commands: snapshot.commands.filter(({ argv }) => argv[0] !== FILEVAULT_STATUS[0]),
  });
  await expect(captureSnapshot(subjectOf(new MadeUpMac()), { redact })).rejects.toThrow(
    'different verdict for filevault',
  );
});

test('a damaged snapshot opens, or is refused in one line that names it', () => {
  const outcomeOf = (text) => {
    try {
      return parseSnapshot(Buffer.from(text), 'x.json').format;
    } catch (error) {
      return error.message;
    }
  };
  fc.assert(
    fc.property(damaged(JSON.stringify(new MadeUpMac().snapshot())), (text) => {
      expect(outcomeOf(text)).toMatch(/^castellan-snapshot$|^The file x\.json could not be read: its? .*\.$/);
    }),
  );
});

test('names are also taken from odd mount points, odd homes and longer volume names', () => {
  const mounts = [
    '/',
    '/dev',
    '/System/Volumes/Data',
    '/Volumes/Backup',
    '/Network/Servers/SECRET',
    '/System/Volumes/Data/mnt/SECRET',
    '/Users/a/Cloud/SECRET',
    '/Volumes/.timemachine/SECRET/x',
  ];
  const { home, commands } = redactSnapshot(
    {
      home: '/Volumes/SSD/SECRET',
      files: {},
      commands: [
        { argv: MOUNT, stdout: mounts.map((path) => `/dev/a on ${path} (apfs, local)\n`).join('') },
        { argv: UPDATE_LIST, stderr: 'Can’t connect to the Software Update server (SECRET.example).' },
        { argv: ['/t', '/Volumes/SSD/SECRET/Applications'], stdout: '/Volumes/Backup of SECRET/a' },
      ],
    },
    [redactSecurity, keepsAll],
  );
  expect(JSON.stringify(commands)).not.toContain('SECRET');
  expect([home, commands[2].argv[1]]).toEqual(['/Users/user', '/Users/user/Applications']);
  expect(commands[0].stdout).toMatch(
    /on \/ .*on \/dev .*on \/System\/Volumes\/Data .*on \/Volumes\/volume /s,
  );
});
