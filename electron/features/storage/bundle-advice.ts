import { commandLine } from '../../api/command-line';
import { grouped } from '../../api/format';
import { APPLE_BAND_BYTES, MOST_SAFE_BANDS, ONE_TASK, suggestedBandBytes } from '../../api/images';
import type { BundleReport, StorageFinding } from '../../api/storage';
import { byteSize } from '../../api/units';
import { SECTOR_BYTES } from '../../macos/sparse-bundle';
import { findingOf, type Verdict } from './finding';

/** In the published test, bands of 8.4 MB took a third longer than those of 15.4 MB. */
const NOTABLY_LARGER = 1.5;
/** Below this many when full, that test slowed down again. */
const FEWEST_FAST_BANDS = 3000;
const LEAST_WASTED_SHARE = 0.1;
/** A file system's own structures occupy a few bands. */
const FEWEST_WASTED_BANDS = 8;

type BundleFigures = Omit<BundleReport, 'schema' | 'findings'>;

export const copyPathOf = (path: string, bandBytes: number): string =>
  path.replace(/(\.\w+bundle)?$/, ` (${byteSize(bandBytes)} bands).sparsebundle`);

function judgeBands({
  path,
  bandBytes,
  bandCount,
  mostBands,
  realBytes,
  virtualBytes,
  mayBeEncrypted,
  isBackup,
}: BundleFigures): Verdict {
  const [most, limit] = [mostBands, MOST_SAFE_BANDS].map(grouped);
  const betterBytes = suggestedBandBytes(virtualBytes);
  const isSafe = mostBands < MOST_SAFE_BANDS;
  const isTooFine = betterBytes >= bandBytes * NOTABLY_LARGER;
  const isTooCoarse = mostBands < FEWEST_FAST_BANDS && bandBytes >= APPLE_BAND_BYTES * NOTABLY_LARGER;
  if (isSafe && isBackup)
    return {
      state: 'pass',
      summary: `Time Machine chose the size of the bands (the files that make up the bundle). When full, the bundle has ${most} bands, which is safe.`,
    };
  if (isSafe && !isTooFine && !isTooCoarse)
    return {
      state: 'pass',
      summary: `The bands (the files that make up the bundle) suit the bundle’s size: when full, the bundle has ${most}. Only timing your own work can show whether another band size is faster.`,
    };
  const state = !isSafe && bandCount >= MOST_SAFE_BANDS / 2 ? 'warn' : 'info';
  const summary = isSafe
    ? `${isTooFine ? 'Larger' : 'Smaller'} bands may be faster: when full, the bundle has ${most} bands. ${ONE_TASK}`
    : `Larger bands would help: the bundle can grow to ${most} bands, and bundles are reported to fail at about ${limit}.`;
  if (isSafe && mayBeEncrypted)
    return {
      state,
      summary,
      remedy: 'To try other bands, make a new encrypted bundle, and copy your files into it.',
    };
  if (isBackup)
    return {
      state,
      summary,
      remedy:
        'Time Machine would not recognise a converted copy. Start a new backup, for which Time Machine chooses larger bands, and keep this backup.',
    };
  return {
    state,
    summary,
    remedy: `Eject the bundle, and ${mayBeEncrypted ? '' : 'choose Change Band Size… or '}run this command in Terminal to make a copy with bands of ${byteSize(betterBytes)}${mayBeEncrypted ? ', and a password' : ''}. The copy needs at least ${byteSize(realBytes)} of free space. Keep the original until you have checked the copy.`,
    // Without -encryption, the copy of an encrypted bundle would be open to all.
    command: commandLine([
      'hdiutil',
      'convert',
      path,
      '-format',
      'UDSB',
      ...(mayBeEncrypted ? ['-encryption', 'AES-256'] : []),
      '-tgtimagekey',
      `sparse-band-size=${betterBytes / SECTOR_BYTES}`,
      '-o',
      copyPathOf(path, betterBytes),
    ]),
  };
}

function judgeCompacting({ path, bandBytes, realBytes, usedBytes, isBackup }: BundleFigures): Verdict {
  const leastWastedBytes = Math.max(bandBytes * FEWEST_WASTED_BANDS, realBytes * LEAST_WASTED_SHARE);
  if (realBytes - (usedBytes ?? 0) < leastWastedBytes)
    return { state: 'pass', summary: 'Compacting would free little or nothing.' };
  const how = {
    remedy: `${isBackup ? 'Pause Time Machine' : 'Back up the bundle'}, eject the bundle, and ${isBackup ? '' : 'choose Compact… or '}run this command in Terminal, with the Mac on mains power.`,
    command: commandLine(['hdiutil', 'compact', path]),
  };
  return usedBytes === null
    ? {
        state: 'unknown',
        summary: `Could not tell, because the bundle is not mounted on this computer. Compacting helps if the bundle holds much less than ${byteSize(realBytes)}.`,
        ...how,
      }
    : {
        state: 'info',
        summary: `Compacting could free up to ${byteSize(realBytes - usedBytes)}, as the bundle holds only ${byteSize(usedBytes)}.`,
        ...how,
      };
}

export const bundleFindings = (
  figures: BundleFigures,
  evidence: StorageFinding['evidence'],
): StorageFinding[] => [
  findingOf({ kind: 'bands', title: 'Band size', evidence }, judgeBands(figures)),
  findingOf({ kind: 'compact', title: 'Compacting', evidence }, judgeCompacting(figures)),
];
