import { ClipboardCopy, Download, List, RotateCw, X } from 'lucide-react';
import { useDeferredValue } from 'react';
import { Notice } from '../../components/notice';
import { Group, Page, ToolButton } from '../../components/page';
import { request } from '../../lib/request';
import { showFleetTable, useFleet } from '../../stores/fleet';
import { useStatus } from '../../stores/status';
import { AboutGroup } from './about-group';
import { CheckRow, PendingRow } from './check-row';
import { FleetTable } from './fleet-table';
import { ReferenceGroup } from './reference-group';
import { sectionsOf } from './sections';
import { StatusAnswer } from './status-answer';

export function StatusView() {
  const view = useStatus();
  const fleet = useFleet();
  // The answer and the first group are painted at once, and the rest a frame later.
  const isSettled = useDeferredValue(true, false);
  if (fleet.rows && fleet.showsTable) return <FleetTable rows={fleet.rows} />;

  const { report, pendingIds, error, notices } = view;
  const tools = (
    <>
      {fleet.rows && <ToolButton icon={List} label="All Macs" onClick={() => showFleetTable(true)} />}
      <ToolButton
        icon={ClipboardCopy}
        label="Copy Report"
        disabled={!report}
        onClick={() => void request('report:copy')}
      />
      <ToolButton
        icon={Download}
        label="Save a Snapshot"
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
