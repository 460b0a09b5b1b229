import { useEffect } from 'react';
import { dateAndTime, plural } from '../../../electron/api/format';
import type { HistoryEvent, HistoryQuery } from '../../../electron/api/history';
import type { Kext, KextReport } from '../../../electron/api/kexts';
import { suspectsOf } from '../../../electron/api/panics';
import { Notice } from '../../components/notice';
import { useReply } from '../../lib/use-reply';
import { useLinkedSuspect } from '../../stores/history';
import { useStatus } from '../../stores/status';

const PANICS: HistoryQuery = { show: 'panic', search: '', since: null, limit: null };

export const rowIdOf = ({ path, id }: Kext): string => `kext-${encodeURIComponent(path ?? id)}`;

/** For a kext, the panics whose reports point to it, newest first. */
export function usePanicsOf(): (kext: Kext) => HistoryEvent[] {
  const reply = useReply(
    'history:query',
    useStatus(({ sourceRevision }) => sourceRevision),
    PANICS,
  );
  return ({ id }) => (reply?.ok ? reply.value.events.filter((event) => suspectsOf(event).includes(id)) : []);
}

export function PanicNote({ panics }: { panics: readonly HistoryEvent[] }) {
  const [latest] = panics;
  if (!latest) return null;
  return (
    <p>
      This extension was running when macOS crashed ({plural(panics.length, 'kernel panic')}, most recently on{' '}
      {dateAndTime(latest.time)}), and macOS’s report points to it. That makes the extension a suspect, but is
      not proof.
    </p>
  );
}

function openRow(rowId: string): void {
  const row = document.getElementById(rowId);
  if (!(row instanceof HTMLDetailsElement)) return;
  row.open = true;
  row.scrollIntoView({ block: 'start' });
  row.querySelector('summary')?.focus();
}

/** Opens the row that History linked to, or says that there is none. */
export function LinkedSuspect({ report }: { report: KextReport }) {
  const id = useLinkedSuspect();
  const copies = report.kexts.filter((kext) => kext.id === id);
  const kext = copies.find(({ verdict }) => verdict !== 'stale-copy') ?? copies[0];
  const rowId = kext && rowIdOf(kext);
  useEffect(() => {
    if (rowId) openRow(rowId);
  }, [rowId]);
  if (id === null || kext) return null;
  return (
    <Notice state="info">
      The kernel panic’s report points to {id}, which is not in this list. The extension may have been removed
      since.
    </Notice>
  );
}
