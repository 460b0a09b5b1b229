// Reads areas, and turns what they find into checks that are dated, filtered by the profile, and kept.
import { setMaxListeners } from 'node:events';
import { AREA_IDS, type AreaId, type AreaReports } from '../../api/areas';
import type { Results, Scope, StatusReport } from '../../api/status';
import { messageOf } from '../../base/errors';
import { loadArea, type Area, type AreaReading, type CheckIdentity, type Verdict } from '../areas';
import { readPolicy, type Policy } from '../settings/policy';
import type { Subject } from '../subject';
import { notChecked } from './merge';
import { heldToProfile, ignored, unansweredRequirements } from './profile';
import { reportOf } from './report';

export interface ExamineOptions<Report> {
  quick?: boolean;
  signal?: AbortSignal;
  /** `results` always has every check of the area. Those that are still to come have no `checkedAt`. */
  onProgress?(progress: { results: Results; report?: Report; note?: string }): void;
}

/** Only an id that security does not have makes the other areas load. */
async function strangeIdsOf({ requiredChecks }: Policy, own: readonly CheckIdentity[]): Promise<string[]> {
  const notIn = (checks: readonly CheckIdentity[]): string[] =>
    [...(requiredChecks ?? [])].filter((id) => !checks.some((check) => check.id === id));
  return notIn(own).length === 0 ? [] : notIn(await everyCheck());
}

/** An area that throws has been tried, so its checks are unknown and do not keep an older pass. */
function failedWith(error: unknown): Verdict {
  return {
    state: 'unknown',
    summary: `Could not tell, because the check failed (${messageOf(error)}).`,
    evidence: [],
  };
}

/** Reads one area as `read` does, and keeps the result. What a stopped reading had found is kept too. */
export async function examineWith<Id extends AreaId, Reading extends AreaReading<Id>>(
  id: Id,
  area: Omit<Area<Id>, 'read'> & { read(...args: Parameters<Area<Id>['read']>): Promise<Reading> },
  subject: Subject,
  { quick, signal, onProgress }: ExamineOptions<AreaReports[Id]> = {},
): Promise<{ results: Results } & ({ reading: Reading } | { error: unknown })> {
  // Every running probe listens for the abort, which Node would take for a leak.
  if (signal) setMaxListeners(0, signal);
  const checkedAt = subject.host.now();
  const policy = await readPolicy(subject.host);
  const unanswered =
    id === 'security'
      ? unansweredRequirements(policy, await strangeIdsOf(policy, area.checks), checkedAt)
      : [];
  signal?.throwIfAborted();

  const resultsWith = (verdictOf: (id: string) => Verdict | undefined): Results['checks'] => [
    ...area.checks.map((identity) => {
      const verdict = ignored(identity, policy) ?? verdictOf(identity.id);
      const check = verdict ? { ...identity, ...verdict, area: id, checkedAt } : notChecked(identity, id);
      return heldToProfile(check, policy);
    }),
    ...unanswered,
  ];
  function resultsOf(report: AreaReports[Id]): Results {
    const verdicts = area.findings(report);
    return { frame: area.frame?.(report) ?? null, checks: resultsWith((check) => verdicts[check]) };
  }

  // Worked out only on demand, as a table of snapshots has no use for the partial results of each Mac.
  let latest: AreaReports[Id] | undefined;
  let whole: Results | undefined;
  const soFar = (): Results =>
    whole ?? (latest ? resultsOf(latest) : { frame: null, checks: resultsWith(() => undefined) });
  const keep = async (): Promise<void> => subject.records?.keep(id, soFar());
  const keepWhatWasFound = (): void => void keep();
  signal?.addEventListener('abort', keepWhatWasFound);
  onProgress?.({ results: soFar() });
  try {
    const reading = await area.read(subject, {
      quick,
      signal,
      onProgress(progress) {
        if (signal?.aborted) return;
        latest = progress.report ?? latest;
        onProgress?.({ ...progress, results: soFar() });
      },
    });
    signal?.throwIfAborted();
    whole = resultsOf(reading.report);
    return { results: whole, reading };
  } catch (error) {
    signal?.throwIfAborted();
    const found = new Map(
      soFar()
        .checks.filter((check) => check.checkedAt)
        .map((check) => [check.id, check]),
    );
    whole = { frame: null, checks: resultsWith((check) => found.get(check) ?? failedWith(error)) };
    return { results: whole, error };
  } finally {
    signal?.removeEventListener('abort', keepWhatWasFound);
    if (!signal?.aborted) await keep();
  }
}

export const examine = async <Id extends AreaId>(
  id: Id,
  subject: Subject,
  options?: ExamineOptions<AreaReports[Id]>,
) => examineWith(id, await loadArea(id), subject, options);

export async function checkMac(
  subject: Subject,
  scope: Scope,
  { areas, ...options }: Pick<ExamineOptions<never>, 'quick' | 'signal'> & { areas?: readonly AreaId[] } = {},
): Promise<StatusReport> {
  const ids = areas ?? (scope === 'all' ? AREA_IDS : ['security']);
  const all = await Promise.all(ids.map(async (id) => (await examine(id, subject, options)).results));
  const frame = all.find((results) => results.frame)?.frame ?? null;
  return reportOf({ frame, checks: all.flatMap(({ checks }) => checks) }, scope, subject.source);
}

/** Every check that there is, as it stands before it has been made. */
export async function everyCheck(): Promise<Results['checks']> {
  const byArea = AREA_IDS.map(async (id) => (await loadArea(id)).checks.map((each) => notChecked(each, id)));
  return (await Promise.all(byArea)).flat();
}
