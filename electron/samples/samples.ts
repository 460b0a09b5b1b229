import { DAY_MS, HOUR_MS } from '../api/format';
import type { Snapshot } from '../host/snapshot-format';
import { BUNDLES } from '../macos/bundles';
import { FILEVAULT_STATUS } from '../macos/fdesetup';
import { INSTALL_HISTORY } from '../macos/install-history';
import { T2_BOOT_POLICY } from '../macos/nvram';
import { SHARING_SERVICES } from '../macos/sharing';
import { FIREWALL_STATE } from '../macos/socketfilterfw';
import { LIST_SYSTEM_EXTENSIONS, SYSTEM_EXTENSIONS_DATABASE } from '../macos/systemextensionsctl';
import { UPDATE_PREFERENCES } from '../macos/update-preferences';
import type { SampleName } from './catalogue';
import { withAccess } from './made-up-access';
import { asSnapshotReference, madeUpFeed, SAMPLE_TIME } from './made-up-feed';
import { withItems } from './made-up-items';
import { addApp, addKext, addReceipt } from './made-up-kexts';
import { MadeUpMac } from './made-up-mac';
import { panicText, withPanic } from './made-up-panic';
import { SAMPLE_STORAGE } from './sample-storage';

const MACS: Record<SampleName, () => MadeUpMac> = {
  healthy: () => new MadeUpMac().bundle(BUNDLES.kextExcludeList, '21.0.0'),

  neglected: () =>
    withAccess(
      new MadeUpMac({
        model: 'Mac14,2',
        name: 'MacBook Air',
        chip: 'Apple M2',
        macos: '26.5.2',
        build: '25F84',
        firmware: '18000.121.3',
        xprotect: '5347',
      }),
      {
        screenLock: 'screenLock delay is 3600 seconds',
        automaticLogin: 'Automatic login user: user',
        sharing: [SHARING_SERVICES.remoteLogin],
      },
    )
      .offer(
        { label: 'XProtectPlistConfigData_10_15-5356', version: '5356' },
        { label: 'macOS Tahoe 26.6.2-25G83', version: '26.6.2', extra: 'Action: restart, ' },
      )
      .command(FILEVAULT_STATUS, 'FileVault is Off.\n')
      .command(FIREWALL_STATE, 'Firewall is disabled. (State = 0)\n')
      .plist(UPDATE_PREFERENCES, { ConfigDataInstall: false })
      .bundle(BUNDLES.kextExcludeList, '21.0.0'),

  'intel-t2': () =>
    new MadeUpMac({
      model: 'MacBookPro16,1',
      name: 'MacBook Pro',
      chip: '8-Core Intel Core i9',
      macos: '15.7.9',
      build: '24G830',
      firmware: '2103.100.6.0.0 (iBridge: 23.16.15067.0.0,0)',
      xprotect: '5355',
      legacyXProtect: '5356',
    })
      .command(T2_BOOT_POLICY, `${T2_BOOT_POLICY[1]}\t%01\n`)
      .bundle(BUNDLES.tcc, '150.19')
      .bundle(BUNDLES.kextExcludeList, '20.0.0'),
};

/** XProtect about once a week for two years, at uneven hours, up to the version that the Mac has. */
function withInstallHistory(mac: MadeUpMac): MadeUpMac {
  const { xprotect, legacyXProtect = xprotect, remediator, macos } = mac.traits;
  const record = (
    displayName: string,
    displayVersion: string,
    daysAgo: number,
    processName = 'softwareupdated',
  ) => ({
    date: new Date(Math.round((Date.parse(SAMPLE_TIME) - daysAgo * DAY_MS) / 1000) * 1000),
    displayName,
    displayVersion,
    processName,
  });
  const versions = Array.from({ length: Number(legacyXProtect) - 5271 }, (_, index) => 5272 + index);
  return mac.plist(INSTALL_HISTORY, [
    ...versions.map((version) =>
      record(
        'XProtectPlistConfigData',
        String(version),
        3.2 + (5356 - version) * 8.3 + ((5356 - version) % 4) * 1.7,
      ),
    ),
    record('XProtectPayloads', remediator, 184.4),
    record(`macOS ${macos}`, macos, macos === '26.5.2' ? 51.1 : 4.3),
    record('Example Writer', '4.2', 12.6, 'Installer'),
  ]);
}

function withExtensions(mac: MadeUpMac, name: SampleName): MadeUpMac {
  const highPoint = { team: 'DX6G69M9N2', vendor: 'HighPoint Technologies', code: 'intel' } as const;
  addKext(mac, '/Library/Extensions/HighPointRR.kext', 'com.highpoint-tech.kext.HighPointRR', highPoint);
  if (name === 'healthy') return mac;

  const [mixer, job] = [
    '/Library/Extensions/ExampleMixer.kext',
    '/Library/LaunchDaemons/com.example.mixer.helper.plist',
  ];
  addKext(mac, mixer, 'com.example.mixer.driver', {
    libraries: ['com.apple.iokit.IOAudioFamily'],
    staged: true,
    loaded: true,
  });
  mac.plist(job, {
    Label: 'com.example.mixer.helper',
    Program: '/Applications/Example Mixer.app/Contents/MacOS/helper',
  });
  addReceipt(mac, 'com.example.mixer.pkg', [mixer, job, '/Applications/Example Mixer.app']);
  addKext(mac, '/Library/Extensions/usbserial.kext', 'com.wch.usbserial', {
    team: 'EXAMPLE002',
    vendor: 'WCH',
    code: 'intel',
  });
  addKext(mac, '/Library/Extensions/ExampleRaid.kext', 'org.example.raid', {
    team: 'EXAMPLE003',
    libraries: ['com.apple.iokit.IOStorageFamily'],
  });
  addApp(mac, '/Applications/Example RAID Manager.app', 'EXAMPLE003');
  addKext(mac, '/Library/Application Support/VirtualBox/VBoxDrv.kext', 'org.virtualbox.kext.VBoxDrv', {
    team: 'VB5E2TV963',
    vendor: 'Oracle',
    code: 'intel',
    installed: false,
    staged: true,
  });
  mac
    .command(
      LIST_SYSTEM_EXTENSIONS,
      '1 extension(s)\n--- com.apple.system_extension.network_extension\n*\t*\tEXAMPLE004\tnet.example.vpn.tunnel (2.1/210)\tExample VPN Tunnel\t[activated enabled]\n',
    )
    .plist(SYSTEM_EXTENSIONS_DATABASE, {
      extensions: [
        { identifier: 'net.example.vpn.tunnel', container: { bundlePath: '/Applications/Example VPN.app' } },
      ],
    });
  if (name !== 'neglected') return mac;
  // It is the start-up that the sample's log shows.
  const restartedAt = new Date(Date.parse(SAMPLE_TIME) - 31 * HOUR_MS).toISOString();
  withPanic(mac, restartedAt, { panicString: panicText('com.example.mixer.driver') });
  return mac.bootPolicy('Reduced Security');
}

export const buildSample = (name: SampleName): Snapshot =>
  withItems(withExtensions(withInstallHistory(SAMPLE_STORAGE[name](MACS[name]())), name), name).snapshot(
    asSnapshotReference(madeUpFeed(), SAMPLE_TIME),
  );
