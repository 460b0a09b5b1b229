// Turns runs into what the charts draw. Fits and medians are drawn for a single run only, as they would crowd several.
import { predictedSpeedUp, type ModelChip } from '../../../electron/api/allocation-model';
import type { CoresRun, DiskRun, SustainedRun, ThreadsRun } from '../../../electron/api/lab';
import { modelledQos } from '../../../electron/api/lab-wording';
import { GB, MB } from '../../../electron/api/units';
import type { Series, XyPoint } from '../../components/xy-chart';
import { seriesColour } from '../../components/chart-style';

const CURVE_POINTS = 40;

export const runName = (index: number): string => `Run ${String.fromCharCode(65 + index)}`;

function measured<Run>(
  runs: readonly Run[],
  look: Series['look'],
  pointsOf: (run: Run) => XyPoint[],
): Series[] {
  return runs
    .map((run, index) => ({
      name: runs.length > 1 ? runName(index) : 'Measured',
      colour: seriesColour(index + 1),
      look,
      points: pointsOf(run),
    }))
    .filter(({ points }) => points.length > 0);
}

/** Its points are evenly spaced on a logarithmic axis. */
function curve(
  name: string,
  look: Series['look'],
  from: number,
  to: number,
  yOf: (x: number) => number,
): Series {
  const xs = Array.from(
    { length: CURVE_POINTS + 1 },
    (_, index) => from * (to / from) ** (index / CURVE_POINTS),
  );
  return { name, look, colour: 'var(--muted)', points: xs.map((x) => ({ x, y: yOf(x) })) };
}

const onlyOf = <Run>(runs: readonly Run[]): Run | undefined => (runs.length === 1 ? runs[0] : undefined);

export function rateSeries(runs: readonly CoresRun[], chip: ModelChip): Series[] {
  const series = measured(runs, 'joined', ({ steps }) =>
    steps.map((step) => ({ x: step.threads, y: step.opsPerSecond })),
  );
  const run = onlyOf(runs);
  const first = run?.steps[0];
  if (!run || !first || run.steps.length < 2) return series;
  const unitRate = first.opsPerSecond / predictedSpeedUp(chip, first.threads, modelledQos(run));
  const points = run.threadCounts.map((x) => ({
    x,
    y: unitRate * predictedSpeedUp(chip, x, modelledQos(run)),
  }));
  return [
    ...series,
    { name: 'Predicted from the first point', look: 'dashed', colour: 'var(--muted)', points },
  ];
}

/** A dot for each thread: when it finished, or if all were stopped together, how fast it worked. */
export const workerSeries = (run: CoresRun, index: number): Series => ({
  name: 'One thread',
  colour: seriesColour(index + 1),
  look: 'dots',
  points: run.steps.flatMap(({ threads, workers = [] }) =>
    workers.map(({ finishedSeconds, operations }) => ({
      x: threads,
      y: run.isFixedWork ? finishedSeconds : operations / finishedSeconds,
    })),
  ),
});

export const temperatureSeries = (runs: readonly SustainedRun[]): Series[] =>
  measured(runs, 'line', ({ temperatures }) =>
    (temperatures ?? []).map(({ writtenBytes, celsius }) => ({ x: writtenBytes, y: celsius })),
  );

export const energySeries = (runs: readonly CoresRun[]): Series[] =>
  measured(runs, 'joined', ({ steps }) =>
    steps.flatMap(({ threads, joulesPerOp }) => (joulesPerOp === null ? [] : { x: threads, y: joulesPerOp })),
  );

export function timeSeries(runs: readonly ThreadsRun[]): Series[] {
  const series = measured(runs, 'joined', ({ timings }) =>
    timings.map(({ threads, seconds, medianSeconds: y }) => ({
      x: threads,
      y,
      spread: [y - Math.min(...seconds), Math.max(...seconds) - y],
    })),
  );
  const { fits, threadCounts: [first = 1] = [] } = onlyOf(runs) ?? {};
  return fits
    ? [...series, curve('Trend', 'dashed', first, fits.lastThreads, (x) => fits.a / x ** fits.k)]
    : series;
}

/** In GB a second for the compression, and in runs a second for a command. */
export function throughputSeries(runs: readonly ThreadsRun[]): Series[] {
  const series = measured(runs, 'joined', ({ timings, command, megabytes }) =>
    timings.map((each) => ({
      x: each.threads,
      y: (command === null ? (megabytes * MB) / GB : 1) / each.medianSeconds,
    })),
  );
  const { fits, threadCounts: [first = 1] = [] } = onlyOf(runs) ?? {};
  return fits
    ? [...series, curve('Trend', 'dashed', first, fits.lastThreads, (x) => fits.b + fits.m * x)]
    : series;
}

export function transferSeries(runs: readonly DiskRun[], verb: 'write' | 'read'): Series[] {
  const series = measured(runs, 'dots', (run) =>
    run[verb].files.map(({ bytes, seconds }) => ({ x: bytes, y: bytes / seconds })),
  );
  const transfers = onlyOf(runs)?.[verb];
  if (!transfers) return series;
  const { files, medianBytesPerSecond, regression } = transfers;
  const sizes = files.map(({ bytes }) => bytes);
  const [from, to] = [Math.min(...sizes), Math.max(...sizes)];
  series.push(curve('Typical speed', 'dotted', from, to, () => medianBytesPerSecond));
  if (regression) {
    const { overheadSeconds, bytesPerSecond } = regression;
    series.push(curve('Trend', 'dashed', from, to, (x) => x / (overheadSeconds + x / bytesPerSecond)));
  }
  return series;
}

export function sustainedSeries(runs: readonly SustainedRun[]): Series[] {
  const series = measured(runs, 'line', ({ segments }) =>
    segments.map((each) => ({ x: each.endBytes, y: each.bytesPerSecond })),
  );
  const { cache, segments = [] } = onlyOf(runs) ?? {};
  if (!cache) return series;
  const points = [
    { x: segments[0]?.endBytes ?? 0, y: cache.fastBytesPerSecond },
    { x: cache.bytes, y: cache.fastBytesPerSecond },
    { x: cache.bytes, y: cache.slowBytesPerSecond },
    { x: segments.at(-1)?.endBytes ?? 0, y: cache.slowBytesPerSecond },
  ];
  return [...series, { name: 'Before and after the drop', look: 'dashed', colour: 'var(--muted)', points }];
}
