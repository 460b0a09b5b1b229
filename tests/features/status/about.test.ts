import { expect, test } from 'vitest';
import { IS_VIRTUAL_MACHINE } from '../../../electron/macos/sysctl';
import { OPENCORE_PATCHER_PLIST } from '../../../electron/macos/nvram';
import { HARDWARE } from '../../../electron/macos/hardware';
import { madeUpFeed } from '../../../electron/samples/made-up-feed';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { judge } from '../../support/judge';

const Models = { 'Mac16,11': { OSVersions: [26, 15] }, 'iMac19,1': { OSVersions: [15, 14] } };
const aboutOf = async (mac) => (await judge(mac, madeUpFeed({ sofa: { Models } }))).about;
const iMac = (macos) =>
  new MadeUpMac({ model: 'iMac19,1', chip: 'Intel Core i5', firmware: '2094.80.5.0.0', macos });

test.each([
  ['Apple M1 Max', '15.1', '12.0.1'],
  ['Apple M4 Pro', '15.1.1', '13.4'],
  ['Apple M4 Pro', '15.2', '12.0.1'],
  ['Apple M5', '26.6.2', '12.0.1'],
])('the oldest guest of an %s on macOS %s is %s', async (chip, macos, oldest) => {
  expect((await aboutOf(new MadeUpMac({ chip, macos }))).guests).toMatchObject({
    oldest,
    summary: expect.stringContaining(oldest),
  });
});

test.each([
  ['a current model', () => new MadeUpMac(), 26, 'the newest version listed'],
  ['one that is ahead of SOFA', () => new MadeUpMac({ macos: '27.1' }), 27, 'already runs macOS 27'],
  ['one that is left behind', () => iMac('15.7'), 15, 'cannot be upgraded'],
  ['a patched one', () => iMac('26.1').plist(OPENCORE_PATCHER_PLIST, {}), 15, 'OpenCore'],
  [
    'one that is not listed',
    () => new MadeUpMac({ model: 'Mac99,1' }),
    null,
    'Could not tell, because the published list of Mac models does not include Mac99,1',
  ],
])('the newest macOS of %s', async (_name, macOf, major, words) => {
  expect((await aboutOf(macOf())).newestMacos).toMatchObject({
    major,
    summary: expect.stringContaining(words),
  });
});

test.each([
  [
    () => new MadeUpMac().bootPolicy('Permissive Security'),
    /^This Mac has Apple silicon.* Permissive Security\.$/,
  ],
  [() => iMac('15.7'), /no secure boot/],
  [() => new MadeUpMac().command(IS_VIRTUAL_MACHINE, '1\n'), /^This is a virtual machine/],
  [() => iMac('15.7').command(HARDWARE, { error: 'ETIMEDOUT' }), /^Could not tell/],
])('the firmware class, with any weakened link: %#', async (macOf, summary) => {
  expect((await aboutOf(macOf())).firmware.summary).toMatch(summary);
});
