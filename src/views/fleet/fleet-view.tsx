import { FolderOpen, GitCompareArrows, RotateCw, X } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import type { Events } from '../../../electron/api/channels';
import type { FleetComparison, FleetReport } from '../../../electron/api/fleet';
import { queried } from '../../../electron/api/fleet-query';
import {
  describeComparison,
  describeFleetExposure,
  fleetHeadline,
} from '../../../electron/api/fleet-wording';
import { grouped, lastPartOf } from '../../../electron/api/format';
import { FLEET_VIEW } from '../../../electron/api/views';
import { Answer } from '../../components/answer';
import { Button } from '../../components/button';
import { Page, ToolButton } from '../../components/page';
import { Segments } from '../../components/segments';
import { request } from '../../lib/request';
import { useFleet } from '../../stores/fleet';
import { Changes } from './changes';
import { columnsOf } from './columns';
import { ExportButton } from './export-button';
import { FilterBar } from './filter-bar';
import { MacGrid } from './mac-grid';
import { usePlace } from './place';
import './fleet.css';

const TABS = [
  [false, 'Macs'],
  [true, 'Changes'],
] as const;

const closeButton = <ToolButton icon={X} label="Close" onClick={() => void request('fleet:close')} />;
const againButton = (
  <ToolButton icon={RotateCw} label="Check Again" onClick={() => void request('fleet:read-again')} />
);

function Reading({ progress }: { progress: Events['fleet-progress'] }) {
  const detail = progress?.total ? (
    <span className="progress">
      <progress aria-label="Checkup files read" value={progress.done} max={progress.total} />
      {grouped(progress.done)} of {grouped(progress.total)}
    </span>
  ) : (
    'Looking for checkup files'
  );
  return (
    <Page title={FLEET_VIEW.title} banner={null}>
      <Answer state="busy" headline="Reading the checkup files…" detail={detail}>
        <Button onClick={() => void request('fleet:stop')}>Cancel</Button>
      </Answer>
    </Page>
  );
}

function NoSnapshots({ report }: { report: FleetReport }) {
  const tools = (
    <>
      {againButton}
      {closeButton}
    </>
  );
  return (
    <Page title={FLEET_VIEW.title} banner={null} tools={tools}>
      <Answer
        state="unknown"
        headline={[fleetHeadline({ ...report, emptyFolders: report.emptyFolders.map(lastPartOf) })]}
        detail="Castellan reads the .json files directly in a folder, and not those in its subfolders."
      >
        <Button primary onClick={() => void request('fleet:choose')}>
          Choose Another Folder…
        </Button>
      </Answer>
      <div className="empty no-snapshots">
        <FolderOpen size={44} strokeWidth={1.2} aria-hidden />
        <p>
          On each Mac, choose Save a Checkup File from the File menu, or run <code>castellan capture</code>.
          Then gather the files in one folder.
        </p>
      </div>
    </Page>
  );
}

function ChangesAnswer({ comparison }: { comparison: FleetComparison }) {
  const { worse, missingMacs, unclear, outOfOrder, unreadable, since } = comparison;
  const isInDoubt = [missingMacs, unclear, outOfOrder, unreadable].some(({ length }) => length > 0);
  return (
    <Answer
      state={worse.length > 0 ? 'warn' : isInDoubt ? 'unknown' : 'info'}
      headline={[describeComparison({ ...comparison, since: since.map(lastPartOf) })]}
    >
      <Button onClick={() => void request('fleet:stop-comparing')}>Stop Comparing</Button>
    </Answer>
  );
}

function Table({ report }: { report: FleetReport }) {
  const query = usePlace((place) => place.query);
  const showsChanges = usePlace((place) => place.showsChanges);
  const shown = useMemo(() => queried(report, query), [report, query]);
  const columns = useMemo(() => columnsOf(report), [report]);
  const changes = showsChanges && shown.comparison;
  const tools = (
    <>
      {report.comparison ? (
        <Segments<boolean>
          label="Show"
          value={showsChanges}
          options={TABS}
          onChange={(chosen) => usePlace.setState({ showsChanges: chosen })}
        />
      ) : (
        <ToolButton icon={GitCompareArrows} label="Compare…" onClick={() => void request('fleet:compare')} />
      )}
      <ExportButton hasChanges={Boolean(report.comparison)} />
      {againButton}
      {closeButton}
    </>
  );
  return (
    <Page title={FLEET_VIEW.title} banner={null} tools={tools} fills>
      {/* The answer is of every Mac, so that no filter can turn it into an all-clear. */}
      {showsChanges && report.comparison ? (
        <ChangesAnswer comparison={report.comparison} />
      ) : (
        <Answer
          state={report.state}
          headline={fleetHeadline(report)}
          detail={
            describeFleetExposure(report.exposure) ??
            'Each row shows a Mac as it was when its checkup file was saved.'
          }
        />
      )}
      <FilterBar report={report} shownCount={shown.macs.length} />
      {changes ? (
        <Changes comparison={changes} checks={report.checks} isFiltered={Boolean(shown.filter)} />
      ) : (
        <MacGrid shown={shown} columns={columns} />
      )}
    </Page>
  );
}

export default function FleetView() {
  const table = useFleet((fleet) => fleet.table);
  const progress = useFleet((fleet) => fleet.progress);
  const query = usePlace((place) => place.query);
  useEffect(() => void request('fleet:showing', query), [query]);
  useEffect(() => () => void request('fleet:showing', null), []);

  if (progress || !table) return <Reading progress={progress} />;
  return table.report.macs.length > 0 ? (
    <Table report={table.report} />
  ) : (
    <NoSnapshots report={table.report} />
  );
}
