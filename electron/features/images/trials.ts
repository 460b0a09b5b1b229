// Finds the band size by timing the user's own job in an image of each.
import { dirname, join } from 'node:path';
import { bandsToTry, type Measuring } from '../../api/images';
import { REPEATS_TO_COMPARE, type JobVariant } from '../../api/lab-job';
import { byteSize, duration } from '../../api/units';
import { messageOf, Refusal } from '../../base/errors';
import { joinWithAnd } from '../../base/text';
import type { Host } from '../../host/host';
import { attachCommand, createCommand, type NewImage } from '../../macos/hdiutil';
import { parseAttachment } from '../../macos/hdiutil-output';
import { measureJob } from '../lab/job/measure-job';
import type { Place } from '../lab/job/order';
import { takesFolder, takesThreads } from '../lab/job/placeholders';
import { makeNewFolder, removeFolder } from './files';
import { hdiutil } from './tool';
import { checkDraft, detachAllIn, type Stage } from './workshop';

/** `speedUp` is null unless it exceeds the spread, so the first wins whenever no other is clearly faster. */
function fastestOf(variants: readonly Pick<JobVariant, 'speedUp'>[]): number {
  const speedUps = variants.map(({ speedUp }) => speedUp ?? 1);
  return speedUps.indexOf(Math.max(...speedUps));
}

const timesOf = ({ label, medianSeconds, seconds }: JobVariant): string =>
  `With ${label}, the job took ${duration(medianSeconds)} (${duration(Math.min(...seconds))} to ${duration(Math.max(...seconds))}).\n`;

/** The second stage prints the findings, and hands the best band size to `choose`. */
export function trialStages(
  host: Host,
  { command, ...surroundings }: Measuring,
  { folder, image, password }: { folder: string; image: NewImage; password: string | null },
  choose: (bandBytes: number) => void,
): Stage[] {
  if (!takesFolder(command) || takesThreads(command))
    throw new Refusal(
      'Put {folder} in the command, where each trial image’s folder goes, and no {threads}. For example: cp -R ~/Project {folder}',
    );
  const trials = bandsToTry(image.sizeBytes).map((bandBytes, index) => ({
    ...image,
    bandBytes,
    volumeName: `Castellan trial ${index + 1}`,
    path: join(folder, `trial-${index + 1}`, 'trial.sparsebundle'),
  }));
  const places: Place[] = [];
  return [
    {
      description: `Create and open ${trials.length} trial images in that folder, with bands of ${joinWithAnd(trials.map(({ bandBytes }) => byteSize(bandBytes)))}`,
      async task(task) {
        for (const trial of trials) {
          await makeNewFolder(dirname(trial.path));
          await hdiutil(host, createCommand(trial.path, trial), { password, task });
          await checkDraft(trial.path, trial);
          const [mountPoint] = parseAttachment(
            await hdiutil(host, attachCommand(trial.path, trial), { password }),
          ).mountPoints;
          if (!mountPoint) throw new Refusal('a trial image has no volume that macOS can open');
          places.push({ label: `bands of ${byteSize(trial.bandBytes)}`, folder: mountPoint });
        }
      },
    },
    {
      description: `Time your command ${REPEATS_TO_COMPARE} times in each trial image, after a run to warm up: ${command}`,
      async task({ signal, print, report }) {
        const { machine, helperPath, workingFolder } = surroundings;
        const { variants } = await measureJob(
          {
            kind: 'job',
            job: { type: 'command', command },
            threadCounts: [],
            qosLevels: [],
            repeats: REPEATS_TO_COMPARE,
            file: null,
            places,
            machine,
          },
          {
            helperPath,
            folder: workingFolder,
            dataFolder: machine.dataFolder,
            signal,
            onProgress: ({ ratio }) => report({ ratio }),
          },
        ).catch((error: unknown) => {
          throw new Refusal(`the job could not be timed: ${messageOf(error).replace(/\.$/, '')}`);
        });
        const best = fastestOf(variants);
        choose(trials[best]?.bandBytes ?? image.bandBytes);
        print(variants.map(timesOf).join(''));
        if (best === 0)
          print('No band size was clearly faster than the suggested size, so the suggested size is used.\n');
      },
    },
    {
      description: 'Eject the trial images, and delete them with all that the command put in them',
      async task() {
        await detachAllIn(host, folder);
        for (const { path } of trials) await removeFolder(dirname(path));
      },
    },
  ];
}
