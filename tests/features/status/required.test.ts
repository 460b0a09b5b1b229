// What a profile requires. The expected verdicts are model-labelled.
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isoTime } from '../../../electron/base/time';
import { cachedReport } from '../../../electron/features/fleet/cached';
import { attentionOf } from '../../../electron/features/settings/acknowledgements';
import { POLICY_PATH, readPolicy } from '../../../electron/features/settings/policy';
import { DEFAULT_SETTINGS } from '../../../electron/features/settings/settings';
import { captureSnapshot } from '../../../electron/features/snapshots/capture';
import { subjectOfSnapshot } from '../../../electron/features/snapshots/subject';
import { checkMac, everyCheck, examine } from '../../../electron/features/verdict/examine';
import { FIREWALL_STATE } from '../../../electron/macos/socketfilterfw';
import { MadeUpMac } from '../../../electron/samples/made-up-mac';
import { withStorage } from '../../../electron/samples/made-up-storage';
import { openDatabase } from '../../../electron/store/database';
import { storedResults } from '../../../electron/store/results';
import { storedTimeline } from '../../../electron/store/timeline';
import { judge, subjectOf } from '../../support/judge';
import { orphanMac } from '../../support/kexts';
import { scratchFolder } from '../../support/scratch';

const managed = (policy, traits = {}) => new MadeUpMac(traits).plist(POLICY_PATH, policy);
const withoutFirewall = (mac) => mac.command(FIREWALL_STATE, 'Firewall is disabled. (State = 0)\n');
const BEHIND = { macos: '26.6.1', firmware: '18000.161.9' };

describe('RequiredChecks', () => {
  test.each([
    ['in a list', { RequiredChecks: ['firewall'] }],
    ['in a line of text', { RequiredChecks: 'sip, firewall' }],
    ['and ignored too', { RequiredChecks: ['firewall'], IgnoredChecks: ['firewall'] }],
    ['beside a malformed key', { RequiredChecks: ['firewall'], GraceDays: 'soon' }],
  ])('a note fails when its check is required %s', async (_name, policy) => {
    const report = await judge(withoutFirewall(managed(policy)));
    expect(report).toMatchObject({ state: 'fail', headlineCheck: 'firewall' });
    expect(report.headline).toContain('profile requires Firewall to pass');
  });

  test('a pass stays one, and so does a check that does not apply', async () => {
    const report = await judge(managed({ RequiredChecks: ['firewall', 'ibridge'] }));
    expect([report.state, report.firewall.state, report.ibridge.state]).toEqual(['pass', 'pass', 'skipped']);
  });

  test('a required check that cannot be read makes the whole unknown', async () => {
    const stateWith = async (policy) => (await judge(managed(policy).command(FIREWALL_STATE, '?'))).state;
    expect([await stateWith({}), await stateWith({ RequiredChecks: ['firewall'] })]).toEqual([
      'pass',
      'unknown',
    ]);
  });

  test('a backup that Castellan cannot see does not meet a requirement to encrypt it', async () => {
    const destinations = [{ Name: 'NAS', Kind: 'Network' }];
    const mac = withStorage(managed({ RequiredChecks: ['backup-encryption'] }), { destinations });
    const report = await judge(mac, undefined, { scope: 'all' });
    expect([report.state, report['backup-encryption'].state]).toEqual(['unknown', 'unknown']);
  });

  test('a warning fails too, but only in its own scope', async () => {
    const mac = orphanMac().plist(POLICY_PATH, { RequiredChecks: ['kexts'] });
    expect(await judge(mac, undefined, { scope: 'all' })).toMatchObject({
      state: 'fail',
      headlineCheck: 'kexts',
    });
    const plain = await judge(mac);
    expect([plain.state, plain.kexts, plain.requiredChecks]).toEqual(['pass', undefined, ['kexts']]);
  });

  test('an id that names no check is in the headline', async () => {
    expect(await judge(managed({ RequiredChecks: ['firewal', 'backups'] }))).toMatchObject({
      state: 'unknown',
      headline: 'Castellan could not check Profile requirements (“firewal”).',
      profile: { reason: 'no-such-check' },
    });
  });

  test('“I Know” does not set a requirement aside', async () => {
    const { checks, firewall } = await judge(withoutFirewall(managed({ RequiredChecks: ['firewall'] })));
    const acknowledged = { firewall: JSON.stringify([firewall.state, firewall.summary]) };
    const attentionIds = (required) =>
      attentionOf(
        checks.map((check) => ({ ...check, required })),
        { ...DEFAULT_SETTINGS, acknowledged },
      ).attentionIds;
    expect([attentionIds(firewall.required), attentionIds(undefined)]).toEqual([['firewall'], []]);
  });
});

