// `castellan logs`: which query is meant, and the saved ones.
import { isPrivateQuery, isReadyQuery, LOG_QUERIES, usualPeriodOf } from '../api/log-queries';
import { LOG_QUERY_IDS, type SavedQuery } from '../api/log-request';
import { Refusal } from '../base/errors';
import { printable } from '../base/text';
import { deleteQuery, findQuery, saveQuery } from '../features/logs/saved-queries';
import type { SettingsStore } from '../features/settings/settings';
import { printLog, type LogFlags } from './print-log';
import { withCastellan } from './session';
import { warn } from './terminal';

export interface QueryFlags extends LogFlags {
  list?: boolean;
  save?: string;
  delete?: string;
}

const withSettings = <Result>(work: (settings: SettingsStore) => Result | Promise<Result>): Promise<Result> =>
  withCastellan(async ({ settings }) => work(settings));

function savedQuery(settings: SettingsStore, name: string): SavedQuery {
  const query = findQuery(settings.read().savedLogQueries, name);
  if (query) return query;
  throw new Refusal(
    `You have no saved query named “${name}”. \`castellan logs --list\` shows the ready-made and saved queries.`,
  );
}

function list(settings: SettingsStore, { json }: QueryFlags): void {
  const ready = LOG_QUERY_IDS.map((name) => {
    const { about, predicate } = LOG_QUERIES[name];
    const caveat = isPrivateQuery(name) ? ' Snapshots do not hold this query.' : '';
    return {
      name,
      predicate,
      saved: false,
      about: `${about} Default period: ${usualPeriodOf(name)}.${caveat}`,
    };
  });
  const saved = settings.read().savedLogQueries.map(({ name, predicate }) => ({
    name,
    predicate,
    saved: true,
    about: `Saved by you: ${predicate}`,
  }));
  for (const query of [...ready, ...saved])
    process.stdout.write(
      json ? `${JSON.stringify(query)}\n` : `${printable(query.name)}\n  ${printable(query.about)}\n`,
    );
}

async function save(
  settings: SettingsStore,
  name: string,
  oldName?: string,
  predicate?: string,
): Promise<void> {
  const old = oldName === undefined ? undefined : savedQuery(settings, oldName);
  const wanted = predicate ?? old?.predicate;
  if (wanted === undefined)
    throw new Refusal('--save needs --predicate, or the name of a saved query to rename.');
  const saved = await saveQuery(settings, { name, predicate: wanted }, old?.name ?? name);
  warn(`Saved the query “${saved.name}”.`);
}

export async function runLogs(name: string | undefined, flags: QueryFlags): Promise<void> {
  const { save: savedName, delete: deletedName, predicate, from, last, start, end } = flags;
  if (flags.list) return withSettings((settings) => list(settings, flags));
  if (savedName !== undefined) return withSettings((settings) => save(settings, savedName, name, predicate));
  if (deletedName !== undefined) {
    await withSettings((settings) => deleteQuery(settings, deletedName));
    return warn(`Deleted the query “${deletedName}”.`);
  }
  if (name === undefined) return printLog(name, flags);
  if (isReadyQuery(name)) {
    const hasPeriod = (from ?? last ?? start ?? end) !== undefined;
    return printLog(name, hasPeriod ? flags : { ...flags, last: usualPeriodOf(name) });
  }
  const query = await withSettings((settings) => savedQuery(settings, name));
  if (predicate !== undefined) throw new Refusal(`--predicate cannot be used with the query ${name}.`);
  return printLog(undefined, { ...flags, predicate: query.predicate });
}
