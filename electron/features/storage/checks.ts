// Storage's findings, summed up as checks of the whole Mac.
import { isProblem } from '../../api/finding';
import type { StorageFinding, StorageReport } from '../../api/storage';
import { findingTitle, isSlowLink, TRY_ANOTHER_CABLE } from '../../api/storage-wording';
import type { CheckIdentity, Verdict } from '../areas';
import { backupEncryptionVerdict } from './backup-encryption';
import { isBuiltIn } from './layout';
import { leadOf } from './overall';

interface StorageCheck extends Pick<CheckIdentity, 'id' | 'title' | 'purpose'> {
  kinds: readonly StorageFinding['kind'][];
  /** Without it, the one finding speaks for itself. */
  allClear?: string;
}

const CHECKS: readonly StorageCheck[] = [
  {
    id: 'disk-space',
    title: 'Disk space',
    purpose:
      'A full disk stops apps from saving and macOS from updating, and an SSD slows down well before it is full.',
    kinds: ['disks', 'space'],
    allClear: 'Every disk has room.',
  },
  {
    id: 'disk-health',
    title: 'Disk health',
    purpose: 'What each disk reports of its own errors and wear. Many external disks report nothing.',
    kinds: ['disks', 'health'],
    allClear: 'No disk reports a fault.',
  },
  {
    id: 'disk-speed',
    title: 'Disk speed',
    purpose: 'Whether a cable, a hub or a setting slows a disk down.',
    kinds: ['disks', 'link', 'trim', 'throttle'],
    allClear: 'Nothing is known to slow a disk down.',
  },
  {
    id: 'backups',
    title: 'Backups',
    purpose: 'Whether Time Machine’s last backup succeeded. Castellan cannot see other backup apps.',
    kinds: ['backup'],
  },
];

const BACKUP_ENCRYPTION = {
  id: 'backup-encryption',
  title: 'Backup encryption',
  purpose:
    'FileVault does not cover backups. Whoever takes an unencrypted backup disk can read every file on it.',
};

export const STORAGE_CHECKS = [...CHECKS, BACKUP_ENCRYPTION].map(({ id, title, purpose }): CheckIdentity => ({
  id,
  title,
  purpose,
  group: 'upkeep',
  essential: false,
}));

/** `findings` are the worst first. */
function verdictOf(findings: readonly StorageFinding[], allClear: string | undefined): Verdict {
  const [worst] = findings;
  const leading = findings.filter(({ state }) => state === worst?.state);
  const evidence = leading.flatMap((finding) => finding.evidence);
  if (!worst || (worst.state === 'pass' && allClear))
    return { state: 'pass', summary: allClear ?? '', evidence };

  const { state, reason, isCaveat, advice, command } = worst;
  const problems = findings.filter(isProblem);
  const others = problems.slice(1).map(leadOf);
  const lead = isProblem(worst) ? leadOf(worst) : `${findingTitle(worst)}:`;
  return {
    state,
    reason,
    isCaveat,
    advice,
    command,
    evidence,
    summary: [...(allClear ? [lead] : []), worst.summary, ...others].join(' '),
    ...(problems.some(isSlowLink) && { impact: TRY_ANOTHER_CABLE }),
    // By name, as a disk's device changes when it is connected again. Its figures change at every check.
    ...(problems.length > 0 && {
      causes: problems.map((each) =>
        [each.kind, each.subject?.replace(/ \(disk\d+\)$/, ''), each.reason].join(' ').trim(),
      ),
    }),
  };
}

export function storageVerdicts(report: StorageReport): Record<string, Verdict> {
  const { findings, disks, quick } = report;
  const external = (disks ?? []).filter((disk) => !isBuiltIn(disk));
  const counted = findings.filter(
    ({ id, reason }) =>
      reason !== 'not-reported' || !external.some(({ device }) => id.endsWith(`:${device}`)),
  );
  const verdicts = CHECKS.flatMap(({ id, kinds, allClear }) => {
    const own = counted.filter(({ kind }) => kinds.includes(kind));
    // Time Machine's log is still being read.
    if (own.length === 0 && !allClear) return [];
    return [[id, { ...verdictOf(own, allClear), ...(quick && id === 'backups' && { quick }) }] as const];
  });
  return { ...Object.fromEntries(verdicts), [BACKUP_ENCRYPTION.id]: backupEncryptionVerdict(report) };
}
