// Resizing and compacting, which change the user's own image.
import { basename } from 'node:path';
import * as z from 'zod/mini';
import { failure, UNCONFIRMED, type Conclusion } from '../../actions/action';
import type { RequestOf } from '../../api/actions';
import { byteSize } from '../../api/units';
import { messageOf, Refusal } from '../../base/errors';
import type { Host } from '../../host/host';
import { compactCommand, limitsCommand, resizeCommand } from '../../macos/hdiutil';
import { parseLimits } from '../../macos/hdiutil-output';
import type { Draft, Ended } from '../actions';
import type { Subject } from '../subject';
import {
  idleImage,
  isAbout,
  isAttached,
  readImage,
  recheckImage,
  refuseTooManyBands,
  requireSpace,
  roomWarnings,
  type Image,
} from './guards';
import { checkedPassword, hdiutil } from './tool';
import { planOf } from './workshop';

const intentSchema = z.object({
  path: z.string(),
  virtualBytes: z.number(),
  realBytes: z.number(),
  /** Null when compacting. */
  wantedBytes: z.nullable(z.number()),
});

async function refuseBeyondLimits(
  host: Host,
  image: Image,
  wantedBytes: number,
  password: string | null,
): Promise<void> {
  const name = basename(image.path);
  const unknown = (cause: string): never => {
    throw new Refusal(`Castellan could not learn which sizes ${name} can have, because ${cause}.`);
  };
  const answer = await hdiutil(host, limitsCommand(image.path, image.isEncrypted), { password }).catch(
    (error: unknown) => unknown(messageOf(error)),
  );
  const { leastBytes, mostBytes } =
    parseLimits(answer) ?? unknown('the answer of macOS’s disk image tool (hdiutil) was not understood');
  if (wantedBytes < leastBytes)
    throw new Refusal(`${name} cannot be smaller than ${byteSize(leastBytes)}, because of what it holds.`);
  if (wantedBytes > mostBytes) throw new Refusal(`${name} cannot be larger than ${byteSize(mostBytes)}.`);
}

export async function prepare(
  request: RequestOf<'resize-image' | 'compact-image'>,
  { host }: Subject,
): Promise<Draft> {
  const image = await idleImage(host, request.path);
  const { path, virtualBytes, realBytes, isEncrypted } = image;
  const name = basename(path);
  const wantedBytes = request.name === 'resize-image' ? request.sizeBytes : null;
  if (wantedBytes !== null && isAbout(virtualBytes, wantedBytes))
    throw new Refusal(`${name} holds up to ${byteSize(virtualBytes)} already.`);
  const isGrowing = wantedBytes !== null && wantedBytes > virtualBytes;
  if (isGrowing) refuseTooManyBands(wantedBytes, image.bandBytes, 'Change the image’s band size first.');
  const freeBytes = await requireSpace(path);
  const password = isEncrypted ? await checkedPassword(request.password) : null;
  const isLocked = isEncrypted && password === null;
  if (wantedBytes !== null && !isLocked) await refuseBeyondLimits(host, image, wantedBytes, password);

  const verb = wantedBytes === null ? 'Compact' : 'Resize';
  const argv =
    wantedBytes === null ? compactCommand(path, isEncrypted) : resizeCommand(path, wantedBytes, isEncrypted);
  const description =
    wantedBytes === null
      ? `Give the unused space in ${name} back to its disk. A laptop must be on mains power, with its lid open`
      : `Resize ${name} from ${byteSize(virtualBytes)} to ${byteSize(wantedBytes)}`;
  const { steps, job } = planOf([
    { description, argv, task: (task) => hdiutil(host, argv, { password, task, mustFinish: true }) },
  ]);
  const warnings = [
    'This changes the image itself, and cannot be stopped once it has begun. Back the image up first.',
    ...(isGrowing ? roomWarnings(wantedBytes - realBytes, freeBytes) : []),
  ];
  return {
    name: request.name,
    verb,
    plan: { title: `${verb} ${name}`, steps, warnings },
    job,
    intent: { path, virtualBytes, realBytes, wantedBytes } satisfies z.infer<typeof intentSchema>,
    async recheck() {
      if (isLocked) throw new Refusal(`${name} is encrypted, so its password is needed.`);
      await recheckImage(host, image);
      await requireSpace(path);
    },
  };
}

export async function settle({ intent, run, subject: { host } }: Ended): Promise<Conclusion> {
  const { data: before } = intentSchema.safeParse(intent);
  if (!before || !run) return UNCONFIRMED;
  const { path, wantedBytes } = before;
  const name = basename(path);
  const now = await readImage(path).catch(messageOf);
  if (typeof now === 'string') return failure(now);
  const attached = await isAttached(host, path);
  const caveat =
    attached === false
      ? ''
      : ` The image ${attached ? 'is' : 'may be'} still open as a disk, and macOS may still be working on it. Wait a few minutes, then eject the image in Disk Utility.`;
  const [key, title] =
    wantedBytes === null ? (['realBytes', 'Takes up'] as const) : (['virtualBytes', 'Can hold'] as const);
  const changes = [{ id: key, title, before: byteSize(before[key]), after: byteSize(now[key]) }];
  const done = (summary: string): Conclusion => ({
    outcome: 'done',
    state: caveat ? 'warn' : 'pass',
    summary: summary + caveat,
    changes,
  });
  const undone = (summary: string): Conclusion => ({ ...failure(summary + caveat), changes });
  const isFinished = run.ending === 'finished';
  const cause = isFinished
    ? 'macOS gave the image a different size'
    : run.cause || 'macOS’s disk image tool (hdiutil) failed';

  if (wantedBytes !== null) {
    const size = `${name} holds up to ${byteSize(now.virtualBytes)}.`;
    if (!isAbout(now.virtualBytes, wantedBytes))
      return undone(`Resizing did not finish, because ${cause}. ${size}`);
    // The image can have grown while the volume in it has not.
    return isFinished
      ? done(`Resized. ${size}`)
      : undone(
          `${size} Resizing was not confirmed as finished, because ${cause}. Open the image, and check its volume in Disk Utility.`,
        );
  }
  if (!isFinished)
    return undone(
      `Compacting was not confirmed as finished, because ${cause}. ${name} takes ${byteSize(now.realBytes)}, and can be compacted again.`,
    );
  const freedBytes = before.realBytes - now.realBytes;
  return freedBytes > 0
    ? done(`Compacting ${name} freed ${byteSize(freedBytes)}.`)
    : {
        outcome: 'unchanged',
        state: 'info',
        summary: `Compacting ${name} freed nothing, which is common for images in the APFS format.${caveat}`,
        changes,
      };
}
