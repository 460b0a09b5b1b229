import { useState } from 'react';
import { localTime } from '../../../electron/api/format';
import { LOG_QUERIES, RECORDED_PERIOD } from '../../../electron/api/log-queries';
import {
  ALL_TIME,
  LOG_QUERY_IDS,
  MOST_PREDICATE_CHARACTERS,
  NO_FILTER,
  type TimeSpan,
} from '../../../electron/api/log-request';
import type { LogSource } from '../../../electron/api/logs';
import { Select } from '../../components/select';
import { predicateOf, readLog, useLogs, type LogForm } from '../../stores/logs';
import { useStatus } from '../../stores/status';

const HOUR_MS = 3_600_000;
const READY_MADE = LOG_QUERY_IDS.map((id) => [id, LOG_QUERIES[id].title] as const);
const QUERIES = [...READY_MADE, ['all', 'Every entry'], ['custom', 'Your own predicate…']] as const;
const PERIODS = [
  ['5m', 'Last 5 minutes'],
  ['1h', 'Last hour'],
  [RECORDED_PERIOD, 'Last 36 hours'],
  ['7d', 'Last 7 days'],
  ['30d', 'Last 30 days'],
  ['boot', 'Since start-up'],
  ['all', 'All that is kept'],
  ['span', 'From … to …'],
] as const;

function TimeField({
  label,
  timeMs,
  onChange,
}: {
  label: string;
  timeMs: number | null;
  onChange(timeMs: number | null): void;
}) {
  return (
    <input
      type="datetime-local"
      aria-label={label}
      min="1970-01-02T00:00"
      max="9999-01-01T00:00"
      defaultValue={timeMs === null ? '' : localTime(timeMs).slice(0, 16).replace(' ', 'T')}
      onChange={({ target }) =>
        onChange(target.validity.valid && target.value ? Date.parse(target.value) : null)
      }
    />
  );
}

export function QueryBar({ source }: { source: LogSource }) {
  const form = useLogs((logs) => logs.form);
  const isRecorded = useStatus((status) => status.source.kind !== 'live') && source.kind === 'mac';
  const [isChoosingSpan, setIsChoosingSpan] = useState(false);
  const edit = (changes: Partial<LogForm>): void => useLogs.setState({ form: { ...form, ...changes } });
  const { query, range } = form;
  const span: TimeSpan | null =
    typeof range !== 'string' && (isChoosingSpan || range.startMs !== null || range.endMs !== null)
      ? range
      : null;

  function chooseQuery(chosen: LogForm['query']): void {
    if (chosen === 'custom') return edit({ query: chosen, predicate: form.predicate || predicateOf(form) });
    // A Mac logs millions of entries a day.
    readLog(
      { query: chosen, ...(chosen === 'all' && source.kind === 'mac' && !span && { range: '5m' }) },
      NO_FILTER,
    );
  }
  function choosePeriod(period: string): void {
    setIsChoosingSpan(period === 'span');
    if (period === 'span') edit({ range: { startMs: Date.now() - HOUR_MS, endMs: Date.now() } });
    else
      readLog({ range: period === 'all' ? ALL_TIME : period }, { ...useLogs.getState().filter, ...ALL_TIME });
  }

  return (
    <form
      className="actions"
      onSubmit={(event) => {
        event.preventDefault();
        readLog({}, NO_FILTER);
      }}
    >
      <Select<LogForm['query']>
        label="Query"
        value={query}
        options={isRecorded ? READY_MADE : QUERIES}
        onChange={chooseQuery}
      />
      {source.kind !== 'file' && (
        <Select<string>
          label="Period"
          value={span ? 'span' : typeof range === 'string' ? range : 'all'}
          options={PERIODS}
          disabled={isRecorded}
          onChange={choosePeriod}
        />
      )}
      {span && source.kind !== 'file' && (
        <>
          <TimeField
            label="From"
            timeMs={span.startMs}
            onChange={(startMs) => edit({ range: { ...span, startMs } })}
          />
          <TimeField
            label="To"
            timeMs={span.endMs}
            onChange={(endMs) => edit({ range: { ...span, endMs } })}
          />
        </>
      )}
      {query === 'custom' && (
        <input
          type="text"
          className="predicate"
          aria-label="Predicate"
          placeholder='process == "kernel" AND eventMessage CONTAINS[c] "error"'
          maxLength={MOST_PREDICATE_CHARACTERS}
          value={form.predicate}
          onChange={(event) => edit({ predicate: event.target.value })}
        />
      )}
      {(span || query === 'custom') && (
        <button type="submit" className="button">
          Show
        </button>
      )}
      {isRecorded && (
        <span className="row-subtitle">
          A checkup file holds only these queries, over this period, without names.
        </span>
      )}
    </form>
  );
}
