import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GB } from '../../../electron/api/units';
import { formatReport, REPORT_FORMATS } from '../../../electron/features/fleet/report-formats';
import { POLICY_PATH } from '../../../electron/features/settings/policy';
import { readStorage } from '../../../electron/features/storage/read-storage';
import { checkMac } from '../../../electron/features/verdict/examine';
import { answerOf } from '../../../electron/features/verdict/headline';
import { merged, NOTHING_KNOWN } from '../../../electron/features/verdict/merge';
import { SIP_STATUS } from '../../../electron/macos/csrutil';
import { diskInfoCommand } from '../../../electron/macos/diskutil';
import { FILEVAULT_STATUS } from '../../../electron/macos/fdesetup';
import { BRIDGE } from '../../../electron/macos/ibridge';
import { INSTALL_HISTORY } from '../../../electron/macos/install-history';
import { MOUNT } from '../../../electron/macos/mount';
import { OPENCORE_PATCHER_PLIST } from '../../../electron/macos/nvram';
import { plistText } from '../../../electron/macos/plist-text';
import { SCAN_LOG } from '../../../electron/macos/remediator-log';
import { UPDATE_LIST } from '../../../electron/macos/softwareupdate-list';
import { IS_VIRTUAL_MACHINE } from '../../../electron/macos/sysctl';
import { UPDATE_PREFERENCES } from '../../../electron/macos/update-preferences';
import { XPROTECT_VERSION } from '../../../electron/macos/xprotect';
import { macosLine, madeUpFeed, release, SAMPLE_TIME } from '../../../electron/samples/made-up-feed';
import { backupRecord, withLogs } from '../../../electron/samples/made-up-logs';
import { startupDisk, withStorage } from '../../../electron/samples/made-up-storage';
import { judge, subjectOf } from '../../support/judge';
import { orphanMac } from '../../support/kexts';
import { macWithStorage, withBackupLog } from '../../support/storage';

const all = (mac, feed?) => judge(mac, feed, { scope: 'all' });
const mac = (traits = {}) => macWithStorage({}, traits);
const neglected = () =>
  withStorage(withLogs(orphanMac({ loaded: true }), { failedCount: 3 }), {
    disks: [startupDisk(250, 217, 3)],
  });
const hoursAgo = (hours) => Date.parse(SAMPLE_TIME) - hours * 3_600_000;
const CLEAN = { module: 'Adload', status: 'NoThreatDetected', code: 20 };

describe('one verdict', () => {
  test('an orphan, a full disk and failing backups count with --all, and only with it', async () => {
    const [whole, plain] = [await all(neglected()), await judge(neglected())];
    const warned = whole.checks.filter(({ state }) => state === 'warn');
    expect(warned.map(({ id, area }) => `${area} ${id}`)).toEqual([
      'kexts kexts',
      'storage disk-space',
      'storage backups',
    ]);
    expect(whole).toMatchObject({
      state: 'warn',
      headlineCheck: 'kexts',
      headline:
        '1 kernel extension was left behind by an app that is gone: Tuner. 2 more items need attention.',
    });
    expect([plain.state, plain.headlineCheck, plain.checks.length]).toEqual(['pass', null, 18]);
    expect([plain, whole].map((report) => formatReport(report, 'text').includes('Add --all'))).toEqual([
      true,
      false,
    ]);
  });

  test('a profile can ignore a check of any area', async () => {
    const report = await all(
      neglected().plist(POLICY_PATH, { IgnoredChecks: ['kexts', 'disk-space', 'backups'] }),
    );
    expect([report.state, report.kexts.state, report.backups.reason]).toEqual(['pass', 'skipped', 'ignored']);
  });

  test('an area that throws is unknown, and costs the others nothing', async () => {
    const { host, ...subject } = subjectOf(neglected());
    const inspect = () => Promise.reject(new Error('broken'));
    const { checks } = await checkMac({ ...subject, host: { ...host, inspect } }, 'all');
    expect(
      checks
        .filter(({ state }) => state === 'unknown' || state === 'warn')
        .map(({ id, state }) => `${id} ${state}`),
    ).toEqual(['kexts unknown', 'background-items unknown', 'disk-space warn', 'backups warn']);
  });

  test('malware leads, then an exploited flaw, then a protection that is off, then the rest', async () => {
    const off = (subject) => subject.command(FILEVAULT_STATUS, 'FileVault is Off.\n');
    const exploited = () => off(mac({ xprotect: '5340', macos: '26.6' }));
    const macs = [
      exploited().scans({ module: 'Pirrit', status: 'ThreatDetected', code: 21 }),
      exploited(),
      off(mac({ xprotect: '5340' })),
      mac({ xprotect: '5340' }),
    ];
    const reports = await Promise.all(macs.map((each) => all(each)));
    expect(reports.map(({ headlineCheck }) => headlineCheck)).toEqual([
      'remediator-scans',
      'macos',
      'filevault',
      'xprotect',
    ]);
    for (const report of reports)
      expect(report.headline.startsWith(report[report.headlineCheck].summary)).toBe(true);
  });

  test('the headline always names a check that has the overall state', () => {
    const check = fc.record({
      state: fc.constantFrom('pass', 'info', 'warn', 'fail', 'unknown', 'skipped'),
      essential: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(check), (drafts) => {
        const checks = drafts.map((draft, index) => ({
          ...draft,
          id: `${index}`,
          title: `<${index}>`,
          summary: `<${index}>.`,
        }));
        const { state, headline, headlineCheck } = answerOf(checks);
        expect(headlineCheck === null ? 'pass' : checks[headlineCheck].state).toBe(state);
        expect(headline).toContain(headlineCheck === null ? '' : `<${headlineCheck}>`);
      }),
    );
  });

  test('in whatever order readings end, each check keeps the newest that was made', () => {
    const reading = fc.record({ state: fc.constantFrom('pass', 'fail'), wasStopped: fc.boolean() });
    fc.assert(
      fc.property(
        fc.uniqueArray(fc.tuple(fc.nat(1000), reading), { selector: ([timeMs]) => timeMs }),
        (readings) => {
          let known = NOTHING_KNOWN;
          for (const [timeMs, { state, wasStopped }] of readings) {
            const checkedAt = wasStopped ? undefined : new Date(timeMs).toISOString();
            known = merged(
              known,
              { frame: null, checks: [{ id: 'a', area: 'security', state, checkedAt }] },
              2000,
            );
          }
          const [newest] = readings.filter(([, { wasStopped }]) => !wasStopped).toSorted(([a], [b]) => b - a);
          expect(known.checks[0]?.checkedAt).toBe(newest && new Date(newest[0]).toISOString());
        },
      ),
    );
  });

  test('a result from the future gives way', () => {
    const at = (timeMs) => ({
      frame: null,
      checks: [{ id: 'a', area: 'kexts', checkedAt: new Date(timeMs).toISOString() }],
    });
    expect(merged(at(9000), at(1000), 2000)).toEqual(at(1000));
  });
});

