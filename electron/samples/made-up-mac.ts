import { DAY_MS } from '../api/format';
import { isoTime } from '../base/time';
import { majorOf } from '../base/version';
import { BUNDLES, infoPlistOf } from '../macos/bundles';
import { LIST_CRON_TABLE } from '../macos/crontab';
import { SIP_STATUS } from '../macos/csrutil';
import { DISPLAYS } from '../macos/displays';
import { FILEVAULT_STATUS } from '../macos/fdesetup';
import { HARDWARE } from '../macos/hardware';
import { BRIDGE } from '../macos/ibridge';
import { SHOW_LOADED } from '../macos/kmutil-loaded';
import { OWN_UID, printDomainCommand } from '../macos/launchctl';
import { MOUNT } from '../macos/mount';
import { OPENCORE_VERSION, T2_BOOT_POLICY } from '../macos/nvram';
import { LIST_PACKAGES } from '../macos/pkgutil';
import { ENROLLMENT_STATUS } from '../macos/profiles';
import { SCAN_CATEGORY, SCAN_LOG, SCAN_SUBSYSTEM, SCANNER_PATH_PREFIX } from '../macos/remediator-log';
import { FIREWALL_STATE } from '../macos/socketfilterfw';
import { UPDATE_LIST } from '../macos/softwareupdate-list';
import { GATEKEEPER_STATUS } from '../macos/spctl';
import { SW_VERS } from '../macos/sw-vers';
import { IS_APPLE_SILICON, IS_SAFE_MODE, IS_VIRTUAL_MACHINE } from '../macos/sysctl';
import { LIST_SYSTEM_EXTENSIONS } from '../macos/systemextensionsctl';
import { UPDATE_PREFERENCES } from '../macos/update-preferences';
import { FIRST_MACOS_WITH_XPROTECT_TOOL, XPROTECT_STATUS, XPROTECT_VERSION } from '../macos/xprotect';
import { withAccess } from './made-up-access';
import { SAMPLE_TIME } from './made-up-feed';
import { ndjsonOf } from './made-up-logs';
import { BASTION_FILE, MADE_UP_BASTION, moduleFile, ruleFiles } from './made-up-rules';
import { SnapshotBuilder } from './snapshot-builder';

const HEALTHY = {
  at: SAMPLE_TIME,
  macos: '26.6.2',
  build: '25G83',
  model: 'Mac16,11',
  name: 'Mac mini',
  chip: 'Apple M4 Pro',
  firmware: '18000.161.10',
  xprotect: '5356',
  remediator: '157',
};

export type MacTraits = typeof HEALTHY & { legacyXProtect?: string };

const UPDATE_BANNER = 'Software Update Tool\n\nFinding available software\n';
const SCAN_MODULES = [
  'Adload',
  'BadGacha',
  'ColdSnap',
  'DubRobber',
  'Eicar',
  'Genieo',
  'KeySteal',
  'Pirrit',
  'Trovi',
];

/** A Mac that is healthy at SAMPLE_TIME until it is told otherwise. The samples and the tests are made from it. */
export class MadeUpMac extends SnapshotBuilder {
  readonly traits: MacTraits;

  constructor(changes: Partial<MacTraits> = {}) {
    super(changes.at ?? SAMPLE_TIME);
    this.traits = { ...HEALTHY, ...changes };
    const { macos, build } = this.traits;
    this.command(SW_VERS, `ProductName:\t\tmacOS\nProductVersion:\t\t${macos}\nBuildVersion:\t\t${build}\n`)
      .command(FILEVAULT_STATUS, 'FileVault is On.\n')
      .command(SIP_STATUS, 'System Integrity Protection status: enabled.\n')
      .command(GATEKEEPER_STATUS, 'assessments enabled\n')
      .command(FIREWALL_STATE, 'Firewall is enabled. (State = 1)\n')
      .command(
        MOUNT,
        '/dev/disk3s3s1 on / (apfs, sealed, local, read-only, journaled)\ndevfs on /dev (devfs, local, nobrowse)\n',
      )
      .plist(UPDATE_PREFERENCES, { AutomaticDownload: true })
      .command(
        SHOW_LOADED,
        '    1  120 0                  0          0          com.apple.kpi.bsd (25.6.0) <>\n',
      )
      .command(ENROLLMENT_STATUS, 'Enrolled via DEP: No\nMDM enrollment: No\n')
      .command(IS_SAFE_MODE, '0\n')
      .command(LIST_PACKAGES, '')
      .command(OWN_UID, '501\n')
      .command(LIST_CRON_TABLE, { stderr: 'crontab: no crontab for user\n', exit: 1 })
      .command(LIST_SYSTEM_EXTENSIONS, '0 extension(s)\n')
      .offer()
      .scans(...SCAN_MODULES.map((module) => ({ module, status: 'NoThreatDetected', code: 20 })));
    this.jobs('system').jobs('gui/501');
    withAccess(this);
    this.addHardware();
    this.addSecurityData();
  }

  bundle(path: string, version: string, keys: Record<string, unknown> = {}): this {
    return this.plist(infoPlistOf(path), { CFBundleShortVersionString: version, ...keys });
  }

