import type { ReactNode } from 'react';
import { isProblem, type ShownFinding } from '../../electron/api/finding';
import { STATE_WORDS, withoutTitle } from '../../electron/api/wording';
import { request } from '../lib/request';
import { Button } from './button';
import { DisclosureRow, RowText, useIsOpen } from './disclosure';
import { EvidenceList } from './evidence-list';
import { Prose } from './prose';
import { StateIcon } from './state-icon';

/** How far something outside a row asks it to open. */
export type Depth = 'advice' | 'evidence';

interface FindingRowProps {
  id?: string;
  finding: ShownFinding;
  /** Takes the place of the finding's summary. */
  subtitle?: string;
  /** Its verdict is the last one, and a new one is on its way. */
  isPending?: boolean;
  /** Stands before the state's word: a version, or tags. */
  value?: ReactNode;
  /** The first is the main button, and any others are drawn as links. */
  buttons?: ReactNode;
  /** Buttons that are never the main one. */
  lesserButtons?: ReactNode;
  /** For experts, so it is shown with the evidence. */
  smallPrint?: ReactNode;
  openTo?: Depth;
  /** Opens the row's body, above the advice. */
  children?: ReactNode;
}

/** One finding of any area: its verdict on the row, its advice one click away, and its evidence one further. */
export function FindingRow(props: FindingRowProps) {
  const { id, finding, subtitle, isPending, value, buttons, lesserButtons, smallPrint, openTo } = props;
  const { title, state, word, summary, advice, command, evidence = [] } = finding;
  const [showsEvidence, setShowsEvidence] = useIsOpen(openTo === 'evidence');
  // The summary and the icon's shape say the state. The word adds only how urgent a fault is, or a view's own term.
  const isWordShown = isPending || word !== undefined || isProblem(finding);
  const line = (
    <>
      <StateIcon state={state} />
      <RowText title={title} subtitle={subtitle ?? withoutTitle(title, summary)} />
      {value}
      <span className={isWordShown ? `row-state state-${isPending ? 'busy' : state}` : 'visually-hidden'}>
        {isPending ? 'Checking…' : (word ?? STATE_WORDS[state])}
      </span>
    </>
  );
  return (
    <DisclosureRow id={id} summary={line} mustOpen={openTo !== undefined}>
      {props.children}
      {advice && (
        <>
          <h3>What to do</h3>
          <p>
            <Prose text={advice.text} />
          </p>
        </>
      )}
      {command && <pre>{command}</pre>}
      <div className="actions row-actions">
        {command && <Button onClick={() => void request('command:copy', command)}>Copy the Command</Button>}
        {buttons}
        <span className="lesser">
          {lesserButtons}
          {(evidence.length > 0 || smallPrint) && (
            <button
              type="button"
              className="button"
              aria-expanded={showsEvidence}
              onClick={() => setShowsEvidence(!showsEvidence)}
            >
              {showsEvidence ? 'Hide the Evidence' : 'Show the Evidence'}
            </button>
          )}
        </span>
      </div>
      {showsEvidence && smallPrint}
      {showsEvidence && <EvidenceList evidence={evidence} />}
    </DisclosureRow>
  );
}
