import { GB } from '../api/units';
import { THROTTLE_SWITCH } from '../macos/io-throttle';
import { STARTUP_SNAPSHOTS } from '../macos/local-snapshots';
import type { SampleName } from './catalogue';
import { withLogs } from './made-up-logs';
import type { MadeUpMac } from './made-up-mac';
import { startupDisk, thunderboltBuses, withStorage, type MadeUpDisk } from './made-up-storage';

const FAST_DRIVE: MadeUpDisk = {
  model: 'Example Bolt 5',
  gigabytes: 4000,
  protocol: 'PCI-Express',
  trim: { bus: 'NVMe', answer: 'Yes' },
  volumes: [
    ['Backups', 940, { Encryption: true, FileVault: true, Roles: ['Backup'], CapacityQuota: 2000 * GB }],
    ['Projects', 610, { CapacityReserve: 1000 * GB }],
  ],
};
const POCKET_DRIVE: MadeUpDisk = {
  model: 'Example Pocket SSD',
  gigabytes: 1000,
  protocol: 'USB',
  volumes: [['Photos', 420]],
  info: { SMARTStatus: 'Not Supported' },
};
const SATA_DRIVE: MadeUpDisk = {
  model: 'Example SATA SSD',
  gigabytes: 2000,
  protocol: 'SATA',
  trim: { bus: 'SATA', answer: 'No' },
  volumes: [['Backups', 1130, { Roles: ['Backup'] }]],
};

const LOCAL_SNAPSHOTS = `Snapshots for disk /:
com.apple.TimeMachine.2026-08-22-102400.local
com.apple.TimeMachine.2026-08-22-182400.local
com.apple.TimeMachine.2026-08-22-192400.local
`;

export const SAMPLE_STORAGE: Record<SampleName, (mac: MadeUpMac) => MadeUpMac> = {
  healthy: (mac) =>
    withStorage(withLogs(mac, { megabytesPerSecond: 1900, kextId: 'com.apple.filesystems.smbfs' }), {
      disks: [startupDisk(994.7, 402, 2), FAST_DRIVE],
      thunderbolt: thunderboltBuses(120, { name: FAST_DRIVE.model, mode: 'usb_four_v2', gbps: 80 }),
    }),
  neglected: (mac) =>
    withStorage(
      withLogs(mac, { destination: '/Volumes/Backups of Air', megabytesPerSecond: 42, failedCount: 9 }),
      {
        disks: [startupDisk(245.1, 211, 14, false), POCKET_DRIVE],
        thunderbolt: thunderboltBuses(40),
        usb: [
          {
            _name: 'USB 3.1 Bus',
            _items: [{ _name: POCKET_DRIVE.model, USBDeviceKeyLinkSpeed: '480 Mb/s' }],
          },
        ],
        destinations: [{ Name: 'Backups of Air', Kind: 'Network', URL: 'smb://user@nas.example/backups' }],
      },
    ).command(STARTUP_SNAPSHOTS, LOCAL_SNAPSHOTS),
  'intel-t2': (mac) =>
    withStorage(withLogs(mac, { megabytesPerSecond: 390 }), {
      disks: [{ ...startupDisk(500, 268, 31), protocol: 'PCI-Express' }, SATA_DRIVE],
      thunderbolt: thunderboltBuses(40, { name: 'Example Drive Bay', mode: 'thunderbolt_three', gbps: 20 }),
      throttle: { [THROTTLE_SWITCH]: 0 },
    }),
};
