import { useState, type KeyboardEvent, type PointerEvent } from 'react';
import { localTime, plural } from '../../../electron/api/format';
import type { HistogramBin } from '../../../electron/api/logs';
import { changeFilter } from '../../stores/logs';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** To the minute, the second or the millisecond, as the bins are wide. */
function labelOf(timeMs: number, widthMs: number): string {
  return localTime(timeMs).slice(0, widthMs >= 60_000 ? 16 : widthMs >= 1000 ? 19 : undefined);
}

export function Histogram({ bins }: { bins: HistogramBin[] }) {
  const [cursor, setCursor] = useState<number | null>(null);
  /** Where a drag began. */
  const [anchor, setAnchor] = useState<number | null>(null);
  const [first, last] = [bins[0], bins.at(-1)];
  if (!first || !last) return <div className="histogram" />;

  const within = (index: number): number => Math.min(Math.max(index, 0), bins.length - 1);
  const [from, to] = [Math.min(anchor ?? cursor ?? 0, cursor ?? 0), Math.max(anchor ?? 0, cursor ?? 0)];
  const chosen = cursor === null ? [] : bins.slice(from, to + 1);
  const widthMs = first.endMs - first.startMs + 1;
  const tallest = Math.max(...bins.map(({ count }) => count));
  const chosenCount = chosen.reduce((sum, { count }) => sum + count, 0);
  const reading = chosen[0]
    ? `${plural(chosenCount, 'entry', 'entries')} from ${labelOf(chosen[0].startMs, widthMs)}`
    : 'Click or drag to zoom in';

  function binAt({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return within(Math.floor(((clientX - left) / width) * bins.length));
  }
  function zoom(): void {
    if (chosenCount > 0) changeFilter({ startMs: chosen[0]?.startMs, endMs: chosen.at(-1)?.endMs });
    setAnchor(null);
  }
  function onKeyDown({ key, shiftKey }: KeyboardEvent): void {
    const step = STEPS[key];
    if (key === 'Enter') zoom();
    if (step === undefined) return;
    setAnchor(shiftKey ? (anchor ?? cursor) : null);
    setCursor(within(cursor === null ? 0 : cursor + step));
  }

  return (
    <div className="histogram">
      <div
        className="histogram-bars"
        role="slider"
        tabIndex={0}
        aria-label="Entries over time. Choose a time with the arrow keys, and press Return to zoom in."
        aria-valuemin={0}
        aria-valuemax={bins.length - 1}
        aria-valuenow={within(cursor ?? 0)}
        aria-valuetext={reading}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setAnchor(binAt(event));
          setCursor(binAt(event));
        }}
        onPointerMove={(event) => setCursor(binAt(event))}
        onPointerUp={zoom}
        onPointerLeave={() => setCursor(null)}
      >
        {bins.map((bin, index) => (
          <span key={index} className={chosen.includes(bin) ? 'chosen' : undefined}>
            {bin.count > bin.errorCount && (
              <i style={{ height: `${((bin.count - bin.errorCount) / tallest) * 100}%` }} />
            )}
            {bin.errorCount > 0 && (
              <i className="errors" style={{ height: `${(bin.errorCount / tallest) * 100}%` }} />
            )}
          </span>
        ))}
      </div>
      <p className="row-subtitle">
        <span>{labelOf(first.startMs, widthMs)}</span>
        <span>{reading}</span>
        <span>{labelOf(last.endMs + 1, widthMs)}</span>
      </p>
    </div>
  );
}
