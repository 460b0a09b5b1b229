import { ClipboardCopy, Download, RotateCw, X } from 'lucide-react';
import { Notice } from '../../components/notice';
import { Page, ToolButton } from '../../components/page';
import { request } from '../../lib/request';
import { useStatus } from '../../stores/status';
import { WatchOffer } from '../settings/watch-offer';
import { CheckList } from './check-list';
import { StatusAnswer } from './status-answer';

export function StatusView() {
  const view = useStatus();
  const { report, pendingIds, error, notices } = view;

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
      {report && <CheckList view={view} report={report} />}
    </Page>
  );
}
