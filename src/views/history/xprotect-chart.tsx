import { Bar, BarChart, CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { dateAndTime, DAY_MS } from '../../../electron/api/format';
import type { ExpectedVersion, XProtectArrival } from '../../../electron/api/history';
import { AXIS, GRID, TOOLTIP } from '../../components/chart-style';
import { Group } from '../../components/page';

const TICK_COUNT = 6;
const MOST_BARS = 30;
const HALF_YEAR_MS = 183 * DAY_MS;

const EXPECTED_COLOUR = 'var(--muted)';

interface Point {
  timeMs: number;
  installed?: number;
  expected?: number;
}

/** One point for each change of either version, which carries the other's value on. */
function pointsOf(arrivals: XProtectArrival[], expected: ExpectedVersion[], sinceMs: number | null): Point[] {
  const changes = [
    ...arrivals.map(({ version, installedAt }) => ({
      timeMs: Date.parse(installedAt),
      installed: Number(version),
    })),
    ...expected.map(({ version, since }) => ({ timeMs: Date.parse(since), expected: Number(version) })),
  ].sort((a, b) => a.timeMs - b.timeMs);
  const points: Point[] = [];
  for (const change of changes) points.push({ ...points.at(-1), ...change });
  const first = points.findLastIndex(({ timeMs }) => timeMs < (sinceMs ?? 0));
  return points
    .slice(Math.max(first, 0))
    .map((point) => ({ ...point, timeMs: Math.max(point.timeMs, sinceMs ?? 0) }));
}

function Delays({ arrivals }: { arrivals: XProtectArrival[] }) {
  const dated = arrivals.filter(({ daysToArrive }) => daysToArrive !== null).slice(-MOST_BARS);
  const latest = dated.at(-1);
  if (!latest) return null;
  return (
    <figure className="chart">
      <figcaption>
        XProtect {latest.version} took {latest.daysToArrive} {latest.daysToArrive === 1 ? 'day' : 'days'} to
        reach this Mac after Apple released it.
      </figcaption>
      {dated.length > 1 && (
        <BarChart
          responsive
          height={110}
          data={dated}
          margin={{ top: 8, right: 12 }}
          aria-label="Days that each version took to arrive"
        >
          <CartesianGrid {...GRID} />
          <XAxis {...AXIS} dataKey="version" />
          <YAxis {...AXIS} axisLine={false} width={44} unit=" d" allowDecimals={false} tickCount={3} />
          <Tooltip {...TOOLTIP} cursor={{ fill: 'var(--hover)' }} />
          <Bar
            dataKey="daysToArrive"
            name="Days to arrive"
            fill="var(--link)"
            maxBarSize={22}
            minPointSize={2}
            radius={[3, 3, 0, 0]}
            isAnimationActive={false}
          />
        </BarChart>
      )}
    </figure>
  );
}

export function XProtectChart({
  arrivals,
  expected,
  sinceMs,
  nowMs,
}: {
  arrivals: XProtectArrival[];
  expected: ExpectedVersion[];
  sinceMs: number | null;
  nowMs: number;
}) {
  const points = pointsOf(arrivals, expected, sinceMs);
  const [first] = points;
  const last = points.at(-1);
  if (!first || !last || arrivals.length === 0) {
    return (
      <Group title="XProtect version">
        <p className="empty">No XProtect version has been recorded yet.</p>
      </Group>
    );
  }
  const startMs = sinceMs ?? Math.min(first.timeMs, nowMs - 7 * DAY_MS);
  const ticks = Array.from(
    { length: TICK_COUNT },
    (_, index) => startMs + ((nowMs - startMs) * (index + 0.5)) / TICK_COUNT,
  );
  const format = new Intl.DateTimeFormat(
    undefined,
    nowMs - startMs > HALF_YEAR_MS ? { month: 'short', year: 'numeric' } : { month: 'short', day: 'numeric' },
  );
  return (
    <Group
      title="XProtect version"
      footer="XProtect is the malware protection that is built into macOS. The blue line is the version on this Mac. Grey dashes above the blue line mean that this Mac was waiting for a newer version. Dashes appear only for versions that Castellan saw when it checked, so an earlier wait may not show."
    >
      <figure className="chart">
        <LineChart
          responsive
          height={170}
          data={[...points, { ...last, timeMs: Math.max(nowMs, last.timeMs) }]}
          margin={{ top: 8, right: 12 }}
          aria-label="The installed and the expected XProtect version over time"
        >
          <CartesianGrid {...GRID} />
          <XAxis
            {...AXIS}
            dataKey="timeMs"
            type="number"
            domain={[startMs, nowMs]}
            ticks={ticks}
            tickFormatter={(timeMs: number) => format.format(timeMs)}
          />
          <YAxis {...AXIS} axisLine={false} width={44} domain={['auto', 'auto']} allowDecimals={false} />
          <Tooltip {...TOOLTIP} labelFormatter={(timeMs) => dateAndTime(Number(timeMs))} />
          <Line
            type="stepAfter"
            dataKey="expected"
            name="Expected"
            stroke={EXPECTED_COLOUR}
            strokeWidth={2}
            strokeDasharray="5 3"
            dot={false}
            isAnimationActive={false}
          />
          <Line
            type="stepAfter"
            dataKey="installed"
            name="Installed"
            stroke="var(--link)"
            strokeWidth={2}
            dot={points.length === 1}
            isAnimationActive={false}
          />
        </LineChart>
        <p className="keys">
          <span className="series-key">
            <i className="key key-line" style={{ color: 'var(--link)' }} /> Installed {last.installed}
          </span>
          {last.expected && (
            <span className="series-key">
              <span style={{ color: EXPECTED_COLOUR }}>
                <i className="key key-dashed" />
                <i className="key key-dashed" />
              </span>
              Expected {last.expected}
            </span>
          )}
        </p>
      </figure>
      <Delays arrivals={arrivals} />
    </Group>
  );
}
