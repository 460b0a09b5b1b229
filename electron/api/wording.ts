// What the window and the terminal both say, kept in one place so that they cannot drift apart.
import type { AreaId } from './areas';
import type { CheckState } from './finding';
import { plural } from './format';
import type { CheckGroup, Exposure, MacSummary, MissedRelease, StatusReport } from './status';

export const STATE_WORDS: Record<CheckState, string> = {
  pass: 'OK',
  info: 'Note',
  warn: 'Warning',
  fail: 'Problem',
  unknown: 'Unknown',
  skipped: 'Skipped',
};

/** For a row that has its title above: under "FileVault", "FileVault is off." reads "Off." */
export function withoutTitle(title: string, summary: string): string {
  const subject = [`${title} is `, `${title} are `, `${title} `].find((start) => summary.startsWith(start));
  const rest = summary.slice(subject?.length ?? 0);
  const canStandAlone = subject !== `${title} ` || rest.startsWith('will ');
  return subject && canStandAlone ? rest.charAt(0).toUpperCase() + rest.slice(1) : summary;
}

export const GROUP_TITLES: Record<CheckGroup, string> = {
  'security-data': 'Malware protection',
  system: 'System and firmware',
  protections: 'Protections',
  access: 'Login, sharing and management',
  upkeep: 'Extensions, disks and backups',
  'other-data': 'Other security data',
};

export const ABOUT_TOPICS = [
  ['firmware', 'How this Mac starts up securely'],
  ['newestMacos', 'Newest macOS for this Mac'],
  ['guests', 'macOS in a virtual machine'],
] as const;

export function describeMac({ name, model, chip, macos, build, virtual }: MacSummary): string {
  const system = macos && `macOS ${macos}${build ? ` (${build})` : ''}`;
  const parts = [name ?? model, chip, virtual && 'virtual machine', system].filter(Boolean);
  return parts.length > 0 ? parts.join(' · ') : 'Unidentified Mac';
}

export function describeSource({ kind, name }: StatusReport['source']): string | null {
  if (kind === 'live') return null;
  return kind === 'sample'
    ? `This is the sample “${name}”, not this computer.`
    : `This is the snapshot ${name}.`;
}

/** One line for each distinct thing that is wrong with the published version lists. */
export function referenceProblems({ files }: StatusReport['reference']): string[] {
  const namesByProblem = new Map<string, string[]>();
  for (const { name, problem } of files) {
    if (problem !== null) namesByProblem.set(problem, [...(namesByProblem.get(problem) ?? []), name]);
  }
  return [...namesByProblem].map(
    ([problem, names]) =>
      `${names.length === files.length ? 'All version lists' : names.join(', ')}: ${problem}.`,
  );
}

function describeFlaws(count: number, exploited: number): string {
  const flaws = count === 0 ? 'no published security flaws' : plural(count, 'security flaw');
  if (exploited === 0) return flaws;
  return `${flaws}, ${count === 1 ? 'which' : `${exploited} of which`} attackers have used`;
}

export const describeExposure = ({ days, releases, cves, exploited }: Exposure): string =>
  `${plural(days, 'day')} behind: ${plural(releases, 'missed update')}, with fixes for ${describeFlaws(cves, exploited)}`;

export const describeFixes = ({ cves, exploited }: MissedRelease): string => describeFlaws(cves, exploited);

const ADDED_BY_ALL: Record<AreaId, string> = {
  security: 'Safari',
  kexts: 'kernel extensions',
  items: 'background items',
  storage: 'disks, backups',
  access: 'login and sharing',
};

/** What `status --all` checks that plain `status` does not. */
export const FURTHER_CHECKS = Object.values(ADDED_BY_ALL).join(', ');

export const describeScope = ({ scope }: Pick<StatusReport, 'scope'>): string | null =>
  scope === 'plain'
    ? `This covers security data, macOS, firmware and protections. Add --all for ${FURTHER_CHECKS}.`
    : null;
