import { basename, dirname } from 'node:path';
import type { RequestOf } from '../../api/actions';
import { commandLine } from '../../api/command-line';
import { APPLE_BAND_BYTES, ONE_TASK, suggestedBandBytes } from '../../api/images';
import { byteSize } from '../../api/units';
import { Refusal } from '../../base/errors';
import { attachCommand, convertCommand } from '../../macos/hdiutil';
import { parseAttachment } from '../../macos/hdiutil-output';
import type { Draft } from '../actions';
import { copyPathOf } from '../storage/bundle-advice';
import type { Subject } from '../subject';
import { namesIn, newBundlePath, refuseIfTaken } from './files';
import { idleImage, recheckImage, refuseTooManyBands, requireSpace, type Image } from './guards';
import { hdiutil } from './tool';
import { checkDraft, detachAllIn, planOf, workshopFor, type NewImageIntent } from './workshop';

export { settleNewImage as settle } from './workshop';

/** Larger bands are less tightly filled, on a disk that has no sparse files. */
const copyBytesOf = ({ realBytes }: Image): number => realBytes * 1.1;

export async function prepare(request: RequestOf<'convert-image'>, { host }: Subject): Promise<Draft> {
  const image = await idleImage(host, request.path);
  const { path: original, virtualBytes: sizeBytes } = image;
  const name = basename(original);
  if (image.isEncrypted)
    throw new Refusal(
      `${name} is encrypted, and a converted copy might not be. Make a new encrypted image, and copy your files into it.`,
    );
  const { bandBytes = suggestedBandBytes(sizeBytes) } = request;
  if (Math.abs(bandBytes / image.bandBytes - 1) < 0.01)
    throw new Refusal(`${name} has bands of ${byteSize(image.bandBytes)} already.`);
  refuseTooManyBands(sizeBytes, bandBytes);
  const path = await newBundlePath(request.output ?? copyPathOf(original, bandBytes));
  await requireSpace(dirname(path), copyBytesOf(image));
  const { folder, draft, open, deliver } = workshopFor(path);
  const convert = convertCommand(original, draft, bandBytes);
  const attach = attachCommand(draft, { isReadOnly: true });
  const { steps, job } = planOf([
    open,
    {
      description: `Copy ${name} into that folder, with bands of ${byteSize(bandBytes)}. The original is only read, and is kept.${request.bandBytes === undefined && bandBytes > APPLE_BAND_BYTES ? ` ${ONE_TASK}` : ''}`,
      argv: convert,
      task: (task) => hdiutil(host, convert, { task }),
    },
    {
      description: 'Check the copy’s size and bands, and open the copy as a disk to see that it works',
      argv: attach,
      // Not stopped halfway, or the copy could be attached after Castellan has looked.
      async task() {
        await checkDraft(draft, { sizeBytes, bandBytes, isEncrypted: false });
        const { mountPoints } = parseAttachment(await hdiutil(host, attach));
        if (mountPoints.length === 0) throw new Refusal('the copy has no volume that macOS can open');
        await Promise.all(mountPoints.map(namesIn));
      },
    },
    { description: 'Eject the copy', task: () => detachAllIn(host, folder) },
    deliver,
  ]);
  return {
    name: request.name,
    verb: 'Make the Copy',
    plan: { title: `Change the Band Size of ${name}`, steps, warnings: [] },
    job,
    intent: { path, workshop: folder, sizeBytes, original } satisfies NewImageIntent,
    manualCommands: [commandLine(convertCommand(original, path, bandBytes))],
    async recheck() {
      await requireSpace(dirname(path), copyBytesOf(await recheckImage(host, image)));
      await refuseIfTaken(path);
    },
  };
}
