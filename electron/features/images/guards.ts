// What must hold before an image is touched. Each is asked for the plan, and again once the user has agreed.
import { basename } from 'node:path';
import { grouped } from '../../api/format';
import { MOST_SAFE_BANDS } from '../../api/images';
import type { BundleReport } from '../../api/storage';
import { byteSize, MB } from '../../api/units';
import { messageOf, Refusal } from '../../base/errors';
import type { Host } from '../../host/host';
import { isEncryptedCommand } from '../../macos/hdiutil';
import { parseIsEncrypted } from '../../macos/hdiutil-output';
import { readBundle } from '../storage/read-bundle';
import { freeBytesIn, identityOf, isMissing, realPathOf } from './files';
import { attachedImages, hdiutil } from './tool';

/** A host that fills up while hdiutil writes can leave a bundle with an empty Info.plist. */
const SPARE_BYTES = 200 * MB;

export type Image = BundleReport & { isEncrypted: boolean };

export const readImage = (path: string): Promise<BundleReport> =>
  readBundle(path, null, new AbortController().signal);

export function refuseUnlessLive(host: Host): void {
  if (host.kind !== 'live')
    throw new Refusal(
      'Disk images can be made and changed only on a Mac, and not while Castellan is showing a saved file or a sample.',
    );
}

/** Gives the free space. */
export async function requireSpace(folder: string, neededBytes = 0): Promise<number> {
  const freeBytes = await freeBytesIn(folder);
  if (freeBytes < neededBytes + SPARE_BYTES)
    throw new Refusal(
      `This needs ${byteSize(neededBytes + SPARE_BYTES)} of free space, and the disk that holds ${folder} has ${byteSize(freeBytes)}. Free some space first.`,
    );
  return freeBytes;
}

export const roomWarnings = (growthBytes: number, freeBytes: number): string[] =>
  growthBytes > freeBytes
    ? [
        `The disk that holds the image has only ${byteSize(freeBytes)} free, so it would fill up before the image does. Files that you save to the image after that can be lost.`,
      ]
    : [];

export function refuseTooManyBands(
  sizeBytes: number,
  bandBytes: number,
  remedy = 'Choose larger bands.',
): void {
  const count = Math.ceil(sizeBytes / bandBytes);
  if (count >= MOST_SAFE_BANDS)
    throw new Refusal(
      `With bands of ${byteSize(bandBytes)}, the image could grow to ${grouped(count)} bands (the files that make up a bundle), and bundles are reported to fail at about ${grouped(MOST_SAFE_BANDS)}. ${remedy}`,
    );
}

/** Null when it cannot be told. */
export async function isAttached(host: Host, path: string): Promise<boolean | null> {
  const [images, own] = await Promise.all([attachedImages(host), identityOf(path)]);
  if (!images || !own) return null;
  let answer: false | null = false;
  for (const image of images) {
    if (image.path !== null && (await identityOf(image.path)) === own) return true;
    // A bundle that was renamed while attached is listed under its old name, and may be this one.
    if (image.path === null || (image.isBundle && (await isMissing(image.path)))) answer = null;
  }
  return answer;
}

/** The image, if it is one that may be changed or copied. */
export async function idleImage(host: Host, given: string): Promise<Image> {
  refuseUnlessLive(host);
  const bundle = await readImage(await realPathOf(given));
  const name = basename(bundle.path);
  if (bundle.isBackup)
    throw new Refusal(`${name} is a Time Machine backup, which Castellan never changes or copies.`);
  const attached = await isAttached(host, bundle.path);
  if (attached)
    throw new Refusal(`${name} is open as a disk. Eject that disk in Finder or Disk Utility, and try again.`);
  if (attached === null)
    throw new Refusal(
      `Castellan could not tell whether ${name} is open as a disk, so nothing was changed. Eject every disk image, and try again.`,
    );
  const unknown = (cause: string): never => {
    throw new Refusal(`Castellan could not tell whether ${name} is encrypted, because ${cause}.`);
  };
  const answer = await hdiutil(host, isEncryptedCommand(bundle.path)).catch((error: unknown) =>
    unknown(messageOf(error)),
  );
  const isEncrypted =
    parseIsEncrypted(answer) ?? unknown('the answer of macOS’s disk image tool (hdiutil) was not understood');
  return { ...bundle, isEncrypted: isEncrypted || bundle.mayBeEncrypted };
}

/** For after the user has agreed. */
export async function recheckImage(host: Host, planned: Image): Promise<Image> {
  const image = await idleImage(host, planned.path);
  if ((['virtualBytes', 'bandBytes', 'isEncrypted'] as const).some((key) => image[key] !== planned[key]))
    throw new Refusal(`${basename(image.path)} has changed since the plan was made. Try again.`);
  return image;
}

/** hdiutil rounds, and counts the partition map in one place and not in another. */
export const isAbout = (bytes: number, wantedBytes: number): boolean =>
  Math.abs(bytes - wantedBytes) <= 2 * MB;
