import { needingAttention, needsAttention } from '../../../electron/api/finding';
import { dateAndTime } from '../../../electron/api/format';
import type { StorageFinding, StorageReport } from '../../../electron/api/storage';
import { Answer } from '../../components/answer';
import { AreaButton } from '../../components/area-button';
import { Button } from '../../components/button';
import { LinkButton } from '../../components/link-button';
import { Group, Page } from '../../components/page';
import { showRow } from '../../lib/show-row';
import { useArea } from '../../stores/areas';
import { useIsLive } from '../../stores/status';
import { BundleGroup } from './bundle-group';
import { DiskGroups } from './disk-groups';
import { rowIdOf, StorageRow } from './storage-row';
import './storage.css';
import { TimeMachineGroup } from './time-machine-group';

function FindingGroup({ title, findings }: { title: string; findings: StorageFinding[] }) {
  if (findings.length === 0) return null;
  return (
    <Group title={title}>
      {findings.map((finding) => (
        <StorageRow key={finding.id} finding={finding} />
      ))}
    </Group>
  );
}

/** Where no pane of this Mac's settings helps, the button opens the row that says what to do. */
function HeadlineStep({ finding: { id, advice } }: { finding: StorageFinding }) {
  const isLive = useIsLive();
  if (advice?.link && isLive) return <LinkButton id={advice.link} primary />;
  return (
    <Button primary onClick={() => showRow(rowIdOf(id))}>
      {advice ? 'Show What to Do' : 'Show Details'}
    </Button>
  );
}

function Report({ report, isReadingLog }: { report: StorageReport; isReadingLog: boolean }) {
  const quiet = report.findings.filter((finding) => !needsAttention(finding));
  const ofKinds = (...kinds: StorageFinding['kind'][]): StorageFinding[] =>
    quiet.filter(({ kind }) => kinds.includes(kind));
  return (
    <>
      <FindingGroup title="Needs attention" findings={needingAttention(report.findings)} />
      <DiskGroups report={report} quietIds={new Set(quiet.map(({ id }) => id))} />
      <FindingGroup title="Connections" findings={ofKinds('link')} />
      <TimeMachineGroup
        timeMachine={report.timeMachine}
        findings={ofKinds('backup', 'throttle')}
        isReadingLog={isReadingLog}
      />
    </>
  );
}

export default function StorageView() {
  const state = useArea('storage');
  const { stage, value: report } = state;
  const isWhole = stage === 'finished';
  const hasBackups = report?.findings.some(({ kind }) => kind === 'backup');
  const stopped =
    report && !hasBackups
      ? 'The reading was stopped before Time Machine’s log had been read.'
      : 'The reading was stopped.';
  const trouble = state.stage === 'failed' ? state.cause : stage === 'stopped' ? stopped : null;
  // Until the backups are known too, there is no all-clear to give.
  const hasAnswer = report && (report.state !== 'pass' || isWhole);
  const isQualified = report?.state === 'pass' && report.findings.some(({ isCaveat }) => isCaveat);
  const [worst] = needingAttention(report?.findings ?? []);
  return (
    <Page title="Storage" tools={<AreaButton id="storage" again="Read Again" stop="Stop Reading" />}>
      {hasAnswer ? (
        <Answer
          state={isQualified ? 'info' : report.state}
          headline={report.headline}
          detail={trouble ?? `Read ${dateAndTime(report.checkedAt)}`}
        >
          {worst && <HeadlineStep finding={worst} />}
        </Answer>
      ) : trouble ? (
        <Answer state="unknown" headline="Could not tell whether storage is in order." detail={trouble} />
      ) : (
        <Answer
          state="busy"
          headline={report && !hasBackups ? 'Reading Time Machine’s log…' : 'Reading the disks…'}
        />
      )}
      {report && <Report report={report} isReadingLog={stage === 'reading' && !hasBackups} />}
      {(report || trouble) && <BundleGroup />}
    </Page>
  );
}
