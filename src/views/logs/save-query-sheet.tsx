import { useState } from 'react';
import {
  MOST_PREDICATE_CHARACTERS,
  MOST_QUERY_NAME_CHARACTERS,
  NO_FILTER,
  type SavedQuery,
} from '../../../electron/api/log-request';
import { Button } from '../../components/button';
import { Sheet } from '../../components/sheet';
import { bridge } from '../../lib/bridge';
import { loadSavedQueries, readLog, useLogs } from '../../stores/logs';
import { showMessage } from '../../stores/shell';

/** A query with no name is a new one. */
export function SaveQuerySheet({ query, onClose }: { query: SavedQuery; onClose(): void }) {
  const [name, setName] = useState(query.name);
  const [predicate, setPredicate] = useState(query.predicate);
  const [error, setError] = useState<string | null>(null);
  const replaces = query.name || null;

  async function save(): Promise<void> {
    const outcome = await bridge.request('logs:save', { name, predicate, replaces });
    if (!outcome.ok) return setError(outcome.error);
    await loadSavedQueries();
    readLog({ query: `saved:${outcome.value.name}`, predicate }, NO_FILTER);
    onClose();
  }
  async function remove(): Promise<void> {
    const outcome = await bridge.request('logs:delete', query.name);
    if (!outcome.ok) return setError(outcome.error);
    // Its predicate stays in the field, so that a slip can be undone.
    useLogs.setState(({ form }) => ({ form: { ...form, query: 'custom' } }));
    showMessage({
      tone: 'done',
      text: `Deleted “${query.name}”. To keep the query after all, choose Save Query.`,
    });
    await loadSavedQueries();
    onClose();
  }

  const buttons = (
    <>
      {replaces && <Button onClick={() => void remove()}>Delete Query</Button>}
      <span className="spacer" />
      <Button onClick={onClose}>Cancel</Button>
      <Button primary onClick={() => void save()}>
        Save
      </Button>
    </>
  );
  return (
    <Sheet title={replaces ? 'Edit a Saved Query' : 'Save This Query'} onEscape={onClose} buttons={buttons}>
      <label className="query-field">
        Name
        <input
          type="text"
          maxLength={MOST_QUERY_NAME_CHARACTERS}
          value={name}
          onChange={(event) => setName(event.target.value)}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && void save()}
        />
      </label>
      <label className="query-field">
        Predicate (the rule that picks the entries)
        <textarea
          rows={4}
          maxLength={MOST_PREDICATE_CHARACTERS}
          value={predicate}
          onChange={(event) => setPredicate(event.target.value)}
        />
      </label>
      <p className="muted">
        Saved queries are listed below the ready-made ones. The period and the filters are not saved.
      </p>
      {error && (
        <p className="state-fail" role="alert">
          {error}
        </p>
      )}
    </Sheet>
  );
}
