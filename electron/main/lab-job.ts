// The files and folders of a job. They come only from the system's own dialogs, never from the page.
import { dialog } from 'electron';
import type { JobPaths, JobRequest } from '../api/lab-job';
import { timesInWords } from '../api/lab-job-wording';
import { Refusal } from '../base/errors';
import { scheduleOf, type JobOrder } from '../features/lab/job/order';
import { checkJob, orderJob } from '../features/lab/job/plan-job';
import { listOwnProcesses } from '../features/lab/job/trace-job';
import type { Machine } from '../host/machine';
import type { Handlers } from './dispatch';
import { HELPER_PATH } from './live-cores';
import type { AppWindow } from './window';

/** Asked by the system and not by the page, so that no page can run a command unseen. */
export async function userAllowsCommand(
  window: AppWindow,
  command: string,
  runCount: number,
  folders: readonly string[] = [],
): Promise<boolean> {
  // A dialog would fold away what follows a line break or a run of blanks.
  if (/\p{C}|\s{9}/u.test(command))
    throw new Refusal('The command must be one line, with no hidden characters.');
  const meaning = folders.length > 0 ? ` {folder} stands for:\n${folders.join('\n')}` : '';
  const { response } = await dialog.showMessageBox(window.show(), {
    type: 'question',
    message: `Run this command ${timesInWords(runCount)}?`,
    detail: `${command}\n\nThe command runs in your home folder, and can do anything that you can, such as change or delete your files.${meaning}`,
    buttons: ['Cancel', 'Run'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

export function labJob(machine: Machine, window: AppWindow) {
  let paths: JobPaths = { file: null, folders: [] };
  function change(changes: Partial<JobPaths>): void {
    paths = { ...paths, ...changes };
    window.send('lab', { jobPaths: paths });
  }
  const choose = async (
    property: 'openFile' | 'openDirectory',
    message: string,
  ): Promise<string | undefined> =>
    (await dialog.showOpenDialog(window.show(), { properties: [property], message })).filePaths[0];

  return {
    paths: () => paths,
    order(request: JobRequest): Promise<JobOrder> {
      const file = request.job.type === 'app' ? null : paths.file;
      return orderJob(request, { file, folders: request.usesFolders ? paths.folders : [] }, machine);
    },
    async userAllows(order: JobOrder): Promise<boolean> {
      if (order.job.type !== 'command') return true;
      await checkJob(order);
      const folders = order.places.map(({ folder }) => folder);
      return userAllowsCommand(window, order.job.command, scheduleOf(order).length, folders);
    },
    handlers: {
      'lab:job-apps': () =>
        listOwnProcesses({ helperPath: HELPER_PATH, signal: new AbortController().signal }),
      async 'lab:job-choose-file'() {
        change({
          file:
            (await choose(
              'openFile',
              'Choose the file that the job reads. Castellan does not change the file.',
            )) ?? paths.file,
        });
      },
      'lab:job-forget-file': () => change({ file: null }),
      async 'lab:job-add-folder'() {
        const folder = await choose('openDirectory', 'Choose a folder on a volume to run the job on.');
        if (folder !== undefined) change({ folders: [...new Set([...paths.folders, folder])] });
      },
      'lab:job-forget-folder': (index) =>
        change({ folders: paths.folders.filter((_, each) => each !== index) }),
    } satisfies Partial<Handlers>,
  };
}
