// "I know" changes what the window leads with and what it notifies of. It never changes what was found.
import { needingAttention, type CheckState } from '../../api/finding';
import { parseJsonOrNull } from '../../base/json';
import { listOf } from '../../base/loose';
import type { Check } from '../../api/status';
import { joinWithAnd } from '../../base/text';
import { answerOf, doubtsOf } from '../verdict/headline';
import type { Settings, SettingsStore } from './settings';

/** A summary may count days or gigabytes, so it stands for what was found only where nothing else does. */
const partsOf = ({ state, causes, installed, expected, reason, summary }: Check): unknown[] =>
  causes
    ? [state, ...causes]
    : installed
      ? [state, installed, expected ?? null, reason ?? null]
      : [state, summary];

export const acknowledgedParts = (id: string, { acknowledged }: Settings): readonly unknown[] =>
  listOf(parseJsonOrNull(acknowledged[id] ?? ''));

/** One of two known faults may go without the other becoming news. What a profile requires cannot be set aside. */
function isAcknowledged(check: Check, settings: Settings): boolean {
  if (check.required) return false;
  const known = acknowledgedParts(check.id, settings);
  return partsOf(check).every((part) => known.includes(part));
}

export function acknowledge(store: SettingsStore, check: Check, known: boolean): Promise<void> {
  return store.change(({ acknowledged }) => {
    const others = Object.entries(acknowledged).filter(([id]) => id !== check.id);
    return {
      acknowledged: Object.fromEntries(
        known ? [...others, [check.id, JSON.stringify(partsOf(check))]] : others,
      ),
    };
  });
}

function stillAcknowledged(checks: readonly Check[], settings: Settings): Settings['acknowledged'] {
  const kept = Object.entries(settings.acknowledged).flatMap(([id, value]) => {
    const check = checks.find((candidate) => candidate.id === id);
    if (!check || check.state === 'unknown' || (check.quick && check.installed)) return [[id, value]];
    return isAcknowledged(check, settings) ? [[id, JSON.stringify(partsOf(check))]] : [];
  });
  return Object.fromEntries(kept);
}

/** Forgotten for good, so that a fault which is fixed and comes back is news again. A failed probe is no new value. */
export async function expireAcknowledgements(store: SettingsStore, checks: readonly Check[]): Promise<void> {
  const settings = store.read();
  if (JSON.stringify(stillAcknowledged(checks, settings)) === JSON.stringify(settings.acknowledged)) return;
  await store.change((current) => ({ acknowledged: stillAcknowledged(checks, current) }));
}

function answerApartFrom(
  knownIds: readonly string[],
  checks: readonly Check[],
): { state: CheckState; headline: string } {
  const rest = checks.filter(({ id }) => !knownIds.includes(id));
  const { state, headline } = answerOf(rest);
  const isQualified = state === 'pass' && rest.some(({ isCaveat }) => isCaveat);
  if (knownIds.length === 0) return { state: isQualified ? 'info' : state, headline };
  const known = `You know about ${joinWithAnd(checks.filter(({ id }) => knownIds.includes(id)).map(({ title }) => title))}.`;
  if (state !== 'pass') return { state, headline: `${headline} ${known}` };
  return { state: 'info', headline: `Nothing new needs attention. ${known} ${doubtsOf(rest)}`.trim() };
}

/** What the window leads with, badges and notifies of. `settings` is null for a Mac that is not the user's own. */
export function attentionOf(checks: readonly Check[], settings: Settings | null) {
  const acknowledgedIds = checks
    .filter((check) => settings && isAcknowledged(check, settings))
    .map(({ id }) => id);
  return {
    acknowledgedIds,
    attentionIds: needingAttention(checks)
      .map(({ id }) => id)
      .filter((id) => !acknowledgedIds.includes(id)),
    answer: answerApartFrom(acknowledgedIds, checks),
  };
}
