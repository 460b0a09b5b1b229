import { useState } from 'react';
import type { RulesReport } from '../../../electron/api/rules';
import { knownKinds, rulesHeadline, searchHeadline, searchRules } from '../../../electron/api/rules-answer';
import { Answer } from '../../components/answer';
import { Button } from '../../components/button';
import { LogLinkButton } from '../../components/log-link-button';
import { Notice } from '../../components/notice';
import { Page } from '../../components/page';
import { useReply } from '../../lib/use-reply';
import { useAction } from '../../stores/action';
import { useIsLive, useStatus } from '../../stores/status';
import { NextStep } from '../status/next-step';
import { KnownLists, Matches } from './known-names';
import { TwoCopies, Updates } from './updates';

const INTRODUCTION =
  'XProtect is the malware protection built into macOS, and each of its rules recognises some malware.';

interface SearchProps {
  search: string;
  onClear(): void;
}

function Report({
  report,
  search,
  onClear,
  onRetry,
}: SearchProps & { report: RulesReport; onRetry(): void }) {
  const isLive = useIsLive();
  const kinds = knownKinds(searchRules(report, search));
  const isSearching = search.trim() !== '';
  const check = useStatus(({ report: status }) => status?.checks.find(({ id }) => id === 'xprotect'));
  const isTroubled = useStatus(({ attentionIds }) => attentionIds.includes('xprotect'));
  const lead = isTroubled && !isSearching ? check : undefined;
  // While a check runs, the verdict is the stored one, which may be weeks old.
  const isPending = useStatus(({ pendingIds }) => pendingIds?.includes('xprotect'));
  const isCurrent = check?.state === 'pass' && !isPending && report.rules !== null && !isSearching;
  const verdict = isCurrent ? 'XProtect is up to date.' : lead?.summary;
  const known = isSearching ? searchHeadline(kinds, search) : rulesHeadline(report);
  return (
    <>
      <Answer
        state={verdict && check ? check.state : report.rules === null ? 'unknown' : 'info'}
        headline={verdict ? [verdict, ...known].join(' ') : known}
        detail={!isSearching && INTRODUCTION}
      >
        <div className="answer-buttons">
          {lead && <NextStep check={lead} primary />}
          {isSearching && <Button onClick={onClear}>Show All</Button>}
          {!isSearching && isLive && report.problems.length > 0 && (
            <Button onClick={onRetry}>Try Again</Button>
          )}
          {!isSearching && <LogLinkButton link={{ query: 'xprotect' }} />}
        </div>
      </Answer>
      {report.problems.map((problem) => (
        <Notice key={problem} state="unknown">
          {problem}
        </Notice>
      ))}
      {isSearching ? (
        <Matches kinds={kinds} />
      ) : (
        <>
          {report.betweenCopies && (
            <TwoCopies comparison={report.betweenCopies} inUse={report.versionInUse} />
          )}
          {kinds.some(({ names }) => names !== null) && <KnownLists kinds={kinds} report={report} />}
          <Updates updates={report.updates} isLive={isLive} />
        </>
      )}
    </>
  );
}

function Reading(props: SearchProps) {
  const [attempt, setAttempt] = useState(0);
  const check = useStatus(({ report, pendingIds }) => `${report?.checkedAt} ${pendingIds === null}`);
  const reply = useReply('rules:report', `${attempt} ${check} ${useAction(({ view }) => view?.stage)}`);
  const retry = (): void => setAttempt(attempt + 1);
  if (!reply) return <Answer state="busy" headline="Reading XProtect’s rules…" />;
  if (reply.ok) return <Report {...props} report={reply.value} onRetry={retry} />;
  return (
    <Answer state="unknown" headline="Castellan could not tell what XProtect knows." detail={reply.error}>
      <Button onClick={retry}>Try Again</Button>
    </Answer>
  );
}

export default function XProtectView() {
  const [search, setSearch] = useState('');
  const sourceRevision = useStatus((status) => status.sourceRevision);
  const field = (
    <input
      type="search"
      className="wide"
      aria-label="Search for a malware name"
      placeholder="Search for a malware name"
      maxLength={80}
      value={search}
      onChange={(event) => setSearch(event.target.value)}
    />
  );
  return (
    <Page title="XProtect" tools={field}>
      {/* The key keeps one Mac's rules from showing while another's are read. */}
      <Reading key={sourceRevision} search={search} onClear={() => setSearch('')} />
    </Page>
  );
}
