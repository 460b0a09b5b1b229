import { plural } from '../../api/format';
import type { CoresRun, CoresStep, Findings } from '../../api/lab';
import type { CoresRequest } from '../../api/lab-request';
import { qosTitle } from '../../api/lab-wording';
import { groupTitle } from '../../api/tiers';
import { duration, operationRate } from '../../api/units';
import { Refusal } from '../../base/errors';
import { meanOfKnown } from '../../base/statistics';
import { joinWithAnd } from '../../base/text';
import { effectiveRatioOf } from '../cores/figures';
import type { ObservedBench } from './bench';
import type { TimedSample } from './observer';
import { runWork, type Work } from './run-helper';

const PROGRESS_EVERY_MS = 250;
const MOST_MOMENTS = 200;
/** A cluster that was less busy than this did not run our threads. */
const LEAST_BUSY_CORES = 0.5;
const NEAR_THE_BEST = 0.95;
const LONGEST_SIZING_MS = 500;
const MOST_BLOCKS = 2 ** 31 - 1;
const DEFAULT_QOS = 21;

const QOS_CAVEATS: Record<string, string> = {
  approximated:
    'The priorities of macOS are only approximated on Linux: Background and Utility give way to other work, but can run on any core.',
  unconfirmed:
    'macOS accepted the chosen priority, but the priority that the threads really had could not be confirmed.',
  refused: 'The system refused the chosen priority, so the threads ran at their usual priority.',
};

export function stepOf(threads: number, work: Work, during: readonly TimedSample[]): CoresStep {
  const samples = during.map(({ sample }) => sample);
  const opsPerSecond = work.operations / work.seconds;
  // The later half, as power takes a moment to rise and can be reported late.
  const powers = samples.slice(samples.length >> 1).map(({ cpuPowerW }) => cpuPowerW);
  const powerW = powers.includes(null) ? null : meanOfKnown(powers);
  return {
    threads,
    opsPerSecond,
    elapsedSeconds: work.seconds,
    workers: work.workers,
    checksum: work.checksums[0] ?? '',
    joulesPerOp: powerW === null ? null : powerW / opsPerSecond,
    clusters: (samples[0]?.clusters ?? []).map(({ name, cpus }, index) => {
      const ratio = meanOfKnown(samples.map(({ clusters }) => clusters[index]?.activeRatio ?? null));
      return {
        name,
        busyCores: ratio === null ? null : ratio * cpus.length,
        mhz: meanOfKnown(samples.map(({ clusters }) => clusters[index]?.mhz ?? null)),
      };
    }),
  };
}

function placeOf({ clusters }: CoresStep): string {
  const busy = clusters.filter(({ busyCores }) => (busyCores ?? 0) >= LEAST_BUSY_CORES);
  if (clusters.length < 2 || busy.length === 0) return '';
  return ` The work ran on the ${joinWithAnd(busy.map(groupTitle))} cores.`;
}

export function concludeCores(steps: readonly CoresStep[]): string {
  const bestRate = Math.max(...steps.map(({ opsPerSecond }) => opsPerSecond));
  const enough = steps.find(({ opsPerSecond }) => opsPerSecond >= bestRate * NEAR_THE_BEST);
  const [first] = steps;
  if (!first || !enough) return 'Nothing was measured.';
  const reached = `${plural(enough.threads, 'thread')} reached ${operationRate(enough.opsPerSecond)}`;
  const gain = ` That is ${(enough.opsPerSecond / first.opsPerSecond).toFixed(1)} times as many as with ${plural(first.threads, 'thread')}.`;
  const plateau = enough === steps.at(-1) ? '' : ' More threads added little or nothing.';
  return `${reached}.${enough === first ? '' : gain}${placeOf(enough)}${plateau}`;
}

function momentsOf(samples: readonly TimedSample[]): CoresRun['moments'] {
  const stride = Math.ceil(samples.length / MOST_MOMENTS);
  const startMs = samples[0]?.endMs ?? 0;
  return samples
    .filter((_, index) => index % stride === 0)
    .map(({ endMs, sample: { cpuPowerW, thermalPressure, lowPowerMode, clusters } }) => ({
      timeMs: Math.round(endMs - startMs),
      cpuPowerW,
      thermalPressure,
      lowPowerMode,
      clusters: clusters.map((cluster) => {
        const { activeRatio, mhz, powerW } = cluster;
        return { activeRatio, effectiveRatio: effectiveRatioOf(cluster), mhz, powerW };
      }),
    }));
}

