import { PANE_OF_CHECK } from '../../../electron/api/links';
import { linkOfCheck } from '../../../electron/api/log-links';
import { relatedInWords } from '../../../electron/api/related-rules';
import type { Check } from '../../../electron/api/status';
import { RowText } from '../../components/disclosure';
import { FindingRow } from '../../components/finding-row';
import { LinkButton } from '../../components/link-button';
import { LogLinkButton } from '../../components/log-link-button';
import { StateIcon } from '../../components/state-icon';
import { useStatus } from '../../stores/status';
import { MissedReleases } from './missed-releases';
import { FurtherSteps, NextStep } from './next-step';

function Versions({ check: { installed, expected } }: { check: Check }) {
  if (!installed && !expected) return null;
  return (
    <span className="row-value">
      <span>
        <span className="visually-hidden">Installed: </span>
        {installed ?? '—'}
      </span>
      {expected && <span className="row-subtitle">expected {expected}</span>}
    </span>
  );
}

export function CheckRow({ check, isPending }: { check: Check; isPending: boolean }) {
  const isKnown = useStatus(({ acknowledgedIds }) => acknowledgedIds.includes(check.id));
  // Advice brings its own button.
  const pane = check.advice?.link ? undefined : PANE_OF_CHECK.get(check.id);
  const related = relatedInWords(check.id);
  return (
    <FindingRow
      id={`check-${check.id}`}
      finding={check}
      isPending={isPending}
      value={
        <>
          {isKnown && <span className="tag">You know</span>}
          <Versions check={check} />
        </>
      }
      buttons={
        <>
          <NextStep check={check} />
          {pane && <LinkButton id={pane} />}
          <FurtherSteps check={check} isKnown={isKnown} />
          <LogLinkButton link={linkOfCheck(check)} />
        </>
      }
    >
      <p>{check.purpose}</p>
      {related && <p className="muted">{related}</p>}
      {check.missedReleases && <MissedReleases releases={check.missedReleases} />}
    </FindingRow>
  );
}

export function PendingRow({ title }: { title: string }) {
  return (
    <div className="row pending">
      <StateIcon state="busy" />
      <RowText title={title} subtitle="Checking…" />
    </div>
  );
}
