import { needingAttention } from '../../../electron/api/finding';
import { Group } from '../../components/page';
import { request } from '../../lib/request';
import { useStatus } from '../../stores/status';
import { SwitchRow } from './switch-row';

export function KnownChecks() {
  const { report, source, acknowledgedIds } = useStatus();
  const isLive = source.kind === 'live';
  const urgent = isLive ? needingAttention(report?.checks ?? []) : [];
  const checks = urgent.filter(({ required }) => !required);
  return (
    <Group
      title="Stop reminding me about"
      footer="Each switch does what I Know does in Status: reminders stop until the problem changes. Status and reports still list the problem."
    >
      {checks.length === 0 && (
        <p className="empty">
          {urgent.length > 0
            ? 'Whoever manages this Mac requires these problems to be fixed, so their reminders cannot be turned off.'
            : isLive
              ? report
                ? 'Nothing needs attention.'
                : 'This Mac has not been checked yet.'
              : 'Reminders are only for your own Mac. The window is showing a checkup file or a sample.'}
        </p>
      )}
      {checks.map(({ id, title, summary }) => (
        <SwitchRow
          key={id}
          title={title}
          subtitle={summary}
          checked={acknowledgedIds.includes(id)}
          onChange={(known) => void request('check:acknowledge', { id, known })}
        />
      ))}
    </Group>
  );
}
