import { intervalInWords } from '../../../electron/api/log-interval';
import { useReply } from '../../lib/use-reply';
import { useLogs } from '../../stores/logs';

function Interval({ from, to }: { from: number; to: number }) {
  const first = useReply('logs:rows', null, { first: from, count: 1 });
  const second = useReply('logs:rows', null, { first: to, count: 1 });
  if (!first?.ok || !second?.ok) return null;
  const [fromMs = null, toMs = null] = [first.value[0]?.timeMs, second.value[0]?.timeMs];
  if (fromMs === null || toMs === null) return 'One of the two selected entries has no time.';
  return <strong>Time between the two selected entries: {intervalInWords(Math.abs(toMs - fromMs))}</strong>;
}

export function TimeBetween() {
  const { anchor, chosen } = useLogs();
  return (
    <p className="time-between" aria-live="polite">
      {anchor === null || chosen === null || anchor === chosen ? (
        'To see the time between two entries, hold Shift and click or use the arrow keys.'
      ) : (
        <Interval from={anchor} to={chosen} />
      )}
    </p>
  );
}
