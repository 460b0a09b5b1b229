import { Download, FileText, FolderOpen, RotateCw, X } from 'lucide-react';
import { useEffect } from 'react';
import { plural } from '../../../electron/api/format';
import type { LogSource, LogsView as View } from '../../../electron/api/logs';
import { Answer } from '../../components/answer';
import { Button } from '../../components/button';
import { Page, ToolButton } from '../../components/page';
import { StateIcon } from '../../components/state-icon';
import { bridge } from '../../lib/bridge';
import { request } from '../../lib/request';
import { readLog, readTheMac, useLogs } from '../../stores/logs';
import { useStatus } from '../../stores/status';
import { EntryTable } from './entry-table';
import { FilterBar } from './filter-bar';
import { Histogram } from './histogram';
import './logs.css';
import { QueryBar } from './query-bar';
import { TimeBetween } from './time-between';

const STARTING: View = {
  source: { kind: 'mac', name: null },
  command: null,
  isLoading: true,
  answer: null,
  notes: [],
  tally: null,
  soughtPosition: null,
};

function FileBanner({ source: { kind, name } }: { source: LogSource }) {
  return (
    <div className="banner" role="note">
      <FileText size={15} aria-hidden />
      <p>
        <strong>You are viewing {name}</strong>
        {kind === 'report'
          ? ', an Apple Intelligence Report. Castellan keeps no copy of your prompts or the responses.'
          : '.'}
      </p>
      <Button onClick={readTheMac}>Close</Button>
    </div>
  );
}

function LogAnswer({ view: { answer, tally } }: { view: View }) {
  if (answer) return <Answer {...answer} />;
  const detail = (
    <span className="progress">
      <progress aria-label="Read so far" value={tally?.readRatio ?? undefined} />
      {plural(tally?.entryCount ?? 0, 'entry', 'entries')} so far
    </span>
  );
  return <Answer state="busy" headline="Reading the log…" detail={detail} />;
}

export default function LogsView() {
  const sourceRevision = useStatus((status) => status.sourceRevision);
  const listing = useLogs((logs) => logs.listing);
  const view = useLogs((logs) => (logs.readFor === sourceRevision && logs.view) || STARTING);
  useEffect(() => {
    if (useLogs.getState().readFor !== sourceRevision) readTheMac();
    return bridge.listen('refresh', () => readLog());
  }, [sourceRevision]);

  const { source, command, isLoading, notes, tally } = view;
  const cannotExport = isLoading || source.kind === 'report' || !tally?.matchCount;
  const tools = (
    <>
      <ToolButton icon={FolderOpen} label="Open…" onClick={() => void request('logs:choose')} />
      <ToolButton
        icon={Download}
        label="Export NDJSON…"
        disabled={cannotExport}
        onClick={() => void request('logs:export', 'ndjson')}
      />
      <ToolButton
        icon={Download}
        label="Export CSV…"
        disabled={cannotExport}
        onClick={() => void request('logs:export', 'csv')}
      />
      <ToolButton
        icon={isLoading ? X : RotateCw}
        label={isLoading ? 'Stop Reading' : 'Read Again'}
        onClick={() => (isLoading ? void request('logs:stop') : readLog())}
      />
    </>
  );
  return (
    <Page
      title="Logs"
      tools={tools}
      fills
      banner={source.kind === 'mac' ? undefined : <FileBanner source={source} />}
    >
      <LogAnswer view={view} />
      {source.kind !== 'report' && <QueryBar source={source} />}
      {notes.map(({ state, text }) => (
        <p key={text} className="log-note" role="note">
          <StateIcon state={state} size={14} /> {text}
        </p>
      ))}
      {tally && tally.entryCount > 0 && (
        <>
          <Histogram bins={tally.bins} />
          <FilterBar tally={tally} isReport={source.kind === 'report'} />
          <EntryTable key={listing} tally={tally} />
          <TimeBetween />
        </>
      )}
      {command && (
        <details className="plain log-command">
          <summary>Show the Terminal command</summary>
          <pre>{command}</pre>
        </details>
      )}
    </Page>
  );
}
