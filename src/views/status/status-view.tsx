import { ClipboardCopy, Download, RotateCw, X } from 'lucide-react';
import { useDeferredValue } from 'react';
import { Notice } from '../../components/notice';
import { Group, Page, ToolButton } from '../../components/page';
import { request } from '../../lib/request';
import { useStatus } from '../../stores/status';
import { WatchOffer } from '../settings/watch-offer';
import { AboutGroup } from './about-group';
import { CheckRow, PendingRow } from './check-row';
import { ReferenceGroup } from './reference-group';
import { sectionsOf } from './sections';
import { StatusAnswer } from './status-answer';
import { useRevealedCheck } from './use-revealed-check';

export function StatusView() {
  const view = useStatus();
  // The answer and the first group are painted at once, and the rest a frame later.
  const isSettled = useDeferredValue(true, false);
  const { report, pendingIds, error, notices } = view;
  useRevealedCheck(isSettled && report !== null && pendingIds === null);

  const tools = (
    <>
      <ToolButton
        icon={ClipboardCopy}
        label="Copy Report"
        disabled={!report}
        onClick={() => void request('report:copy')}
      />
      <ToolButton
        icon={Download}
        label="Save a Checkup File"
        onClick={() => void request('snapshot:save', { identify: false })}
      />
      <ToolButton
        icon={pendingIds ? X : RotateCw}
        label={pendingIds ? 'Stop Checking' : 'Check Again'}
        onClick={() => void request(pendingIds ? 'status:cancel' : 'status:check')}
      />
    </>
  );
  return (
    <Page title="Status" tools={tools}>
      <StatusAnswer view={view} />
      <WatchOffer />
      {error && <Notice state="fail">{error}</Notice>}
      {notices.map((notice) => (
        <Notice key={notice} onDismiss={() => void request('notice:dismiss', { notice })}>
          {notice}
        </Notice>
      ))}
      {sectionsOf(view)
        .slice(0, isSettled ? undefined : 1)
        .map(({ title, checks }) => (
          <Group key={title} title={title}>
            {checks.map((check) => {
              const isPending = pendingIds?.includes(check.id) ?? false;
              return isPending && !check.checkedAt ? (
                <PendingRow key={check.id} title={check.title} />
              ) : (
                <CheckRow key={check.id} check={check} isPending={isPending} />
              );
            })}
          </Group>
        ))}
      {report?.about && isSettled && <AboutGroup about={report.about} />}
      {report && report.reference.files.length > 0 && isSettled && <ReferenceGroup report={report} />}
    </Page>
  );
}
