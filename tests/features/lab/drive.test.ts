import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'plist';
import { describe, expect, test } from 'vitest';
import { describeRecovery } from '../../../electron/api/lab-wording';
import { hwmonThermometer, thermometerOf } from '../../../electron/features/lab/drive';
import { explainDrop } from '../../../electron/features/lab/drop-cause';
import { measureRecovery } from '../../../electron/features/lab/recovery';
import { planWriting } from '../../../electron/features/lab/write-plan';
import { scratchFolder, writeDeep } from '../../support/scratch';

const { signal } = new AbortController();

/** A Mac on which a new folder is the mount point of disk5s1, beside an internal drive at 40 °C. */
function macWith(fileSystem, volume = {}, smart = {}) {
  const folder = realpathSync(scratchFolder());
  const answers = {
    '/sbin/mount': `/dev/disk0s1 on / (apfs, sealed)\n/dev/disk5s1 on ${folder} (${fileSystem}, local)\n/dev/disk9s1 on ${folder.slice(0, -1)} (msdos, local)\n`,
    disk5s1: build(volume),
    disk4: build({ SMARTDeviceSpecificKeysMayVaryNotGuaranteed: smart }),
    disk0: build({ SMARTDeviceSpecificKeysMayVaryNotGuaranteed: { TEMPERATURE: 313 } }),
  };
  const mac = { run: async (argv) => ({ exit: 0, stdout: answers[argv.at(-1)] ?? '', stderr: '' }) };
  return { folder, mac, readSpace: async () => ({ totalBytes: 1e12, freeBytes: 1e12 }) };
}

test.each([
  ['msdos', 4.3, expect.stringContaining('Write 4 GB or less')],
  ['msdos', 4.29, null],
  ['exfat', 20, null],
])('on %s, a file of %f GB', async (fileSystem, gigabytes, refusal) => {
  const plan = await planWriting({ kind: 'sustained', gigabytes, copyGigabytes: 1 }, macWith(fileSystem));
  expect(plan.refusal).toEqual(refusal);
});

test('the plan announces the most that timing the recovery can take and write', async () => {
  const request = { kind: 'sustained', gigabytes: 100, copyGigabytes: 1, recoverySeconds: 300 } as const;
  expect((await planWriting(request, macWith('apfs'))).statement).toContain(
    'up to 5 min and writes up to 6 GB more',
  );
});

describe('the temperature is that of the drive under test', () => {
  test.each([
    [['disk4s2'], { TEMPERATURE: 331 }, 58],
    [['disk4s2'], {}, null],
    [['disk4s2'], { TEMPERATURE: 0 }, null],
    [['disk4s2', 'disk0s2'], { TEMPERATURE: 331 }, null],
  ])('on a Mac, stored on %j with %j', async (stores, smart, celsius) => {
    const APFSPhysicalStores = stores.map((APFSPhysicalStore) => ({ APFSPhysicalStore }));
    const { folder, mac } = macWith('apfs', { APFSPhysicalStores }, smart);
    expect((await (await thermometerOf(folder, mac, signal))?.readCelsius()) ?? null).toBe(celsius);
  });

  test('on Linux, through a partition and encryption, but not through RAID', async () => {
    const sys = scratchFolder();
    writeDeep(join(sys, 'nvme0/hwmon3/temp1_input'), '51850\n');
    writeDeep(join(sys, 'nvme0/hwmon3/temp1_max'), '81850\n');
    writeDeep(join(sys, 'nvme0/nvme0n1/p2/partition'), '2\n');
    symlinkSync('..', join(sys, 'nvme0/nvme0n1/device'));
    writeDeep(join(sys, 'sda/device/hwmon/hwmon1/temp1_input'), '33000\n');
    mkdirSync(join(sys, 'dm-0/slaves'), { recursive: true });
    symlinkSync(join(sys, 'nvme0/nvme0n1/p2'), join(sys, 'dm-0/slaves/p2'));
    const nvme = await hwmonThermometer(join(sys, 'dm-0'));
    expect([await nvme.readCelsius(), nvme.warningCelsius]).toEqual([51.85, 81.85]);
    expect(await (await hwmonThermometer(join(sys, 'sda'))).readCelsius()).toBe(33);
    symlinkSync(join(sys, 'sda'), join(sys, 'dm-0/slaves/sda'));
    expect(await hwmonThermometer(join(sys, 'dm-0'))).toBeNull();
  });
});

// Model-labelled. The speed drops at the third reading.
test.each([
  [[35, 40, 44, 75], null, 'cache'],
  [[45, 60, 72, 72], null, 'heat'],
  [[45, 60, 72, 72], 85, 'unclear'],
  [[72, 73, 73, 72], null, 'unclear'],
  [[45, 55, 62, 64], null, 'unclear'],
  [[40, 40, 40, 40], null, 'unclear'],
  [[35, 40], null, 'unclear'],
  [[], null, 'unclear'],
])('at %j °C with a warning level of %s, the cause is %s', (degrees, warning, cause) => {
  const readings = degrees.map((celsius, writtenBytes) => ({ writtenBytes, celsius }));
  const explanation = explainDrop(2, readings, warning);
  expect([explanation.cause, explanation.note.includes('cannot tell')]).toEqual([cause, cause === 'unclear']);
});

describe('recovery', () => {
  const drop = { bytes: 1, fastBytesPerSecond: 1000, slowBytesPerSecond: 200 };
  const measure = (writeTrial, longestSeconds, cancel = signal) =>
    measureRecovery(
      { drop, longestSeconds, trialBytes: 1e9, writeTrial },
      { signal: cancel, onProgress() {} },
    );

  test('a trial that never ends is stopped at the time limit', async () => {
    const endless = (stop) => new Promise((_, reject) => stop.addEventListener('abort', reject));
    expect(await measure(endless, 0.05)).toMatchObject({ outcome: 'still-slow', trials: [] });
  });

  test('a cancel keeps the trials so far', async () => {
    const abort = new AbortController();
    const recovery = await measure(async () => (abort.abort(), 700), 6, abort.signal);
    expect(recovery).toMatchObject({ outcome: 'stopped', trials: [{ bytesPerSecond: 700 }] });
  });

  test('its time is given as the span between two trials', () => {
    const trials = [15, 30].map((afterSeconds) => ({ afterSeconds, bytesPerSecond: 1 }));
    expect(describeRecovery({ outcome: 'recovered', trialBytes: 1e9, trials })).toBe(
      'Writing 1 GB was fast again between 15 s and 30 s later.',
    );
  });
});
