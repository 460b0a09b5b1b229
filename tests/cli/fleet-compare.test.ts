import { parse } from 'csv-parse/sync';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fleetReportSchema } from '../../electron/api/fleet';
import { compareFleets } from '../../electron/features/fleet/compare';
import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { fleetOf, macRow } from '../support/fleet-report';
import { folderOf, scratchFolder } from '../support/scratch';
import { statusInProcess } from '../support/status-in-process';

const LATER = '2026-09-01T00:00:00Z';
const off = { checks: { filevault: 'fail' } };
const compare = (before, after) => compareFleets(fleetOf(before), fleetOf(after));
/** Only the lists that hold something. */
const filesIn = ({ since: _since, ...lists }) =>
  Object.fromEntries(
    Object.entries(lists).flatMap(([key, list]) =>
      list.length > 0 ? [[key, list.map(({ file }) => file)]] : [],
    ),
  );

test.each([
  ['fail', 'pass', 'better'],
  ['fail', 'warn', 'better'],
  ['pass', 'info', 'worse'],
  ['unknown', 'fail', 'worse'],
  ['skipped', 'warn', 'worse'],
  ['fail', 'unknown', 'unclear'],
  ['fail', 'skipped', 'unclear'],
  ['unknown', 'pass', 'unclear'],
])('from %s to %s is %s', (from, to, direction) => {
  const [before, after] = [from, to].map((filevault) => [macRow('a.json', { checks: { filevault } })]);
  expect(filesIn(compare(before, after))).toEqual({ [direction]: ['a.json'] });
});

test.each([
  [
    'a serial number outlasts a new label',
    [macRow('a.json', { name: 'Old', serialNumber: 'S1' })],
    [macRow('b.json', { name: 'New', serialNumber: 'S1', ...off })],
    { worse: ['b.json'] },
  ],
  [
    'another serial number is another Mac',
    [macRow('a.json', { serialNumber: 'S1', ...off })],
    [macRow('a.json', { serialNumber: 'S2' })],
    { newMacs: ['a.json'], missingMacs: ['a.json'] },
  ],
  [
    'the newest snapshot of a serial number counts',
    [macRow('a.json', { serialNumber: 'S1' })],
    [
      macRow('a.json', { serialNumber: 'S1' }),
      macRow('b.json', { serialNumber: 'S1', capturedAt: LATER, ...off }),
    ],
    { worse: ['b.json'] },
  ],
  [
    'clones that share a serial number are told apart by label',
    [macRow('a.json', { name: 'A', serialNumber: '0' }), macRow('b.json', { name: 'B', serialNumber: '0' })],
    [
      macRow('a.json', { name: 'A', serialNumber: '0' }),
      macRow('b.json', { name: 'B', serialNumber: '0', ...off }),
    ],
    { worse: ['b.json'] },
  ],
  [
    'a name is the same in either Unicode form and case',
    [macRow('a.json', { name: 'Zo\u00eb' })],
    [macRow('b.json', { name: 'ZOE\u0308', ...off })],
    { worse: ['b.json'] },
  ],
  [
    'the file tells two Macs of one label apart',
    [macRow('a.json', { name: 'Spare', ...off }), macRow('b.json', { name: 'Spare' })],
    [macRow('b.json', { name: 'Spare', ...off }), macRow('a.json', { name: 'Spare' })],
    { better: ['a.json'], worse: ['b.json'] },
  ],
  [
    'two Macs of one label are not guessed at',
    [macRow('a.json', { name: 'Spare', ...off }), macRow('b.json', { name: 'Spare' })],
    [macRow('c.json', { name: 'Spare' })],
    { newMacs: ['c.json'], missingMacs: ['a.json', 'b.json'] },
  ],
  [
    'a file that gains a label is the same Mac, and one that changes it is not',
    [macRow('a.json'), macRow('b.json', { name: 'Lab' })],
    [macRow('a.json', { name: 'Reception', ...off }), macRow('b.json', { name: 'Shop' })],
    { worse: ['a.json'], newMacs: ['b.json'], missingMacs: ['b.json'] },
  ],
  [
    'an older snapshot proves no improvement',
    [macRow('a.json', { capturedAt: LATER, ...off }), macRow('b.json')],
    [macRow('a.json'), macRow('b.json')],
    { unclear: ['a.json'], outOfOrder: ['a.json'] },
  ],
  [
    'nor does a file that cannot be read',
    [macRow('a.json', off)],
    [macRow('a.json', { isReadable: false, capturedAt: null })],
    { missingMacs: ['a.json'], unreadable: ['a.json'] },
  ],
])('%s', (_title, before, after, expected) => {
  expect(filesIn(compare(before, after))).toEqual(expected);
});

describe('--since', () => {
  const on = new MadeUpMac().snapshot();
  const [encrypted, plain] = [
    on,
    new MadeUpMac().command(FILEVAULT_STATUS, 'FileVault is Off.\n').snapshot(),
  ].map((snapshot) => JSON.stringify(snapshot));
  const before = folderOf({ 'mended.json': plain, 'broken.json': encrypted, 'gone.json': encrypted });
  const after = folderOf({ 'mended.json': encrypted, 'broken.json': plain, 'added.json': encrypted });
  const since = (later, earlier, ...flags) =>
    statusInProcess(['--check', 'filevault', '--snapshot', later, '--since', earlier, ...flags]);

  test('CSV has a row for each change, and the exit code is that of the later folder', async () => {
    const { exit, stdout } = await since(after, before, '--format', 'csv');
    expect([exit, ...parse(stdout)]).toEqual([
      2,
      ['change', 'name', 'file', 'check', 'from', 'to'],
      ['worse', 'broken.json', join(after, 'broken.json'), 'filevault', 'pass', 'fail'],
      ['better', 'mended.json', join(after, 'mended.json'), 'filevault', 'fail', 'pass'],
      ['new', 'added.json', join(after, 'added.json'), '', '', ''],
      ['missing', 'gone.json', join(before, 'gone.json'), '', '', ''],
    ]);
  });

  test.each(['text', 'markdown', 'html'])('%s names each change', async (format) => {
    const { stdout } = await since(after, before, '--format', format);
    expect(stdout).toContain('1 Mac got worse, 1 Mac got better, 1 Mac is new, 1 Mac is missing.');
    expect(stdout).toMatch(
      /Worse.*from OK to Problem.*broken.*Better.*from Problem to OK.*mended.*New.*added.*Missing.*gone/s,
    );
  });

  test('one file is compared with another, whatever they are called', async () => {
    const result = await since(join(after, 'added.json'), join(before, 'mended.json'), '--json');
    const { comparison } = fleetReportSchema.parse(result.json());
    expect([result.exit, filesIn(comparison)]).toEqual([0, { better: [join(after, 'added.json')] }]);
  });

  test.each([
    ['empty', scratchFolder(), /nothing to compare with. There are no files saved by Castellan in/],
    ['missing', '/no/such', /nothing to compare with.*\/no\/such/],
    ['newer', folderOf({ 'mended.json': JSON.stringify({ ...on, capturedAt: LATER }) }), /is newer than/],
  ])('an earlier folder that is %s is refused', async (_title, earlier, cause) => {
    expect(await since(after, earlier)).toMatchObject({
      exit: 3,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });

  test('--output does not land among the earlier snapshots', async () => {
    const { exit, stderr } = await since(after, before, '--json', '--output', join(before, 'gone.json'));
    expect([exit, stderr]).toEqual([3, expect.stringContaining('among the snapshots')]);
  });
});
