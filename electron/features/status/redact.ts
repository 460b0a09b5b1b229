import { BUNDLES, infoPlistOf } from '../../macos/bundles';
import { parseSip, SIP_STATUS } from '../../macos/csrutil';
import { diskInfoCommand } from '../../macos/diskutil';
import { DISPLAY_FIRMWARE_KEY, isStudioDisplay } from '../../macos/displays';
import { FILEVAULT_STATUS } from '../../macos/fdesetup';
import { BRIDGE_TRANSLATIONS } from '../../macos/ibridge';
import { MOUNT, parseMounts, type Mount } from '../../macos/mount';
import { ORIGIN_OPTIONS, sliceOf, systemPlaceOf } from '../../macos/mount-origin';
import { OPENCORE_PATCHER_PLIST, OPENCORE_VERSION, parseVariable, T2_BOOT_POLICY } from '../../macos/nvram';
import { ENROLLMENT_STATUS } from '../../macos/profiles';
import { SCAN_LOG } from '../../macos/remediator-log';
import { MANAGED_RESTRICTIONS } from '../../macos/restrictions';
import { FIREWALL_STATE } from '../../macos/socketfilterfw';
import { parseUpdateList, UPDATE_LIST, type OfferedUpdate } from '../../macos/softwareupdate-list';
import { GATEKEEPER_STATUS } from '../../macos/spctl';
import { SW_VERS, SYSTEM_VERSION_PLIST } from '../../macos/sw-vers';
import { IS_APPLE_SILICON, IS_VIRTUAL_MACHINE } from '../../macos/sysctl';
import { MANAGED_UPDATE_PREFERENCES, UPDATE_PREFERENCES } from '../../macos/update-preferences';
import { XPROTECT_STATUS, XPROTECT_VERSION } from '../../macos/xprotect';
import { logRefusal } from '../logs/redact';
import { REDACTED } from '../readings/identifiers';
import {
  all,
  byKey,
  eachValue,
  figure,
  json,
  plist,
  profile,
  text,
  timestamp,
  verbatim,
  type Shape,
} from '../snapshots/keep-fields';
import { asLines, eachLine, firstOf, flag, phrases, rebuilt } from '../snapshots/keep-text';
import type { CommandRule, FileRule, Keep, Redactor } from '../snapshots/redaction';
import { redactMountPoint } from '../snapshots/volume-names';
import { scanLog } from './redact-scans';

const HARDWARE_FIELDS = all(verbatim, 'machine_model machine_name chip_type cpu_type boot_rom_version');
const HARDWARE_LINES = phrases(/^ *(Model (Identifier|Name)|Chip|(System Firmware|Boot ROM) Version):.*/m);
const BRIDGE_FIELDS = all(verbatim, 'ibridge_model_name ibridge_secure_boot ibridge_sb_ssv');
const DISPLAY_FIELDS: Shape = {
  _name: text((name) => (isStudioDisplay(name) ? 'Studio Display' : REDACTED)),
  [DISPLAY_FIRMWARE_KEY]: text((version) => /\d+(\.\d+)+/.exec(version)?.[0] ?? REDACTED),
};
const TRANSLATED = /^((Full|Reduced|Medium|Permissive|No) Security|Enabled|Disabled|Yes|No)$/;
const BUNDLE_INFO = all(verbatim, 'CFBundleIdentifier CFBundleShortVersionString');
const UPDATE_SWITCHES = all(
  figure,
  'ConfigDataInstall CriticalUpdateInstall AutomaticCheckEnabled AutomaticallyInstallMacOSUpdates SplatEnabled',
);
const UPDATE_DELAYS = all(
  figure,
  'forceDelayedSoftwareUpdates enforcedSoftwareUpdateDelay enforcedSoftwareUpdateMinorOSDeferredInstallDelay',
);

const fileVault = phrases(
  /^\s*FileVault is (On|Off)\b\.?/m,
  /^\s*(En|De)cryption in progress/m,
  /Percent completed = \d+(\.\d+)?/,
  /Deferred enablement appears to be active|needs to be restarted|after the next restart/,
);
const gatekeeper = phrases(/^assessments (enabled|disabled)$/m);

const sip = rebuilt(parseSip, ({ state, disabled }) =>
  asLines([
    `System Integrity Protection status: ${state === 'custom' ? '(Custom Configuration)' : state}.`,
    ...disabled.map((name) => `\t${name}: disabled`),
  ]),
);

const nvramVariable = rebuilt(
  (stdout) => parseVariable({ stdout, stderr: '', exit: 0 }),
  ({ value }, { argv }) => `${argv[1]}\t${/^%\d\d$/.exec(value ?? '')?.[0] ?? REDACTED}\n`,
);
const nvramNotSet = phrases(/data was not found/);

const MOUNT_OPTIONS = new Set(['sealed', 'local', 'journaled', 'nosuid', ...ORIGIN_OPTIONS]);

