import { isProblem, overallState, type CheckState } from '../../api/finding';
import { plural } from '../../api/format';
import type { StorageFinding, StorageReport } from '../../api/storage';
import { STARTUP_DISK } from '../../api/storage-wording';
import { joinWithAnd } from '../../base/text';

const LISTED_FIRST: readonly CheckState[] = ['fail', 'warn', 'unknown', 'info', 'pass', 'skipped'];
const MOST_FAULTS_NAMED = 3;
const TOPICS: Partial<Record<StorageFinding['kind'], string>> = {
  disks: 'the list of disks',
  space: 'free space',
  health: 'health',
  trim: 'Trim setting',
  link: 'the speed of a connection',
  backup: 'backups',
  throttle: 'the speed limit for background disk work',
};

/** What a finding is about, to start a sentence. */
function subjectOf({ id, kind, subject, subjectName }: StorageFinding): string {
  if (subjectName?.startsWith(STARTUP_DISK)) return subjectName;
  if (kind === 'link') {
    // Only drives are judged on USB. A Thunderbolt device may be a dock, unless it goes by a disk's name.
    const isDisk = id.startsWith('link:usb') || subjectName !== subject;
    return `The ${isDisk ? 'external disk' : 'device'} “${subjectName}”`;
  }
  const noun = id.includes(':volume-') ? 'volume' : 'disk';
  return `The ${noun} “${subjectName}”`;
}

const midSentence = (text: string): string => text.replace(/^./, (letter) => letter.toLowerCase());

function doubtsOf(unknowns: readonly StorageFinding[]): string {
  const bySubject = new Map<string, Set<string>>();
  for (const finding of unknowns) {
    const subject = /:disk\d+$/.test(finding.id) ? midSentence(subjectOf(finding)) : '';
    bySubject.set(subject, (bySubject.get(subject) ?? new Set<string>()).add(TOPICS[finding.kind] ?? ''));
  }
  const doubts = [...bySubject].flatMap(([subject, topics]) =>
    subject ? `the ${joinWithAnd([...topics])} of ${subject}` : [...topics],
  );
  return doubts.length === 0 ? '' : `Castellan could not check ${joinWithAnd(doubts)}.`;
}

export function overallOf(
  unsorted: readonly StorageFinding[],
): Pick<StorageReport, 'state' | 'headline' | 'findings'> {
  const findings = unsorted.toSorted((a, b) => LISTED_FIRST.indexOf(a.state) - LISTED_FIRST.indexOf(b.state));
  const state = overallState(findings);
  const faults = [...new Set(findings.filter(isProblem).map(leadOf))];
  const doubts = doubtsOf(findings.filter((finding) => finding.state === 'unknown'));
  const caveats = findings
    .filter(({ isCaveat }) => isCaveat)
    .map(({ summary }) => `${summary} `)
    .join('');

  function lead(): string {
    if (faults.length > 0) {
      const unnamed = faults.length - MOST_FAULTS_NAMED;
      const more =
        unnamed > 0 ? ` ${plural(unnamed, 'more thing needs', 'more things need')} attention.` : '';
      // Without a joining word, the second fault reads as the cause of the first.
      const [first, ...others] = faults.slice(0, MOST_FAULTS_NAMED);
      return `${first}${others.length > 0 ? ` Also: ${others.join(' ')}` : ''}${more}`;
    }
    if (state === 'unknown') return `Could not tell whether storage is in order. ${caveats}`.trim();
    if (caveats) return `${caveats}No fault was found in the disks.`;
    return doubts ? 'No fault was found.' : 'Storage is in order.';
  }
  const aside = doubts && ` ${faults.length > 0 ? 'Separately, ' : ''}${doubts}`;
  return { state, headline: lead() + aside, findings };
}

/** A fault in a sentence that stands alone. */
export function leadOf(finding: StorageFinding): string {
  const subject = subjectOf(finding);
  const leads: Partial<Record<StorageFinding['kind'], string>> = {
    space: `${subject} is short of free space.`,
    health: `${subject} ${finding.state === 'fail' ? 'is failing' : 'shows wear or errors'}.`,
    trim: `Trim is off on ${midSentence(subject)}.`,
    link: `${subject} has a slower connection than it could have.`,
    backup: 'Time Machine has failed to back up.',
    throttle: 'The speed limit for background disk work has been changed.',
  };
  return leads[finding.kind] ?? finding.title;
}
