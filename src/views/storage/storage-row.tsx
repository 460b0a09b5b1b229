import { linkOfBackup } from '../../../electron/api/log-links';
import type { StorageFinding } from '../../../electron/api/storage';
import { findingTitle } from '../../../electron/api/storage-wording';
import { FindingRow } from '../../components/finding-row';
import { LogLinkButton } from '../../components/log-link-button';

export function StorageRow({
  finding,
  isUnderItsDisk,
}: {
  finding: StorageFinding;
  isUnderItsDisk?: boolean;
}) {
  return (
    <FindingRow
      id={`finding-${finding.id.replace(':', '-')}`}
      finding={isUnderItsDisk ? finding : { ...finding, title: findingTitle(finding) }}
      buttons={finding.kind === 'backup' && <LogLinkButton link={linkOfBackup(finding)} />}
    />
  );
}
