import type { CheckState, ShownFinding } from './finding';
import { lastPartOf } from './format';
import type { Kext, Removal, SystemExtension } from './kexts';

const VERDICTS: Record<Kext['verdict'], { word: string; state: CheckState }> = {
  orphan: { word: 'Left behind', state: 'warn' },
  unknown: { word: 'App not known', state: 'unknown' },
  'stale-copy': { word: 'Old copy', state: 'info' },
  owned: { word: 'App installed', state: 'pass' },
  protected: { word: 'Managed by Apple', state: 'skipped' },
};

const STAGES: Record<Removal['stage'], { word: string; state: CheckState }> = {
  interrupted: { word: 'Interrupted', state: 'fail' },
  'needs-rebuild': { word: 'Unfinished', state: 'warn' },
  'awaiting-restart': { word: 'Needs a restart', state: 'warn' },
  unverified: { word: 'Not confirmed', state: 'unknown' },
  unchanged: { word: 'No change', state: 'info' },
  reinstalled: { word: 'Other copy', state: 'info' },
  removed: { word: 'Removed', state: 'pass' },
  restored: { word: 'Restored', state: 'pass' },
};

export const canBeFinished = ({ next }: Removal): boolean => next.includes('finish');

export const isUnfinished = ({ stage }: Removal): boolean =>
  stage === 'interrupted' || stage === 'needs-rebuild';

/** The removal that the headline and its button are about. */
export const firstWaiting = (removals: readonly Removal[]): Removal | undefined =>
  removals.find(isUnfinished) ?? removals.find(({ stage }) => stage === 'awaiting-restart');

const yesOrNo = (flag: boolean | null): string => (flag === null ? 'Not known' : flag ? 'Yes' : 'No');

function whereabouts({ installed, staged, inAuxiliaryCollection, loaded }: Kext): string {
  const load = loaded === null ? 'not known whether running' : loaded ? 'running now' : 'not running';
  return [
    installed && 'installed',
    staged && 'copied by macOS (staged)',
    inAuxiliaryCollection && 'in macOS’s startup set (the auxiliary collection)',
    load,
  ]
    .filter(Boolean)
    .join(', ');
}

/** As label and value, for the window and the terminal alike. */
export function kextFacts(kext: Kext): [string, string][] {
  const { id, path, vendor, teamId, architectures, owner, replacement, uninstaller } = kext;
  const facts: [string, string | null][] = [
    ['Identifier', id],
    ['Path', path ?? 'Its file was not found'],
    ['Maker', `${vendor ?? 'Not known'}${teamId ? ` (Team ID ${teamId})` : ''}`],
    ['Belongs to', owner],
    ['State', whereabouts(kext)],
    [
      'Built for',
      architectures === null ? 'Not known' : architectures.join(', ') || 'Any Mac, as it has no code',
    ],
    ['Suits this Mac’s processor', yesOrNo(kext.runsOnThisMac)],
    ['Suits Apple silicon', yesOrNo(kext.runsOnAppleSilicon)],
    ['Likely replacement', replacement],
    ['Maker’s uninstaller', uninstaller],
  ];
  return facts.flatMap(([label, value]): [string, string][] => (value === null ? [] : [[label, value]]));
}

const nameAndVersion = ({ name, version }: Kext | SystemExtension): string =>
  `${name} ${version ?? ''}`.trim();

export const kextFinding = (kext: Kext): ShownFinding => ({
  ...VERDICTS[kext.verdict],
  title: nameAndVersion(kext),
  summary: [kext.vendor, kext.purpose].filter(Boolean).join(' · '),
});

export const removalFinding = ({ stage, path, version, summary }: Removal): ShownFinding => ({
  ...STAGES[stage],
  title: `${lastPartOf(path)} ${version ?? ''}`.trim(),
  summary,
});

export const systemExtensionFinding = (extension: SystemExtension): ShownFinding => ({
  ...(extension.stranded
    ? { word: 'Left behind', state: 'warn' }
    : { word: 'System extension', state: 'info' }),
  title: nameAndVersion(extension),
  summary: extension.owner ? `From ${lastPartOf(extension.owner)}` : 'Its app is not known',
  ...(extension.advice && { advice: { text: extension.advice } }),
});

export const systemExtensionFacts = ({ id, teamId, owner, state }: SystemExtension): [string, string][] => [
  ['Identifier', id],
  ['Team ID', teamId ?? 'None'],
  ['App', owner ?? 'Not known'],
  ['State', state],
];
