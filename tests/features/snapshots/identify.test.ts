import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { POLICY_PATH } from '../../../electron/features/settings/policy';
import { captureSnapshot, identityOf } from '../../../electron/features/snapshots/capture';
import { subjectOfSnapshot } from '../../../electron/features/snapshots/subject';
import { checkMac } from '../../../electron/features/verdict/examine';
import { reportText } from '../../../electron/features/verdict/report-text';
import { parseSnapshot } from '../../../electron/host/snapshot-format';
import { HARDWARE } from '../../../electron/macos/hardware';
import { HOST_NAME_COMMANDS } from '../../../electron/macos/host-name';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { FakeMac } from '../../fake-mac/fake-mac';
import { castellan } from '../../support/cli';
import { subjectOf } from '../../support/judge';
import { scratchFolder } from '../../support/scratch';

const [HOST_NAME, LOCAL_HOST_NAME] = HOST_NAME_COMMANDS;
const IDENTITY = { serialNumber: 'SAMPLE000000', hostName: 'Front-Desk' };
const PRIVATE = /SAMPLE000000|Front-Desk|Ticket 41|identity/;
const namedMac = () =>
  new MadeUpMac()
    .command(HOST_NAME, { stderr: 'HostName: not set\n', exit: 1 })
    .command(LOCAL_HOST_NAME, 'Front-Desk\n')
    .plist(POLICY_PATH, { IgnoredChecks: { firewall: 'Ticket 41' }, ProxyURL: 'http://SECRET.example' });
const opened = (text) =>
  subjectOfSnapshot(parseSnapshot(Buffer.from(text), 'a'), { kind: 'snapshot', name: 'a' });
const firewallOf = ({ checks }) => checks.find(({ id }) => id === 'firewall');

test('--identify keeps the names and the reasons, says so, and a copy made without it has neither', async () => {
  const file = join(scratchFolder(), 'mac.json');
  const { exit, stderr } = await castellan(
    ['capture', file, '--identify', '--offline'],
    new FakeMac(namedMac()),
  );
  expect(exit).toBe(0);
  expect(stderr).toContain('Serial number: SAMPLE000000 · Host name: Front-Desk');
  expect(stderr).not.toContain('Serial numbers, accounts');

  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('SECRET');
  const report = await checkMac(opened(text), 'plain');
  expect([report.identity, await identityOf(opened(text))]).toEqual([IDENTITY, IDENTITY]);
  expect(reportText(report)).toContain('Serial number: SAMPLE000000 · Host name: Front-Desk');
  expect(firewallOf(report).summary).toContain('Ticket 41');
  expect(await captureSnapshot(opened(text))).not.toMatch(PRIVATE);
});

test('without the flag the file names nobody, and the report says that the reason is left out', async () => {
  const text = await captureSnapshot(subjectOf(namedMac()));
  expect(text).not.toMatch(PRIVATE);
  expect(firewallOf(await checkMac(opened(text), 'plain')).summary).toContain('does not hold the reason');
});

test.each([
  [
    'a host name that was set comes first',
    namedMac().command(HOST_NAME, 'a.example.com\n'),
    { ...IDENTITY, hostName: 'a.example.com' },
  ],
  [
    'what cannot be read is null',
    new MadeUpMac().command(HARDWARE, { error: 'ETIMEDOUT' }),
    { serialNumber: null, hostName: null },
  ],
  [
    'a redacted serial number is none',
    namedMac().profile(HARDWARE, { serial_number: 'redacted' }),
    { ...IDENTITY, serialNumber: null },
  ],
])('%s', async (_name, mac, identity) => {
  expect(await identityOf(subjectOf(mac))).toEqual(identity);
});

test.each([
  ['words', undefined],
  [{ serialNumber: 7 }, { serialNumber: null, hostName: null }],
])('the identity %j does not cost the snapshot', (identity, expected) => {
  expect(opened(JSON.stringify({ ...new MadeUpMac().snapshot(), identity })).identity).toEqual(expected);
});
