// What a disk test will write, and whether the volume has room for it.
import { access, constants, stat, statfs } from 'node:fs/promises';
import type { WritePlan } from '../../api/lab';
import { FILE_SIZES_MB, type SustainedRequest, type WritingRequest } from '../../api/lab-request';
import { byteSize, duration, GB, MB } from '../../api/units';
import { describeErrno, errnoOf } from '../../base/errors';
import { sum } from '../../base/statistics';
import type { Bench } from './bench';
import { isOnFat } from './drive';
import { TRIAL_TIMES } from './recovery';

/** Uncached I/O wants whole pages, and this is the largest. */
const PAGE_BYTES = 16 * 1024;
const SHARE_KEPT_FREE = 0.1;
const LARGEST_FAT_FILE_BYTES = 2 ** 32 - 1;
const TOO_LARGE_FOR_FAT =
  'This volume is formatted as MS-DOS (FAT), which cannot hold a file over 4.29 GB. Write 4 GB or less.';

export interface Space {
  totalBytes: number;
  freeBytes: number;
}

export type ReadSpace = (folder: string) => Promise<Space>;

export const readSpace: ReadSpace = async (folder) => {
  const { bsize, blocks, bavail } = await statfs(folder);
  return { totalBytes: blocks * bsize, freeBytes: bavail * bsize };
};

export const spareBytes = ({ totalBytes, freeBytes }: Space): number =>
  freeBytes - totalBytes * SHARE_KEPT_FREE;

const inWholePages = (bytes: number): number => Math.round(bytes / PAGE_BYTES) * PAGE_BYTES;

export function fileSizesOf(request: WritingRequest): number[] {
  if (request.kind === 'sustained') return [inWholePages(request.gigabytes * GB)];
  return FILE_SIZES_MB.filter((sizeMb) => sizeMb <= request.largestMb).flatMap((sizeMb) =>
    Array<number>(request.repeats).fill(inWholePages(sizeMb * MB)),
  );
}

/** A twentieth of the long write, and at most 1 GB. 0 if recovery is not measured. */
export const trialBytesOf = ({ gigabytes, recoverySeconds }: SustainedRequest): number =>
  recoverySeconds ? inWholePages(Math.min(1, gigabytes / 20) * GB) : 0;

export type Target = Pick<Bench, 'folder' | 'mac'> & { readSpace?: ReadSpace };

async function refusalOf(
  sizes: number[],
  { folder, mac, readSpace: spaceOf = readSpace }: Target,
): Promise<string | null> {
  const bytes = sum(sizes);
  try {
    if (!(await stat(folder)).isDirectory()) return `${folder} is not a folder.`;
    await access(folder, constants.W_OK);
    if (Math.max(...sizes) > LARGEST_FAT_FILE_BYTES && (await isOnFat(folder, mac))) return TOO_LARGE_FOR_FAT;
    const spare = spareBytes(await spaceOf(folder));
    if (bytes <= spare) return null;
    const room =
      spare > 0 ? `There is room for ${byteSize(spare)}.` : 'The volume has less than that free already.';
    return `Writing ${byteSize(bytes)} would leave less than a tenth of the volume free. ${room}`;
  } catch (error) {
    return `${folder} cannot be tested: ${describeErrno(errnoOf(error))}.`;
  }
}

export async function planWriting(request: WritingRequest, target: Target): Promise<WritePlan> {
  const { folder } = target;
  const sizes = fileSizesOf(request);
  const trialBytes = request.kind === 'sustained' ? trialBytesOf(request) : 0;
  const recovery =
    request.kind === 'sustained' && request.recoverySeconds
      ? ` If the speed drops, seeing how soon the drive is fast again takes up to ${duration(request.recoverySeconds)} and writes up to ${byteSize(trialBytes * TRIAL_TIMES.length)} more.`
      : '';
  return {
    folder,
    statement: `This writes ${byteSize(sum(sizes))} to the volume that holds ${folder}, and frees that space afterwards.${recovery}`,
    // Each trial is freed before the next.
    refusal: await refusalOf([...sizes, trialBytes], target),
  };
}
