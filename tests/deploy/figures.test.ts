import { existsSync, readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { formatReport } from '../../electron/features/fleet/report-formats';
import { POLICY_PATH, policyOf, policySchema } from '../../electron/features/settings/policy';
import { everyCheck } from '../../electron/features/verdict/examine';
import { parsePlist } from '../../electron/macos/plist';
import { plistText } from '../../electron/macos/plist-text';
import { macosLine, madeUpFeed, release } from '../../electron/samples/made-up-feed';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { castellan } from '../support/cli';
import { feedOfToday } from '../support/feed-server';
import { judge } from '../support/judge';
import { folderOf, writeDeep } from '../support/scratch';
import { APP, InstalledMac } from './installed-mac';

const CONDITIONS = '/Library/Managed Installs/ConditionalItems.plist';
const BEHIND = { macos: '26.6.1' };
const feedWith = (date, changes) =>
  madeUpFeed({
    lines: [macosLine({ ...release('26.6.2', date), ...changes }, release('26.6.1', '2026-07-01'))],
  });

test.each([
  ['current', new MadeUpMac(), undefined, ['days_behind 0', 'flaws 0', 'exploited_flaws 0']],
  [
    'behind since today, by a release with no notes yet',
    new MadeUpMac(BEHIND),
    feedWith('2026-08-22', { CVEs: {} }),
    ['days_behind 1'],
  ],
  ['judged by a stale reference', new MadeUpMac({ at: '2026-09-20T00:00:00Z' }), undefined, []],
  [
    'behind only by Apple’s offer',
    new MadeUpMac().offer({ label: 'macOS Tahoe 26.6.3-25G99', version: '26.6.3' }),
    undefined,
    [],
  ],
  ['ignored', new MadeUpMac(BEHIND).plist(POLICY_PATH, { IgnoredChecks: ['macos'] }), undefined, []],
])('the figures of a macOS that is %s', async (_name, mac, feed, lines) => {
  const values = formatReport(await judge(mac, feed), 'values').split('\n');
  expect(values.filter((line) => /^(days_behind|(exploited_)?flaws) /.test(line))).toEqual(lines);
});

const conditionsOf = (mac, path = CONDITIONS) => parsePlist(readFileSync(mac.path(path)));

test('the scripts give the stored figures, and Munki’s keeps the keys of other scripts', async () => {
  const mac = new InstalledMac(new MadeUpMac({ macos: '26.6' }));
  const stored = await castellan(['status', '--json', '--feed', folderOf(feedOfToday())], mac);
  const { exposure } = stored.json().checks.find(({ id }) => id === 'macos');
  expect(Math.min(exposure.days, exposure.cves, exposure.exploited)).toBeGreaterThan(0);
  expect((await mac.runJamfFigure('days_behind')).stdout).toBe(`<result>${exposure.days}</result>\n`);
  expect((await mac.runJamfFigure('flaws')).stdout).toBe(`<result>${exposure.cves}</result>\n`);

  writeDeep(mac.path(CONDITIONS), plistText({ department: 'Sales' }));
  expect(await mac.runMunkiScript()).toMatchObject({ exit: 0, stderr: '' });
  expect(conditionsOf(mac)).toMatchObject({
    department: 'Sales',
    castellan_state: 'fail',
    castellan_expected_macos: '26.6.2',
    castellan_days_behind: exposure.days,
    castellan_flaws: exposure.cves,
    castellan_exploited_flaws: exposure.exploited,
    castellan_fail_checks: ['macos'],
    castellan_warn_checks: [],
    castellan_pass_checks: expect.arrayContaining(['filevault', 'sip']),
    castellan_unknown_checks: expect.arrayContaining(['kexts']),
  });
});

test('with nothing stored, the attribute is empty', async () => {
  expect(await new InstalledMac().runJamfFigure('flaws')).toMatchObject({
    exit: 0,
    stdout: '<result></result>\n',
  });
});

test.each([
  ['silent', (mac) => mac.appRuns('exit 1')],
  ['missing', (mac) => rmSync(mac.path(APP), { recursive: true })],
  [
    'not protected',
    (mac) =>
      writeDeep(
        mac.appRuns('printf "state pass\\nflaws 0\\n"').path(`${APP}.acl`),
        ' 0: user:ann allow write\n',
      ),
  ],
])('when the app is %s, there is no number', async (_name, spoil) => {
  const mac = new InstalledMac();
  spoil(mac);
  expect(await mac.runJamfFigure('flaws')).toMatchObject({ exit: 0, stdout: '<result></result>\n' });
  expect((await mac.runMunkiScript()).exit).toBe(0);
  expect(conditionsOf(mac)).toEqual({ castellan_state: 'unknown' });
});

test('Munki’s script follows a folder that a profile has moved, and fails if it cannot write', async () => {
  const mac = new InstalledMac().appRuns('echo state warn');
  for (const [place, folder] of [
    ['Preferences', '/Old'],
    ['Managed Preferences', '/New Place'],
  ])
    writeDeep(
      mac.path(`/Library/${place}/ManagedInstalls.plist`),
      `<key>ManagedInstallDir</key><string>${mac.path(folder)}</string>\n`,
    );
  await mac.runMunkiScript();
  expect(conditionsOf(mac, '/New Place/ConditionalItems.plist')).toEqual({ castellan_state: 'warn' });
  expect(existsSync(mac.path('/Old'))).toBe(false);
  expect((await mac.tool('/usr/bin/defaults', 'exit 1').runMunkiScript()).exit).toBe(1);
});

describe('the schema for Jamf Pro', () => {
  const { properties } = JSON.parse(readFileSync('deploy/jamf/app.castellan.Castellan.json', 'utf8'));
  const [payload] = parsePlist(readFileSync('deploy/managed/castellan.mobileconfig')).PayloadContent;
  const sample = Object.entries(payload).filter(([key]) => !key.startsWith('Payload'));

  test('has exactly the keys that are read, as the sample profile has, and every check', async () => {
    const keys = Object.keys(policySchema.shape).sort();
    expect([Object.keys(properties).sort(), sample.map(([key]) => key).sort()]).toEqual([keys, keys]);
    const ids = (await everyCheck()).map(({ id }) => id);
    expect(properties.RequiredChecks.anyOf[1].items.enum).toEqual(ids);
    expect(Object.keys(properties.IgnoredChecks.anyOf[2].properties)).toEqual(ids);
  });

  test('lets any key be left out, takes the sample, and refuses what Castellan would', () => {
    const fits = (key, value) => z.fromJSONSchema(properties[key]).safeParse(value).success;
    for (const [key, value] of sample)
      expect([key, fits(key, null), fits(key, value)]).toEqual([key, true, true]);
    for (const [key, value] of Object.entries({ GraceDays: 366, FeedURL: '', MinimumMacOS: 'Tahoe' })) {
      expect(fits(key, value)).toBe(false);
      expect(policyOf({ bytes: Buffer.from(plistText({ [key]: value })) }).problem).toContain(key);
    }
  });
});
