// A new image is made in a folder of Castellan's own, beside its place, and gets its name only once it is whole.
// So whatever is left in that folder, however the work ended, is never the user's and can go.
import { randomUUID } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { cancellation, failure, UNCONFIRMED, type Conclusion } from '../../actions/action';
import type { Task } from '../../actions/tasks';
import type { Step } from '../../api/actions';
import { grouped } from '../../api/format';
import { byteSize } from '../../api/units';
import { messageOf, Refusal } from '../../base/errors';
import { splitLines } from '../../base/text';
import type { Host } from '../../host/host';
import { detachCommand } from '../../macos/hdiutil';
import type { Ended } from '../actions';
import { isMissing, makeNewFolder, moveIntoPlace, removeFolder } from './files';
import { isAbout, readImage } from './guards';
import { attachedImages, hdiutil } from './tool';

export type Stage = Step & { task: Task };

export const planOf = (stages: readonly Stage[]) => ({
  steps: stages.map(({ description, argv }): Step => ({ description, ...(argv && { argv }) })),
  job: { asUser: true as const, tasks: stages.map(({ task }) => task) },
});

const intentSchema = z.object({
  path: z.string(),
  // This is deleted with all that it holds, so a damaged journal must not be able to name anything else.
  workshop: z.string().check(z.regex(/^\/(.*\/)?Castellan-unfinished-[0-9a-f]{8}$/s)),
  sizeBytes: z.number(),
  /** The index of the step whose output says what was measured. */
  findingsStep: z.optional(z.number()),
  /** Of a copy. */
  original: z.optional(z.string()),
});
export type NewImageIntent = z.infer<typeof intentSchema>;

/** Detaches every image in the folder, and proves it. They are Castellan's own, so force loses nothing. */
export async function detachAllIn(host: Host, folder: string): Promise<void> {
  for (const isForced of [false, true, null]) {
    const images = await attachedImages(host);
    if (!images) throw new Refusal('macOS did not say which disk images are open');
    const ours = images.filter(({ path }) => path?.normalize().startsWith(`${folder.normalize()}/`));
    if (ours.length === 0) return;
    if (isForced === null)
      throw new Refusal(`${ours.map(({ path }) => basename(path ?? '')).join(', ')} is still open as a disk`);
    for (const { wholeDisk } of ours)
      if (wholeDisk) await hdiutil(host, detachCommand(wholeDisk, isForced)).catch(() => undefined);
  }
}

export function workshopFor(path: string) {
  const folder = join(dirname(path), `Castellan-unfinished-${randomUUID().slice(0, 8)}`);
  const draft = join(folder, basename(path));
  const open: Stage = {
    description: `Make a temporary folder, ${basename(folder)}, in ${dirname(path)}`,
    task: () => makeNewFolder(folder),
  };
  const deliver: Stage = {
    description: `Move the finished image to ${path}, unless that name has been taken, and remove the temporary folder`,
    task: () => moveIntoPlace(draft, path),
  };
  return { folder, draft, open, deliver };
}

/** The band size that hdiutil gives can differ slightly from the one asked for. */
export async function checkDraft(
  path: string,
  wanted: { sizeBytes: number; bandBytes: number; isEncrypted: boolean },
): Promise<void> {
  const { virtualBytes, bandBytes, mayBeEncrypted } = await readImage(path).catch(() => {
    throw new Refusal('what macOS made cannot be read as a sparse bundle');
  });
  if (!isAbout(virtualBytes, wanted.sizeBytes) || Math.abs(bandBytes / wanted.bandBytes - 1) > 0.1)
    throw new Refusal(
      `macOS made an image of ${byteSize(virtualBytes)} with bands of ${byteSize(bandBytes)}, which is not what was asked for`,
    );
  if (mayBeEncrypted !== wanted.isEncrypted)
    throw new Refusal(`macOS made an image that is ${mayBeEncrypted ? '' : 'not '}encrypted`);
}

/** Null when nothing is left, and otherwise what the user must do. */
async function clearUp(host: Host, folder: string): Promise<string | null> {
  try {
    if (await isMissing(dirname(folder))) throw new Refusal('the image’s disk or folder is not there');
    if (await isMissing(folder)) return null;
    await detachAllIn(host, folder);
    await removeFolder(folder);
    return null;
  } catch (error) {
    return `Castellan could not clear up, because ${messageOf(error)}. Eject any image from ${folder} in Disk Utility, and move that folder to the Trash.`;
  }
}

export async function settleNewImage({ intent, run, subject: { host } }: Ended): Promise<Conclusion> {
  const { data } = intentSchema.safeParse(intent);
  if (!data || !run) return UNCONFIRMED;
  const { path, workshop, sizeBytes, original, findingsStep = -1 } = data;
  const leftover = await clearUp(host, workshop);
  // With no transcript, its Castellan was ended, perhaps just after the last step.
  const image = run.ending === 'finished' || !run.transcript ? await readImage(path).catch(() => null) : null;
  const sentences = (...parts: (string | null | undefined)[]): string =>
    [...parts, leftover].filter(Boolean).join(' ');
  if (image && isAbout(image.virtualBytes, sizeBytes))
    return {
      outcome: 'done',
      state: leftover ? 'warn' : 'pass',
      summary: sentences(`Made ${basename(path)}, which holds up to ${byteSize(image.virtualBytes)}.`),
      changes: [],
      news: [
        `The image is in ${dirname(path)}, and has up to ${grouped(image.mostBands)} bands of ${byteSize(image.bandBytes)}.`,
        ...splitLines(run.transcript?.steps[findingsStep]?.output ?? '').filter(Boolean),
        ...(original
          ? [
              `The original, ${basename(original)}, is unchanged. Look through the copy before you move the original to the Trash, and do not open both at once.`,
            ]
          : []),
      ],
    };
  const untouched = original && `${basename(original)} is unchanged.`;
  if (run.ending === 'cancelled' && !leftover)
    return cancellation(sentences('Stopped. No image was made.', untouched));
  const cause =
    run.ending === 'finished'
      ? 'the image could not be read afterwards'
      : run.cause || 'the work was stopped';
  return failure(
    sentences(
      `${basename(path)} was not made, because ${cause}.`,
      untouched,
      leftover ? null : 'Nothing is left of the attempt: no temporary file and no open disk.',
    ),
  );
}
