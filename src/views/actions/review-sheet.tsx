import { useState } from 'react';
import type { ActionView } from '../../../electron/api/actions';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { Points } from '../../components/points';
import { Sheet } from '../../components/sheet';
import { request } from '../../lib/request';
import { Steps } from './steps';

type Review = Extract<ActionView, { stage: 'review' }>;

function introduction({ canRun, needsRoot }: Review): string {
  if (!canRun)
    return `Nothing can be changed through a checkup file. On that Mac, Castellan would do this${needsRoot ? ' as an administrator' : ''}:`;
  return needsRoot
    ? 'macOS asks once for an administrator’s password. Castellan then does exactly this, and you need not type these commands:'
    : 'Castellan does exactly this, and needs no administrator’s password:';
}

function PlanPage({ view }: { view: Review }) {
  const { warnings, steps, recovery } = view.plan;
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      <p>{introduction(view)}</p>
      <Steps steps={steps} />
      {recovery && (
        <section>
          <h3>If the Mac does not start afterwards</h3>
          <Points points={recovery} />
        </section>
      )}
    </>
  );
}

/** The reasons and the questions, if the plan has any, and then the plan itself. */
export function ReviewSheet({ view, onDismiss }: { view: Review; onDismiss(): void }) {
  const { title, plan, planId, verb, canRun } = view;
  const { briefing = [], confirmations = [] } = plan;
  const [isBriefing, setIsBriefing] = useState(briefing.length + confirmations.length > 0);
  const [confirmed, setConfirmed] = useState<number[]>([]);
  const toggle = (index: number): void =>
    setConfirmed(
      confirmed.includes(index) ? confirmed.filter((other) => other !== index) : [...confirmed, index],
    );

  if (isBriefing) {
    const buttons = (
      <>
        <Button onClick={onDismiss}>Cancel</Button>
        <Button
          primary
          disabled={confirmed.length < confirmations.length}
          onClick={() => setIsBriefing(false)}
        >
          Show the Plan
        </Button>
      </>
    );
    return (
      <Sheet key="briefing" title={title} onEscape={onDismiss} buttons={buttons}>
        {briefing.map((section, index) => (
          <section key={index}>
            <h3>{section.title}</h3>
            <Points points={section.points} />
          </section>
        ))}
        {confirmations.map((statement, index) => (
          <label key={index} className="confirmation">
            <input type="checkbox" checked={confirmed.includes(index)} onChange={() => toggle(index)} />
            {statement}
          </label>
        ))}
      </Sheet>
    );
  }

  const buttons = (
    <>
      {briefing.length > 0 && <Button onClick={() => setIsBriefing(true)}>Back</Button>}
      {plan.recovery ? (
        <Button onClick={() => window.print()}>Print…</Button>
      ) : (
        <Button onClick={() => void request('action:copy-commands')}>Copy Commands</Button>
      )}
      <span className="spacer" />
      <Button primary={!canRun} onClick={onDismiss}>
        {canRun ? 'Cancel' : 'Done'}
      </Button>
      {canRun && (
        <Button
          primary
          onClick={() => void request('action:run', { planId, confirmedCount: confirmed.length })}
        >
          {verb}
        </Button>
      )}
    </>
  );
  return (
    <Sheet key="plan" title={title} onEscape={onDismiss} buttons={buttons}>
      <PlanPage view={view} />
    </Sheet>
  );
}
