import { memo } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { TierFrequencies } from '../../../electron/api/cores-view';
import { percent } from '../../../electron/api/format';
import { frequency } from '../../../electron/api/units';
import { AXIS, GRID, TOOLTIP } from '../../components/chart-style';
import { XyChart } from '../../components/xy-chart';
import { useReply } from '../../lib/use-reply';
import { colourOfTier, COLOURS } from './palette';

const ACTIVE_AXIS = { title: 'Share of time active', format: percent, ticks: [0, 0.25, 0.5, 0.75, 1] };

function Steps({ tier, steps }: TierFrequencies) {
  const title = `Time spent at each speed: ${tier}`;
  return (
    <figure className="xy-chart">
      <figcaption>
        <strong>{title}</strong>
      </figcaption>
      <BarChart responsive height={120} data={steps} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="mhz" tickFormatter={frequency} minTickGap={16} />
        <YAxis {...AXIS} axisLine={false} width={71} tickCount={3} tickFormatter={percent} />
        <Tooltip
          {...TOOLTIP}
          cursor={{ fill: 'var(--hover)' }}
          formatter={(ratio) => percent(Number(ratio))}
          labelFormatter={(mhz) => frequency(Number(mhz))}
        />
        <Bar
          dataKey="ratio"
          name="Share of running time"
          fill={COLOURS[colourOfTier(tier)]}
          maxBarSize={40}
          isAnimationActive={false}
        />
      </BarChart>
    </figure>
  );
}

/** Of the whole stretch on show. They are read again when `revision` changes. */
const Frequencies = memo(function Frequencies({ revision }: { revision: string }) {
  const reply = useReply('cores:frequencies', revision);
  if (!reply) return null;
  if (!reply.ok) return <p className="chart-note">{reply.error}</p>;
  const clocked = reply.value.filter(({ samples }) => samples.length > 0);
  if (clocked.length === 0)
    return <p className="chart-note">The speed of the cores is not known for the time shown.</p>;
  return (
    <>
      <XyChart
        x={ACTIVE_AXIS}
        y={{ title: 'Speed', format: frequency }}
        series={clocked.map(({ tier, samples }) => ({
          name: tier,
          colour: COLOURS[colourOfTier(tier)],
          look: 'dots',
          points: samples.map(({ activeRatio, mhz }) => ({ x: activeRatio, y: mhz })),
        }))}
      />
      {clocked.map((tier) => tier.steps.length > 0 && <Steps key={tier.tier} {...tier} />)}
    </>
  );
});

export default Frequencies;
