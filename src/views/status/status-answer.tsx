import { isProblem } from '../../../electron/api/finding';
import { ageInWords, dateAndTime, HOUR_MS } from '../../../electron/api/format';
import type { StatusView } from '../../../electron/api/status';
import { describeMac } from '../../../electron/api/wording';
import { Answer } from '../../components/answer';
import { useNow } from '../../lib/use-now';
import { NextStep } from './next-step';

// Past this, yesterday's good news is no longer the present tense.
const RESULT_LIFETIME_MS = 48 * HOUR_MS;

function Progress({ total, pendingCount }: { total: number; pendingCount: number }) {
  return (
    <span className="progress">
      <progress aria-label="Checks finished" value={total - pendingCount} max={total} />
      Checking, {total - pendingCount} of {total}
    </span>
  );
}

export function StatusAnswer({
  view: { report, answer, attentionIds, pendingIds, source, error },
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
        headline={error ? 'The check could not be made.' : 'This Mac has not been checked yet.'}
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
        {describeMac(report.mac)} · {isLive ? `Checked ${age}` : `Captured ${dateAndTime(report.checkedAt)}`}
      </span>
      {progressBar}
    </>
  );
  return (
    <Answer
      state={isOld && answer.state === 'pass' ? 'unknown' : answer.state}
      headline={isOld ? `The last check was ${age}. It said: ${answer.headline}` : answer.headline}
      detail={detail}
    >
      {worst && <NextStep check={worst} primary />}
    </Answer>
  );
}
