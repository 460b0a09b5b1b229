import { PANE_OF_CHECK } from '../../../electron/api/links';
import { linkOfCheck } from '../../../electron/api/log-links';
import { relatedInWords } from '../../../electron/api/related-rules';
import type { Check } from '../../../electron/api/status';
import { withoutTitle } from '../../../electron/api/wording';
import { RowText } from '../../components/disclosure';
import { FindingRow, type Depth } from '../../components/finding-row';
import { LinkButton } from '../../components/link-button';
import { LogLinkButton } from '../../components/log-link-button';
import { Facts } from '../../components/points';
import { StateIcon } from '../../components/state-icon';
import { useStatus } from '../../stores/status';
import { MissedReleases } from './missed-releases';
import { FurtherSteps, NextStep } from './next-step';

/** What has been said of a check above the list, which its row need not say again. */
export type SaidAbove = 'summary' | 'why-unknown' | null;

function subtitleOf({ title, summary, impact, purpose }: Check, saidAbove: SaidAbove): string {
  if (saidAbove === 'why-unknown') return 'Could not be compared with the newest version.';
  const said = withoutTitle(title, summary);
  if (saidAbove === null) return impact ? `${said} ${impact}` : said;
  const gist = said === summary ? '' : `${said.split(/:|\.(?: |$)/)[0]}. `;
  return gist + (impact ?? purpose);
}

export function CheckRow({
  check,
  isPending,
  saidAbove,
  openTo,
}: {
  check: Check;
  isPending: boolean;
  saidAbove: SaidAbove;
  openTo?: Depth;
}) {
  const isKnown = useStatus(({ acknowledgedIds }) => acknowledgedIds.includes(check.id));
  const { id, state, installed, expected, purpose, missedReleases } = check;
  const related = relatedInWords(id);
  // Advice brings its own button.
  const pane = check.advice?.link ? undefined : PANE_OF_CHECK.get(id);
  const subtitle = subtitleOf(check, saidAbove);
  const isVersionOnRow = state === 'pass' || state === 'skipped';
  const versions = [
    ['This Mac has', isVersionOnRow ? null : installed],
    ['Newest known', expected === installed ? null : expected],
  ] as const;
  const facts = versions.flatMap(([label, version]) => (version ? [[label, version] as const] : []));
  return (
    <FindingRow
      id={`check-${id}`}
      finding={check}
      subtitle={subtitle}
      isPending={isPending}
      openTo={openTo}
      smallPrint={
        missedReleases ? (
          <MissedReleases releases={missedReleases} />
        ) : (
          related && <p className="muted">{related}</p>
        )
      }
      value={
        <>
          {isKnown && <span className="tag">You know</span>}
          {isVersionOnRow && installed && (
            <span className="row-value row-subtitle">
              <span className="visually-hidden">Version </span>
              {installed}
            </span>
          )}
        </>
      }
      buttons={
        <>
          <NextStep check={check} primary={state !== 'pass' && state !== 'skipped'} />
          {pane && <LinkButton id={pane} />}
        </>
      }
      lesserButtons={
        <>
          <FurtherSteps check={check} isKnown={isKnown} />
          <LogLinkButton link={linkOfCheck(check)} />
        </>
      }
    >
      {!subtitle.endsWith(purpose) && <p>{purpose}</p>}
      {facts.length > 0 && <Facts facts={facts} />}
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
