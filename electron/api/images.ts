// Sparse bundles: what can be asked for, and the sizes that go with it.
import * as z from 'zod/mini';
import { byteSize, MB } from './units';

const BLOCK_BYTES = 4096;
const SMALLEST_IMAGE_BYTES = 10 * MB;
const LARGEST_IMAGE_BYTES = 500e12;
/** hdiutil takes 2,048 to 16,777,216 sectors. */
const SMALLEST_BAND_BYTES = 2 ** 20;
const LARGEST_BAND_BYTES = 2 ** 33;
export const APPLE_BAND_BYTES = 2 ** 23;
/** The fastest bundle of Howard Oakley's test had 6,000 to 7,000 when full. */
const WANTED_BANDS = 6500;
/** His empirical limit for the files of one folder, past which a bundle can lose data. */
export const MOST_SAFE_BANDS = 100_000;

export const ONE_TASK =
  'Castellan suggests a size that gives a full bundle about 6,500 bands. That was fastest in one published test, but your own work may differ.';

const inBlocks = (bytes: number): number => Math.round(bytes / BLOCK_BYTES) * BLOCK_BYTES;

const usableBandBytes = (bytes: number): number =>
  Math.min(Math.max(inBlocks(bytes), APPLE_BAND_BYTES), LARGEST_BAND_BYTES);

export const suggestedBandBytes = (imageBytes: number): number => usableBandBytes(imageBytes / WANTED_BANDS);

/** For measuring. The suggested size comes first, as the others are compared with it. */
export function bandsToTry(imageBytes: number): number[] {
  const suggested = suggestedBandBytes(imageBytes);
  const others = [0.5, 2, 4]
    .map((factor) => usableBandBytes(suggested * factor))
    .filter((bytes) => Math.abs(bytes / suggested - 1) > 0.2 && imageBytes / bytes < MOST_SAFE_BANDS);
  return [suggested, ...new Set(others)];
}

export type TypedSize = { bytes: number } | { problem: string };

/** GB and G are decimal, as in Finder. Only GiB is binary. */
function typedSize(text: string, leastBytes: number, mostBytes: number, examples: string): TypedSize {
  const [, number, prefix, binary] = /^(\d+(?:\.\d+)?|\.\d+)\s*([kmgt])(i)?b?$/i.exec(text.trim()) ?? [];
  if (!prefix) return { problem: `Give a size with its unit, such as ${examples}.` };
  const bytes = inBlocks(
    Number(number) * (binary ? 1024 : 1000) ** ('kmgt'.indexOf(prefix.toLowerCase()) + 1),
  );
  return bytes >= inBlocks(leastBytes) && bytes <= mostBytes
    ? { bytes }
    : { problem: `Give a size from ${byteSize(leastBytes)} to ${byteSize(mostBytes)}.` };
}

export const typedImageSize = (text: string): TypedSize =>
  typedSize(text, SMALLEST_IMAGE_BYTES, LARGEST_IMAGE_BYTES, '100 GB, 1.5 TB or 100 GiB');

export const typedBandSize = (text: string): TypedSize =>
  typedSize(text, SMALLEST_BAND_BYTES, LARGEST_BAND_BYTES, '16 MB or 8 MiB');

/** hdiutil would take a line break as part of the password, which nobody could then type into Finder's dialog. */
export function passwordProblem(password: string): string | null {
  if (password === '') return 'The password is empty.';
  return /[\0\n\r\u0085\u2028\u2029]/.test(password)
    ? 'The password must be one line, with no line break or hidden NUL character in it.'
    : null;
}

/** A function, so that no copy of a request or a plan can hold the password. */
export type AskPassword = () => Promise<string>;

/** The user's job, which picks the band size, and what timing it takes. */
export interface Measuring {
  command: string;
  workingFolder: string;
  helperPath: string;
  machine: { isMac: boolean; root: string; dataFolder: string };
}

/** These name a path, so only the command line and the main process make them. A dry run has no `password`. */
export type ImageRequest = { path: string; password?: AskPassword } & (
  | { name: 'create-image'; sizeBytes: number; bandBytes?: number; encrypt?: boolean; measure?: Measuring }
  | { name: 'resize-image'; sizeBytes: number }
  | { name: 'compact-image' }
  | { name: 'convert-image'; bandBytes?: number; output?: string }
);

const typed = z.string().check(z.maxLength(1024));

/** What the window's form holds, as typed. It has no path: that comes from the system's own dialog. */
export const imageFormSchema = z.strictObject({
  verb: z.enum(['create', 'resize', 'compact', 'convert']),
  size: typed,
  bandSize: typed,
  measure: typed,
  password: z.nullable(typed),
});
export type ImageForm = z.infer<typeof imageFormSchema>;
