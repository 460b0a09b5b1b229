import { grouped } from '../../../electron/api/format';
import { ALL_TIME, type LogLevel } from '../../../electron/api/log-request';
import type { LogTally } from '../../../electron/api/logs';
import { Button } from '../../components/button';
import { Select } from '../../components/select';
import { changeFilter, useLogs } from '../../stores/logs';

const LEVELS = [
  [null, 'All levels'],
  ['info', 'All but debug entries'],
  ['default', 'All but debug and info'],
  ['error', 'Errors and faults'],
  ['fault', 'Faults only'],
] as const;

export function FilterBar({
  tally: { entryCount, matchCount, isFiltering, processes },
  isReport,
}: {
  tally: LogTally;
  isReport: boolean;
}) {
  const { search, level, process, startMs, endMs } = useLogs((logs) => logs.filter);
  const names = [...new Set([...processes, ...(process === null ? [] : [process])])].sort((a, b) =>
    a.localeCompare(b),
  );
  return (
    <div className="actions log-filters">
      <input
        type="search"
        aria-label="Search the entries"
        placeholder={isReport ? 'Search prompts and responses' : 'Search'}
        maxLength={200}
        value={search}
        onChange={(event) => changeFilter({ search: event.target.value })}
      />
      {!isReport && (
        <Select<LogLevel | null>
          label="Level"
          value={level}
          options={LEVELS}
          onChange={(chosen) => changeFilter({ level: chosen })}
        />
      )}
      <Select<string | null>
        label="Process"
        value={process}
        options={[[null, 'All processes'], ...names.map((name) => [name, name] as const)]}
        onChange={(chosen) => changeFilter({ process: chosen })}
      />
      {(startMs !== null || endMs !== null) && (
        <Button onClick={() => changeFilter(ALL_TIME)}>Zoom Out</Button>
      )}
      <span className="row-subtitle log-count">
        {isFiltering ? 'Searching… ' : ''}
        {grouped(matchCount)} of {grouped(entryCount)}
      </span>
    </div>
  );
}
