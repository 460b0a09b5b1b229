import { expect, test } from 'vitest';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { startupDisk } from '../../electron/samples/made-up-storage';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { scratchFile } from '../support/scratch';
import { macWithStorage, sparseBundle } from '../support/storage';

test('leads with the answer, and runs only what cannot mount or change a disk', async () => {
  const mac = new FakeMac(macWithStorage({ disks: [startupDisk(250, 210, 3)] }));
  const { exit, stdout } = await castellan(['storage', '--evidence'], mac);
  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /^Your startup disk is short of free space\.\n[^]*Free at least 7\.7 GB[^]*> \/usr\/sbin\/diskutil apfs list/,
  );
  const verbs = mac.calls().map((call) => call.replace(/ (-\w|debug|--style).*/, ''));
  expect(new Set(verbs)).toEqual(
    new Set([
      'diskutil list',
      'diskutil apfs list',
      'diskutil info',
      'system_profiler',
      'tmutil status',
      'tmutil listlocalsnapshots /',
      'tmutil destinationinfo',
      'log show',
      'sysctl',
      'mount ',
    ]),
  );
});

test('a snapshot from before Storage opens, and says "not recorded"', async () => {
  const result = await castellan([
    'storage',
    '--json',
    '--snapshot',
    scratchFile('old.json', JSON.stringify(new MadeUpMac().snapshot())),
  ]);
  expect([result.exit, result.json()]).toMatchObject([
    0,
    { state: 'unknown', headline: expect.stringContaining('not recorded') },
  ]);
});

test('a sparse bundle is examined on any computer', async () => {
  const { stdout } = await castellan(['storage', '--bundle', sparseBundle({ size: 2e12 })]);
  expect(stdout).toMatch(
    /Band size +8\.39 MB\n +Bands +3, of at most 238,419\n[^]*Can hold +2 TB[^]*hdiutil convert/,
  );
});
