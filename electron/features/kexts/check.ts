// The scan, summed up as one check of the whole Mac.
import { isUnfinished } from '../../api/kext-wording';
import type { KextReport } from '../../api/kexts';
import { joinWithAnd, shorten } from '../../base/text';
import type { CheckIdentity, Verdict } from '../areas';
import { leftBehind } from './summary';

export const KEXTS_CHECK: CheckIdentity = {
  id: 'kexts',
  title: 'Kernel extensions',
  group: 'upkeep',
  essential: false,
  purpose:
    'Drivers that apps have added to the core of macOS. A driver that is left behind when its app is deleted gets no more fixes, and can still crash the Mac.',
};

export function kextsVerdict({
  kexts,
  removals,
  systemExtensions,
  complete,
  problems,
  headline,
}: KextReport): Verdict {
  const orphans = kexts.filter(({ verdict }) => verdict === 'orphan');
  const unfinished = removals.filter(isUnfinished);
  const evidence = kexts
    .filter(({ verdict }) => verdict !== 'protected')
    .map(({ id, path, verdict, reasons }) => ({
      kind: 'file' as const,
      source: path ?? id,
      output: reasons.join('\n'),
      note: verdict,
    }));

  if (orphans.length + unfinished.length > 0) {
    const names = shorten(joinWithAnd([...new Set(orphans.map(({ name }) => name))]), 200);

    return {
      state: 'warn',
      causes: [...orphans.map(({ id }) => id), ...unfinished.map(({ entry }) => entry)],
      summary: [
        unfinished[0]?.summary,
        orphans.length > 0 && `${leftBehind(orphans.length, 'kernel')}: ${names}.`,
      ]
        .filter(Boolean)
        .join(' '),
      advice: {
        text: 'Open Extensions (or run `castellan kexts`) to see what was found and to remove it. Whatever you remove there can be put back.',
      },
      evidence,
    };
  }
  if (!complete)
    return {
      state: 'unknown',
      summary: ['Castellan could not check every kernel extension.', ...problems].join(' '),
      evidence,
    };
  if (removals.some(({ stage }) => stage === 'awaiting-restart' || stage === 'unchanged'))
    return { state: 'pass', isCaveat: true, summary: headline, evidence };
  const strandedCount = systemExtensions.filter(({ stranded }) => stranded).length;
  if (strandedCount === 0) return { state: 'pass', summary: headline, evidence };

  return {
    state: 'pass',
    isCaveat: true,
    summary: `${leftBehind(strandedCount, 'system')}. Open Extensions to see what to do.`,
    evidence,
  };
}
