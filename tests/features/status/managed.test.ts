import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { POLICY_PATH, policyOf } from '../../../electron/features/settings/policy';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { recordedBytes } from '../../../electron/host/snapshot-format';
import { FILEVAULT_STATUS } from '../../../electron/macos/fdesetup';
import { parsePlist } from '../../../electron/macos/plist';
import { ENROLLMENT_STATUS } from '../../../electron/macos/profiles';
import { MANAGED_RESTRICTIONS } from '../../../electron/macos/restrictions';
import { macosLine, madeUpFeed, release } from '../../../electron/samples/made-up-feed';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { plistText } from '../../../electron/macos/plist-text';
import { FakeMac } from '../../fake-mac/fake-mac';
import { castellan } from '../../support/cli';
import { feedOfToday } from '../../support/feed-server';
import { judge, subjectOf } from '../../support/judge';
import { ID, orphanMac } from '../../support/kexts';
import { folderOf, scratchFolder, writeDeep } from '../../support/scratch';
import { XPROTECT_OFFER } from '../../support/updates';

const managed = (policy, traits = {}) => new MadeUpMac(traits).plist(POLICY_PATH, policy);
const BEHIND = { macos: '26.6.1', firmware: '18000.161.9' };
const deferredOffer = { label: 'macOS Tahoe 26.6.2-25G83', version: '26.6.2', extra: 'Deferred: YES' };

test.each([
  ['within the grace period', managed({ GraceDays: 7 }, BEHIND), 'info', '2026-08-24T00:00:00Z'],
  ['past it', managed({ GraceDays: 5 }, BEHIND), 'warn', undefined],
  ['within it, but exploited', managed({ GraceDays: 90 }, { macos: '26.6' }), 'fail', undefined],
  [
    'within it, but the reference is stale',
    managed({ GraceDays: 90 }, { ...BEHIND, at: '2026-09-10T00:00:00Z' }),
    'warn',
    undefined,
  ],
  [
    'hidden by a restriction',
    managed({ GraceDays: 2 }, BEHIND).plist(MANAGED_RESTRICTIONS, { forceDelayedSoftwareUpdates: true }),
    'info',
    '2026-09-18T00:00:00Z',
  ],
  [
    'still marked as deferred when its delay is over',
    new MadeUpMac(BEHIND)
      .offer(deferredOffer)
      .plist(MANAGED_RESTRICTIONS, { forceDelayedSoftwareUpdates: true, enforcedSoftwareUpdateDelay: 1 }),
    'warn',
    undefined,
  ],
  [
    'that the reference does not list',
    managed({ GraceDays: 30 }, BEHIND).offer({ label: 'macOS Tahoe 26.6.3-25G99', version: '26.6.3' }),
    'warn',
    undefined,
  ],
  [
    'that came out after the snapshot',
    managed({ GraceDays: 1 }, { ...BEHIND, at: '2026-08-07T00:00:00Z' }),
    'warn',
    undefined,
  ],
  ['marked as deferred', new MadeUpMac(BEHIND).offer(deferredOffer), 'info', undefined],
  ['deferred, but exploited', new MadeUpMac({ macos: '26.6' }).offer(deferredOffer), 'fail', undefined],
])('a macOS update %s', async (_name, mac, state, dueAt) => {
  const report = await judge(mac);
  expect([report.macos.state, report.macos.dueAt]).toEqual([state, dueAt]);
  expect(report.state === 'pass').toBe(state === 'info');
  expect(report.headline).not.toContain('is up to date');
});

test('the grace period counts from the first release that was missed', async () => {
  const feed = madeUpFeed({
    lines: [macosLine(release('26.6.2', '2026-08-20'), release('26.6.1', '2026-07-01'))],
  });
  expect((await judge(managed({ GraceDays: 7 }, { macos: '26.6' }), feed)).macos.state).toBe('warn');
});

test('XProtect has the grace period too, unless it is far behind', async () => {
  expect((await judge(managed({ GraceDays: 7 }, { xprotect: '5355' }))).xprotect).toMatchObject({
    state: 'info',
    dueAt: '2026-08-25T17:00:00Z',
  });
  expect((await judge(managed({ GraceDays: 7 }, { xprotect: '5340' }))).xprotect.state).toBe('fail');
});

test('an ignored check is skipped with its reason, and the headline owns up to it', async () => {
  const report = await judge(
    managed({ IgnoredChecks: { filevault: 'A kiosk.' } }).command(FILEVAULT_STATUS, 'FileVault is Off.\n'),
  );
  expect(report.filevault).toMatchObject({ state: 'skipped', summary: expect.stringContaining('A kiosk.') });
  expect(report.headline).toBe('No problems were found. A configuration profile ignores FileVault.');
});

