import { create } from 'zustand';
import { readingOf, type LogLink } from '../../electron/api/log-links';
import { isReadyQuery, LOG_QUERIES, RECORDED_PERIOD } from '../../electron/api/log-queries';
import {
  ALL_TIME,
  NO_FILTER,
  type LogFilter,
  type LogQueryId,
  type LogRequest,
  type SavedQuery,
  type SoughtEntry,
} from '../../electron/api/log-request';
import type { LogsView } from '../../electron/api/logs';
import { bridge } from '../lib/bridge';
import { request } from '../lib/request';
import { navigate } from './shell';
import { useStatus } from './status';

export interface LogForm {
  query: LogQueryId | 'all' | 'custom' | `saved:${string}`;
  /** The user's own, as typed or saved. */
  predicate: string;
  range: LogRequest['range'];
}

interface LogsState {
  view: LogsView | null;
  form: LogForm;
  filter: LogFilter;
  /** The `sourceRevision` of the Mac that was on show at the last reading. */
  readFor: number | null;
  /** Changes with each reading or filter, which start the table from its top. */
  listing: number;
  /** The position of the selected entry. */
  chosen: number | null;
  /** That of the entry which was selected first, while there are two. */
  anchor: number | null;
  saved: SavedQuery[];
}

const NONE_CHOSEN = { chosen: null, anchor: null };
const FIRST_FORM: LogForm = { query: 'xprotect', predicate: '', range: RECORDED_PERIOD };

export const useLogs = create<LogsState>(() => ({
  view: null,
  form: FIRST_FORM,
  filter: NO_FILTER,
  readFor: null,
  listing: 0,
  ...NONE_CHOSEN,
  saved: [],
}));

export const predicateOf = ({ query, predicate }: LogForm): string =>
  isReadyQuery(query) ? LOG_QUERIES[query].predicate : query === 'all' ? '' : predicate;

function begin(form: LogForm, filter: LogFilter): void {
  useLogs.setState(({ listing }) => ({
    form,
    filter,
    readFor: useStatus.getState().sourceRevision,
    listing: listing + 1,
    ...NONE_CHOSEN,
  }));
}

/** Of whatever is open, unless `isOfTheMac` turns back to the Mac. */
export function readLog(
  changes: Partial<LogForm> = {},
  filter = useLogs.getState().filter,
  isOfTheMac = false,
  sought?: SoughtEntry,
): void {
  const form = { ...useLogs.getState().form, ...changes };
  begin(form, filter);
  void request('logs:read', {
    request: { predicate: predicateOf(form), range: form.range },
    filter,
    isOfTheMac,
    sought,
  });
}

export const readTheMac = (): void => readLog(FIRST_FORM, NO_FILTER, true);

export function changeFilter(changes: Partial<LogFilter>): void {
  useLogs.setState(({ filter, listing }) => ({
    filter: { ...filter, ...changes },
    listing: listing + 1,
    ...NONE_CHOSEN,
  }));
  void request('logs:filter', useLogs.getState().filter);
}

/** With `isSecond`, the entry that was selected first stays so, for the time between the two. */
export function chooseEntry(position: number | null, isSecond = false): void {
  useLogs.setState(({ chosen, anchor }) => ({
    chosen: position,
    anchor: isSecond ? (anchor ?? chosen) : null,
  }));
}

export async function loadSavedQueries(): Promise<void> {
  const saved = await request('logs:saved');
  if (saved) useLogs.setState({ saved });
}

export function showInLog(link: LogLink): void {
  const { source, report } = useStatus.getState();
  const { query, range, filter, sought } = readingOf(
    link,
    source.kind === 'live' ? null : (report?.checkedAt ?? ''),
  );
  const form = typeof query === 'string' ? { query, range } : ({ query: 'custom', ...query, range } as const);
  readLog(form, filter, true, sought);
  navigate('logs');
}

export function connectLogs(): void {
  bridge.listen('logs', (view) => {
    if (view.soughtPosition !== null && view.soughtPosition !== useLogs.getState().view?.soughtPosition)
      chooseEntry(view.soughtPosition);
    useLogs.setState({ view });
  });
  bridge.listen('log-opened', () => {
    begin({ ...useLogs.getState().form, query: 'all', range: ALL_TIME }, NO_FILTER);
    navigate('logs');
  });
}
