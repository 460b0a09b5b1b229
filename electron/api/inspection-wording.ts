import { dateAndTime } from './format';
import { groupBy } from './group-by';
import type { Carried, Inspection } from './inspection';

/** What a drop on the window takes for something to inspect. */
export const INSPECTED_ENDINGS = ['app', 'pkg', 'mpkg', 'dmg', 'kext'];

export const isToInspect = (path: string): boolean =>
  INSPECTED_ENDINGS.some((ending) => path.toLowerCase().endsWith(`.${ending}`));

export const CONTACTS_APPLE =
  'The full check can contact Apple, which may then learn which software you are inspecting.';

export const INSPECTION_TERMS =
  'A signature shows who made the software. Notarised means that Apple’s automatic check found no known malware. Intact means unchanged since signing, and revoked means that approval was withdrawn. Gatekeeper is the part of macOS that decides what may open.';

const NOT_KNOWN = 'Not known';
const CARRIED_NAMES: Record<Carried['kind'], string> = {
  daemon: 'Helpers for the whole Mac',
  agent: 'Helpers for users',
  'login-item': 'Login items',
  'privileged-tool': 'Helpers with full control',
  kext: 'Kernel extensions',
  'system-extension': 'System extensions',
  'app-extension': 'App extensions',
};

type Fact = [label: string, value: string];

function describeDownload({ quarantined, time, agent, host }: Inspection['download']): string {
  const parts = [host && `from ${host}`, time && `on ${dateAndTime(time)}`, agent && `with ${agent}`];
  const text = parts.filter(Boolean).join(', ');
  if (text) return text.charAt(0).toUpperCase() + text.slice(1);
  if (quarantined === null) return NOT_KNOWN;
  return quarantined ? 'Yes, but macOS did not note where or when' : 'macOS has no record of a download';
}

function describeArchitectures(architectures: readonly string[]): string {
  const chips = [
    architectures.some((name) => name.startsWith('arm64')) && 'Apple silicon',
    architectures.includes('x86_64') && 'Intel',
  ].filter(Boolean);
  const names = architectures.join(', ');
  return chips.length > 0 ? `${chips.join(' and ')} (${names})` : names;
}

function carriedFacts(carries: Inspection['carries']): Fact[] {
  if (!carries?.length)
    return [['Includes', carries ? 'No background items or extensions in the usual places' : NOT_KNOWN]];
  return [...groupBy(carries, ({ kind }) => CARRIED_NAMES[kind])].map(([label, group]) => [
    label,
    group.map(({ name }) => name).join(', '),
  ]);
}

export function inspectionFacts({
  kind,
  path,
  signer,
  download,
  architectures,
  carries,
}: Inspection): Fact[] {
  const facts: Fact[] = [['Location', path]];
  if (signer?.teamId) facts.push(['Developer’s Team ID', signer.teamId]);
  facts.push(['Downloaded', describeDownload(download)]);
  if (kind !== 'package' && kind !== 'disk-image')
    facts.push(['Built for', architectures ? describeArchitectures(architectures) : NOT_KNOWN]);
  return kind === 'app' ? [...facts, ...carriedFacts(carries)] : facts;
}
