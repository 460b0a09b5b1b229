import { ageInWords, HOUR_MS, plural } from '../../api/format';
import type { Check, Results, Scope, StatusReport } from '../../api/status';
import type { Policy } from '../settings/policy';
import { withdrawn } from '../verdict/merge';
import { heldToProfile } from '../verdict/profile';
import { isPlain, PROFILE_CHECK_ID, reportOf, THIS_MAC } from '../verdict/report';

export const DEFAULT_MAX_AGE_HOURS = 48;

interface CachedRequest {
  scope: Scope;
  nowMs: number;
  maxAgeHours: number;
}

function whyExpired(checkedAt: string, { nowMs, maxAgeHours }: CachedRequest): string | null {
  const ageMs = nowMs - Date.parse(checkedAt);
  if (ageMs >= 0 && ageMs <= maxAgeHours * HOUR_MS) return null;
  return ageMs < 0
    ? 'The stored result is dated in the future, so check this Mac’s clock.'
    : `The stored result is from ${ageInWords(ageMs)}, past the limit of ${plural(maxAgeHours, 'hour')}.`;
}

/** The stored result with its age. Each area ages by itself, and a row that cannot be trusted loses its verdict. */
export function cachedReport(
  { results, problem, policy }: { results: Results; problem: string | null; policy: Policy },
  everyCheck: readonly Check[],
  request: CachedRequest,
): StatusReport {
  const { scope, nowMs, maxAgeHours } = request;
  const frame = Number.isNaN(Date.parse(results.frame?.checkedAt ?? '')) ? null : results.frame;
  const command = scope === 'all' ? 'castellan status --all' : 'castellan status';
  const nothingStored = problem
    ? `The stored result could not be used: ${problem}.`
    : `No result is stored. Run ${command} first, as the same user.`;

  const storedOrWithdrawn = (blank: Check): Check => {
    const stored = results.checks.find(({ id }) => id === blank.id);
    const checkedAt = isPlain(blank) ? frame?.checkedAt : stored?.checkedAt;
    if (checkedAt === undefined)
      return stored?.reason === 'not-stored' ? stored : withdrawn(blank, 'not-stored', nothingStored);
    const expiry = whyExpired(checkedAt, request);
    if (expiry) return withdrawn(blank, 'expired', expiry);
    return stored ?? withdrawn(blank, 'not-stored', 'The stored result does not have this check.');
  };
  // Today's profile says what is required, as a check that was never stored cannot.
  const checks = [...everyCheck, ...results.checks.filter(({ id }) => id === PROFILE_CHECK_ID)].map((blank) =>
    heldToProfile(storedOrWithdrawn(blank), policy),
  );
  const report = reportOf({ frame, checks }, scope, THIS_MAC);
  const plain = checks.filter(isPlain);
  const isWithdrawn = plain.every(({ reason }) => reason === 'expired' || reason === 'not-stored');
  return {
    ...report,
    // Its cause says more than the name of every check would.
    ...(isWithdrawn && { about: undefined, ...(report.state !== 'fail' && { headline: plain[0]?.summary }) }),
    cached: {
      ageSeconds: frame && Math.floor((nowMs - Date.parse(report.checkedAt)) / 1000),
      maxAgeSeconds: (maxAgeHours * HOUR_MS) / 1000,
    },
  };
}

/** Null when nothing was stored, as `checkedAt` is then only the time of asking. */
export const timeOfCheck = ({ cached, checkedAt }: StatusReport): string | null =>
  cached?.ageSeconds === null ? null : checkedAt;

export function describeAge({ cached }: StatusReport): string | null {
  return !cached || cached.ageSeconds === null
    ? null
    : `Stored result, checked ${ageInWords(cached.ageSeconds * 1000)}.`;
}
