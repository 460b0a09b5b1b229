import { WORST_FIRST, type OverallState } from '../../../electron/api/finding';
import type { FleetReport } from '../../../electron/api/fleet';
import { CHECK_FILTER_WORDS, MAX_SEARCH_LENGTH, type CheckFilter } from '../../../electron/api/fleet-query';
import { grouped } from '../../../electron/api/format';
import { STATE_WORDS } from '../../../electron/api/wording';
import { Select } from '../../components/select';
import { changeQuery, usePlace } from './place';

const STATES = [
  [null, 'Any state'],
  ...WORST_FIRST.map((state) => [state, STATE_WORDS[state]] as const),
] as const;
const CHECK_FILTERS = Object.entries(CHECK_FILTER_WORDS) as [CheckFilter, string][];

export function FilterBar({ report, shownCount }: { report: FleetReport; shownCount: number }) {
  const { search, state, check } = usePlace(({ query }) => query);
  const checks = report.checks.toSorted((a, b) => a.title.localeCompare(b.title));
  return (
    <div className="fleet-filters">
      <input
        type="search"
        aria-label="Search by name, serial number, host name, model or macOS"
        placeholder="Search"
        maxLength={MAX_SEARCH_LENGTH}
        value={search}
        onChange={(event) => changeQuery({ search: event.target.value })}
      />
      <Select<OverallState | null>
        label="Overall state"
        value={state}
        options={STATES}
        onChange={(chosen) => changeQuery({ state: chosen })}
      />
      <Select<string | null>
        label="Check"
        value={check?.id ?? null}
        options={[[null, 'Any check'], ...checks.map(({ id, title }) => [id, title] as const)]}
        onChange={(id) => changeQuery({ check: id === null ? null : { id, is: check?.is ?? 'flagged' } })}
      />
      {check && (
        <Select
          label="State of the check"
          value={check.is}
          options={CHECK_FILTERS}
          onChange={(is) => changeQuery({ check: { ...check, is } })}
        />
      )}
      <span className="row-subtitle" role="status">
        {grouped(shownCount)} of {grouped(report.macs.length)}
      </span>
    </div>
  );
}
