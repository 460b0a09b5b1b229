import { VIEW_OF_AREA } from '../../../electron/api/areas';
import type { Payload } from '../../../electron/api/channels';
import { isProblem, needsAttention } from '../../../electron/api/finding';
import type { Check } from '../../../electron/api/status';
import { VIEWS } from '../../../electron/api/views';
import { Button } from '../../components/button';
import { LinkButton } from '../../components/link-button';
import { request } from '../../lib/request';
import { navigate } from '../../stores/shell';
import { useStatus } from '../../stores/status';

const UPDATE: Payload<'action:prepare'> = { name: 'update', prerelease: false };

const prepare = (action: Payload<'action:prepare'>) => (): void => void request('action:prepare', action);

/** The button that follows from a verdict, if there is one. */
export function NextStep({ check, primary }: { check: Check; primary?: boolean }) {
  const isUpdatable = ['xprotect', 'xprotect-remediator'].includes(check.id) && isProblem(check);
  if (check.waitingForApple) return <span className="tag large">Waiting for Apple</span>;
  if (isUpdatable) {
    return (
      <Button primary={primary} onClick={prepare(UPDATE)}>
        Update…
      </Button>
    );
  }
  if (check.reason === 'not-permitted')
    return <Button onClick={prepare({ name: 'read-scans' })}>Read as an Administrator…</Button>;
  const view = VIEWS.find(({ id }) => id === VIEW_OF_AREA[check.area]);
  if (view && view.id !== 'status')
    return (
      <Button primary={primary} onClick={() => navigate(view.id)}>
        Show {view.title}
      </Button>
    );
  return check.advice?.link ? <LinkButton id={check.advice.link} primary={primary} /> : null;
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
