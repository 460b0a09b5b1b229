import { relatedRules } from '../../api/related-rules';
import type { Check, Frame, MacSummary, Results, Scope, Source, StatusReport } from '../../api/status';
import { isoTime } from '../../base/time';
import { answerOf } from './headline';

/** What `status` covers without `--all`. Fleets' alerts rest on it, so it never grows. */
const PLAIN_IDS: ReadonlySet<string> = new Set([
  'xprotect',
  'xprotect-remediator',
  'xprotect-scans',
  'remediator-scans',
  'macos',
  'firmware',
  'ibridge',
  'automatic-updates',
  'filevault',
  'sip',
  'ssv',
  'secure-boot',
  'gatekeeper',
  'firewall',
  'mrt',
  'gatekeeper-data',
  'tcc',
  'kext-exclude-list',
]);

/** A row that exists only while a profile requires what no check can answer. Any scope may be what it meant. */
export const PROFILE_CHECK_ID = 'profile';

export const isPlain = ({ id }: Pick<Check, 'id'>): boolean => PLAIN_IDS.has(id) || id === PROFILE_CHECK_ID;

export const THIS_MAC: Source = { kind: 'live', name: null };

export const UNIDENTIFIED_MAC: MacSummary = {
  model: null,
  name: null,
  chip: null,
  kind: null,
  virtual: null,
  macos: null,
  build: null,
};

const unidentified = (source: Source): Omit<Frame, 'checkedAt'> => ({
  quick: false,
  source,
  mac: UNIDENTIFIED_MAC,
  reference: { origin: 'none', freshForDays: 0, files: [] },
});

export function oldestTimeOf(checks: readonly Pick<Check, 'checkedAt'>[]): string | undefined {
  const times = checks.flatMap(({ checkedAt }) => checkedAt ?? []);
  return times.sort((a, b) => Date.parse(a) - Date.parse(b))[0];
}

/** A report is as old as its oldest part. The frame dates the plain checks. */
export function reportOf({ frame, checks: known }: Results, scope: Scope, source: Source): StatusReport {
  const checks = scope === 'all' ? known : known.filter(isPlain);
  const parts = frame ? [frame, ...checks.filter((check) => !isPlain(check))] : checks;
  return {
    schema: 1,
    scope,
    ...answerOf(checks),
    ...(frame ?? unidentified(source)),
    checkedAt: oldestTimeOf(parts) ?? isoTime(Date.now()),
    checks: checks.map((check) => ({ ...check, related: relatedRules(check.id) })),
  };
}
