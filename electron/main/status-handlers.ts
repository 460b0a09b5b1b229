import { clipboard, dialog, shell } from 'electron';
import { APPLE_SUPPORT_PAGE, LINKS } from '../api/links';
import { WHAT_A_SNAPSHOT_HOLDS, WHAT_AN_IDENTIFIED_SNAPSHOT_HOLDS } from '../api/snapshot-wording';
import { Refusal } from '../base/errors';
import { reportText } from '../features/verdict/report-text';
import type { BusyWork } from './busy-work';
import type { Handlers } from './dispatch';
import { chooseSavePath, saveAndSay } from './save-file';
import type { ShownMac } from './shown-mac';
import type { StatusSession } from './status-session';
import type { AppWindow } from './window';

const SNAPSHOT_FILTERS = [{ name: 'Castellan checkup file', extensions: ['json'] }];

export function statusHandlers(
  status: StatusSession,
  shown: ShownMac,
  window: AppWindow,
  busy: BusyWork,
  openPaths: (paths: string[]) => Promise<void>,
) {
  return {
    'status:get': () => status.view(),
    'status:check': () => void status.check(),
    'status:cancel': () => status.areas.cancelAll(),
    'area:read': (id) => void status.areas.read(id),
    'area:cancel': (id) => status.areas.of[id].cancel(),
    'notice:dismiss': ({ notice }) => status.dismissNotice(notice),
    'snapshot:drop': ({ name, bytes }) => shown.show({ kind: 'snapshot', name, bytes }),
    'snapshot:close': () => shown.show(),
    'sample:open': ({ name }) => shown.show({ kind: 'sample', name }),
    'link:open': ({ id }) => shell.openExternal(LINKS[id].url),

    'release-notes:open'({ version }) {
      const releases = status.view().report?.checks.flatMap(({ missedReleases = [] }) => missedReleases);
      const url = releases?.find((release) => release.version === version)?.notesUrl ?? '';
      if (!APPLE_SUPPORT_PAGE.test(url))
        throw new Refusal(`Castellan has no link to Apple’s release notes for macOS ${version}.`);
      return shell.openExternal(url);
    },

    async 'command:copy'(command) {
      await clipboard.writeText(command);
      window.send('message', { tone: 'done', text: 'Command copied.' });
    },

    async 'report:copy'() {
      const { report } = status.view();
      if (!report) throw new Refusal('There is no report to copy until a check has finished.');
      await clipboard.writeText(reportText(report));
      window.send('message', { tone: 'done', text: 'Report copied.' });
    },

    async 'snapshot:choose'() {
      const { filePaths } = await dialog.showOpenDialog(window.show(), {
        // Only macOS has a dialog that takes files and folders alike.
        properties: [
          'openFile',
          'multiSelections',
          ...(process.platform === 'darwin' ? (['openDirectory'] as const) : []),
        ],
        filters: SNAPSHOT_FILTERS,
      });
      await openPaths(filePaths);
    },

    async 'snapshot:save'({ identify }) {
      const holds = identify ? WHAT_AN_IDENTIFIED_SNAPSHOT_HOLDS : WHAT_A_SNAPSHOT_HOLDS;
      const path = await chooseSavePath(window, 'checkup', 'json', holds);
      if (!path) return;
      await busy.during('Saving the checkup file. This can take two minutes…', async (signal) => {
        const { captureSnapshot, identityOf } = await import('../features/snapshots/capture');
        const subject = await shown.subject();
        const identity = identify ? await identityOf(subject, signal) : undefined;
        await saveAndSay(window, path, await captureSnapshot(subject, { signal, identity }));
      });
    },
  } satisfies Partial<Handlers>;
}
