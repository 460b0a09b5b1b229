// Whether heat or a full cache slowed a drive down.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SustainedRun } from '../../api/lab';
import type { Thermometer } from './drive';

type Readings = NonNullable<SustainedRun['temperatures']>;

const READ_EVERY_MS = 2000;
/** Assumed, for a drive that names no lower warning level. */
const HOT_CELSIUS = 70;
const CLEARLY_COOLER_BY = 15;

/** Reads the temperature at once, then until `finish`, and once more. */
export async function watchTemperature(thermometer: Thermometer | null, writtenBytes: () => number) {
  const readings: Readings = [];
  const done = new AbortController();
  async function read(): Promise<void> {
    const bytes = writtenBytes();
    const celsius = (await thermometer?.readCelsius()) ?? null;
    if (celsius !== null) readings.push({ writtenBytes: bytes, celsius });
  }
  async function keepReading(): Promise<void> {
    while (readings.length > 0 && !done.signal.aborted)
      await sleep(READ_EVERY_MS, null, done).then(read, read);
  }
  await read();
  const watching = keepReading();
  return async function finish(): Promise<Readings | null> {
    done.abort();
    await watching;
    return readings.length > 0 ? readings : null;
  };
}

export function explainDrop(
  dropBytes: number,
  temperatures: Readings | null,
  warningCelsius: number | null,
): { cause: 'cache' | 'heat' | 'unclear'; note: string } {
  const unclear = (reason: string) => ({
    cause: 'unclear' as const,
    note: `Castellan cannot tell whether a full write cache or heat slowed the drive, because ${reason}.`,
  });
  const readings = temperatures ?? [];
  const after = readings.find(({ writtenBytes }) => writtenBytes >= dropBytes);
  const before = readings.findLast(({ writtenBytes }) => writtenBytes < dropBytes);
  if (!after || !before) return unclear('this drive’s temperature is not known');
  // The system may be repeating an old reading.
  if (readings.every(({ celsius }) => celsius === after.celsius))
    return unclear('the temperature that this drive reports never changed');

  const celsius = Math.max(before.celsius, after.celsius);
  const was = `was at ${Math.round(celsius)} °C when it slowed`;
  if (celsius <= Math.min(warningCelsius ?? HOT_CELSIUS, HOT_CELSIUS) - CLEARLY_COOLER_BY)
    return { cause: 'cache', note: `The drive ${was}, so heat is unlikely to be the cause.` };
  const wasFastWhileAsHot = readings.some(
    (each) => each.writtenBytes <= dropBytes / 2 && each.celsius >= celsius - 1,
  );
  if (celsius >= (warningCelsius ?? HOT_CELSIUS) && !wasFastWhileAsHot)
    return {
      cause: 'heat',
      note: `The drive ${was}. Let the drive cool and test again. If the speed drops at the same point, the cause is a full write cache.`,
    };
  return unclear(`this drive ${was}, which could mean either`);
}
