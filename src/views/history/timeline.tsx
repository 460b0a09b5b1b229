import { ArrowDownToLine } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { dateAndTime } from '../../../electron/api/format';
import type { HistoryEvent, HistoryQuery } from '../../../electron/api/history';
import { linkOfEvent } from '../../../electron/api/log-links';
import { suspectsOf } from '../../../electron/api/panics';
import { STATE_WORDS } from '../../../electron/api/wording';
import { Button } from '../../components/button';
import { RowText } from '../../components/disclosure';
import { LogLinkButton } from '../../components/log-link-button';
import { Group } from '../../components/page';
import { Select } from '../../components/select';
import { StateIcon } from '../../components/state-icon';
import { request } from '../../lib/request';
import { useReply } from '../../lib/use-reply';
import { showSuspect, useLinkedModule } from '../../stores/history';
import './history.css';

const FIRST_PAGE = 30;
const FURTHER_PAGE = 200;
const FILTERS = [
  ['notable', 'Main events'],
  ['finding', 'Scan findings'],
  ['panic', 'Kernel panics'],
  ['change', 'Changes'],
  ['install', 'Installs'],
  ['action', 'Castellan’s actions'],
  ['scan', 'Scans'],
  ['all', 'Everything'],
] as const;

const NO_PANIC_ON_RECORD =
  'Castellan has seen no report of a kernel panic in this period. That does not prove that there was no panic: macOS deletes old reports, and only an administrator can read them.';

const bringIntoView = (row: HTMLElement | null): void => void row?.scrollIntoView({ block: 'center' });

function EventRow({ event, isSought }: { event: HistoryEvent; isSought: boolean }) {
  const { time, kind, title, detail, state } = event;
  return (
    <div className="row event" ref={isSought ? bringIntoView : undefined}>
      {kind === 'install' ? (
        <ArrowDownToLine className="muted" size={18} aria-hidden />
      ) : (
        <StateIcon state={state} />
      )}
      <div className="event-text">
        <RowText title={title} subtitle={detail} />
        {suspectsOf(event).map((id) => (
          <Button key={id} onClick={() => showSuspect(id)}>
            Show {id} in Extensions
          </Button>
        ))}
      </div>
      {kind !== 'install' && <span className="visually-hidden">{STATE_WORDS[state]}</span>}
      <time className="row-time" dateTime={time}>
        {dateAndTime(time)}
      </time>
      <LogLinkButton link={linkOfEvent(event)} about={title} />
    </div>
  );
}

const reveal = (field: HTMLInputElement | null): void => field?.focus();

export function Timeline({
  revision,
  since,
  opensAtPanic,
}: {
  revision: string;
  since: string | null;
  opensAtPanic: boolean;
}) {
  const module = useLinkedModule();
  const [show, setShow] = useState<HistoryQuery['show']>(
    opensAtPanic ? 'panic' : module ? 'scan' : 'notable',
  );
  const [search, setSearch] = useState(module ?? '');
  const [limit, setLimit] = useState(FIRST_PAGE);
  const query = { show, search: useDeferredValue(search), since, limit };
  const reply = useReply('history:query', revision, query);
  const controls = (
    <div className="timeline-controls">
      <input
        type="search"
        aria-label="Search the history"
        placeholder="Search"
        maxLength={200}
        ref={module ? reveal : undefined}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <Select label="Show" value={show} options={FILTERS} onChange={setShow} />
      <Button onClick={() => void request('history:export', { query, format: 'csv' })}>Export CSV…</Button>
      <Button onClick={() => void request('history:export', { query, format: 'json' })}>Export JSON…</Button>
    </div>
  );
  return (
    <Group title="Timeline">
      {controls}
      {!reply?.ok && <p className="empty">{reply?.error ?? 'Reading…'}</p>}
      {reply?.ok && reply.value.events.length === 0 && (
        <p className="empty">
          {show === 'panic' && search === '' ? NO_PANIC_ON_RECORD : 'Nothing in this period matches.'}
        </p>
      )}
      {reply?.ok &&
        reply.value.events.map((event, index) => (
          <EventRow key={index} event={event} isSought={opensAtPanic && show === 'panic' && index === 0} />
        ))}
      {reply?.ok && reply.value.hasMore && (
        <div className="row centred">
          <Button onClick={() => setLimit(limit + FURTHER_PAGE)}>Show Older Events</Button>
        </div>
      )}
    </Group>
  );
}