describe('MinimumMacOS', () => {
  test.each([
    ['26.6.2', '26.6.2', null],
    ['26.6.2', '26.6.10', '26.6.10'],
    ['26.6.2', 26, null],
    ['26.6.2', 27, '27'],
    ['26.6.2', 26.7, '26.7'],
    ['26.6.2', ' macOS 26.7 ', '26.7'],
    ['26.6.2', '', null],
    ['26.6.2', ['14.9', '15.9'], null],
    ['26.6.2', ['26.7', '26.1'], '26.7'],
    ['14.8.9', '26.7, 14.8', null],
    ['14.8.9', ['13.7', '26.1', '15.7'], '15.7'],
  ])('macOS %s under %j falls short of %s', async (version, MinimumMacOS, minimum) => {
    const { macos, policyProblem } = await judge(managed({ MinimumMacOS }, { macos: version }));
    expect([policyProblem, macos.state]).toEqual([undefined, minimum ? 'fail' : 'pass']);
    expect(/older than ([\d.]+),/.exec(macos.summary)?.[1] ?? null).toBe(minimum);
  });

  test.each([{ GraceDays: 30 }, { IgnoredChecks: ['macos'] }])('%j is no excuse', async (excuse) => {
    const { macos } = await judge(managed({ MinimumMacOS: '26.6.2', ...excuse }, BEHIND));
    expect(macos).toMatchObject({ state: 'fail', reason: 'below-minimum', exposure: { releases: 1 } });
    expect(macos.dueAt).toBeUndefined();
  });

  test('a beta comes before its release', async () => {
    const { macos } = await judge(managed({ MinimumMacOS: '26.7' }, { macos: '26.7', build: '25H5027d' }));
    expect(macos.reason).toBe('below-minimum');
  });
});

const garbled = () => new MadeUpMac().file(POLICY_PATH, { text: '<plist><dict><key>Req' });

test.each([
  ['garbled', garbled(), 'unknown', 'unknown'],
  ['closed', new MadeUpMac().file(POLICY_PATH, { error: 'EACCES' }), 'unknown', 'unknown'],
  ['malformed in its checks', managed({ RequiredChecks: { firewall: true } }), 'unknown', 'pass'],
  ['typed with a decimal comma', managed({ MinimumMacOS: '26,7' }), 'info', 'unknown'],
  ['malformed in its minimum', managed({ MinimumMacOS: 'Tahoe' }), 'info', 'unknown'],
])('a profile that is %s passes nothing that it may have required', async (_name, mac, firewall, macos) => {
  expect(await judge(withoutFirewall(mac))).toMatchObject({
    state: 'unknown',
    policyProblem: expect.stringContaining(POLICY_PATH),
    profile: { reason: 'unreadable-profile' },
    firewall: { state: firewall },
    macos: { state: macos },
  });
});

test.each([
  [{ RequiredChecks: ['firewall', 'nope'], MinimumMacOS: [15, 'macOS 26.7'] }, ['fail', 'fail', 'unknown']],
  [{ MinimumMacOS: 'Ask SECRET' }, ['unknown', 'info', 'unknown']],
])('a snapshot is judged by %j', async (policy, states) => {
  const text = await captureSnapshot(subjectOf(withoutFirewall(managed(policy))));
  const { checks } = await checkMac(
    subjectOfSnapshot(JSON.parse(text), { kind: 'snapshot', name: 'a' }),
    'plain',
  );
  expect(['macos', 'firewall', 'profile'].map((id) => checks.find((check) => check.id === id).state)).toEqual(
    states,
  );
  expect(text).not.toContain('SECRET');
});

describe('a stored result', () => {
  /** Stores each area as so many hours old, and gives what the two readers of each scope make of it. */
  async function statesOf(mac, hoursByArea) {
    const database = openDatabase(join(scratchFolder(), 'castellan.db'), expect.unreachable);
    onTestFinished(database.close);
    const store = storedResults(database, storedTimeline(database));
    const subject = subjectOf(mac);
    for (const [area, hours] of Object.entries(hoursByArea)) {
      const checkedAt = isoTime(Date.now() - hours * 3_600_000);
      const { frame, checks } = (await examine(area, subject)).results;
      store.keep(area, {
        frame: frame && { ...frame, checkedAt },
        checks: checks.map((check) => ({ ...check, checkedAt })),
      });
    }
    const stored = { ...store.read(), policy: await readPolicy(subject.host) };
    const blanks = await everyCheck();
    const cached = (scope) =>
      cachedReport(stored, blanks, { scope, nowMs: Date.now(), maxAgeHours: 48 }).state;
    const view = (name) => database.use((connection) => connection.prepare(`SELECT * FROM ${name}`).get());
    const all = view('castellan_all_status');
    return {
      all: [cached('all'), all.state],
      plain: [cached('plain'), view('castellan_status').state],
      headline: all.headline,
    };
  }
  const requiring = (id, mac = new MadeUpMac()) => mac.plist(POLICY_PATH, { RequiredChecks: [id] });

  test.each([
    ['recent', requiring('kexts'), { security: 1, kexts: 1 }, 'pass', 'pass', 'up to date'],
    ['expired', requiring('kexts'), { security: 1, kexts: 50 }, 'unknown', 'pass', 'requires: kexts.'],
    ['never stored', requiring('kexts'), { security: 1 }, 'unknown', 'pass', 'requires: kexts.'],
    [
      'unknown',
      requiring('kexts').file('/Library/Extensions', { error: 'EACCES' }),
      { security: 1, kexts: 1 },
      'unknown',
      'pass',
      'requires: kexts.',
    ],
    [
      'failing',
      requiring('kexts', orphanMac()),
      { security: 1, kexts: 1 },
      'fail',
      'pass',
      'profile requires',
    ],
    ['misspelt', requiring('kext'), { security: 1, kexts: 1 }, 'unknown', 'unknown', '“kext”'],
    ['not to be read', garbled(), { security: 1, kexts: 1 }, 'unknown', 'unknown', 'Profile requirements'],
  ])('whose required check is %s', async (_name, mac, hours, all, plain, words) => {
    expect(await statesOf(mac, hours)).toEqual({
      all: [all, all],
      plain: [plain, plain],
      headline: expect.stringContaining(words),
    });
  });
});