/** A removal's plan asks which disk each volume is on. The rest of a device can name a server or a volume. */
function deviceOf(found: Mount): string {
  const slice = sliceOf(found);
  if (slice === null) return /^(\/dev\/|devfs$)/.exec(found.device)?.[0] ?? REDACTED;
  return found.device === `/dev/${slice}` ? found.device : `${REDACTED}@/dev/${slice}`;
}

const mount: Keep = (line, context) => {
  const [found] = parseMounts(line);
  if (!found) return null;
  const [fileSystem, ...options] = found.options;
  const renamed = redactMountPoint(found.path, context);
  const place = renamed === found.path ? null : systemPlaceOf(found);
  const flags = options.filter((option) => MOUNT_OPTIONS.has(option));
  return `${deviceOf(found)} on ${place ? `${place}/${REDACTED}` : renamed} (${[fileSystem, ...flags].join(', ')})`;
};

function describeUpdate({ label, title, version, restart, deferred }: OfferedUpdate): string {
  const details = [
    title !== null && `Title: ${title}`,
    version !== null && `Version: ${version}`,
    restart && 'Action: restart',
    deferred && 'Deferred: YES',
  ];
  return `* Label: ${label}\n\t${details.filter(Boolean).join(', ')}`;
}

const updateList = firstOf(
  rebuilt(
    (stdout) => parseUpdateList({ stdout, stderr: '' }),
    (list) => {
      if (list.result === 'none') return 'No new software available.\n';
      if (list.result !== 'error') return asLines(list.updates.map(describeUpdate));
      // The message can name an employer's update server.
      const code = list.errorDomain === null ? '' : ` (${list.errorDomain} error ${list.errorCode}.)`;
      return `The operation couldn’t be completed.${code}\n`;
    },
  ),
  phrases(/^Software Update Tool$/m),
);

const COMMANDS: CommandRule[] = [
  [SW_VERS, phrases(/^[ \t]*(ProductVersion(Extra)?|BuildVersion):.*/m)],
  profile('SPHardwareDataType', HARDWARE_FIELDS, HARDWARE_LINES),
  profile('SPiBridgeDataType', BRIDGE_FIELDS),
  profile('SPDisplaysDataType', { spdisplays_ndrvs: [DISPLAY_FIELDS] }),
  [IS_APPLE_SILICON, flag],
  [IS_VIRTUAL_MACHINE, flag],
  [T2_BOOT_POLICY, nvramVariable, nvramNotSet],
  [OPENCORE_VERSION, nvramVariable, nvramNotSet],
  [
    XPROTECT_VERSION,
    firstOf(
      json({ xprotect_bundle_version: verbatim, xprotect_bundle_install_date: timestamp }),
      phrases(/^Version: [\d.]+(?!\S)( Installed: [\d :+-]+)?/m),
    ),
  ],
  [
    XPROTECT_STATUS,
    firstOf(
      json(all(figure, 'xprotect_launch_scans xprotect_background_scans')),
      phrases(/^XProtect (launch|background) scans: +(enabled|disabled) *$/m),
    ),
  ],
  [FILEVAULT_STATUS, fileVault],
  [SIP_STATUS, sip],
  [GATEKEEPER_STATUS, gatekeeper, gatekeeper],
  [FIREWALL_STATE, phrases(/(Firewall is (enabled|disabled)\. )?\(State = [012]\)/)],
  [MOUNT, eachLine(mount)],
  [diskInfoCommand('/'), plist({ Sealed: verbatim, Error: figure })],
  [ENROLLMENT_STATUS, phrases(/^ *(Enrolled via DEP|MDM enrollment): +(Yes|No)\b( \(User Approved\))?/m)],
  [UPDATE_LIST, updateList, updateList],
  [SCAN_LOG, scanLog, logRefusal],
];

const FILES: FileRule[] = [
  ...Object.values(BUNDLES).map((bundle): FileRule => [infoPlistOf(bundle), plist(BUNDLE_INFO)]),
  [
    SYSTEM_VERSION_PLIST,
    plist(all(verbatim, 'ProductName ProductVersion ProductVersionExtra ProductBuildVersion')),
  ],
  [BRIDGE_TRANSLATIONS, plist(eachValue(byKey((key) => (TRANSLATED.test(key) ? verbatim : undefined))))],
  [OPENCORE_PATCHER_PLIST, plist({})],
  [UPDATE_PREFERENCES, plist(UPDATE_SWITCHES)],
  [MANAGED_UPDATE_PREFERENCES, plist(UPDATE_SWITCHES)],
  [MANAGED_RESTRICTIONS, plist(UPDATE_DELAYS)],
];

export const redactSecurity: Redactor = () => ({
  commands: COMMANDS,
  files: FILES,
  paths: { named: Object.values(BUNDLES) },
});
