import type { ReadState } from '../../../electron/api/areas';
import type { Inspection } from '../../../electron/api/inspection';
import { CONTACTS_APPLE, INSPECTION_TERMS, inspectionFacts } from '../../../electron/api/inspection-wording';
import { linkOfInspection } from '../../../electron/api/log-links';
import { Button } from '../../components/button';
import { EvidenceList } from '../../components/evidence-list';
import { LogLinkButton } from '../../components/log-link-button';
import { Notice } from '../../components/notice';
import { Facts } from '../../components/points';
import { Sheet } from '../../components/sheet';
import { request } from '../../lib/request';
import './inspect.css';

const close = (): void => void request('inspect:close');

function Summary({ state }: { state: ReadState<Inspection> }) {
  if (state.stage === 'failed') return <Notice state="fail">{state.cause}</Notice>;
  if (!state.value) return <Notice state="busy">Reading the signature…</Notice>;
  if (state.stage === 'reading')
    return <Notice state="busy">Checking the signature. A large app can take a few minutes…</Notice>;
  const { state: verdict, headline, notes, onlineChecks } = state.value;
  return (
    <>
      {onlineChecks === 'waiting' && <Notice state="info">{CONTACTS_APPLE} Nothing is opened or run.</Notice>}
      <Notice state={verdict}>
        <strong>{headline}</strong>
        {notes.length > 0 && <p className="muted">{notes.join(' ')}</p>}
      </Notice>
    </>
  );
}

export default function InspectSheet({ state }: { state: ReadState<Inspection> }) {
  const { stage, value: inspection } = state;
  const isWaiting = inspection?.onlineChecks === 'waiting';
  const buttons =
    stage === 'reading' ? (
      <Button onClick={close}>Cancel</Button>
    ) : (
      <>
        {inspection && <LogLinkButton link={linkOfInspection(inspection)} onShown={close} />}
        <span className="spacer" />
        <Button primary={!isWaiting} onClick={close}>
          {isWaiting ? 'Not Now' : 'Done'}
        </Button>
        {isWaiting && (
          <Button primary onClick={() => void request('inspect:agree')}>
            Check with Apple
          </Button>
        )}
      </>
    );
  return (
    <Sheet title={inspection ? `Inspect ${inspection.name}` : 'Inspect'} onEscape={close} buttons={buttons}>
      <div role="status" className="inspect-summary">
        <Summary state={state} />
      </div>
      {inspection && (
        <div className="inspect-details">
          <Facts facts={inspectionFacts(inspection)} />
          <p className="muted">{INSPECTION_TERMS}</p>
          <details className="plain">
            <summary>Show the evidence</summary>
            <EvidenceList evidence={inspection.evidence} />
          </details>
        </div>
      )}
    </Sheet>
  );
}
