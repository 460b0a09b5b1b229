import { isProblem } from '../../../electron/api/finding';
import { grouped, localDate } from '../../../electron/api/format';
import type { RulesReport } from '../../../electron/api/rules';
import { knownSince, lastScanText, rulesBreakdown, type KnownKind } from '../../../electron/api/rules-answer';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { showScansOf } from '../../stores/history';
import './xprotect.css';

function Names({ kind: { names, product } }: { kind: KnownKind }) {
  return (
    <ul className="known-names">
      {names?.map(({ name, note, since, lastScan }) => (
        <li key={name}>
          <span className="known-name">
            <span>
              {name} {note && <span className="muted">{note}</span>}
            </span>
            {lastScan === null && <span className="muted">{lastScanText(lastScan)}</span>}
            {lastScan && (
              <button
                type="button"
                className={isProblem(lastScan) ? `scan-link state-${lastScan.state}` : 'scan-link'}
                title={`Show the scans of ${name} in History`}
                onClick={() => showScansOf(name)}
              >
                {lastScanText(lastScan)}
              </button>
            )}
          </span>
          {since && (
            <span className="known-since muted">
              <span>{knownSince(since, product)}</span>
              <span>which was in use on {localDate(since.date)}</span>
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

export function KnownLists({ kinds, report }: { kinds: KnownKind[]; report: RulesReport }) {
  return (
    <Group
      title="What XProtect looks for (not what was found on this Mac)"
      footer={`${rulesBreakdown(report) ?? ''} Castellan scans nothing itself.`}
    >
      {kinds.map((kind) => {
        const { title, purpose, names } = kind;
        const summary = (
          <>
            <RowText title={title} subtitle={purpose} />
            <span className="row-value">{names ? grouped(names.length) : 'Could not tell'}</span>
          </>
        );
        return names?.length ? (
          <DisclosureRow key={title} summary={summary}>
            <Names kind={kind} />
          </DisclosureRow>
        ) : (
          <div key={title} className="row without-chevron">
            {summary}
          </div>
        );
      })}
    </Group>
  );
}

export function Matches({ kinds }: { kinds: KnownKind[] }) {
  return kinds
    .filter(({ names }) => names?.length)
    .map((kind) => (
      <Group key={kind.title} title={kind.title} footer={`${kind.purpose}.`}>
        <Names kind={kind} />
      </Group>
    ));
}
