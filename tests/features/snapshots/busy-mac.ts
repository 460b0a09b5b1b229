import { POLICY_PATH } from '../../../electron/features/settings/policy';
import { QUARANTINE_FOLDER } from '../../../electron/host/machine';
import { BACKUP_LOG } from '../../../electron/macos/backup-log';
import { signatureCommand } from '../../../electron/macos/codesign';
import { SIP_STATUS } from '../../../electron/macos/csrutil';
import { FILEVAULT_STATUS } from '../../../electron/macos/fdesetup';
import { BRIDGE_TRANSLATIONS } from '../../../electron/macos/ibridge';
import { INSTALL_HISTORY } from '../../../electron/macos/install-history';
import { INSPECT_COLLECTIONS } from '../../../electron/macos/kmutil-loaded';
import { recordedQueryCommand } from '../../../electron/macos/log/show';
import {
  MANAGED_ACCOUNTS,
  MANAGED_LOGIN_WINDOW,
  MANAGED_SCREEN_SAVER,
  NO_AUTOMATIC_LOGIN_KEY,
} from '../../../electron/macos/managed-login';
import { MOUNT } from '../../../electron/macos/mount';
import { OPENCORE_PATCHER_PLIST, OPENCORE_VERSION } from '../../../electron/macos/nvram';
import { ENROLLMENT_STATUS } from '../../../electron/macos/profiles';
import { SCAN_LOG, SCANNER_PATH_PREFIX } from '../../../electron/macos/remediator-log';
import { MANAGED_RESTRICTIONS } from '../../../electron/macos/restrictions';
import { SHARING_SERVICES } from '../../../electron/macos/sharing';
import { BOOT_TIME } from '../../../electron/macos/sysctl';
import {
  LIST_SYSTEM_EXTENSIONS,
  SYSTEM_EXTENSIONS_DATABASE,
} from '../../../electron/macos/systemextensionsctl';
import { MANAGED_UPDATE_PREFERENCES } from '../../../electron/macos/update-preferences';
import { withAccess } from '../../../electron/samples/made-up-access';
import { addApp, addReceipt } from '../../../electron/samples/made-up-kexts';
import { backupRecord, logRecord, ndjsonOf } from '../../../electron/samples/made-up-logs';
import { PANIC_FOLDER } from '../../../electron/macos/panic-report';
import { panicText } from '../../../electron/samples/made-up-panic';
import { startupDisk, thunderboltBuses, withStorage } from '../../../electron/samples/made-up-storage';
import { APP, ID, JOB, KEXT, orphanMac } from '../../support/kexts';

export const ENTRY = `${QUARANTINE_FOLDER}/20260801-120000000-abcdef`;
const AN_HOUR_AGO_MS = Date.parse('2026-08-22T19:00:00Z');

export const scanRecord = (event, module = 'Adload') =>
  logRecord(AN_HOUR_AGO_MS, typeof event === 'string' ? event : JSON.stringify(event), {
    processImagePath: SCANNER_PATH_PREFIX + module,
    bootUUID: 'boot',
  });

function withManagement(mac) {
  const payload = { PayloadDisplayName: 'Staff', PayloadUUID: 'uuid' };
  return withAccess(mac, {
    automaticLogin: 'Automatic login user: ada',
    sharing: [SHARING_SERVICES.remoteLogin],
  })
    .plist(MANAGED_SCREEN_SAVER, { ...payload, askForPassword: true, askForPasswordDelay: 5 })
    .plist(MANAGED_LOGIN_WINDOW, { [NO_AUTOMATIC_LOGIN_KEY]: false, LoginwindowText: 'Property of Example' })
    .plist(MANAGED_ACCOUNTS, { DisableGuestAccount: true })
    .command(
      ENROLLMENT_STATUS,
      'Enrolled via DEP: Yes\nMDM enrollment: Yes\nMDM server: https://mdm.example\n',
    )
    .plist(POLICY_PATH, {
      ...payload,
      FeedURL: 'https://feed.example',
      IgnoredChecks: { firewall: 'A kiosk.' },
    })
    .plist(MANAGED_RESTRICTIONS, { ...payload, forceDelayedSoftwareUpdates: true })
    .plist(MANAGED_UPDATE_PREFERENCES, {
      ...payload,
      CatalogURL: 'https://sus.example',
      ConfigDataInstall: 'YES',
    });
}

