import { reportOfMacs } from '../../electron/api/fleet-totals';
import { unreadableRow } from '../../electron/features/fleet/row';

const TIME = '2026-08-22T20:00:00Z';

/** A row that passes, for the tests that need no judging. */
export const macRow = (file, changes = {}) => ({
  ...unreadableRow(file, 'All is well.', []),
  state: 'pass',
  isReadable: true,
  capturedAt: TIME,
  checks: { filevault: 'pass' },
  ...changes,
});

export function fleetOf(macs, about = {}) {
  const checks = [{ id: 'filevault', title: 'FileVault', area: 'security' }];
  return reportOfMacs(
    {
      scope: 'plain',
      createdAt: TIME,
      sources: ['audit'],
      emptyFolders: [],
      unreadFolders: [],
      feed: null,
      checks,
      ...about,
    },
    macs,
  );
}
