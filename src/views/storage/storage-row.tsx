import { linkOfBackup } from '../../../electron/api/log-links';
import type { StorageFinding } from '../../../electron/api/storage';
import {
  describeLocalSnapshot,
  findingTitle,
  isSlowLink,
  TRY_ANOTHER_CABLE,
} from '../../../electron/api/storage-wording';
import { FindingRow } from '../../components/finding-row';
import { LinkButton } from '../../components/link-button';
import { LogLinkButton } from '../../components/log-link-button';
import { Points } from '../../components/points';

export const rowIdOf = (findingId: string): string => `finding-${findingId.replace(':', '-')}`;

export function StorageRow({
  finding,
  isUnderItsDisk,
}: {
  finding: StorageFinding;
  isUnderItsDisk?: boolean;
}) {
  const { kind, advice, localSnapshots } = finding;
  return (
    <FindingRow
      id={rowIdOf(finding.id)}
      subtitle={isSlowLink(finding) ? `${finding.summary} ${TRY_ANOTHER_CABLE}` : undefined}
      finding={isUnderItsDisk ? finding : { ...finding, title: findingTitle(finding) }}
      buttons={
        <>
          {advice?.link && <LinkButton id={advice.link} primary />}
          {kind === 'backup' && <LogLinkButton link={linkOfBackup(finding)} />}
        </>
      }
    >
      {localSnapshots && localSnapshots.length > 0 && (
        <>
          <h3>Local snapshots on this disk</h3>
          <Points points={localSnapshots.map(describeLocalSnapshot)} />
        </>
      )}
    </FindingRow>
  );
}
