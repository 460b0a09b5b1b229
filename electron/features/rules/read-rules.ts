// The report of what XProtect and Remediator know.
import { DAY_MS } from '../../api/format';
import type { HistoryEvent } from '../../api/history';
import type { Comparison, RulesReport } from '../../api/rules';
import { isoTime } from '../../base/time';
import { compareVersions } from '../../base/version';
import { scanEvents } from '../history/events';
import { readScanLog } from '../readings/scans';
import type { Subject } from '../subject';
import { familiesIn } from './compare';
import { readCurrent, type Current } from './current';
import { compareVersionsOf } from './describe';
import {
  entriesOf,
  PARTS,
  problemsOf,
  PRODUCT_NAMES,
  type Digest,
  type DigestStore,
  type Entry,
} from './digest';
import { sinceOf, type Seen } from './since';

// Remediator runs its slowest modules once a week.
const SCAN_SPAN_DAYS = 30;
const NO_RULES_IN_SNAPSHOT =
  'This file does not hold XProtect’s rules. Save a new file on that Mac to see them.';

const nameOf = ({ name }: Entry): string => name;
const familyKeyOf = ({ family }: Entry): string | undefined => family?.toUpperCase();

/** The digest of the version in use, or failing that of another copy that could be read. */
function chosenOf({ product, inUse, digests }: Current): Digest | null {
  const readable = digests.filter((digest) => entriesOf(digest, PARTS[product][0]));
  const isInUse = ({ version }: Digest): boolean => version === inUse;
  return readable.find(isInUse) ?? readable[0] ?? digests.find(isInUse) ?? null;
}

function problemsWith(current: Current, chosen: Digest | null): string[] {
  const { product, inUse, digests, copies } = current;
  const name = PRODUCT_NAMES[product];
  const problems = digests.flatMap(problemsOf).map((problem) => `${problem}.`);
  if (copies.length === 0) return [`No copy of ${name} could be read.`];
  if (copies.some(({ version }) => !digests.some((digest) => digest.version === version)))
    problems.push(`${name} changed while it was being read. Try again in a minute.`);
  if (chosen && chosen.version !== inUse) {
    const cause = inUse
      ? `${name} ${inUse} is in use, but could not be read`
      : 'The version in use is not known';
    problems.unshift(`${cause}. This is ${chosen.version}, from ${chosen.path}.`);
  }
  return problems;
}

/** From the version that is shown, back to the first that Castellan saw. */
function historyOf(store: DigestStore | undefined, shown: Digest | null): Seen[] {
  if (!store || !shown) return [];
  const arrivals = store.arrivals(shown.product);
  const start = arrivals.findIndex(({ version }) => version === shown.version);
  return (start < 0 ? [] : arrivals.slice(start)).map((arrival) => ({
    arrival,
    digest: store.digest(shown.product, arrival.version),
  }));
}

function betweenCopies({ copies, digests }: Current): Comparison | null {
  const [older, newer] = [...new Set(copies.map(({ version }) => version))].sort(compareVersions);
  if (!older || !newer) return null;
  const digestOf = (version: string) => digests.find((digest) => digest.version === version) ?? null;
  return compareVersionsOf('xprotect', [older, newer], digestOf, { namesBothEnds: true });
}

/** Newest first. The log is slow to read, so History serves if it has any. */
async function recentScans({ host, records }: Subject, signal?: AbortSignal): Promise<HistoryEvent[]> {
  const since = isoTime(Date.parse(host.now()) - SCAN_SPAN_DAYS * DAY_MS);
  const stored = records?.timeline.query({ show: 'scan', search: '', since, limit: null }) ?? [];
  if (stored.length > 0) return stored;
  const scans = (await readScanLog(host, signal)).value?.scans ?? [];
  signal?.throwIfAborted();
  return scans.flatMap(scanEvents).sort((left, right) => Date.parse(right.time) - Date.parse(left.time));
}

function familiesOf(rules: readonly Entry[], history: readonly Seen[]): RulesReport['families'] {
  const since = sinceOf(history, 'rules', familyKeyOf);
  return familiesIn(rules).map((family) => ({ ...family, since: since(family.name.toUpperCase()) }));
}

export async function readRules(subject: Subject, signal?: AbortSignal): Promise<RulesReport> {
  const [current, scans] = await Promise.all([readCurrent(subject, signal), recentScans(subject, signal)]);
  const store = subject.records?.rules;
  const [xprotect, remediator] = [chosenOf(current.xprotect), chosenOf(current.remediator)];
  const [ruleHistory, moduleHistory] = [historyOf(store, xprotect), historyOf(store, remediator)];

  function rulesOf(part: 'rules' | 'scriptRules'): RulesReport['rules'] {
    const since = sinceOf(ruleHistory, part, nameOf, { followsRenames: true });
    return (
      entriesOf(xprotect, part)?.map(({ name, family }) => ({ name, family, since: since(name) })) ?? null
    );
  }
  function namesOf(part: 'modules' | 'behaviours'): RulesReport['behaviours'] {
    const since = sinceOf(moduleHistory, part, nameOf);
    return entriesOf(remediator, part)?.map(({ name }) => ({ name, since: since(name) })) ?? null;
  }
  function lastScanOf(module: string) {
    const scan = scans.find((event) => event.subject === module);
    return scan ? { time: scan.time, state: scan.state, status: scan.detail } : null;
  }

  const rules = entriesOf(xprotect, 'rules');
  const modules = namesOf('modules');
  const isBareSnapshot = subject.host.kind === 'snapshot' && !subject.ruleDigests && !rules && !modules;
  const arrivals = [...(store?.arrivals('xprotect') ?? []), ...(store?.arrivals('remediator') ?? [])];
  return {
    schema: 1,
    version: xprotect?.version ?? null,
    rules: rulesOf('rules'),
    changes: ruleHistory[0]?.arrival.comparison?.changes.rules ?? null,
    copy: xprotect && rules && { path: xprotect.path, isInUse: xprotect.version === current.xprotect.inUse },
    versionInUse: current.xprotect.inUse,
    families: rules && familiesOf(rules, ruleHistory),
    scriptRules: rulesOf('scriptRules'),
    remediatorVersion: current.remediator.inUse,
    modules: modules?.map((module) => ({ ...module, lastScan: lastScanOf(module.name) })) ?? null,
    behaviours: namesOf('behaviours'),
    updates: arrivals
      .sort((left, right) => right.id - left.id)
      .flatMap(({ comparison, seenAt }) => (comparison ? { ...comparison, seenAt } : [])),
    betweenCopies: isBareSnapshot ? null : betweenCopies(current.xprotect),
    problems: isBareSnapshot
      ? [NO_RULES_IN_SNAPSHOT]
      : [...problemsWith(current.xprotect, xprotect), ...problemsWith(current.remediator, remediator)],
  };
}
