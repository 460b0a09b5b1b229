import { plural } from '../../api/format';
import type { Disk, StorageFinding } from '../../api/storage';
import { modelAndDevice } from '../../api/storage-wording';
import { byteSize } from '../../api/units';
import { shorten } from '../../base/text';
import type { Wear } from '../../macos/diskutil';
import type { Reading } from '../readings/reading';
import { causeOf, couldNotTell, evidenceFor, findingOf, notReported, type Verdict } from './finding';
import { isBuiltIn } from './layout';
import { drivesOf, type DiskFacts } from './disk-probes';

const WORN_PERCENT = 90;
const REPLACE = 'Back up the disk now, and then replace the disk or have the Mac serviced.';

/** Why a tool says nothing of a disk: it failed, or the disk keeps it to itself. */
const silenceOf = (reading: Reading<unknown>): Verdict =>
  (reading.ok ? notReported : couldNotTell)(causeOf(reading));

function judgeHealth(
  { smart, solidState, protocol }: Disk,
  wear: Wear | undefined,
  silence: Verdict,
): Verdict {
  const {
    percentUsed = null,
    sparePercent = null,
    spareThresholdPercent = null,
    mediaErrorCount,
    writtenBytes,
  } = wear ?? {};
  if (smart === 'Failing')
    return {
      state: 'fail',
      summary: 'The disk’s own health check (SMART) says that the disk is failing.',
      remedy: REPLACE,
    };
  // Apple's SSDs have a threshold of 99, and are sound at it.
  if (sparePercent !== null && spareThresholdPercent !== null && sparePercent < spareThresholdPercent)
    return {
      state: 'fail',
      summary: `The spare storage that replaces the disk’s worn parts is down to ${sparePercent}%, below the maker’s limit of ${spareThresholdPercent}%.`,
      remedy: REPLACE,
    };
  if (mediaErrorCount)
    return {
      state: 'warn',
      summary: `The disk has recorded ${plural(mediaErrorCount, 'media error')}, in which data could not be recovered.`,
      remedy: 'Keep the disk backed up, and replace the disk if the number of errors rises.',
    };
  const used = `The disk has used ${percentUsed}% of the life that its maker expects${writtenBytes ? `, with ${byteSize(writtenBytes)} written` : ''}.`;
  if (percentUsed !== null && percentUsed >= WORN_PERCENT)
    return {
      state: 'warn',
      summary: used,
      remedy:
        'Keep the disk backed up, and plan to replace it. Many SSDs last longer than expected, but you cannot count on that.',
    };

  if (smart === 'Verified') {
    const ofWear =
      percentUsed !== null ? ` ${used}` : solidState === false ? '' : ' The disk does not report its wear.';
    return { state: 'pass', summary: `The disk’s own health check (SMART) finds no fault.${ofWear}` };
  }
  if (smart === 'Not Supported')
    return notReported(
      `macOS cannot read this disk’s own health check (SMART)${protocol === 'USB' ? ' over USB' : ''}`,
    );
  return smart === null
    ? silence
    : couldNotTell(`the SMART status “${shorten(smart, 80)}” was not recognised`);
}

/** No output of a real set was to be had, so only a word that is plainly bad is a fault. */
function judgeRaid(status: string | null | undefined): Verdict | null {
  if (!status || !/^(Degraded|Failed|Offline)/i.test(status)) return null;
  return {
    state: 'fail',
    summary: `This RAID set is ${shorten(status, 80)}.`,
    remedy: 'Back up the RAID set now, and then repair the set in Disk Utility.',
  };
}

function judgeTrim({ trim, protocol }: Disk, isSata: boolean, silence: Verdict): Verdict {
  if (trim === null)
    return protocol === 'USB'
      ? notReported('macOS does not report Trim for a USB disk. Trim keeps an SSD fast, and may well be on')
      : silence;
  if (trim) return { state: 'pass', summary: 'Trim, which keeps an SSD fast as files are deleted, is on.' };
  const summary =
    'Without Trim, an SSD is not told which files were deleted, so saving can slow down over time.';
  if (!isSata)
    return {
      state: 'warn',
      summary,
      remedy: 'Ask the disk’s maker for newer firmware, or try another enclosure.',
    };
  return {
    state: 'warn',
    summary,
    remedy:
      'macOS leaves Trim off for other makers’ SATA SSDs. Back up, check that the maker supports Trim on a Mac, and then run this command in Terminal. The command applies to every such SSD, and restarts the Mac.',
    command: 'sudo trimforce enable',
  };
}

export function healthFindings(disk: Disk, facts: DiskFacts): StorageFinding[] {
  const info = facts.infos.get(disk.device);
  const { drive, reading } = drivesOf(facts).find((each) => each.drive.device === disk.device) ?? {};
  const [ofInfo, ofDrive] = [evidenceFor(info, info?.value?.raw), evidenceFor(reading, drive?.raw)];
  const ofDisk = { about: disk.device, subject: modelAndDevice(disk), subjectName: disk.name };
  const health = findingOf(
    {
      kind: 'health',
      ...ofDisk,
      title: 'Health',
      essential: isBuiltIn(disk) && disk.smart !== 'Not Supported',
      evidence: [...ofInfo, ...ofDrive],
    },
    judgeRaid(info?.value?.raidStatus) ?? judgeHealth(disk, info?.value?.wear, silenceOf(info ?? facts.list)),
  );
  if (disk.solidState === false || (disk.solidState === null && disk.trim !== true)) return [health];
  const unanswered = [facts.nvme, facts.sata].find(({ ok }) => !ok) ?? facts.nvme;
  const trim = findingOf(
    { kind: 'trim', ...ofDisk, title: 'Trim', evidence: drive ? ofDrive : ofInfo },
    judgeTrim(disk, drive?.bus === 'SATA', silenceOf(reading ?? unanswered)),
  );
  return [health, trim];
}
