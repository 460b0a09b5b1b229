import { useDeferredValue } from 'react';
import { isProblem } from '../../../electron/api/finding';
import { lacksVersionList } from '../../../electron/api/missing-lists';
import type { Check, StatusReport, StatusView } from '../../../electron/api/status';
import { Group } from '../../components/page';
import { AboutFold } from './about-fold';
import { CheckRow, PendingRow, type SaidAbove } from './check-row';
import { FoldRow } from './fold-row';
import { foldsOf, isAwaited } from './sections';
import { useRevealedCheck } from './use-revealed-check';
import { useSteadySections } from './use-steady-sections';
import { VersionListsFold } from './version-lists-fold';

export function CheckList({ view, report }: { view: StatusView; report: StatusReport }) {
  const { answer, attentionIds, pendingIds } = view;
  // The answer and the first section are painted at once, and the rest a frame later.
  const isSettled = useDeferredValue(true, false);
  const revealed = useRevealedCheck(isSettled && pendingIds === null);
  const { sections, pointerHandlers } = useSteadySections(view);
  const checksOf = (ids: readonly string[]): Check[] =>
    ids.flatMap((id) => report.checks.filter((check) => check.id === id));
  const leading = checksOf(attentionIds).find(isProblem);
  const folds = foldsOf(report.checks, sections);

  function saidAbove(check: Check): SaidAbove {
    if (lacksVersionList(check, report)) return 'why-unknown';
    return check === leading && answer?.headline.includes(check.summary) ? 'summary' : null;
  }
  const rowOf = (check: Check) =>
    isAwaited(check, pendingIds) ? (
      <PendingRow key={check.id} title={check.title} />
    ) : (
      <CheckRow
        key={check.id}
        check={check}
        isPending={pendingIds?.includes(check.id) ?? false}
        saidAbove={saidAbove(check)}
        openTo={revealed?.checkId === check.id ? revealed.depth : undefined}
      />
    );

  return (
    <div className="status-rows" {...pointerHandlers}>
      {sections.slice(0, isSettled ? undefined : 1).map(({ title, ids }) => (
        <Group key={title} title={title}>
          {checksOf(ids).map(rowOf)}
        </Group>
      ))}
      {isSettled && folds.length > 0 && (
        <Group title={sections.length > 0 ? 'Everything else' : 'What was checked'}>
          {folds.map((fold) => (
            <FoldRow
              key={fold.group}
              fold={fold}
              pendingIds={pendingIds}
              mustOpen={fold.checks.some(({ id }) => id === revealed?.checkId)}
            >
              {fold.checks.map(rowOf)}
            </FoldRow>
          ))}
        </Group>
      )}
      {isSettled && (report.about || report.reference.files.length > 0) && (
        <section className="rows" aria-label="Further details">
          {report.about && <AboutFold about={report.about} />}
          {report.reference.files.length > 0 && <VersionListsFold reference={report.reference} />}
        </section>
      )}
    </div>
  );
}
