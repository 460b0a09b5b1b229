import { useState } from 'react';
import { DAY_MS } from '../../../electron/api/format';
import { suspectsOf } from '../../../electron/api/panics';
import { Answer } from '../../components/answer';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { Page } from '../../components/page';
import { Select } from '../../components/select';
import { useReply } from '../../lib/use-reply';
import { useAction } from '../../stores/action';
import { showSuspect } from '../../stores/history';
import { useStatus } from '../../stores/status';
import { ScanModules } from './scan-modules';
import { Timeline } from './timeline';
import { XProtectChart } from './xprotect-chart';

const SPANS = [
  [30, 'Last 30 days'],
  [91, 'Last 3 months'],
  [365, 'Last year'],
  [null, 'All time'],
] as const;

export default function HistoryView() {
  const [spanDays, setSpanDays] = useState<number | null>(365);
  const [panicVisits, setPanicVisits] = useState(0);
  const checkRevision = useStatus(
    ({ sourceRevision, report, pendingIds }) =>
      `${sourceRevision} ${report?.checkedAt} ${pendingIds === null}`,
  );
  const revision = `${checkRevision} ${useAction(({ view }) => view?.stage)}`;
  const reply = useReply('history:overview', revision, { spanDays });
  const tools = <Select label="Period" value={spanDays} options={SPANS} onChange={setSpanDays} />;

  if (!reply?.ok) {
    return (
      <Page title="History" tools={tools}>
        {reply ? (
          <Answer state="fail" headline="The history could not be read." detail={reply.error} />
        ) : (
          <Answer state="busy" headline="Reading the history…" />
        )}
      </Page>
    );
  }
  const overview = reply.value;
  const sinceMs = spanDays === null ? null : Date.parse(overview.now) - spanDays * DAY_MS;
  const { panic } = overview;
  const [suspect] = panic ? suspectsOf(panic) : [];
  const showPanic = (time: string): void => {
    if (Date.parse(time) < (sinceMs ?? 0)) setSpanDays(null);
    setPanicVisits(panicVisits + 1);
  };
  return (
    <Page title="History" tools={tools}>
      <Answer state="info" headline={overview.headline}>
        <div className="answer-buttons">
          {suspect && (
            <Button primary onClick={() => showSuspect(suspect)}>
              Show the Suspect
            </Button>
          )}
          {panic && (
            <Button primary={!suspect} onClick={() => showPanic(panic.time)}>
              Show the Crash
            </Button>
          )}
        </div>
      </Answer>
      {overview.problems.map((problem) => (
        <Notice key={problem}>{problem}</Notice>
      ))}
      <XProtectChart
        arrivals={overview.xprotect}
        expected={overview.expected}
        sinceMs={sinceMs}
        nowMs={Date.parse(overview.now)}
      />
      <ScanModules overview={overview} />
      <Timeline
        key={panicVisits}
        opensAtPanic={panicVisits > 0}
        revision={revision}
        since={sinceMs === null ? null : new Date(sinceMs).toISOString()}
      />
    </Page>
  );
}
