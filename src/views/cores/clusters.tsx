import type { CSSProperties } from 'react';
import { clusterColumn, COLUMNS } from '../../../electron/api/cores-columns';
import type { CoresView } from '../../../electron/api/cores-view';
import { percent, plural } from '../../../electron/api/format';
import { groupTitle } from '../../../electron/api/tiers';
import { frequency, power } from '../../../electron/api/units';
import { Group } from '../../components/page';
import { byTier, clusterDrawing, markDrawing } from './drawings';
import { dotted, readout, scaleOf, UNKNOWN } from './figures';
import { Keys } from './keys';
import type { Colour } from './palette';
import { Timeline, Track } from './timeline';

/** The clusters share this height, so that the busiest processes stay on the first screen. */
const ALL_CLUSTERS_PX = 216;
const MARKS: [column: string, name: string, colour: Colour][] = [
  [COLUMNS.thermal, 'Warm or hot', 'alarm'],
  [COLUMNS.memoryPressure, 'Short of memory', 'alarm'],
  [COLUMNS.lowPower, 'Low Power Mode', 'mode'],
  [COLUMNS.highPower, 'High Power Mode', 'mode'],
  [COLUMNS.gameMode, 'Game Mode', 'mode'],
];

export function Clusters({ view }: { view: CoresView }) {
  const clusters = byTier(view.layout);
  const style = { '--cluster-height': `${ALL_CLUSTERS_PX / view.layout.length}px` } as CSSProperties;
  return (
    <Group title="Processor cores" controls={<Keys view={view} drawings={clusters.map(clusterDrawing)} />}>
      <div style={style}>
        <Timeline>
          {clusters.map((cluster) => (
            <Track
              key={cluster.name}
              kind="cluster"
              name={groupTitle(cluster)}
              drawing={clusterDrawing(cluster)}
              value={readout(view, clusterColumn(cluster.name, 'active_ratio'), percent) ?? UNKNOWN}
              detail={dotted([
                plural(cluster.cpus.length, 'core'),
                readout(view, clusterColumn(cluster.name, 'mhz'), frequency),
                readout(view, clusterColumn(cluster.name, 'power_w'), power),
              ])}
            />
          ))}
          {MARKS.filter(([column]) => scaleOf(view, column, String)).map(([column, name, colour]) => (
            <Track key={column} kind="mark" name={name} drawing={markDrawing(column, colour)} />
          ))}
        </Timeline>
      </div>
    </Group>
  );
}