describe('exposure', () => {
  const flaws = (...numbers) => Object.fromEntries(numbers.map((number) => [`CVE-2026-${number}`, {}]));
  const sequoia = macosLine(
    release('15.7.9', '2026-08-06', {
      CVEs: flaws(1, 2),
      ActivelyExploitedCVEs: ['CVE-2026-2'],
      SecurityInfo: 'https://support.apple.com/en-us/1',
    }),
    release('15.7.8', '2026-07-27', {
      CVEs: flaws(2, 3, 4),
      SecurityInfo: 'https://support.apple.com.example/1',
    }),
    release('15.7.7', '2026-05-11', { CVEs: flaws(5) }),
  );
  const feed = (...newer) =>
    madeUpFeed({ lines: [...newer.map((version) => macosLine(release(version, '2026-08-01'))), sequoia] });

  test('counts each release and flaw once, and is in every format even behind a greater risk', async () => {
    const report = await all(
      mac({ macos: '15.7.7' }).scans({ module: 'Pirrit', status: 'ThreatDetected', code: 21 }),
      feed(),
    );
    expect(report.macos).toMatchObject({
      exposure: { days: 26, releases: 2, cves: 4, exploited: 1 },
      missedReleases: [
        { version: '15.7.9', cves: 2, exploited: 1, notesUrl: 'https://support.apple.com/en-us/1' },
        { version: '15.7.8', cves: 3, exploited: 0, notesUrl: null },
      ],
    });
    const words =
      /attackers have used\. This Mac is 26 days behind: 2 missed updates, with fixes for 4 security flaws in all|26 days behind: 2 missed updates, with fixes for 4 security flaws, 1 of which attackers have used/;
    for (const format of REPORT_FORMATS)
      expect(formatReport(report, format)).toMatch(
        { prometheus: 'castellan_macos_flaws 4\n', values: '\nflaws 4\n' }[format] ?? words,
      );
  });

  test.each([
    [
      'only Apple’s offer is known',
      mac({ macos: '15.7.9' }).offer({ label: 'macOS Sequoia 15.8-24H1', version: '15.8' }),
      feed(),
    ],
    ['the major version gets no more fixes', mac({ macos: '15.7.7' }), feed('26.1', '27.1', '28.1')],
    [
      'a release candidate awaits its release',
      mac({ macos: '15.7.9', build: '24G829' }).offer({
        label: 'macOS Sequoia 15.7.9-24G830',
        version: '15.7.9',
      }),
      feed(),
    ],
  ])('is null, and never 0, when %s', async (_name, subject, files) => {
    const report = await all(subject, files);
    expect([report.macos.state === 'pass', report.macos.exposure]).toEqual([false, null]);
    expect(formatReport(report, 'prometheus')).not.toContain('castellan_macos_');
    expect(formatReport(report, 'csv')).toMatch(/^"macos",.*"security",,,,\r$/m);
  });

  test.each([
    [
      'the tool',
      mac({ xprotect: '5350' }).command(
        XPROTECT_VERSION,
        '{"xprotect_bundle_version":"5350","xprotect_bundle_install_date":"2026-07-01T20:00:00Z"}',
      ),
    ],
    [
      'the install history',
      mac({ xprotect: '5350', macos: '14.8.9' }).plist(INSTALL_HISTORY, [
        {
          date: new Date('2026-07-01T20:00:00Z'),
          displayName: 'XProtectPlistConfigData',
          displayVersion: '5350',
        },
      ]),
    ],
  ])('XProtect says how long it has gone without an update, from %s', async (_name, subject) => {
    expect((await judge(subject)).xprotect.summary).toContain('This Mac has gone 52 days without an update.');
  });
});

