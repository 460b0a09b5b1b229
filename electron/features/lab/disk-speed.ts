import { randomInt } from 'node:crypto';
import type { DiskRun, Findings, SustainedRun } from '../../api/lab';
import type { DiskRequest, SustainedRequest, WritingRequest } from '../../api/lab-request';
import { describeRecovery } from '../../api/lab-wording';
import { byteSize } from '../../api/units';
import { Refusal } from '../../base/errors';
import { sum } from '../../base/statistics';
import type { Bench } from './bench';
import {
  concludeDisk,
  findCacheEnd,
  judgeSustained,
  segmentsOf,
  transfersOf,
  type Transfer,
} from './disk-figures';
import { thermometerOf, type Thermometer } from './drive';
import { explainDrop, watchTemperature } from './drop-cause';
import { measureRecovery } from './recovery';
import { runHelper } from './run-helper';
import { withTestFile } from './test-file';
import { fileSizesOf, planWriting, readSpace, spareBytes, trialBytesOf, type Target } from './write-plan';

const SPACE_CHECK_EVERY_MS = 200;
const CACHED =
  'This volume may have kept the test files in memory (its cache), so the disk itself may be slower than these speeds.';
const CROWDED = 'The test stopped, because other files have left less than a tenth of the volume free.';
/** The helper is ended as soon as the wait is over. This only bounds its life. */
const HOLD_MARGIN_SECONDS = 60;

type DiskBench = Bench & Target & { thermometer?: Thermometer };

function shuffled<Item>(items: readonly Item[]): Item[] {
  const result: Item[] = [];
  for (const item of items) result.splice(randomInt(result.length + 1), 0, item);
  return result;
}

async function checkPlan(request: WritingRequest, bench: DiskBench): Promise<void> {
  const { refusal } = await planWriting(request, bench);
  if (refusal !== null) throw new Refusal(refusal);
}

interface Moves {
  sizes: number[];
  readOrder?: number[];
  /** How far one file has come, and at last its whole with the flush. */
  onTotal?(total: Transfer, isWhole: boolean, isUncached: boolean): void;
  /** Keeps the files on the disk that much longer, unless the bench's signal ends it. */
  holdSeconds?: number;
}

/** Writes every file before it reads any, so that the drive's own memory does not still hold them. */
async function moveFiles({ sizes, readOrder = [], onTotal, holdSeconds = 0 }: Moves, bench: DiskBench) {
  const spaceOf = bench.readSpace ?? readSpace;
  const plannedBytes = sum(sizes);
  const moved = { write: [] as Transfer[], read: [] as Transfer[] };
  let finishedBytes = 0;
  let isUncached = true;

  // Our own share was counted beforehand. This is for whatever else fills the volume meanwhile.
  const crowding = new AbortController();
  const timer = setInterval(() => {
    void spaceOf(bench.folder).then(
      (space) => spareBytes(space) < 0 && crowding.abort(new Refusal(CROWDED)),
      // A volume that has gone fails the next write, which names the cause.
      () => undefined,
    );
  }, SPACE_CHECK_EVERY_MS);
  const signal = AbortSignal.any([bench.signal, crowding.signal]);
  const lists = ['--write', sizes.map((bytes) => bytes / 1024).join(), '--read', readOrder.join()];

  await withTestFile(bench.dataFolder, bench.folder, (path) =>
    runHelper(
      { ...bench, signal },
      ['disk', '--file', path, ...lists, '--hold', String(holdSeconds)],
      (message) => {
        const transfer = { bytes: Number(message.bytes), seconds: Number(message.elapsedNs) / 1e9 };
        const doneBytes = finishedBytes + transfer.bytes;
        isUncached &&= message.uncached === true;
        if (message.type === 'write' || message.type === 'read') {
          moved[message.type].push(transfer);
          finishedBytes = doneBytes;
        }
        const [verb, bytes] =
          doneBytes > plannedBytes ? ['Read', doneBytes - plannedBytes] : ['Written', doneBytes];
        bench.onProgress({
          ratio: doneBytes / (plannedBytes * (readOrder.length > 0 ? 2 : 1)),
          text: `${verb} ${byteSize(bytes)} of ${byteSize(plannedBytes)}…`,
        });
        onTotal?.(transfer, message.type === 'write', isUncached);
      },
    ),
  ).finally(() => clearInterval(timer));
  if (moved.write.length !== sizes.length || moved.read.length !== readOrder.length)
    throw new Refusal('Castellan’s measuring helper ended without a result. Run the test again.');
  return { ...moved, caveats: isUncached ? [] : [CACHED] };
}

