import type { CheckState } from '../../api/finding';
import { ageAt, DAY_MS } from '../../api/format';
import type {
  HistoryEvent,
  HistoryOverview,
  HistoryPage,
  HistoryQuery,
  ModuleScans,
  XProtectArrival,
} from '../../api/history';
import { suspectsOf } from '../../api/panics';
import { joinWithAnd } from '../../base/text';
import { daysBetween, isoTime } from '../../base/time';
import type { Subject } from '../subject';
import { importRecords, recordOnce } from './record';
import { createMemoryTimeline, type Timeline } from './timeline';

// Remediator runs its slowest modules once a week.
const MODULE_SPAN_DAYS = 7;
const SEVERITY: Partial<Record<CheckState, number>> = { fail: 3, warn: 2, pass: 1 };
// Early install records give XProtect's version as "1.0", whatever it was.
const PLAUSIBLE_XPROTECT = /^\d{4,}$/;

export interface History {
  page(query: HistoryQuery): HistoryPage;
  overview(spanDays: number | null): HistoryOverview;
}

function scansByModule(timeline: Timeline, since: string): ModuleScans[] {
  const severity = (state: CheckState): number => SEVERITY[state] ?? 0;
  const modules = new Map<string, ModuleScans>();
  for (const { subject, time, state, detail } of timeline.query({
    show: 'scan',
    search: '',
    since,
    limit: null,
  })) {
    const summary = modules.get(subject) ?? {
      module: subject,
      count: 0,
      lastAt: time,
      state,
      status: detail,
    };
    modules.set(subject, {
      ...summary,
      count: summary.count + 1,
      ...(severity(state) > severity(summary.state) && { state, status: detail }),
    });
  }
  const isTrouble = ({ state }: ModuleScans): number => Math.max(severity(state), 1);
  return [...modules.values()].sort((a, b) => isTrouble(b) - isTrouble(a) || (a.module < b.module ? -1 : 1));
}

function arrivals(timeline: Timeline, since: string | null): XProtectArrival[] {
  return timeline
    .xprotectVersions(since)
    .filter(({ version }) => PLAUSIBLE_XPROTECT.test(version))
    .map(({ version, time, releasedAt }) => ({
      version,
      installedAt: time,
      // iCloud and prereleases can be ahead of the date that SOFA gives.
      daysToArrive:
        releasedAt === null ? null : Math.round(Math.max(0, daysBetween(releasedAt, time)) * 10) / 10,
    }));
}

function panicHeadline(panic: HistoryEvent, now: string): string {
  const suspects = suspectsOf(panic);
  const crash = `macOS crashed ${ageAt(panic.time, now)}, and this Mac restarted. Such a crash is called a kernel panic.`;
  if (suspects.length === 0) return crash;
  const noun = suspects.length === 1 ? 'kernel extension (driver)' : 'kernel extensions (drivers)';
  return `${crash} The crash report points to the ${noun} ${joinWithAnd(suspects)}, but that is not proof.`;
}

function headlineOf(latest: HistoryEvent | undefined, now: string): string {
  if (!latest) return 'Nothing has been recorded yet.';
  if (latest.kind === 'panic') return panicHeadline(latest, now);
  // An action's title only names it. Its detail says what came of it.
  const what = latest.kind === 'action' ? latest.detail : `${latest.title}.`;
  return `The latest event was ${ageAt(latest.time, now)}. ${what}`;
}

/** `stored` is null for a snapshot, and when there is no database. */
export async function openHistory(
  subject: Subject,
  stored: Timeline | null,
  signal?: AbortSignal,
): Promise<History> {
  const timeline = stored ?? createMemoryTimeline();
  const problems = stored
    ? await importRecords(subject.host, stored)
    : await recordOnce(subject, timeline, signal);
  return {
    page(query) {
      // Someone who searches for an app's name expects to find it, routine or not.
      const show = query.show === 'notable' && query.search.trim() !== '' ? 'all' : query.show;
      const events = timeline.query({ ...query, show, limit: query.limit && query.limit + 1 });
      return {
        events: events.slice(0, query.limit ?? undefined),
        hasMore: events.length > (query.limit ?? Infinity),
      };
    },
    overview(spanDays) {
      const now = subject.host.now();
      const daysAgo = (days: number): string => isoTime(Date.parse(now) - days * DAY_MS);
      const since = spanDays === null ? null : daysAgo(spanDays);
      const [latest] = timeline.query({ show: 'notable', search: '', since: null, limit: 1 });
      return {
        now,
        headline: headlineOf(latest, now),
        panic: latest?.kind === 'panic' ? latest : null,
        xprotect: arrivals(timeline, since),
        expected: timeline.expectedVersions(),
        findings: timeline.query({ show: 'finding', search: '', since, limit: null }),
        modules: scansByModule(timeline, daysAgo(MODULE_SPAN_DAYS)),
        moduleSpanDays: MODULE_SPAN_DAYS,
        problems,
      };
    },
  };
}
