import { plural } from '../../api/format';
import { firstWaiting } from '../../api/kext-wording';
import type { Kext, KextReport } from '../../api/kexts';
import { joinWithAnd } from '../../base/text';
import type { BootPolicy } from '../../macos/ibridge';

const WAY_BACK =
  'To return to Full Security, shut down, hold the power button until the startup options appear, choose Options, and open Startup Security Utility from the Utilities menu. On a managed Mac, ask its administrator first.';

/** Apple silicon loads third-party kexts only below Full Security, so they are the usual reason for it. */
export function bootSecurityOf(
  policy: BootPolicy | null,
  kexts: readonly Kext[],
  isCertain: boolean,
): KextReport['bootSecurity'] {
  if (policy !== 'reduced' && policy !== 'permissive') return null;
  const setting = policy === 'reduced' ? 'Reduced Security' : 'Permissive Security';
  // One that is not loaded now still needs the setting on the day that its device is plugged in.
  const keepers = kexts.filter(
    ({ verdict, loaded, installed, runsOnThisMac }) =>
      verdict !== 'protected' && (loaded || (installed !== false && runsOnThisMac !== false)),
  );
  if (keepers.length > 0) {
    const names = joinWithAnd([...new Set(keepers.map(({ name }) => name))]);
    return {
      keptBy: keepers.map(({ id }) => id),
      advice: `This Mac’s startup protection has been lowered to ${setting}. ${names} cannot run at Full Security, the usual setting.`,
    };
  }
  if (!isCertain)
    return {
      keptBy: null,
      advice: `This Mac’s startup protection has been lowered to ${setting}. Castellan could not read enough to say whether any kernel extension needs the lower setting.`,
    };
  return {
    keptBy: [],
    advice: `This Mac’s startup protection has been lowered to ${setting}, but no kernel extension needs the lower setting. ${WAY_BACK}`,
  };
}

export const leftBehind = (count: number, kind: 'kernel' | 'system'): string =>
  `${plural(count, `${kind} extension`)} ${count === 1 ? 'was left behind by an app that is gone' : 'were left behind by apps that are gone'}`;

export function answerOf({
  kexts,
  removals,
  complete,
}: Pick<KextReport, 'kexts' | 'removals' | 'complete'>): Pick<KextReport, 'state' | 'headline'> {
  const waiting = firstWaiting(removals);
  if (waiting) {
    const otherCount = removals.filter((other) => other !== waiting && firstWaiting([other])).length;
    const others =
      otherCount > 0 ? ` ${plural(otherCount, 'more extension is', 'more extensions are')} waiting too.` : '';
    return { state: 'warn', headline: waiting.summary + others };
  }

  const count = (verdict: Kext['verdict']): number => kexts.filter((kext) => kext.verdict === verdict).length;
  const are = (number: number): string => (number === 1 ? 'is' : 'are');
  const [orphans, unknown, stale] = [count('orphan'), count('unknown'), count('stale-copy')];
  const notes = [
    unknown > 0 &&
      `Castellan cannot tell whether ${plural(unknown, orphans > 0 ? 'other extension' : 'extension')} ${are(unknown)} still needed.`,
    stale > 0 && `${stale} old ${stale === 1 ? 'copy' : 'copies'} that macOS kept ${are(stale)} harmless.`,
  ];
  const answer = (state: KextReport['state'], lead: string) => ({
    state,
    headline: [lead, ...notes].filter(Boolean).join(' '),
  });
  if (orphans > 0) return answer('warn', `${leftBehind(orphans, 'kernel')}.`);
  if (!complete) return answer('unknown', 'Castellan could not look everywhere for extensions.');
  const unchanged = removals.find(({ stage }) => stage === 'unchanged');
  if (unchanged) return answer('info', unchanged.summary);
  if (unknown > 0) return answer('info', 'No kernel extension is known to be left behind by a deleted app.');
  return answer(
    'pass',
    kexts.length > 0
      ? 'No kernel extension was left behind by a deleted app.'
      : 'No app has added a kernel extension to this Mac.',
  );
}
