import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { SIP_STATUS } from '../../electron/macos/csrutil';
import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { INSPECT_COLLECTIONS } from '../../electron/macos/kmutil-loaded';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan, cliArgv, startProgram } from '../support/cli';
import { feedOfToday } from '../support/feed-server';
import { folderOf, scratchFolder, writeDeep } from '../support/scratch';
import { macWithStorage } from '../support/storage';

const fakeMac = () =>
  new FakeMac(macWithStorage()).answer(INSPECT_COLLECTIONS, {
    stdout: 'boot kernel collection at /boot.kc\n',
  });
const startIn = (folder, args, env = {}) =>
  startProgram(['/bin/sh', '-c', 'cd "$0" && exec "$@"', folder, ...cliArgv(), 'doctor', ...args], { env });
const doctorIn = (...args) => startIn(...args).done;
const byName = (result) => Object.fromEntries(result.json().probes.map((probe) => [probe.name, probe]));

test('asks each tool once, and saves a snapshot that replays, beside a file of the same name', async () => {
  const mac = fakeMac();
  const stem = `castellan-doctor-${new Date().toISOString().slice(0, 10)}`;
  const folder = folderOf({ [`${stem}.json`]: 'mine' });
  const result = await doctorIn(folder, ['--json', '--feed', folderOf(feedOfToday())], mac.env);
  expect(result).toMatchObject({ exit: 0, stderr: expect.stringContaining(`Saved ${stem}-2.json`) });
  const probes = byName(result);
  for (const name of [
    'sw_vers',
    'kmutil inspect',
    'diskutil list -plist',
    'log show (Start-up and shutdown)',
    'sysupdates.plist',
    'castellan.db',
    'ticks',
  ])
    expect(probes[name]).toMatchObject({ worked: true, understood: true, elapsedMs: expect.any(Number) });
  // The helper reads the real computer, which need not have what the fake Mac claims to.
  const ofTheFakeMac = result.json().probes.filter(({ group }) => group !== 'helper');
  expect(ofTheFakeMac.filter(({ outcome }) => /failed|not-understood/.test(outcome))).toEqual([]);
  expect(mac.calls()).toContain('csrutil status');
  expect(mac.calls()).toEqual([...new Set(mac.calls())]);
  expect(readFileSync(join(folder, `${stem}.json`), 'utf8')).toBe('mine');
  const replayed = await castellan(['status', '--json', '--snapshot', join(folder, `${stem}-2.json`)]);
  expect(replayed.json().checks.find(({ id }) => id === 'sip').state).toBe('pass');
});

test('exits 0 whatever it finds, and quotes neither a tool nor a folder', async () => {
  const mac = fakeMac()
    .answer(SIP_STATUS, { stdout: 'Something new for annette\n' })
    .answer(FILEVAULT_STATUS, { stderr: 'Error: /Users/annette is locked\n', exit: 11 });
  writeDeep(join(mac.home, 'castellan.db'), 'not a database, but long enough to be taken for one');
  const feed = folderOf({ 'sysupdates.plist': 'annette' });
  const { exit, stdout, stderr } = await doctorIn(scratchFolder(), ['--feed', feed], mac.env);
  expect(exit).toBe(0);
  expect(stdout).toMatch(/Not understood +\d+ ms {2}csrutil status\n/);
  expect(stdout).toMatch(/Failed +\d+ ms {2}fdesetup status {2}\(exit status 11\)/);
  expect(stdout).toMatch(/Not understood +\d+ ms {2}sysupdates\.plist/);
  expect(stdout).toMatch(/Failed +\d+ ms {2}skint1\.plist {2}\(it does not exist\)/);
  expect(stdout).toMatch(/Failed +\d+ ms {2}castellan\.db {2}\(it was damaged/);
  for (const secret of ['annette', feed, mac.home, mac.root]) expect(stdout + stderr).not.toContain(secret);
});

test('a sample is written only where --output says, and the report outlives a bad --output', async () => {
  const folder = scratchFolder();
  expect((await doctorIn(folder, ['--sample', '--json'])).json().faultCount).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
  await doctorIn(folder, ['--sample', '--output', 'mac.json']);
  const replayed = await doctorIn(folder, ['--json', '--snapshot', join(folder, 'mac.json')]);
  expect(byName(replayed).sw_vers).toMatchObject({ outcome: 'ok', elapsedMs: null });
  expect(replayed.stdout).not.toContain(folder);
  expect(await doctorIn(folder, ['--sample', '--output', 'missing/mac.json'])).toMatchObject({
    exit: 3,
    stdout: expect.stringContaining('sw_vers'),
    stderr: expect.stringContaining('missing/mac.json could not be written'),
  });
});

test('a snapshot that is refused is only a warning', async () => {
  const { saveSnapshot } = await import('../../electron/cli/doctor-output');
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const output = join(scratchFolder(), 'mac.json');
  const snapshot = () => Promise.reject(new Error('The snapshot was not written.'));
  await saveSnapshot({ snapshot }, output, new AbortController().signal);
  const said = stderr.mock.calls.join();
  stderr.mockRestore();
  expect([said, existsSync(output)]).toEqual(['castellan: The snapshot was not written.\n', false]);
});

test('Ctrl-C ends it with nothing printed or written', async () => {
  const mac = fakeMac().hang(SIP_STATUS);
  const folder = scratchFolder();
  const { child, done } = startIn(folder, ['--offline'], mac.env);
  await vi.waitUntil(() => mac.calls().includes('csrutil status'), { timeout: 20_000 });
  child.kill('SIGINT');
  expect(await done).toMatchObject({ exit: 3, stdout: '', stderr: expect.stringContaining('Interrupted') });
  expect(readdirSync(folder)).toEqual([]);
});
