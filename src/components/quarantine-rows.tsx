import type { ShownFinding } from '../../electron/api/finding';
import { dateAndTime } from '../../electron/api/format';
import type { Removal } from '../../electron/api/kexts';
import { request } from '../lib/request';
import { useIsLive } from '../stores/status';
import { Button } from './button';
import { RowText } from './disclosure';
import { Group } from './page';
import { StateIcon } from './state-icon';

type Move = Removal['next'][number];
type Kind = 'kexts' | 'items';

const LABELS: Record<Move, string> = {
  finish: 'Finish…',
  undo: 'Undo…',
  restore: 'Restore…',
  restart: 'Restart…',
};

interface MoveButtonProps {
  of: Kind;
  move: Move;
  /** With none, Finish takes all that are unfinished. */
  entries: string[];
  primary?: boolean;
}

export function MoveButton({ of, move, entries, primary }: MoveButtonProps) {
  const isLive = useIsLive();
  if (move === 'restart' && !isLive) return null;
  const start = (): void =>
    void (move === 'restart'
      ? request('mac:restart')
      : request('action:prepare', {
          name: `${move === 'finish' ? 'finish' : 'restore'}-${of}`,
          targets: entries,
        }));
  return (
    <Button primary={primary} onClick={start}>
      {LABELS[move]}
    </Button>
  );
}

export function QuarantineRows<Row extends Pick<Removal, 'entry' | 'startedAt' | 'next'>>({
  of,
  removals,
  findingOf,
}: {
  of: Kind;
  removals: Row[];
  findingOf(removal: Row): ShownFinding;
}) {
  if (removals.length === 0) return null;
  return (
    <Group
      title="Quarantine"
      footer="The quarantine is the folder where Castellan keeps the files that you remove, so that you can put them back. Nothing in it is ever deleted."
    >
      {removals.map((removal) => {
        const { entry, startedAt, next } = removal;
        const { state, title, summary } = findingOf(removal);
        const begun = startedAt ? ` · Removal started ${dateAndTime(startedAt)}` : '';
        return (
          <div key={entry} className="row">
            <StateIcon state={state} />
            <RowText title={summary} subtitle={title + begun} />
            {next.map((move) => (
              <MoveButton key={move} of={of} move={move} entries={[entry]} />
            ))}
          </div>
        );
      })}
    </Group>
  );
}
