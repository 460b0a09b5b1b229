import { localDate } from '../../../electron/api/format';
import type { Comparison, RulesReport } from '../../../electron/api/rules';
import { changedNames } from '../../../electron/api/rules-answer';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Group } from '../../components/page';

function ComparisonRow({ comparison, seenAt }: { comparison: Comparison; seenAt?: string }) {
  const { product, from, to, sentence, changes } = comparison;
  const lists = changedNames(changes);
  const summary = (
    <>
      <RowText
        title={`${product === 'xprotect' ? 'XProtect' : 'Remediator'} ${from} to ${to}`}
        subtitle={sentence}
      />
      {seenAt && <span className="row-time">{localDate(seenAt)}</span>}
    </>
  );
  if (lists.length === 0) return <div className="row without-chevron">{summary}</div>;
  return (
    <DisclosureRow summary={summary}>
      <dl className="facts changed-names">
        {lists.map(([label, names]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{names}</dd>
          </div>
        ))}
      </dl>
    </DisclosureRow>
  );
}

export function TwoCopies({ comparison, inUse }: { comparison: Comparison; inUse: string | null }) {
  const which = inUse ? `Version ${inUse} is in use.` : 'Castellan could not tell which is in use.';
  return (
    <Group
      title="The two copies differ"
      footer={`macOS keeps two copies of XProtect, and updates each separately. ${which}`}
    >
      <ComparisonRow comparison={comparison} />
    </Group>
  );
}

export function Updates({ updates, isLive }: { updates: RulesReport['updates']; isLive: boolean }) {
  return (
    <Group title="Past updates">
      {updates.length === 0 && (
        <p className="empty">
          {isLive
            ? 'None yet. When Apple next updates XProtect, what changed will be listed here.'
            : 'A sample Mac or a checkup file has no earlier rules to compare. History lists the dates of its updates.'}
        </p>
      )}
      {updates.map((update) => (
        <ComparisonRow
          key={`${update.product} ${update.to} ${update.seenAt}`}
          comparison={update}
          seenAt={update.seenAt}
        />
      ))}
    </Group>
  );
}
