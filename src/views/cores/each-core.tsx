import { memo } from 'react';
import { clusterColumn, COLUMNS } from '../../../electron/api/cores-columns';
import type { ClusterLayout } from '../../../electron/api/cores-view';
import { percent } from '../../../electron/api/format';
import { groupTitle } from '../../../electron/api/tiers';
import { useCores } from '../../stores/cores';
import { byTier, coreDrawing, markDrawing } from './drawings';
import { readout } from './figures';
import { Timeline, Track } from './timeline';

function ClusterHeading({ name, tier }: Pick<ClusterLayout, 'name' | 'tier'>) {
  const effective = useCores(
    ({ view }) => view && readout(view, clusterColumn(name, 'effective_ratio'), percent),
  );
  return (
    <h3>
      {groupTitle({ name, tier })} {effective && <span className="muted">{effective} of maximum</span>}
    </h3>
  );
}

export const EachCore = memo(function EachCore({ layout }: { layout: ClusterLayout[] }) {
  return (
    <>
      <Timeline>
        {layout.length > 1 && (
          <Track kind="mark" name="Work moved between groups" drawing={markDrawing(COLUMNS.move, 'line')} />
        )}
        {byTier(layout).map(({ name, tier, cpus }) => (
          <div key={name}>
            <ClusterHeading name={name} tier={tier} />
            {cpus.map((cpu) => (
              <Track key={cpu} kind="strip" name={`Core ${cpu}`} drawing={coreDrawing(cpu, tier)} />
            ))}
          </div>
        ))}
      </Timeline>
      <p className="chart-note">
        A gap in a strip was not measured. “Of maximum” compares a group’s work with all its cores running
        nonstop at top speed. A fully busy group may show only 85%, because its cores cannot all run at top
        speed together. Work counts as moved when at least half a core’s worth leaves one group and arrives in
        another.
      </p>
    </>
  );
});
