import { basename, dirname } from 'node:path';
import type { RequestOf } from '../../api/actions';
import { commandLine } from '../../api/command-line';
import { APPLE_BAND_BYTES, ONE_TASK, suggestedBandBytes } from '../../api/images';
import { byteSize } from '../../api/units';
import { Refusal } from '../../base/errors';
import type { Host } from '../../host/host';
import { createCommand } from '../../macos/hdiutil';
import type { Draft } from '../actions';
import { newBundlePath, refuseIfTaken } from './files';
import { refuseTooManyBands, refuseUnlessLive, requireSpace, roomWarnings } from './guards';
import { checkedPassword, hdiutil } from './tool';
import { checkDraft, planOf, workshopFor, type NewImageIntent, type Stage } from './workshop';

export { settleNewImage as settle } from './workshop';

/** It runs no tool, so the plan can be had on any computer. */
export async function prepare(request: RequestOf<'create-image'>, { host }: { host: Host }): Promise<Draft> {
  refuseUnlessLive(host);
  const { sizeBytes, bandBytes = suggestedBandBytes(sizeBytes), encrypt: isEncrypted = false } = request;
  const path = await newBundlePath(request.path);
  refuseTooManyBands(sizeBytes, bandBytes);
  const freeBytes = await requireSpace(dirname(path));
  const password = isEncrypted ? await checkedPassword(request.password) : null;
  // A volume's name can hold no colon, and hdiutil might take a leading dash for an option.
  const volumeName =
    basename(path, '.sparsebundle')
      .replaceAll(':', '-')
      .replace(/^[-.\s]+/, '') || 'Untitled';
  const image = { sizeBytes, bandBytes, volumeName, isEncrypted };
  const workshop = workshopFor(path);
  const argv = createCommand(workshop.draft, image);
  const reason = request.bandBytes === undefined && bandBytes > APPLE_BAND_BYTES ? ` ${ONE_TASK}` : '';
  const create: Stage = {
    description: `Create an ${isEncrypted ? 'encrypted ' : ''}APFS image of ${byteSize(sizeBytes)} in that folder, with bands of ${byteSize(bandBytes)}.${reason}`,
    argv,
    task: (task) => hdiutil(host, argv, { password, task }),
  };
  const createBest: Stage = {
    description: `Create the image of ${byteSize(sizeBytes)} with the fastest bands, or with ${byteSize(bandBytes)} if none is clearly faster`,
    task: (task) => hdiutil(host, createCommand(workshop.draft, image), { password, task }),
  };
  const trials =
    request.measure &&
    (await import('./trials')).trialStages(
      host,
      request.measure,
      { folder: workshop.folder, image, password },
      (best) => (image.bandBytes = best),
    );
  const { steps, job } = planOf([
    workshop.open,
    ...(trials ? [...trials, createBest] : [create]),
    {
      description: 'Read the image, to check its size, bands and encryption',
      task: () => checkDraft(workshop.draft, image),
    },
    workshop.deliver,
  ]);
  const warnings = [
    ...roomWarnings(sizeBytes, freeBytes),
    ...(trials
      ? [
          `The trial images are deleted with all that is in them, so your command must never move your own files there. Until then they all take up space, and their disk has ${byteSize(freeBytes)} free.`,
        ]
      : []),
    ...(isEncrypted
      ? ['Castellan does not keep the image’s password. Without the password, nobody can open the image.']
      : []),
  ];
  return {
    name: request.name,
    verb: 'Create',
    plan: { title: `Create ${basename(path)}`, steps, warnings },
    job,
    intent: {
      path,
      workshop: workshop.folder,
      sizeBytes,
      findingsStep: trials && 2,
    } satisfies NewImageIntent,
    manualCommands: [commandLine(createCommand(path, image))],
    async recheck() {
      if (isEncrypted && password === null) throw new Refusal('An encrypted image needs a password.');
      await refuseIfTaken(path);
      await requireSpace(dirname(path));
    },
  };
}
