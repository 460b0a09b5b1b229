import { FILEVAULT_STATUS } from '../../electron/macos/fdesetup';
import { FIREWALL_STATE } from '../../electron/macos/socketfilterfw';
import { GATEKEEPER_STATUS } from '../../electron/macos/spctl';
import { buildSample } from '../../electron/samples/samples';
import { SnapshotBuilder } from '../../electron/samples/snapshot-builder';
import { folderOf } from './scratch';

const OWNERS = ['Amélie', 'Ben', 'Chidi', 'Dana', 'Eero', 'Farah', 'Gus', 'Hana', 'Ivan', 'José', 'Kim'];
const FAULTS = [
  [13, FILEVAULT_STATUS, 'FileVault is Off.\n'],
  [7, FIREWALL_STATE, 'Firewall is disabled. (State = 0)\n'],
  [41, GATEKEEPER_STATUS, 'assessments disabled\n'],
  [59, FILEVAULT_STATUS, { error: 'ENOENT' }],
];

/** Varied snapshots. Another `shift` gives the same Macs with their faults elsewhere. */
export function manyMacs(count, shift = 0) {
  const [healthy, neglected, intel] = ['healthy', 'neglected', 'intel-t2'].map(buildSample);
  const files = Array.from({ length: count }, (_, index) => {
    const sample = index % 17 === 3 ? neglected : index % 19 === 5 ? intel : healthy;
    const faults = new SnapshotBuilder(sample.capturedAt);
    for (const [period, argv, output] of FAULTS)
      if ((index + shift) % period === 1) faults.command(argv, output);
    const changed = faults.snapshot().commands;
    const isKept = ({ argv }) => !changed.some((command) => String(command.argv) === String(argv));
    const snapshot = {
      ...sample,
      commands: [...sample.commands.filter(isKept), ...changed],
      label: `${OWNERS[index % OWNERS.length]}’s Mac ${index + 1}`,
      identity: { serialNumber: `EXAMPLE${10_000 + index}`, hostName: `mac-${index + 1}.example.com` },
    };
    return [`${index + 1}.json`, JSON.stringify(snapshot)];
  });
  return folderOf(Object.fromEntries(files));
}
