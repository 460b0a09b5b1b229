import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine } from '../../electron/api/command-line';
import { SYSTEM_FOLDER } from '../../electron/host/machine';
import { UPDATE_LIST } from '../../electron/macos/softwareupdate-list';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan, cliArgv, isRoot, startProgram } from '../support/cli';
import { feedOfToday } from '../support/feed-server';
import { folderOf, scratchFile } from '../support/scratch';
import { changingCalls, macBehind, REMEDIATOR_OFFER, sonomaBehind, XPROTECT_OFFER } from '../support/updates';

const feedFlags = () => ['--feed', folderOf(feedOfToday())];
const update = (options, ...flags) => castellan(['update', ...feedFlags(), ...flags], options);
const dryRun = (mac, ...flags) =>
  update(
    {},
    '--dry-run',
    '--json',
    '--snapshot',
    scratchFile('mac.json', JSON.stringify(mac.snapshot())),
    ...flags,
  );

test.each([
  ['updated', 0, () => sonomaBehind(), /Updated to XProtect 5356/],
  ['already-current', 0, () => new FakeMac(new MadeUpMac()), /already up to date/],
  ['not-active', 1, () => macBehind(), /downloaded, but macOS is not using it yet. Waiting for Apple/],
  ['unchanged', 1, () => macBehind({}, []), /not giving XProtect 5356.*Waiting for Apple/],
  ['unchanged', 1, () => macBehind({ macos: '14.8.9' }, []), /Waiting for Apple/],
  ['failed', 3, () => sonomaBehind().fault('download-error'), /not installed: Error downloading updates/],
  ['failed', 3, () => macBehind({}, []).fault('update-fails'), /xprotect update failed.*Code=11/],
  [
    'failed',
    3,
    () => macBehind({ remediator: '156' }, [REMEDIATOR_OFFER]).set('icloud', '5356').fault('download-error'),
    /Remediator 157 was not installed/,
  ],
])('%# ends as %s and exits %i', async (outcome, exit, makeMac, summary) => {
  const result = await update(makeMac(), '--yes', '--json');
  expect([result.json().outcome, result.exit]).toEqual([outcome, exit]);
  expect(result.json().summary).toMatch(summary);
});

test('"Waiting for Apple" ends when a newer version is expected', async () => {
  const mac = macBehind({}, []);
  await update(mac, '--yes');
  const isWaiting = async (feed) =>
    (await castellan(['status', '--json', '--feed', folderOf(feed)], mac)).json().checks[0].waitingForApple;
  expect(await isWaiting(feedOfToday())).toBe(true);
  expect(await isWaiting(feedOfToday({ xprotect: '5357' }))).toBeUndefined();
});

test('with no terminal and no --yes it refuses', async () => {
  const mac = sonomaBehind();
  expect(await update(mac)).toMatchObject({ exit: 3, stdout: '', stderr: expect.stringContaining('--yes') });
  expect(mac.calls()).toEqual([]);
});

test.runIf(isRoot)('root needs no sudo', async () => {
  const mac = sonomaBehind();
  await update(mac, '--yes');
  expect(changingCalls(mac)).toEqual([expect.stringMatching(/^softwareupdate --install/)]);
});

test('where sudo cannot ask, it gives the commands', async () => {
  const result = await update(sonomaBehind().fault('needs-password').giveToOrdinaryUser(), '--yes');
  expect(result).toMatchObject({ exit: 3, stdout: '' });
  expect(result.stderr).toContain(
    `sudo /usr/sbin/softwareupdate --install --include-config-data ${XPROTECT_OFFER.label}`,
  );
});

