import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { percent } from '../../../electron/api/format';
import type { CoresRun } from '../../../electron/api/lab';
import { groupTitle } from '../../../electron/api/tiers';
import { duration, frequency, power } from '../../../electron/api/units';
import { AXIS, GRID, seriesColour, seriesDash, TOOLTIP } from '../../components/chart-style';
import { Group } from '../../components/page';

type Moment = CoresRun['moments'][number];

interface Figure {
  title: string;
  name: keyof Moment['clusters'][number];
  format(value: number): string;
  /** The top of the axis is a multiple of this. */
  step: number;
}

const FIGURES: Figure[] = [
  { title: 'Share of time active', name: 'activeRatio', format: percent, step: 1 },
  { title: 'Speed', name: 'mhz', format: frequency, step: 1000 },
  { title: 'Power', name: 'powerW', format: power, step: 5 },
];
const MARGIN = { top: 6, right: 14, bottom: 6, left: 0 };
const AXIS_WIDTH = 64;

type Point = Record<string, number | null>;

function Chart({
  figure: { title, name, format, step },
  run: { clusters, moments },
}: {
  figure: Figure;
  run: CoresRun;
}) {
  const series = clusters.map((cluster, index) => ({
    name: groupTitle(cluster),
    colour: seriesColour(index),
    dash: seriesDash(index),
    valueIn: (moment: Moment) => moment.clusters[index]?.[name] ?? null,
  }));
  if (name === 'powerW')
    series.push({
      name: 'Whole processor',
      colour: 'var(--text)',
      dash: '2 3',
      valueIn: ({ cpuPowerW }) => cpuPowerW,
    });
  const known = series.filter(({ valueIn }) => moments.some((moment) => valueIn(moment) !== null));
  if (known.length === 0) return <p className="chart-absent">{title} is not known for this run.</p>;

  const points = moments.map((moment): Point => ({
    seconds: moment.timeMs / 1000,
    ...Object.fromEntries(known.map(({ valueIn }, index) => [`s${index}`, valueIn(moment)])),
  }));
  const top =
    step *
    Math.max(
      1,
      Math.ceil(
        Math.max(...known.flatMap(({ valueIn }) => moments.map((moment) => valueIn(moment) ?? 0))) / step -
          1e-6,
      ),
    );
  return (
    <figure className="core-chart">
      <figcaption>{title}</figcaption>
      <LineChart
        responsive
        height={110}
        data={points}
        margin={MARGIN}
        syncId="cores"
        aria-label={`${title} of each group of cores over time`}
      >
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} height={18} dataKey="seconds" type="number" unit=" s" />
        <YAxis
          {...AXIS}
          axisLine={false}
          width={AXIS_WIDTH}
          domain={[0, top]}
          ticks={[0, top / 2, top]}
          interval={0}
          tickFormatter={format}
        />
        <Tooltip
          {...TOOLTIP}
          position={{ y: 0 }}
          formatter={(value) => format(Number(value))}
          labelFormatter={(seconds) => duration(Number(seconds))}
        />
        {known.map(({ name: cluster, colour, dash }, index) => (
          <Line
            key={cluster}
            dataKey={`s${index}`}
            name={cluster}
            stroke={colour}
            strokeDasharray={dash}
            strokeWidth={1.5}
            dot={false}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </figure>
  );
}

export function ClusterCharts({ title, run }: { title: string; run: CoresRun }) {
  return (
    <Group title={title}>
      <div className="core-charts">
        {FIGURES.map((figure) => (
          <Chart key={figure.name} figure={figure} run={run} />
        ))}
        {run.clusters.length > 1 && (
          <p className="keys">
            {run.clusters.map(({ name }, index) => (
              <span key={name}>
                <i className="key" style={{ color: seriesColour(index) }} /> {groupTitle({ name })}
              </span>
            ))}
          </p>
        )}
      </div>
    </Group>
  );
}
