import type { ReactNode } from 'react';
import { isProblem, WORST_FIRST } from '../../../electron/api/finding';
import { plural } from '../../../electron/api/format';
import { doesNotApply } from '../../../electron/api/skips';
import type { Check, StatusView } from '../../../electron/api/status';
import { STATE_WORDS } from '../../../electron/api/wording';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { StateIcon, type IconState } from '../../components/state-icon';
import { isAwaited, type Fold } from './sections';

const isAmiss = (check: Check): boolean => isProblem(check) || check.state === 'unknown';

function lineOf({ checks, lifted }: Fold, pendingIds: StatusView['pendingIds']): [IconState, string] {
  const judged = checks.filter((check) => !isAwaited(check, pendingIds));
  // A fault is in a fold only while the rows are held still, and the fold then names it.
  const [worst] = WORST_FIRST.flatMap((state) =>
    judged.filter((each) => isAmiss(each) && each.state === state),
  );
  if (worst) return [worst.state, `${STATE_WORDS[worst.state]}: ${worst.title}`];
  if (judged.length < checks.length) return ['busy', 'Checking…'];

  const [passed = 0, notes = 0, skipped = 0] = ['pass', 'info', 'skipped'].map(
    (wanted) => checks.filter(({ state }) => state === wanted).length,
  );
  const icon = passed > 0 ? 'pass' : notes > 0 ? 'info' : 'skipped';
  if (checks.some(({ id }) => pendingIds?.includes(id))) return [icon, 'Checking…'];
  const inapplicable = checks.filter(doesNotApply).length;
  const counts = [
    passed > 0 && `${passed} in order`,
    notes > 0 && plural(notes, 'note'),
    inapplicable > 0 && plural(inapplicable, 'does not apply', 'do not apply'),
    skipped > inapplicable && `${skipped - inapplicable} not checked`,
    lifted.length > 0 && `${lifted.length} shown above`,
  ];
  return [icon, counts.filter(Boolean).join(', ')];
}

/** One line for the checks of a group that need nothing done. */
export function FoldRow({
  fold,
  pendingIds,
  mustOpen,
  children,
}: {
  fold: Fold;
  pendingIds: StatusView['pendingIds'];
  mustOpen: boolean;
  children: ReactNode;
}) {
  const [state, words] = lineOf(fold, pendingIds);
  const icon = <StateIcon state={state} />;
  const line = (
    <>
      {state === 'pass' && fold.lifted.some(isAmiss) ? <span className="partly">{icon}</span> : icon}
      <RowText title={fold.title} />
      <span className="row-subtitle">{words}</span>
    </>
  );
  return (
    <DisclosureRow id={`group-${fold.group}`} summary={line} holdsRows mustOpen={mustOpen}>
      {children}
    </DisclosureRow>
  );
}
