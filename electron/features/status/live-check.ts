import { abandonedActions, STILL_RUNNING } from '../../actions/journal';
import type { Results } from '../../api/status';
import { settleAbandoned } from '../actions';
import type { ReadOptions } from '../areas';
import { recordReadings } from '../history/record';
import { COPY_FACTS, installedOf } from '../rules/copies';
import { trackRules } from '../rules/track';
import type { Records, Subject } from '../subject';
import { withWaitingForApple } from '../updates/waiting';
import { awaitFacts } from './facts';
import { runStatus, type StatusRun } from './run-status';

/** A check of this very Mac, which unlike that of a snapshot reads and writes the user's records. */
export async function checkLiveMac(
  subject: Subject,
  { journal, timeline, rules, notify }: Records,
  options: ReadOptions<Results>,
): Promise<StatusRun> {
  const { host } = subject;
  const abandoned = await abandonedActions(host, journal);
  if (abandoned.stillRunning) notify(STILL_RUNNING);
  const observedAt = host.now();
  const status = await runStatus(subject, options);
  if (rules.isUsable())
    await trackRules(host, rules, installedOf(await awaitFacts(status.facts, COPY_FACTS)), { observedAt });

  for (const entry of options.quick ? [] : abandoned.entries) {
    const { title, result } = await settleAbandoned(entry, subject, status);
    journal.end(entry.id, title, result);
    notify(`Castellan quit during its last action. ${result.summary}`);
  }
  await recordReadings(status, host, timeline);
  const offered = (await status.facts.offered).value;
  const checks = withWaitingForApple(status.report.checks, journal, host.now(), offered);
  return { ...status, report: { ...status.report, checks } };
}