test('an enrolled Mac is told what was not read', async () => {
  const report = await judge(new MadeUpMac().command(ENROLLMENT_STATUS, 'MDM enrollment: Yes\n'));
  expect(report['automatic-updates']).toMatchObject({
    state: 'pass',
    summary: expect.stringContaining('declarative settings'),
  });
});

test('a snapshot keeps what a profile decides, and none of its text', async () => {
  const mac = managed({ IgnoredChecks: { firewall: 'Ask SECRET' } }).plist(MANAGED_RESTRICTIONS, {
    forceDelayedSoftwareUpdates: true,
    allowed: 'SECRET',
  });
  const { files } = JSON.parse(await captureSnapshot(subjectOf(mac)));
  expect([POLICY_PATH, MANAGED_RESTRICTIONS].map((path) => parsePlist(recordedBytes(files[path])))).toEqual([
    { IgnoredChecks: { firewall: 'redacted' } },
    { forceDelayedSoftwareUpdates: true },
  ]);
});

test('a malformed profile is named in the report', async () => {
  expect((await judge(managed({ GraceDays: '7' }))).policyProblem).toContain('GraceDays');
});

describe('on the command line', () => {
  test('--check says that the profile requires a check that does not exist', async () => {
    const snapshot = JSON.stringify(managed({ RequiredChecks: ['firewal'] }).snapshot());
    const file = `${folderOf({ 'a.json': snapshot })}/a.json`;
    expect((await castellan(['status', '--snapshot', file, '--check', 'firewall'])).stderr).toContain(
      '“firewal”',
    );
  });

  test('a mirror folder that is away costs only the reference', async () => {
    const { checks } = (
      await castellan(['status', '--json'], new FakeMac(managed({ FeedURL: '/no/such/share' })))
    ).json();
    expect(['xprotect', 'filevault'].map((wanted) => checks.find(({ id }) => id === wanted).state)).toEqual([
      'unknown',
      'pass',
    ]);
  });

  test('the profile’s mirror overrules the settings, and --feed is refused', async () => {
    const mirror = folderOf(feedOfToday());
    const mac = new FakeMac(managed({ FeedURL: mirror }));
    writeDeep(`${mac.home}/settings.json`, JSON.stringify({ feed: scratchFolder() }));
    expect((await castellan(['status', '--json'], mac)).json()).toMatchObject({
      state: 'pass',
      reference: { origin: mirror },
    });
    expect(await castellan(['status', '--feed', scratchFolder()], mac)).toMatchObject({
      exit: 3,
      stderr: expect.stringContaining('--feed'),
    });
  });

  test.each([
    ['forbids them', { AllowPrereleases: false, AllowKextRemoval: false }, 'configuration profile'],
    ['is malformed', { GraceDays: 'soon' }, '"GraceDays" is malformed'],
  ])('prereleases and removal are refused when the profile %s', async (_name, policy, cause) => {
    const mac = new FakeMac(orphanMac().plist(POLICY_PATH, policy));
    for (const command of [
      ['update', '--prerelease'],
      ['kexts', 'remove', ID, '--force'],
    ]) {
      const { exit, stderr } = await castellan([...command, '--yes', '--offline'], mac);
      expect([exit, stderr.trimEnd().split('\n').at(-1)]).toEqual([3, expect.stringContaining(cause)]);
    }
  });

  test('an update proves itself although its check is ignored', async () => {
    const mac = new FakeMac(
      managed({ IgnoredChecks: ['xprotect'] }, { macos: '14.8.9', xprotect: '5355' }).offer(XPROTECT_OFFER),
    );
    expect(
      (await castellan(['update', '--yes', '--json', '--feed', folderOf(feedOfToday())], mac)).json().outcome,
    ).toBe('updated');
  });
});

test('the sample profile is for our domain, and sets every key', () => {
  const [payload] = parsePlist(readFileSync('deploy/managed/castellan.mobileconfig')).PayloadContent;
  expect(POLICY_PATH).toContain(`/${payload.PayloadType}.plist`);
  const policy = policyOf({ bytes: Buffer.from(plistText(payload)) });
  expect(policy).toMatchObject({
    problem: null,
    proxy: payload.ProxyURL,
    checkEveryHours: 6,
    graceDays: 7,
    allowsPrereleases: false,
    allowsKextRemoval: false,
    allowsItemRemoval: false,
  });
  expect([policy.feed, [...policy.ignoredChecks.keys()]]).toEqual([payload.FeedURL, ['firewall']]);
});
