// The scan, summed up in one sentence and as one check of the whole Mac.
import { plural } from '../../api/format';
import type { Item, ItemReport } from '../../api/items';
import { shorten } from '../../base/text';
import type { CheckIdentity, Verdict } from '../areas';
import { nameItems } from './names';

export const ITEMS_CHECK: CheckIdentity = {
  id: 'background-items',
  title: 'Background items',
  group: 'upkeep',
  essential: false,
  purpose:
    'Programs that start by themselves. A program that is left behind when its app is deleted gets no more fixes, and some run with full control of the Mac.',
};

type Findings = Pick<ItemReport, 'items' | 'removals' | 'complete'>;

const orphansOf = ({ items }: Findings): Item[] => items.filter(({ verdict }) => verdict === 'orphan');
const interruptedOf = ({ removals }: Findings) => removals.filter(({ stage }) => stage === 'interrupted');
const leftBehind = (count: number): string =>
  `${plural(count, 'background item was', 'background items were')} left behind by software that is gone`;

export function answerOf(findings: Findings): Pick<ItemReport, 'state' | 'headline'> {
  const { items, complete } = findings;
  const [interrupted] = interruptedOf(findings);
  const orphanCount = orphansOf(findings).length;
  if (interrupted) return { state: 'warn', headline: interrupted.summary };
  if (orphanCount > 0) return { state: 'warn', headline: `${leftBehind(orphanCount)}.` };
  if (!complete)
    return { state: 'unknown', headline: 'Castellan could not look in every folder of background items.' };
  if (items.length === 0) return { state: 'pass', headline: 'No app has added a background item.' };
  const unknownCount = items.filter(({ verdict }) => verdict === 'unknown').length;
  const rest =
    unknownCount > 0
      ? ` Castellan could not tell which app added ${unknownCount} of the ${plural(items.length, 'item')}, which is common.`
      : '';
  return {
    state: 'pass',
    headline: `No background item ${rest ? 'is known to be' : 'was'} left behind by a deleted app.${rest}`,
  };
}

export function itemsVerdict(report: ItemReport): Verdict {
  const { state, headline, problems } = report;
  const [orphans, interrupted] = [orphansOf(report), interruptedOf(report)];
  const evidence = orphans.map(({ id, path, verdict, reasons }) => ({
    kind: 'file' as const,
    source: path ?? id,
    output: reasons.join('\n'),
    note: verdict,
  }));
  if (state === 'unknown')
    return {
      state,
      summary: ['Castellan could not check every background item.', ...problems].join(' '),
      evidence,
    };
  if (state !== 'warn') return { state, summary: headline, evidence };
  const names = shorten(nameItems(orphans), 200);
  return {
    state,
    causes: [...new Set(orphans.map(({ id }) => id)), ...interrupted.map(({ entry }) => entry)],
    summary: [interrupted[0]?.summary, orphans.length > 0 && `${leftBehind(orphans.length)}: ${names}.`]
      .filter(Boolean)
      .join(' '),
    advice: {
      text: 'Open Background Items (or run `castellan items`) to see what was found and to remove it. Whatever Castellan removes can be put back.',
    },
    evidence,
  };
}