describe('false greens and false alarms', () => {
  const noBridge = (subject = mac()) => subject.command(BRIDGE, { error: 'ETIMEDOUT' });
  const sipOff = (subject) => subject.command(SIP_STATUS, 'System Integrity Protection status: disabled.\n');
  const seal = (subject, Sealed) => subject.command(diskInfoCommand('/'), plistText({ Sealed }));
  const edited = (subject, change) => subject.command(SCAN_LOG, change(subject.outputOf(SCAN_LOG)));
  const safari = (label, title) => mac().offer({ label, title, version: '27.0' });

  test.each([
    ['ssv', 'pass', 'the mount option, with SIP on', noBridge()],
    ['ssv', 'unknown', 'the mount option, with SIP off', sipOff(noBridge())],
    ['ssv', 'unknown', 'the mount option, on a patched Mac', noBridge().plist(OPENCORE_PATCHER_PLIST, {})],
    ['ssv', 'pass', 'diskutil’s Yes', seal(sipOff(noBridge()), 'Yes')],
    ['ssv', 'fail', 'diskutil’s No', seal(noBridge(), 'No')],
    ['ssv', 'pass', 'diskutil’s Broken', seal(noBridge(), 'Broken')],
    [
      'filevault',
      'unknown',
      'a killed tool',
      mac().command(FILEVAULT_STATUS, { stdout: 'FileVault is On.\n', exit: 137 }),
    ],
    [
      'safari',
      'unknown',
      'a killed tool',
      mac().command(UPDATE_LIST, { stderr: 'No new software available.\n', exit: 143 }),
    ],
    ['safari', 'warn', 'an update', safari('Safari27.0TahoeAuto-27.0', 'Safari')],
    ['safari', 'pass', 'a beta', safari('Safari27.0TahoeSeed-27.0', 'Safari 27 Beta')],
    ['macos', 'warn', 'a patched beta whose release is out', mac({ macos: '26.6.2', build: '25G7750270d' })],
    ['macos', 'pass', 'a patched release', mac({ build: '25G770830a' })],
    [
      'macos',
      'pass',
      'an offer of an earlier build',
      mac({ build: '25G770830a' }).offer({ label: 'macOS Tahoe 26.6.2-25G83', version: '26.6.2' }),
    ],
    [
      'xprotect-remediator',
      'warn',
      'a far newer offer',
      mac().offer({ label: 'XProtectPayloads_10_15-170', version: '170' }),
    ],
    ['xprotect-remediator', 'fail', 'far behind the references', mac({ remediator: '150' })],
    [
      'remediator-scans',
      'pass',
      'code 31',
      mac().scans(CLEAN, { module: 'Pirrit', status: 'Unknown', code: 31 }),
    ],
    [
      'remediator-scans',
      'warn',
      'success with another code',
      mac().scans(CLEAN, { module: 'Pirrit', status: 'Success', code: 23 }),
    ],
    [
      'remediator-scans',
      'warn',
      'a clean status that names a file',
      mac().scans({ ...CLEAN, causedBy: ['/tmp/a'] }),
    ],
    ['remediator-scans', 'unknown', 'no closing record', edited(mac(), (text) => text.replace(/.*\n$/, ''))],
    [
      'remediator-scans',
      'unknown',
      'a broken record',
      edited(mac(), (text) => `{"eventMessage":"{\n${text}`),
    ],
    [
      'remediator-scans',
      'pass',
      'log’s own notice',
      edited(mac(), (text) => `Filtering the log data using "x"\n${text}`),
    ],
  ])('%s is %s for %s', async (id, state, _name, subject) =>
    expect((await all(subject))[id].state).toBe(state),
  );

  test('OpenCore’s flag does not make a Mac virtual', async () => {
    const flagged = () => mac().command(IS_VIRTUAL_MACHINE, '1\n');
    const reports = [await judge(flagged()), await judge(flagged().plist(OPENCORE_PATCHER_PLIST, {}))];
    expect(reports.map((report) => report.mac.virtual)).toEqual([true, false]);
  });

  test('a key that a snapshot withheld is not taken for absent', async () => {
    const withheld = (keys) => mac().file(UPDATE_PREFERENCES, { text: plistText({}), withheld: true, keys });
    const older = await judge(withheld(['AutomaticCheckEnabled']));
    expect(older['automatic-updates']).toMatchObject({
      state: 'unknown',
      summary: expect.stringContaining('does not record'),
    });
  });
});

