// Which entries of the log a row of another view is about.
import type { Finding } from './finding';
import { MINUTE_MS } from './format';
import type { HistoryEvent } from './history';
import type { Inspection } from './inspection';
import type { Item } from './items';
import { RECORDED_PERIOD, shareRecorded, usualPeriodOf } from './log-queries';
import { NO_FILTER, type LogFilter, type LogQueryId, type LogRequest, type SoughtEntry } from './log-request';

export interface LogLink {
  query: LogQueryId | { predicate: string };
  search?: string;
  span?: { startMs: number; endMs: number };
  /** For an entry whose time is not known, and may be older than the query's usual period. */
  period?: string;
  /** Without it, the newest entry is selected. */
  sought?: SoughtEntry;
}

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** `log` records its own arguments, so a search for text alone would find itself. */
function byOrAbout(process: string, texts: string[], option = ''): LogLink {
  const mentions = [...new Set(texts)].map((text) => `eventMessage CONTAINS${option} ${quoted(text)}`);
  const about = `(${mentions.join(' OR ')}) AND process != "log"`;
  return { query: { predicate: `process == ${quoted(process)} OR (${about})` } };
}

function around(
  link: LogLink,
  timeMs: number,
  text: string | null,
  minutesBefore: number,
  minutesAfter: number,
): LogLink {
  const after = (minutes: number): number => Math.max(0, timeMs + minutes * MINUTE_MS);
  return {
    ...link,
    span: { startMs: after(-minutesBefore), endMs: after(minutesAfter) },
    sought: { timeMs: after(0), text },
  };
}

const SOFTWARE_UPDATE: LogLink = { query: 'software-update' };
const START_UP: LogLink = { query: 'start-up', period: '30d' };

const BY_CHECK = new Map<string, LogLink>(
  Object.entries({
    xprotect: { query: 'xprotect' },
    'xprotect-remediator': { query: 'software-update', search: 'XProtect' },
    'xprotect-scans': { query: 'scans' },
    'remediator-scans': { query: 'scans' },
    macos: SOFTWARE_UPDATE,
    safari: SOFTWARE_UPDATE,
    kexts: { query: 'kexts', period: 'boot' },
    backups: { query: 'time-machine' },
    firmware: SOFTWARE_UPDATE,
    ibridge: SOFTWARE_UPDATE,
    'automatic-updates': SOFTWARE_UPDATE,
    mrt: { query: 'software-update', search: 'MRT' },
    'gatekeeper-data': { query: 'software-update', search: 'Gatekeeper' },
    // These are set only in Recovery, and so change only with a start-up.
    'secure-boot': START_UP,
    sip: START_UP,
    ssv: START_UP,
    gatekeeper: { query: 'gatekeeper' },
    firewall: { query: { predicate: 'subsystem == "com.apple.alf" OR process == "socketfilterfw"' } },
    filevault: byOrAbout('fdesetup', ['FileVault'], '[c]'),
  } satisfies Record<string, LogLink>),
);

/** Evidence from the log lists each entry as its time and its text. */
function loggedIn({ evidence }: Pick<Finding, 'evidence'>): { timeMs: number; text: string }[] {
  return evidence
    .filter(({ source }) => source.includes('log show'))
    .flatMap(({ output }) => [...output.matchAll(/^(\d{4}-\S+Z) {2}(.{1,200})/gm)])
    .map(([, time = '', text = '']) => ({ timeMs: Date.parse(time), text }))
    .filter(({ timeMs }) => !Number.isNaN(timeMs));
}

/** The verdict rests on the last backup in the evidence, unless that was cut short. */
export function linkOfBackup(finding: Pick<Finding, 'evidence'>): LogLink {
  const last = loggedIn(finding).at(-1);
  if (!last || finding.evidence.some(({ output }) => output.endsWith('…'))) return { query: 'backups' };
  return around({ query: 'time-machine' }, last.timeMs, last.text, 60, 15);
}

const linkOfScan = (module: string, timeMs: number): LogLink =>
  around({ query: 'scans', search: module }, timeMs, '', 1, 1);

/** The scan that the summary names, if it names one. */
function linkOfScans(check: Pick<Finding, 'summary' | 'evidence'>): LogLink {
  for (const { timeMs, text } of loggedIn(check)) {
    const [, module, status] = /^(.+?) {2}(.+) \(/.exec(text) ?? [];
    if (module && check.summary.includes(`${module} (${status})`)) return linkOfScan(module, timeMs);
  }
  return { query: 'scans' };
}

export function linkOfCheck(check: Pick<Finding, 'id' | 'summary' | 'evidence'>): LogLink | null {
  if (check.id === 'backups') return linkOfBackup(check);
  return check.id === 'remediator-scans' ? linkOfScans(check) : (BY_CHECK.get(check.id) ?? null);
}

export const linkOfKext = (id: string): LogLink => ({ query: 'kexts', search: id, period: 'boot' });

export const linkOfItem = ({ id }: Pick<Item, 'id'>): LogLink => ({
  query: {
    predicate: `(eventMessage CONTAINS ${quoted(id)} OR subsystem CONTAINS ${quoted(id)}) AND process != "log"`,
  },
});

export function linkOfInspection({ kind, name, identifier }: Inspection): LogLink {
  const stem = kind === 'program' ? name : name.replace(/\.\w+$/, '');
  return kind === 'kext' ? linkOfKext(identifier ?? stem) : byOrAbout(stem, [name, identifier ?? name]);
}

export function linkOfEvent({ kind, subject, time }: HistoryEvent): LogLink | null {
  const timeMs = Date.parse(time);
  if (kind === 'scan') return linkOfScan(subject, timeMs);
  const link = BY_CHECK.get(subject);
  if (kind === 'panic') return around(START_UP, timeMs, null, 15, 15);
  if (kind === 'install') return link ? around(link, timeMs, null, 60, 15) : null;
  // A change is dated by the check that noticed it, which may be hours later.
  if (kind === 'change') return link ? around(link, timeMs, null, 24 * 60, 1) : null;
  // No ready-made query is about background items.
  if (subject.includes('item')) return null;
  const query = subject.includes('kext') ? 'kexts' : subject === 'read-scans' ? 'scans' : 'xprotect';
  return around({ query }, timeMs, null, 15, 15);
}

/** What to read for a link. `capturedAt` is the time of the snapshot on show, or null for the Mac itself. */
export function readingOf(
  { query, search = '', span, period, sought = { timeMs: null, text: null } }: LogLink,
  capturedAt: string | null,
): { query: LogLink['query']; range: LogRequest['range']; filter: LogFilter; sought: SoughtEntry } {
  const usual = typeof query === 'string' ? usualPeriodOf(query) : RECORDED_PERIOD;
  const filter = { ...NO_FILTER, search };
  if (capturedAt === null) return { query, range: span ?? period ?? usual, filter, sought };
  // A snapshot holds a week of backups' results, but only 36 hours of their steps.
  const moment = { startMs: sought.timeMs, endMs: sought.timeMs };
  if (query === 'time-machine' && shareRecorded(moment, capturedAt) === 'none')
    return { query: 'backups', range: usualPeriodOf('backups'), filter, sought };
  // A snapshot holds one period, so there the span can only filter it.
  return { query, range: usual, filter: { ...filter, ...span }, sought };
}