function withKexts(mac) {
  addApp(mac, '/Applications/Notes Pro.app', 'OTHERTEAM1');
  addReceipt(mac, 'org.unrelated.pkg', ['/opt/unrelated']);
  addReceipt(mac, 'com.example.tuner.extras', ['/opt/tuner/licence'], { location: '/opt/tuner' });
  return mac
    .command(signatureCommand('/Applications/Notes Pro.app'), {
      stderr:
        'Identifier=notes\nAuthority=Apple Development: ann@mail.example (PERSON0001)\nTeamIdentifier=OTHERTEAM1\n',
    })
    .bundle(KEXT, '1.0', {
      CFBundleIdentifier: ID,
      CFBundleExecutable: 'driver',
      NSHumanReadableCopyright: 'Ann',
      OSBundleLibraries: { 'com.apple.iokit.IOAudioFamily': '1.0' },
      IOKitPersonalities: {
        Tuner: { CFBundleIdentifier: ID, IOClass: 'A', IOProviderClass: 'B', Licence: 'key' },
      },
    })
    .plist(JOB, {
      Label: 'com.example.tuner.helper',
      ProgramArguments: [
        `${APP}/Contents/MacOS/helper`,
        '--token',
        'token',
        ID,
        `${KEXT}/Contents/Resources/x`,
      ],
      EnvironmentVariables: { TOKEN: 'token' },
    })
    .command(
      INSPECT_COLLECTIONS,
      `auxiliary kext collection at /Library/Aux.kc (uuid):\n${ID}\t1.0\t${KEXT}\t(uuid)\n`,
    )
    .command(
      LIST_SYSTEM_EXTENSIONS,
      '1 extension(s)\n--- network_extension (hint)\n*\t*\tEXAMPLE004\tnet.example.vpn (2.1/210)\tTunnel\t[activated]\n',
    )
    .plist(SYSTEM_EXTENSIONS_DATABASE, {
      extensions: [
        {
          identifier: 'net.example.vpn',
          originPath: '/a',
          container: { bundlePath: '/Applications/VPN.app' },
        },
      ],
      extensionPolicies: [{ uniqueID: 'policy' }],
    })
    .command(BOOT_TIME, '{ sec = 1787000000, usec = 0 } Mon Aug 17 20:53:20 2026\n')
    .file(`${ENTRY}/manifest`, {
      text: 'castellan-quarantine\t1\nkext\torg.old\t3.0\tloaded\torg.old.plugin\nitem\t1\t7\t8\tsystem/org.old.job\t/Library/Extensions/Old.kext\n',
    })
    .file(`${ENTRY}/events`, { text: '2026-08-01T12:00:00Z\t1786000000\tremove\n' })
    .file(`${ENTRY}/1/Old.kext/Contents/Info.plist`, { text: 'never read' });
}

const withLogEntries = (mac) =>
  mac
    .command(
      SCAN_LOG,
      ndjsonOf([
        scanRecord({
          status_message: 'ThreatDetected',
          status_code: 21,
          caused_by: ['/tmp/bad'],
          note: 'note',
        }),
      ]),
    )
    .command(BACKUP_LOG, ndjsonOf([backupRecord(AN_HOUR_AGO_MS, 'Completed backup: /Volumes/Backup/1')]))
    .command(
      recordedQueryCommand('kexts'),
      ndjsonOf([
        logRecord(AN_HOUR_AGO_MS, 'Asked by ann', {
          formatString: 'Asked by %s',
          processImagePath: '/usr/libexec/kernelmanagerd',
          senderImagePath: '/opt/sender',
          subsystem: 'com.apple.kext',
          category: 'load',
        }),
      ]),
    );

/** A Mac with something in every kind of input. */
export function busyMac() {
  const mac = withStorage(orphanMac({ loaded: true }), {
    disks: [
      startupDisk(500, 100, 1),
      { model: 'Pocket SSD', gigabytes: 100, protocol: 'USB', volumes: [['Films', 9]] },
    ],
    thunderbolt: thunderboltBuses(40, { name: 'Enclosure', mode: 'usb_four', gbps: 40 }),
    usb: [
      {
        _name: 'USB 3.1 Bus',
        _items: [{ _name: 'Pocket SSD', USBDeviceKeyLinkSpeed: '5 Gb/s', serial: 'a' }],
      },
    ],
    destinations: [
      { Name: 'Backup', Kind: 'Network', URL: 'smb://ann@nas/a', MountPoint: '/Volumes/Backup' },
    ],
  })
    .offer({
      label: 'Safari27.0TahoeAuto-27.0',
      title: 'Safari',
      version: '27.0',
      extra: 'Action: restart, Deferred: YES',
    })
    .bootPolicy('Volle Sicherheit')
    .plist(BRIDGE_TRANSLATIONS, { de: { 'Full Security': 'Volle Sicherheit', Other: 'Anderes' } })
    .plist(OPENCORE_PATCHER_PLIST, { Model: 'model' })
    .command(OPENCORE_VERSION, `${OPENCORE_VERSION[1]}\tREL-100\n`)
    .command(
      FILEVAULT_STATUS,
      "FileVault is Off.\nDeferred enablement appears to be active for user 'ann'.\n",
    )
    .command(
      SIP_STATUS,
      'System Integrity Protection status: unknown (Custom Configuration).\n\tDTrace: disabled\n',
    )
    .command(
      MOUNT,
      '/dev/disk3s1 on / (apfs, sealed)\n//ann@nas/a on /Volumes/Backup (smbfs, mounted by ann)\n',
    )
    .plist(INSTALL_HISTORY, [
      {
        date: new Date(AN_HOUR_AGO_MS),
        displayName: 'Writer',
        displayVersion: '4.2',
        processName: 'Installer',
        packageIdentifiers: ['com.apple.pkg.Writer'],
      },
    ]);
  // On two lines, so that a marker can be planted in each field.
  mac.file(`${PANIC_FOLDER}/panic-full-2026-08-20-100000.0002.panic`, {
    text: [
      { bug_type: '210', timestamp: '2026-08-20 10:00:00.00 +0000', incident_id: 'id' },
      { crashReporterKey: 'key', panicString: panicText('com.example.tuner.driver') },
    ]
      .map((part) => `${JSON.stringify(part)}\n`)
      .join(''),
  });
  return withLogEntries(withKexts(withManagement(mac)));
}