  profile(argv: readonly string[], item: Record<string, unknown> | null): this {
    return this.command(argv, JSON.stringify({ [argv.at(-1) ?? '']: item ? [item] : [] }, null, 2));
  }

  /** What launchd holds in one domain. */
  jobs(
    domain: string,
    { running = [], disabled = [] }: { running?: string[]; disabled?: string[] } = {},
  ): this {
    const lines = [
      `${domain} = {`,
      '\tservices = {',
      ...['com.apple.logd', ...running].map((label, index) => `\t\t     ${300 + index}      - \t${label}`),
      '\t}',
      '\tdisabled services = {',
      ...['com.apple.ftpd', ...disabled].map((label) => `\t\t"${label}" => disabled`),
      '\t}',
      '}\n',
    ];
    return this.command(printDomainCommand(domain), lines.join('\n'));
  }

  bootPolicy(policy: string, on = 'Enabled'): this {
    return this.profile(BRIDGE, { ibridge_secure_boot: policy, ibridge_sb_sip: on, ibridge_sb_ssv: on });
  }

  offer(...updates: { label: string; version: string; title?: string; extra?: string }[]): this {
    if (updates.length === 0)
      return this.command(UPDATE_LIST, { stdout: UPDATE_BANNER, stderr: 'No new software available.\n' });
    const rows = updates.map(
      ({ label, version, title = label.split(/[_-]/)[0], extra = '' }) =>
        `* Label: ${label}\n\tTitle: ${title}, Version: ${version}, Size: 2048KiB, Recommended: YES, ${extra}\n`,
    );
    return this.command(
      UPDATE_LIST,
      `${UPDATE_BANNER}Software Update found the following new or updated software:\n${rows.join('')}`,
    );
  }

  scans(
    ...events: { module: string; status: string; code?: number; path?: string; causedBy?: unknown[] }[]
  ): this {
    const startMs = Date.parse(this.capturedAt) - DAY_MS / 3;
    const entries = events.map(({ module, status, code, path, causedBy = [] }, index) => ({
      timestamp: isoTime(startMs + index * 41_000)
        .replace('T', ' ')
        .replace(/(\.\d+)?Z/, '.000000+0000'),
      subsystem: SCAN_SUBSYSTEM,
      category: SCAN_CATEGORY,
      processImagePath: path ?? SCANNER_PATH_PREFIX + module,
      eventMessage: JSON.stringify({
        status_message: status,
        status_code: code,
        caused_by: causedBy,
        execution_duration: 0.2,
      }),
    }));
    return this.command(SCAN_LOG, ndjsonOf(entries));
  }

  private xprotectCopy(bundle: string, version: string): this {
    for (const [path, text] of ruleFiles(bundle, version)) this.file(path, { text });
    return this.bundle(bundle, version);
  }

  private addHardware(): void {
    const { model, name, chip, firmware } = this.traits;
    const isAppleSilicon = chip.startsWith('Apple');
    this.profile(HARDWARE, {
      machine_model: model,
      machine_name: name,
      [isAppleSilicon ? 'chip_type' : 'cpu_type']: chip,
      boot_rom_version: firmware,
      serial_number: 'SAMPLE000000',
    })
      .profile(DISPLAYS, { _name: chip, spdisplays_ndrvs: [{ _name: 'Color LCD' }] })
      .command(IS_APPLE_SILICON, `${Number(isAppleSilicon)}\n`)
      .command(IS_VIRTUAL_MACHINE, '0\n');
    for (const argv of [T2_BOOT_POLICY, OPENCORE_VERSION]) {
      this.command(argv, {
        stderr: `nvram: Error getting variable - '${argv[1]}': (iokit/common) data was not found\n`,
        exit: 1,
      });
    }
    if (isAppleSilicon) this.bootPolicy('Full Security');
    else if (firmware.includes('iBridge')) {
      this.profile(BRIDGE, { ibridge_model_name: 'Apple T2 Security Chip' }).command(
        T2_BOOT_POLICY,
        `${T2_BOOT_POLICY[1]}\t%02\n`,
      );
    } else this.profile(BRIDGE, null);
  }

  private addSecurityData(): void {
    const { macos, xprotect, legacyXProtect = xprotect, remediator } = this.traits;
    for (const module of SCAN_MODULES) this.file(moduleFile(module), { text: '' });
    this.xprotectCopy(BUNDLES.legacyXProtect, legacyXProtect)
      .plist(BASTION_FILE, MADE_UP_BASTION)
      .bundle(BUNDLES.remediator, remediator)
      .bundle(BUNDLES.mrt, '1.93')
      .bundle(BUNDLES.gatekeeperData, '181');
    if (majorOf(macos) < FIRST_MACOS_WITH_XPROTECT_TOOL) {
      this.command(XPROTECT_VERSION, { error: 'ENOENT' }).command(XPROTECT_STATUS, { error: 'ENOENT' });
      return;
    }
    this.xprotectCopy(BUNDLES.newXProtect, xprotect)
      .command(XPROTECT_VERSION, JSON.stringify({ xprotect_bundle_version: xprotect }))
      .command(
        XPROTECT_STATUS,
        JSON.stringify({ xprotect_launch_scans: true, xprotect_background_scans: true }),
      );
  }
}