function finishingOf({ threads, workers = [] }: CoresStep): string {
  const times = workers.map(({ finishedSeconds }) => finishedSeconds);
  const [first, last] = [duration(Math.min(...times)), duration(Math.max(...times))];
  return threads > 1
    ? ` Of ${threads} threads, the first finished after ${first} and the last after ${last}.`
    : '';
}

function qosCaveats(asked: number, { qos, effectiveQos }: Work): string[] {
  if (qos !== 'changed' || effectiveQos === null) return QOS_CAVEATS[qos] ? [QOS_CAVEATS[qos]] : [];
  const cause =
    effectiveQos === DEFAULT_QOS && asked > DEFAULT_QOS
      ? ' macOS allows no higher priority to a tool that an app or Terminal starts.'
      : '';
  return [
    `The threads asked for the priority ${qosTitle(asked)} and ran as ${qosTitle(effectiveQos)}.${cause}`,
  ];
}

/** The helper's option that ends each step. */
async function limitOf(
  { kernel, qos, seconds, isFixedWork }: CoresRequest,
  bench: ObservedBench,
): Promise<Record<string, number>> {
  const ms = Math.round(seconds * 1000);
  if (!isFixedWork) return { ms };
  bench.onProgress({ ratio: 0, text: 'Working out how much to give each thread…' });
  const trial = await runWork(bench, { kernel, threads: 1, qos, ms: Math.min(ms, LONGEST_SIZING_MS) });
  return { 'blocks-each': Math.min(MOST_BLOCKS, Math.ceil((trial.blocks / trial.seconds) * seconds)) };
}

export async function measureCores(request: CoresRequest, bench: ObservedBench): Promise<Findings<CoresRun>> {
  const { kernel, qos, threadCounts, seconds } = request;
  const ms = Math.round(seconds * 1000);
  const limit = await limitOf(request, bench);
  const steps: CoresStep[] = [];
  const works: Work[] = [];
  for (const [index, threads] of threadCounts.entries()) {
    const startMs = performance.now();
    const tell = (): void =>
      bench.onProgress({
        ratio: (index + Math.min(1, (performance.now() - startMs) / ms)) / threadCounts.length,
        text: `Running ${plural(threads, 'thread')}…`,
      });
    tell();
    const timer = setInterval(tell, PROGRESS_EVERY_MS);
    const work = await runWork(bench, { kernel, threads, qos, ...limit }).finally(() => clearInterval(timer));
    const during = bench.observer
      .samples()
      .filter(({ endMs, sample }) => endMs - sample.elapsedMs >= startMs);
    works.push(work);
    steps.push(stepOf(threads, work, during));
  }
  if (new Set(works.flatMap(({ checksums }) => checksums)).size > 1)
    throw new Refusal(
      'The threads gave different answers to the same sum, so their speed cannot be trusted. Run the test again.',
    );

  const samples = bench.observer.samples();
  const variant = works[0]?.variant ?? '';
  const caveats = new Set(works.flatMap((work) => qosCaveats(qos, work)));
  const classes = new Set(works.map((work) => work.effectiveQos));
  const [effectiveQos = null] = classes.size === 1 ? classes : [];
  const ranAs =
    effectiveQos === null || effectiveQos === qos
      ? ''
      : ` The priority was really ${qosTitle(effectiveQos)}.`;
  const finishing = request.isFixedWork ? steps.slice(-1).map(finishingOf).join('') : '';
  if (kernel === 'matrix' && variant !== 'Accelerate')
    caveats.add(
      'Apple’s fast maths library, Accelerate, is not available here, so Castellan used its own plain code. Do not compare this speed with a Mac’s.',
    );
  return {
    ...request,
    conclusion: concludeCores(steps) + finishing + ranAs,
    effectiveQos,
    caveats: [...caveats],
    variant,
    opsPerSecond: steps.at(-1)?.opsPerSecond ?? 0,
    steps,
    clusters: (samples[0]?.sample.clusters ?? []).map(({ name, cpus, maxMhz }) => ({ name, cpus, maxMhz })),
    moments: momentsOf(samples),
  };
}
