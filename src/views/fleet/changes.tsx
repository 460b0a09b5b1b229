import type { FleetChange, FleetCheck, FleetComparison } from '../../../electron/api/fleet';
import { FLAGGED_STATES } from '../../../electron/api/fleet-query';
import { plural } from '../../../electron/api/format';
import { groupBy } from '../../../electron/api/group-by';
import { STATE_WORDS } from '../../../electron/api/wording';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { StateIcon, type IconState } from '../../components/state-icon';
import { openMac } from '../../stores/fleet';

type Mac = FleetComparison['newMacs'][number] & Partial<FleetChange>;

interface MacsRowProps {
  state: IconState;
  title: string;
  subtitle?: string;
  macs: Mac[];
  canOpen?: boolean;
  unit?: string;
}

function MacsRow({ state, title, subtitle, macs, canOpen, unit = 'Mac' }: MacsRowProps) {
  if (macs.length === 0) return null;
  const summary = (
    <>
      <StateIcon state={state} />
      <RowText title={title} subtitle={subtitle} />
      <span className="row-value">{plural(macs.length, unit)}</span>
    </>
  );
  return (
    <DisclosureRow summary={summary}>
      <ul className="changed-macs">
        {macs.map((mac, index) => (
          <li key={index}>
            {canOpen ? (
              <button type="button" className="link" onClick={() => void openMac(mac, mac.check ?? null)}>
                {mac.name}
              </button>
            ) : (
              <span>{mac.name}</span>
            )}
            <span className="muted">
              {mac.from && mac.to ? `${STATE_WORDS[mac.from]} → ${STATE_WORDS[mac.to]}` : mac.file}
            </span>
          </li>
        ))}
      </ul>
    </DisclosureRow>
  );
}

const worstOf = (changes: FleetChange[]) =>
  FLAGGED_STATES.find((state) => changes.some(({ to }) => to === state)) ?? 'info';
const rankOf = (changes: FleetChange[]): number => FLAGGED_STATES.indexOf(worstOf(changes));

const DIRECTIONS = [
  { direction: 'worse', title: 'Got worse', state: null },
  { direction: 'better', title: 'Got better', state: 'pass' },
  { direction: 'unclear', title: 'Changed, but not known to be better or worse', state: 'unknown' },
] as const;

interface ChangesProps {
  comparison: FleetComparison;
  checks: FleetCheck[];
  isFiltered: boolean;
}

/** What changed since the earlier folder, check by check. */
export function Changes({ comparison, checks, isFiltered }: ChangesProps) {
  const { newMacs, missingMacs, outOfOrder, unreadable } = comparison;
  const directions = DIRECTIONS.filter(({ direction }) => comparison[direction].length > 0);
  return (
    <div className="fleet-changes">
      {directions.length === 0 && (
        <p className="empty">
          No check changed on {isFiltered ? 'the Macs that match' : 'a Mac that is in both folders'}.
        </p>
      )}
      {directions.map(({ direction, title, state }) => (
        <Group key={direction} title={title}>
          {[...groupBy(comparison[direction], ({ check }) => check)]
            .sort(([, a], [, b]) => rankOf(a) - rankOf(b) || b.length - a.length)
            .map(([id, changes]) => (
              <MacsRow
                key={id}
                state={state ?? worstOf(changes)}
                title={checks.find((check) => check.id === id)?.title ?? id}
                macs={changes}
                canOpen
              />
            ))}
        </Group>
      ))}
      {newMacs.length + missingMacs.length + outOfOrder.length + unreadable.length > 0 && (
        <Group title="Not compared">
          <MacsRow state="warn" title="Missing" subtitle="Only in the earlier folder" macs={missingMacs} />
          <MacsRow state="info" title="New" subtitle="Not in the earlier folder" macs={newMacs} canOpen />
          <MacsRow
            state="unknown"
            title="Dates out of order"
            subtitle="The checkup file in the earlier folder is the newer one"
            macs={outOfOrder}
            canOpen
          />
          <MacsRow
            state="unknown"
            title="Could not be read"
            subtitle="The Macs in these files may be listed as new or missing"
            macs={unreadable}
            unit="file"
          />
        </Group>
      )}
    </div>
  );
}