test.runIf(process.platform === 'linux').each([
  ['y', 0, 'Updated to XProtect 5356'],
  ['', 3, 'Cancelled'],
])('on a terminal, answering %j exits %i', async (answer, exit, text) => {
  const options = sonomaBehind().fault('needs-password').giveToOrdinaryUser();
  const command = commandLine([...cliArgv(options), 'update', ...feedFlags()]);
  const { child, output, done } = startProgram(['script', '-qec', command, '/dev/null'], {
    ...options,
    stdin: null,
  });
  for (const [prompt, reply] of [['[y/N]', answer], ...(answer ? [['Password:', 'secret']] : [])]) {
    await expect.poll(() => output.stdout, { timeout: 20_000 }).toContain(prompt);
    child.stdin.write(`${reply}\n`);
  }
  expect(await done).toMatchObject({ exit, stdout: expect.stringContaining(text) });
});

test('the plan keeps a label as it was listed', async () => {
  const label = 'XProtectPayloads_10_15\u00a0 $(x)-158 ';
  const { steps } = (await dryRun(new MadeUpMac().offer({ label, version: '158' }))).json();
  expect(steps.map(({ argv }) => argv)).toEqual([
    ['/usr/sbin/softwareupdate', '--install', '--include-config-data', label],
  ]);
});

test('a silent Software Update is refused before macOS 15, and mentioned from then on', async () => {
  const silent = (macos) => new MadeUpMac({ macos }).command(UPDATE_LIST, { error: 'ETIMEDOUT' });
  expect(await dryRun(silent('14.8.9'))).toMatchObject({ exit: 3, stdout: '' });
  expect(await dryRun(silent('26.6.2'))).toMatchObject({
    exit: 0,
    stderr: expect.stringContaining('Software Update did not answer'),
  });
});

test('--prerelease needs macOS 15.2', async () => {
  expect(await dryRun(new MadeUpMac({ macos: '15.1.1' }), '--prerelease')).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining('15.2'),
  });
  expect((await dryRun(new MadeUpMac({ macos: '15.2' }), '--prerelease')).json().steps.at(-1).argv).toEqual([
    '/usr/bin/xprotect',
    'update',
    '--prerelease',
  ]);
});

test('a Software Update that was never reached is a failure, not a wait', async () => {
  const mac = macBehind().answer(UPDATE_LIST, {
    stdout: 'Scan finished with error: Error Domain=X Code=-1009\n',
  });
  const { outcome, waitingForApple } = (await update(mac, '--yes', '--json')).json();
  expect([outcome, waitingForApple]).toEqual(['failed', undefined]);
});

test('"Waiting for Apple" ends when Apple makes the offer', async () => {
  const mac = macBehind({ macos: '14.8.9' }, []);
  await update(mac, '--yes');
  mac.answer(UPDATE_LIST, { stdout: new MadeUpMac().offer(XPROTECT_OFFER).outputOf(UPDATE_LIST) });
  expect(
    (await castellan(['status', '--json', ...feedFlags()], mac)).json().checks[0].waitingForApple,
  ).toBeUndefined();
});

test('a failed install is reported although the copy in use is current', async () => {
  const mac = macBehind({ xprotect: '5356', legacyXProtect: '5355' }).fault('download-error');
  expect((await update(mac, '--yes', '--json')).json().outcome).toBe('failed');
});

test('root’s folder is made readable, whatever umask made it', async () => {
  const mac = sonomaBehind();
  mkdirSync(mac.path(SYSTEM_FOLDER), { recursive: true });
  chmodSync(mac.path(SYSTEM_FOLDER), 0o700);
  await update(mac, '--yes');
  expect(statSync(mac.path(SYSTEM_FOLDER)).mode & 0o777).toBe(0o755);
});

test.runIf(process.platform === 'linux')('Ctrl-C on a terminal is a cancellation', async () => {
  const mac = sonomaBehind().fault('install-waits');
  const options = mac.giveToOrdinaryUser();
  const command = commandLine(['exec', ...cliArgv(options), 'update', '--yes', '--json', ...feedFlags()]);
  const { child, done } = startProgram(['script', '-qec', command, '/dev/null'], { ...options, stdin: null });
  await expect.poll(() => changingCalls(mac), { timeout: 20_000 }).toHaveLength(2);
  child.stdin.write('\u0003');
  expect((await done).stdout).toContain('"outcome": "cancelled"');
});
