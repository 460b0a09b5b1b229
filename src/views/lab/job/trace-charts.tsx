import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { JobTrace, TracePoint } from '../../../../electron/api/job-trace';
import { byteRate, duration, MB, threeDigits } from '../../../../electron/api/units';
import { AXIS, GRID, seriesColour, TOOLTIP } from '../../../components/chart-style';

interface Layer {
  name: string;
  colour: number;
  valueIn(point: TracePoint): number | null;
}

const MARGIN = { top: 6, right: 18, bottom: 0, left: 0 };
const inCores = (count: number): string =>
  `${threeDigits(Number(count.toFixed(2)))} ${count === 1 ? 'core' : 'cores'}`;

const ALL_CORES: Layer[] = [{ name: 'Busy', colour: 0, valueIn: ({ busyCores }) => busyCores }];
const CORE_TYPES: Layer[] = [
  {
    name: 'Performance cores',
    colour: 0,
    valueIn: ({ busyCores, pCoreRatio }) => busyCores * (pCoreRatio ?? 0),
  },
  {
    name: 'Other cores',
    colour: 1,
    valueIn: ({ busyCores, pCoreRatio }) => (pCoreRatio === null ? 0 : busyCores * (1 - pCoreRatio)),
  },
  {
    name: 'Kind of core not known',
    colour: 4,
    valueIn: ({ busyCores, pCoreRatio }) => (pCoreRatio === null ? busyCores : 0),
  },
];
const READING: Layer = { name: 'Reading from disk', colour: 2, valueIn: (point) => point.readBytesPerSecond };
const WRITING: Layer = {
  name: 'Writing to disk',
  colour: 3,
  valueIn: (point) => point.writtenBytesPerSecond,
};

/** The next 1, 2 or 5 times a power of ten. */
function roundedUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

interface ChartProps {
  title: string;
  trace: JobTrace;
  layers: Layer[];
  top: number;
  format(value: number): string;
}

function Chart({ title, trace: { points, seconds }, layers, top, format }: ChartProps) {
  // A point is the average since the one before, so the first reaches back to the start.
  const steps = [...points.slice(0, 1).map((point) => ({ ...point, endSeconds: 0 })), ...points];
  const tickSeconds = roundedUp(seconds / 7);
  return (
    <figure className="core-chart">
      <figcaption>{title}</figcaption>
      <AreaChart responsive height={100} data={steps} margin={MARGIN} aria-label={`${title} over time`}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          height={20}
          type="number"
          dataKey="endSeconds"
          domain={[0, 'dataMax']}
          ticks={Array.from(
            { length: Math.floor(seconds / tickSeconds) + 1 },
            (_, index) => index * tickSeconds,
          )}
          tickFormatter={(value: number) => `${threeDigits(value)} s`}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          width={70}
          domain={[0, top]}
          allowDataOverflow
          ticks={[0, top / 2, top]}
          interval={0}
          tickFormatter={(value: number) => (value === 0 ? '0' : format(value))}
        />
        <Tooltip
          {...TOOLTIP}
          position={{ y: 0 }}
          formatter={(value) => format(Number(value))}
          labelFormatter={(value) => duration(Number(value))}
        />
        {layers.map(({ name, colour, valueIn }) => (
          <Area
            key={name}
            name={name}
            dataKey={valueIn}
            type="stepBefore"
            stackId="all"
            stroke={seriesColour(colour)}
            fill={seriesColour(colour)}
            fillOpacity={0.25}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
      </AreaChart>
      {layers !== ALL_CORES && title === 'Cores in use' && (
        <p className="keys">
          {layers.map(({ name, colour }) => (
            <span key={name}>
              <i className="key" style={{ color: seriesColour(colour) }} /> {name}
            </span>
          ))}
        </p>
      )}
    </figure>
  );
}

export function TraceCharts({ trace, coreCount }: { trace: JobTrace; coreCount: number }) {
  const { points } = trace;
  if (points.length === 0)
    return <p className="core-charts chart-absent">The job ended too soon to be charted.</p>;
  const valuesOf = ({ valueIn }: Layer): number[] => points.flatMap((point) => valueIn(point) ?? []);
  const knowsTypes = points.some(({ pCoreRatio }) => pCoreRatio !== null);
  const cores = knowsTypes
    ? CORE_TYPES.filter((layer) => valuesOf(layer).some((value) => value > 0))
    : ALL_CORES;
  // One scale for both, so that a trickle does not look like a flood.
  const topRate = roundedUp(Math.max(10 * MB, ...valuesOf(READING), ...valuesOf(WRITING)));
  return (
    <div className="core-charts">
      <Chart title="Cores in use" trace={trace} layers={cores} top={coreCount} format={inCores} />
      {[READING, WRITING].map((layer) =>
        valuesOf(layer).some((value) => value > 0) ? (
          <Chart
            key={layer.name}
            title={layer.name}
            trace={trace}
            layers={[layer]}
            top={topRate}
            format={byteRate}
          />
        ) : (
          <p key={layer.name} className="chart-absent">
            {layer.name}: {valuesOf(layer).length > 0 ? 'none was seen.' : 'not known for this run.'}
          </p>
        ),
      )}
      {!knowsTypes && (
        <p className="chart-absent">Which kinds of core did the work is not known for this run.</p>
      )}
    </div>
  );
}
