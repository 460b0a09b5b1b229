import { COLUMNS } from '../../../electron/api/cores-columns';
import type { CoresView, Gauge } from '../../../electron/api/cores-view';
import { percent } from '../../../electron/api/format';
import { frequency, power, sensorValue } from '../../../electron/api/units';
import { Group } from '../../components/page';
import { gaugeDrawing, GPU_DRAWING } from './drawings';
import { dotted, readout, scaleOf, UNKNOWN } from './figures';
import { Keys } from './keys';
import { Timeline, Track } from './timeline';

/** Like stands beside like. Any other unit comes last. */
const UNIT_ORDER = ['W', '°C', 'rpm', 'B', 'B/s'];
const rankOf = ({ unit }: Gauge): number => UNIT_ORDER.indexOf(unit) + 1 || UNIT_ORDER.length + 1;

export function Gpu({ view }: { view: CoresView }) {
  const active = readout(view, COLUMNS.gpuActive, percent);
  const watts = readout(view, COLUMNS.gpuPowerW, power);
  if (!active && !watts) return null;
  return (
    <Group title="Graphics processor" controls={<Keys view={view} drawings={[GPU_DRAWING]} />}>
      <Timeline>
        <Track
          kind="cluster"
          name="GPU"
          drawing={GPU_DRAWING}
          value={active}
          detail={dotted([readout(view, COLUMNS.gpuMhz, frequency), watts])}
        />
      </Timeline>
    </Group>
  );
}

export function Gauges({ view }: { view: CoresView }) {
  if (view.gauges.length === 0) return null;
  return (
    <Group title="The rest of the computer">
      <Timeline>
        {view.gauges
          .toSorted((left, right) => rankOf(left) - rankOf(right))
          .map(({ column, label, unit }) => {
            const format = (value: number): string => sensorValue({ unit, value });
            const top = scaleOf(view, column, format);
            return (
              <Track
                key={column}
                kind="gauge"
                name={label}
                drawing={gaugeDrawing(column, unit)}
                value={readout(view, column, format) ?? UNKNOWN}
                detail={top && `Chart from 0 to ${top}`}
              />
            );
          })}
      </Timeline>
    </Group>
  );
}
