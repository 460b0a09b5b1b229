import { useEffect, useState } from 'react';
import { HOUR_MS, localTime } from '../../../electron/api/format';
import {
  isPrivateQuery,
  isReadyQuery,
  LOG_QUERIES,
  RECORDED_PERIOD,
  usualPeriodOf,
} from '../../../electron/api/log-queries';
import {
  ALL_TIME,
  LOG_QUERY_IDS,
  MOST_PREDICATE_CHARACTERS,
  NO_FILTER,
  type SavedQuery,
  type TimeSpan,
} from '../../../electron/api/log-request';
import type { LogSource } from '../../../electron/api/logs';
import { Button } from '../../components/button';
import { Select } from '../../components/select';
import { loadSavedQueries, predicateOf, readLog, useLogs, type LogForm } from '../../stores/logs';
import { useStatus } from '../../stores/status';
import { SaveQuerySheet } from './save-query-sheet';

const READY_MADE = LOG_QUERY_IDS.map((id) => [id, LOG_QUERIES[id].title] as const);
const OTHERS = [
  ['all', 'Every entry'],
  ['custom', 'Your own query…'],
] as const;
const PERIODS = [
  ['5m', 'Last 5 minutes'],
  ['1h', 'Last hour'],
  [RECORDED_PERIOD, 'Last 36 hours'],
  ['7d', 'Last 7 days'],
  ['30d', 'Last 30 days'],
  ['boot', 'Since start-up'],
  ['all', 'As far back as possible'],
  ['span', 'Between two times…'],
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

const usualPeriod = (query: LogForm['query']): string =>
  isReadyQuery(query) ? usualPeriodOf(query) : query === 'all' ? '5m' : RECORDED_PERIOD;

function aboutQuery({ query, predicate }: LogForm): string {
  if (isReadyQuery(query)) return LOG_QUERIES[query].about;
  if (query === 'all')
    return 'Shows every entry, from macOS and from apps. Errors are common, even on a healthy Mac.';
  return query === 'custom'
    ? 'Type a predicate, which is a rule that picks entries, such as: process == "Finder"'
    : `Your saved query shows the entries where ${predicate}`;
}

export function QueryBar({ source }: { source: LogSource }) {
  const form = useLogs((logs) => logs.form);
  const isRecorded = useStatus((status) => status.source.kind !== 'live') && source.kind === 'mac';
  const saved = useLogs((logs) => logs.saved);
  const [edited, setEdited] = useState<SavedQuery | null>(null);
  useEffect(() => void loadSavedQueries(), []);
  const savedAs = (id: string): SavedQuery | undefined => saved.find(({ name }) => id === `saved:${name}`);
  const [isChoosingSpan, setIsChoosingSpan] = useState(false);
  const edit = (changes: Partial<LogForm>): void => useLogs.setState({ form: { ...form, ...changes } });
  const { query, range } = form;
  const savedQuery = savedAs(query);
  const options = isRecorded
    ? READY_MADE.map(
        ([id, title]) => [id, isPrivateQuery(id) ? `${title} (not in this file)` : title] as const,
      )
    : [...READY_MADE, ...saved.map(({ name }) => [`saved:${name}`, `Saved: ${name}`] as const), ...OTHERS];
  const span: TimeSpan | null =
    typeof range !== 'string' && (isChoosingSpan || range.startMs !== null || range.endMs !== null)
      ? range
      : null;

  function chooseQuery(chosen: LogForm['query']): void {
    if (chosen === 'custom') return edit({ query: chosen, predicate: form.predicate || predicateOf(form) });
    // A period that the user chose stays. Otherwise the query has its own, as a Mac logs millions of entries a day.
    const isUsual = range === usualPeriod(query);
    const isLarge = ['5m', '1h'].includes(usualPeriod(chosen));
    const takesItsOwn = source.kind === 'mac' && (isRecorded || isUsual || (isLarge && !span));
    const predicate = savedAs(chosen)?.predicate ?? form.predicate;
    readLog({ query: chosen, predicate, ...(takesItsOwn && { range: usualPeriod(chosen) }) }, NO_FILTER);
  }
  function choosePeriod(period: string): void {
    setIsChoosingSpan(period === 'span');
    if (period === 'span') edit({ range: { startMs: Date.now() - HOUR_MS, endMs: Date.now() } });
    else
      readLog({ range: period === 'all' ? ALL_TIME : period }, { ...useLogs.getState().filter, ...ALL_TIME });
  }

  return (
    <>
      <form
        className="actions log-query"
        onSubmit={(event) => {
          event.preventDefault();
          readLog({}, NO_FILTER);
        }}
      >
        <Select<LogForm['query']> label="Query" value={query} options={options} onChange={chooseQuery} />
        {source.kind !== 'file' && !isRecorded && (
          <Select<string>
            label="Period"
            value={span ? 'span' : typeof range === 'string' ? range : 'all'}
            options={PERIODS}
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
        {query === 'custom' && (
          <Button onClick={() => setEdited({ name: '', predicate: form.predicate })}>Save Query…</Button>
        )}
        {savedQuery && <Button onClick={() => setEdited(savedQuery)}>Edit Query…</Button>}
        {isRecorded && isReadyQuery(query) && !isPrivateQuery(query) && (
          <span className="row-subtitle">
            {PERIODS.find(([period]) => period === range)?.[1]}, with names removed
          </span>
        )}
      </form>
      <p className="row-subtitle log-about">{aboutQuery(form)}</p>
      {edited && <SaveQuerySheet query={edited} onClose={() => setEdited(null)} />}
    </>
  );
}
