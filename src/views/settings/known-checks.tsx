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
      title="I know"
      footer="An item that you know about leaves the headline and the badge until its value changes. Its verdict stays the same in reports and JSON."
    >
      {checks.length === 0 && (
        <p className="empty">
          {urgent.length > 0
            ? 'This Mac’s configuration profile requires all that needs attention.'
            : isLive
              ? 'Nothing needs attention.'
              : 'This applies to your own Mac, not to a checkup file.'}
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
