// The log queries that the user keeps, in the settings.
import { isReadyQuery } from '../../api/log-queries';
import {
  MOST_PREDICATE_CHARACTERS,
  MOST_QUERY_NAME_CHARACTERS,
  type SavedQuery,
} from '../../api/log-request';
import { Refusal } from '../../base/errors';
import type { SettingsStore } from '../settings/settings';

const keyOf = (name: string): string => name.trim().normalize().toLowerCase();

export const findQuery = (queries: readonly SavedQuery[], name: string): SavedQuery | undefined =>
  queries.find((query) => keyOf(query.name) === keyOf(name));

function faultOf({ name, predicate }: SavedQuery): string | null {
  if (name === '') return 'Give the query a name.';
  if (name.length > MOST_QUERY_NAME_CHARACTERS)
    return `A query’s name can have at most ${MOST_QUERY_NAME_CHARACTERS} characters.`;
  // The command line would take it for a flag.
  if (/^-|\p{Cc}/u.test(name))
    return 'A query’s name must be one line of text, and cannot begin with a hyphen.';
  if (isReadyQuery(keyOf(name))) return `“${name}” is the name of a ready-made query. Choose another name.`;
  if (predicate.trim() === '') return 'Type the predicate, which says which entries the query shows.';
  if (predicate.length > MOST_PREDICATE_CHARACTERS)
    return `A predicate can have at most ${MOST_PREDICATE_CHARACTERS} characters.`;
  return null;
}

/** Only the query named by `replaces` is ever overwritten. */
export async function saveQuery(
  settings: SettingsStore,
  wanted: SavedQuery,
  replaces: string | null,
): Promise<SavedQuery> {
  const query = { name: wanted.name.trim(), predicate: wanted.predicate };
  const fault = faultOf(query);
  if (fault) throw new Refusal(fault);
  await settings.change(({ savedLogQueries }) => {
    const replaced = replaces === null ? undefined : findQuery(savedLogQueries, replaces);
    const others = savedLogQueries.filter((each) => each !== replaced);
    if (findQuery(others, query.name))
      throw new Refusal(`You already have a query named “${query.name}”. Choose another name.`);
    return { savedLogQueries: [...others, query].sort((a, b) => a.name.localeCompare(b.name)) };
  });
  return query;
}

export const deleteQuery = (settings: SettingsStore, name: string): Promise<void> =>
  settings.change(({ savedLogQueries }) => {
    const deleted = findQuery(savedLogQueries, name);
    if (!deleted) throw new Refusal(`You have no saved query named “${name}”.`);
    return { savedLogQueries: savedLogQueries.filter((each) => each !== deleted) };
  });
