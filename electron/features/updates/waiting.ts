// What earlier updates mean for this check.
import type { Journal } from '../../actions/journal';
import type { Check } from '../../api/status';
import { daysBetween } from '../../base/time';
import { kindOfUpdate, type OfferedUpdate } from '../../macos/softwareupdate-list';
import { CHECK_IDS, isBehind, updateIntentSchema } from './versions';

// After this long, one more try is worth a password.
const MOST_DAYS_OF_WAITING = 3;
const WAITING_ADVICE = {
  text: 'Waiting for Apple. An update has been tried and changed nothing, so trying again will not help yet. While automatic updates are on, macOS installs the new version by itself.',
};

/** Marks a check that an update has failed to move, for as long as its versions stay as they were then. */
export function withWaitingForApple(
  checks: Check[],
  journal: Journal,
  now: string,
  offered: readonly OfferedUpdate[] = [],
): Check[] {
  const recent = journal
    .recent('update', 'ask-apple')
    .filter(({ result }) => result && result.outcome !== 'cancelled');
  const last = recent.find(({ name }) => name === 'update');
  const { before, route } = updateIntentSchema.safeParse(last?.intent).data ?? {};
  if (!before || !last?.result?.waitingForApple) return checks;
  const { changes } = last.result;
  const isUntried = (update: OfferedUpdate): boolean =>
    kindOfUpdate(update) in CHECK_IDS && !route?.installs.some(({ label }) => label === update.label);
  if (offered.some(isUntried) || daysBetween(last.startedAt, now) > MOST_DAYS_OF_WAITING) return checks;

  // Asking Apple warns when iCloud has a newer XProtect for this Mac, so the wait for that is over.
  const isOnOffer = recent.slice(0, recent.indexOf(last)).some(({ result }) => result?.state === 'warn');

  function isWaiting(check: Check): boolean {
    if (isOnOffer && check.id === CHECK_IDS.xprotect) return false;
    const tried = check.id === CHECK_IDS.xprotect ? before?.xprotect : before?.remediator;
    const change = changes.find(({ id }) => id === check.id);
    return (
      isBehind(check) &&
      change !== undefined &&
      change.after === check.installed &&
      tried?.expected === check.expected
    );
  }
  return checks.map((check) =>
    isWaiting(check) ? { ...check, waitingForApple: true, advice: WAITING_ADVICE } : check,
  );
}