export async function measureDisk(request: DiskRequest, bench: DiskBench): Promise<Findings<DiskRun>> {
  await checkPlan(request, bench);
  const sizes = shuffled(fileSizesOf(request));
  const moved = await moveFiles({ sizes, readOrder: shuffled([...sizes.keys()]) }, bench);
  const figures = { write: transfersOf(moved.write), read: transfersOf(moved.read) };
  return {
    ...request,
    conclusion: concludeDisk(figures),
    caveats: moved.caveats,
    folder: bench.folder,
    ...figures,
  };
}

/** Resolves once the file is written. It stays on the disk until `release`, as that of a real copy would. */
async function writeAndHold(request: SustainedRequest, bench: DiskBench, totals: Transfer[]) {
  const released = new AbortController();
  let onWritten: (caveats: string[]) => void;
  const written = new Promise<string[]>((resolve) => (onWritten = resolve));
  const ended = moveFiles(
    {
      sizes: fileSizesOf(request),
      holdSeconds: request.recoverySeconds ? Math.ceil(request.recoverySeconds) + HOLD_MARGIN_SECONDS : 0,
      onTotal(total, isWhole, isUncached) {
        // The last total gives way to the whole, which adds the remainder and the flush.
        if (isWhole) totals.pop();
        totals.push(total);
        if (isWhole) onWritten(isUncached ? [] : [CACHED]);
      },
    },
    { ...bench, signal: AbortSignal.any([bench.signal, released.signal]) },
  );
  await Promise.race([written, ended]);
  return {
    caveats: await written,
    async release(): Promise<void> {
      released.abort();
      await ended.catch(() => undefined);
    },
  };
}

async function trialSpeed(bytes: number, bench: DiskBench): Promise<number> {
  const { write } = await moveFiles({ sizes: [bytes] }, { ...bench, onProgress: () => undefined });
  return bytes / sum(write.map(({ seconds }) => seconds));
}

export async function measureSustained(
  request: SustainedRequest,
  bench: DiskBench,
): Promise<Findings<SustainedRun>> {
  await checkPlan(request, bench);
  const totals: Transfer[] = [];
  const thermometer = bench.thermometer ?? (await thermometerOf(bench.folder, bench.mac, bench.signal));
  const finishWatching = await watchTemperature(thermometer, () => totals.at(-1)?.bytes ?? 0);
  const { caveats, release } = await writeAndHold(request, bench, totals).catch(async (error: unknown) => {
    await finishWatching();
    throw error;
  });
  const segments = segmentsOf(totals);
  const [drop, trialBytes] = [findCacheEnd(segments), trialBytesOf(request)];
  const writeTrial = (signal: AbortSignal) => trialSpeed(trialBytes, { ...bench, signal });
  const [temperatures, waited] = await Promise.all([
    finishWatching(),
    drop && request.recoverySeconds
      ? measureRecovery({ drop, longestSeconds: request.recoverySeconds, trialBytes, writeTrial }, bench)
      : null,
  ]).finally(release);

  const explanation = drop && explainDrop(drop.bytes, temperatures, thermometer?.warningCelsius ?? null);
  const figures = judgeSustained(segments, request.copyGigabytes, explanation?.cause);
  const recovery = waited && { outcome: waited.outcome, trialBytes, trials: waited.trials };
  if (explanation) caveats.push(explanation.note);
  if (waited?.failure instanceof Error)
    caveats.push(
      `Castellan could not finish timing how soon the drive is fast again. ${waited.failure.message}`,
    );
  if (recovery?.outcome === 'recovered')
    caveats.push(
      'Only a short write was tried after the rest. Before a larger one, the drive may need to rest longer.',
    );
  return {
    ...request,
    ...figures,
    conclusion: recovery ? `${figures.conclusion} ${describeRecovery(recovery)}` : figures.conclusion,
    caveats,
    folder: bench.folder,
    dropCause: explanation?.cause ?? null,
    temperatures,
    recovery,
  };
}