describe('storage', () => {
  const drive = (gigabytes, volumes, info = {}, protocol = 'SATA') => ({
    model: 'Drive',
    gigabytes,
    protocol,
    volumes,
    info: { SolidState: false, ...info },
  });
  const beside = (disk) => macWithStorage({ disks: [startupDisk(1000, 397.3, 2), disk] });
  const readOnly = (subject) =>
    subject.command(
      MOUNT,
      `${subject.outputOf(MOUNT)}/dev/disk3s1 on /Volumes/Old (apfs, local, read-only)\n`,
    );

  test.each([
    ['warn', 'a full hard disk', beside(drive(4000, [['Archive', 3999.5]]))],
    ['pass', 'a hard disk with room', beside(drive(4000, [['Archive', 3990]]))],
    ['pass', 'a small volume with a tenth free', beside(drive(4, [['Stick', 3.5]]))],
    ['warn', 'a volume at its quota', beside(drive(2000, [['Video', 499.9, { CapacityQuota: 500 * GB }]]))],
    [
      'warn',
      'the rest reserved by another',
      beside(
        drive(2000, [
          ['Work', 1000],
          ['Kept', 1, { CapacityReserve: 1000 * GB }],
        ]),
      ),
    ],
    [
      'pass',
      'a full disk whose one volume has its reserve',
      beside(drive(2000, [['Kept', 1, { CapacityReserve: 2000 * GB }]])),
    ],
    ['pass', 'a full backup volume', beside(drive(4000, [['Old', 4000, { Roles: ['Backup'] }]]))],
    ['pass', 'a full destination without that role', beside(drive(4000, [['Backups', 4000]]))],
    ['pass', 'a full read-only volume', readOnly(beside(drive(4000, [['Old', 4000]])))],
    ['pass', 'a full disk image', beside(drive(20, [['Simulator', 20]], {}, 'Disk Image'))],
  ])('space is %s for %s', async (state, _name, subject) =>
    expect((await all(subject))['disk-space'].state).toBe(state),
  );

  test('an external disk that keeps its health to itself leaves the check alone, but one that gave no answer does not', async () => {
    const silent = () =>
      beside(drive(1000, [['Photos', 1]], { SolidState: true, SMARTStatus: 'Not Supported' }, 'USB'));
    const report = await all(silent());
    expect([report['disk-health'].state, report['disk-speed'].summary]).toEqual([
      'pass',
      expect.not.stringContaining('Trim'),
    ]);
    expect(
      (await all(silent().command(diskInfoCommand('disk2'), { error: 'ETIMEDOUT' })))['disk-health'].state,
    ).toBe('unknown');
  });

  test.each([
    ['Time Machine has no backup disk.', macWithStorage({ destinations: [] })],
    [
      'The last backup succeeded 6 days ago.',
      withBackupLog([backupRecord(hoursAgo(150), 'Backup succeeded')]),
    ],
  ])('both headlines say: %s', async (sentence, subject) => {
    expect((await readStorage(subjectOf(subject).host)).headline).toBe(
      `${sentence} No fault was found in the disks.`,
    );
    expect(await all(subject)).toMatchObject({
      state: 'pass',
      backups: { state: 'info' },
      headline: `No problems were found. ${sentence}`,
    });
  });

  test('a dropped request is no failed backup', async () => {
    const log = [
      backupRecord(hoursAgo(1), 'Backup succeeded'),
      backupRecord(hoursAgo(0.1), 'Backup failed: BACKUP_IN_PROGRESS_REQUEST_DROPPED (46)'),
    ];
    expect((await all(withBackupLog(log))).backups.state).toBe('pass');
  });

  test('580 GB of 1 TB is 58%', async () => {
    const { findings } = await readStorage(subjectOf(beside(drive(10, []))).host);
    expect(findings.find(({ id }) => id === 'space:disk0').summary).toContain('580 GB free (58%)');
  });
});
