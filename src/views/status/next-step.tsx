import type { ReactNode } from 'react';
import { VIEW_OF_AREA } from '../../../electron/api/areas';
import type { Payload } from '../../../electron/api/channels';
import { isProblem, needsAttention } from '../../../electron/api/finding';
import type { Check } from '../../../electron/api/status';
import { VIEWS } from '../../../electron/api/views';
import { Button } from '../../components/button';
import { LinkButton } from '../../components/link-button';
import { request } from '../../lib/request';
import { navigate } from '../../stores/shell';
import { useIsLive, useStatus } from '../../stores/status';
import { revealCheck } from './use-revealed-check';

const UPDATE: Payload<'action:prepare'> = { name: 'update', prerelease: false };

const prepare = (action: Payload<'action:prepare'>) => (): void => void request('action:prepare', action);

function stepFor(check: Check, isLive: boolean, primary: boolean | undefined): ReactNode {
  const button = (label: string, onClick: () => void) => (
    <Button primary={primary} onClick={onClick}>
      {label}
    </Button>
  );
  if (check.waitingForApple) return <span className="tag large">Waiting for Apple</span>;
  if (['xprotect', 'xprotect-remediator'].includes(check.id) && isProblem(check))
    return button('Update…', prepare(UPDATE));
  if (check.reason === 'not-permitted')
    return button('Read as an Administrator…', prepare({ name: 'read-scans' }));
  const view = VIEWS.find(({ id }) => id === VIEW_OF_AREA[check.area]);
  if (view && view.id !== 'status') return button(`Show ${view.title}`, () => navigate(view.id));
  return check.advice?.link && isLive ? <LinkButton id={check.advice.link} primary={primary} /> : null;
}

/** The button that follows from a verdict, if there is one. */
export function NextStep({ check, primary }: { check: Check; primary?: boolean }) {
  return stepFor(check, useIsLive(), primary);
}

/** The headline always has a button. Where Castellan can take no step itself, it opens the row that says what to do. */
export function HeadlineStep({ check }: { check: Check }) {
  return (
    stepFor(check, useIsLive(), true) ?? (
      <Button primary onClick={() => revealCheck(check.id, check.advice ? 'advice' : 'evidence')}>
        {check.advice ? 'Show What to Do' : 'Show Details'}
      </Button>
    )
  );
}

/** The choices that nobody should be steered to, which appear only in the opened row. */
export function FurtherSteps({ check, isKnown }: { check: Check; isKnown: boolean }) {
  const canAcknowledge =
    useStatus(({ source, pendingIds }) => source.kind === 'live' && !pendingIds?.includes(check.id)) &&
    needsAttention(check) &&
    !check.required;
  const canAskApple = useStatus(({ allowsAskApple }) => allowsAskApple) && check.id === 'xprotect';
  return (
    <>
      {canAskApple && <Button onClick={prepare({ name: 'ask-apple' })}>Check for a Newer XProtect…</Button>}
      {canAcknowledge && (
        <Button onClick={() => void request('check:acknowledge', { id: check.id, known: !isKnown })}>
          {isKnown ? 'Remind Me Again' : 'I Know'}
        </Button>
      )}
    </>
  );
}
