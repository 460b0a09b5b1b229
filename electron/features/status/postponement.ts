import { DAY_MS } from '../../api/format';
import { isoTime } from '../../base/time';
import type { Verdict } from '../areas';
import type { DatedReference } from './expectation';

export interface Postponement {
  reason: 'deferred' | 'grace-period';
  /** Null when management defers an update without saying for how long. */
  dueAt: string | null;
}

/** The due date, if it still lies ahead. */
export function dueDateAfter(
  releasedAt: string | null | undefined,
  days: number,
  { now, sofa }: Pick<DatedReference, 'now' | 'sofa'>,
): string | null {
  const dueMs = Date.parse(releasedAt ?? '') + days * DAY_MS;
  // An old snapshot that is judged by today's feed is judged as of today.
  const nowMs = Math.max(Date.parse(now), Date.parse(sofa?.lastCheck ?? now));
  return days > 0 && dueMs > nowMs ? isoTime(dueMs) : null;
}

export function postponed(name: string, { reason, dueAt }: Postponement): Omit<Verdict, 'evidence'> {
  const why =
    reason === 'deferred'
      ? 'whoever manages this Mac has put the update off'
      : 'this Mac is still within its grace period for installing it';
  const due = dueAt
    ? `The update is due on ${dueAt.slice(0, 10)}.`
    : 'The date when the update is due is not known.';
  return { state: 'info', reason, ...(dueAt && { dueAt }), summary: `${name} is out, but ${why}. ${due}` };
}
