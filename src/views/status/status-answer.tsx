import { isProblem } from '../../../electron/api/finding';
import { ageInWords, dateAndTime, HOUR_MS } from '../../../electron/api/format';
import { lacksVersionList, whyListsAreMissing } from '../../../electron/api/missing-lists';
import type { StatusView } from '../../../electron/api/status';
import { describeMac } from '../../../electron/api/wording';
import { Answer } from '../../components/answer';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { request } from '../../lib/request';
import { useNow } from '../../lib/use-now';
import { HeadlineStep } from './next-step';

const CANNOT_COMPARE = 'Castellan could not tell whether this Mac is up to date.';
// Past this, yesterday's good news is no longer the present tense.
const RESULT_LIFETIME_MS = 48 * HOUR_MS;

function Progress({ total, pendingCount }: { total: number; pendingCount: number }) {
  return (
    <span className="progress checks-progress">
      <progress aria-label="Checks finished" value={total - pendingCount} max={total} />
      Checking, {total - pendingCount} of {total}
    </span>
  );
}

export function StatusAnswer({
  view: { report, answer, attentionIds, acknowledgedIds, pendingIds, source, error },
}: {
  view: StatusView;
}) {
  const nowMs = useNow();
  const progressBar = pendingIds && report && (
    <Progress total={report.checks.length} pendingCount={pendingIds.length} />
  );
  const isLive = source.kind === 'live';
  if (!report || !answer) {
    if (pendingIds)
      return (
        <Answer
          state="busy"
          headline={isLive ? 'Checking this Mac…' : 'Reading the checkup file…'}
          detail={progressBar}
        />
      );
    return (
      <Answer
        state="unknown"
        headline={error ? 'Castellan could not check this Mac.' : 'This Mac has not been checked yet.'}
      />
    );
  }

  const age = ageInWords(nowMs - Date.parse(report.checkedAt));
  const isOld = isLive && nowMs - Date.parse(report.checkedAt) > RESULT_LIFETIME_MS;
  const urgent = attentionIds.flatMap((id) => report.checks.filter((check) => check.id === id));
  const worst = urgent.find(isProblem) ?? urgent[0] ?? report.checks.find(({ isCaveat }) => isCaveat);
  const detail = (
    <>
      <span>
        {describeMac(report.mac)} ·{' '}
        <span className="unbroken">
          {isLive ? `Checked ${age}` : `Saved ${dateAndTime(report.checkedAt)}`}
        </span>
      </span>
      {progressBar}
    </>
  );
  const whyUnknown = whyListsAreMissing(report);
  const isOnlyTrouble =
    urgent.length > 0 &&
    acknowledgedIds.length === 0 &&
    urgent.every((check) => lacksVersionList(check, report));
  const headline = isOnlyTrouble ? `${CANNOT_COMPARE} ${whyUnknown}` : answer.headline;
  const tryAgain = isLive && (
    <Button
      primary={isOnlyTrouble}
      disabled={pendingIds !== null}
      onClick={() => void request('status:check')}
    >
      Try Again
    </Button>
  );
  return (
    <>
      <Answer
        state={isOld && answer.state === 'pass' ? 'unknown' : answer.state}
        headline={isOld ? `The last check was ${age}. It said: ${headline}` : headline}
        detail={detail}
      >
        {isOnlyTrouble ? tryAgain : worst && <HeadlineStep check={worst} />}
      </Answer>
      {whyUnknown && !isOnlyTrouble && (
        <Notice state="unknown" action={tryAgain}>
          {whyUnknown}
        </Notice>
      )}
    </>
  );
}
