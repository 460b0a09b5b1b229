import { allocate, describeAllocation, type ModelChip } from '../api/allocation-model';
import { percent, plural } from '../api/format';
import type { CoresRun, LabRun } from '../api/lab';
import { energyInWords, rateInWords, reasonsOf, timeWithSpread } from '../api/lab-job-wording';
import { titleOf } from '../api/lab-summary';
import {
  answerOfRun,
  explainFinishing,
  factsOf,
  factsSideBySide,
  fileSizeTitle,
  fitsOf,
  modelledQos,
} from '../api/lab-wording';
import { measuredChip } from '../api/model-chips';
import { groupTitle } from '../api/tiers';
import { byteRate, byteSize, duration, operationRate, energyPerBillion } from '../api/units';
import { median } from '../base/statistics';
import { inColumns } from './columns';

const BAR_WIDTH = 30;
const MOST_SEGMENT_BARS = 20;

interface Bar {
  label: string;
  value: number;
  text: string;
}

function barsOf(run: LabRun): Bar[] {
  switch (run.kind) {
    case 'job':
      return run.variants.map((variant) => ({
        label: variant.label,
        value: variant.medianSeconds,
        text: [timeWithSpread(variant), rateInWords(variant), energyInWords(variant)]
          .filter(Boolean)
          .join(', '),
      }));
    case 'cores':
      return run.steps.map(({ threads, opsPerSecond, joulesPerOp, clusters }) => ({
        label: plural(threads, 'thread'),
        value: opsPerSecond,
        text: [
          operationRate(opsPerSecond),
          ...(joulesPerOp === null ? [] : [`${energyPerBillion(joulesPerOp)} per billion`]),
          ...clusters.flatMap(({ name, busyCores }) =>
            busyCores === null ? [] : `${busyCores.toFixed(1)} ${groupTitle({ name })} cores busy`,
          ),
        ].join(', '),
      }));
    case 'threads':
      return run.timings.map(({ threads, seconds, medianSeconds }) => ({
        label: plural(threads, 'thread'),
        value: medianSeconds,
        text: `${duration(medianSeconds)} (${duration(Math.min(...seconds))} to ${duration(Math.max(...seconds))})`,
      }));
    case 'disk':
      return (['write', 'read'] as const).flatMap((verb) => {
        const { files } = run[verb];
        return [...new Set(files.map(({ bytes }) => bytes))]
          .sort((left, right) => left - right)
          .map((size) => {
            const value = median(
              files.filter(({ bytes }) => bytes === size).map(({ seconds }) => size / seconds),
            );
            return { label: `${verb} ${fileSizeTitle(size)}`, value, text: byteRate(value) };
          });
      });
    case 'sustained':
      return run.segments
        .filter((_, index, { length }) => (length - 1 - index) % Math.ceil(length / MOST_SEGMENT_BARS) === 0)
        .map(({ endBytes, bytesPerSecond: value }) => ({
          label: `at ${byteSize(endBytes)}`,
          value,
          text: byteRate(value),
        }));
  }
}

function chartLines(run: LabRun): string[] {
  const bars = barsOf(run);
  const most = Math.max(...bars.map(({ value }) => value));
  return inColumns(
    bars.map(({ label, value, text }) => [label, '█'.repeat(Math.round((value / most) * BAR_WIDTH)), text]),
  );
}

const allFactsOf = (run: LabRun) => [...factsOf(run), ...fitsOf(run)];

function finishingLines(run: CoresRun): string[] {
  const rows = run.steps.flatMap(({ threads, workers, opsPerSecond, elapsedSeconds }) => {
    if (!workers) return [];
    const cells = workers
      .toSorted((left, right) => left.finishedSeconds - right.finishedSeconds)
      .map(({ finishedSeconds, operations }) =>
        run.isFixedWork
          ? duration(finishedSeconds)
          : `${duration(finishedSeconds)} (${percent(operations / (opsPerSecond * elapsedSeconds))})`,
      );
    return [[plural(threads, 'thread'), cells.join(', ')]];
  });
  const heading = `When each thread finished${run.isFixedWork ? '' : ', and its share of the work'}:`;
  return rows.length > 0 ? ['', heading, ...inColumns(rows), explainFinishing(run)] : [];
}

export const modelLines = (chip: ModelChip, threadCounts: readonly number[], qos: number): string[] => [
  `A prediction, not a measurement, of where macOS would run the threads on ${chip.name}:`,
  ...inColumns(
    threadCounts.map((count) => [plural(count, 'thread'), describeAllocation(allocate(chip, count, qos))]),
  ),
];

export const runLines = (run: LabRun, chip?: ModelChip): string[] => [
  answerOfRun(run),
  ...run.caveats.map((caveat) => `Note: ${caveat}`),
  ...(run.kind === 'job' ? reasonsOf(run) : []).flatMap(([title, sentences]) => [
    '',
    `${title}:`,
    ...sentences.map((sentence) => `  ${sentence}`),
  ]),
  '',
  ...chartLines(run),
  '',
  ...inColumns(factsSideBySide([run], allFactsOf)),
  ...(run.kind === 'cores'
    ? [
        ...finishingLines(run),
        '',
        ...modelLines(chip ?? measuredChip(run), run.threadCounts, modelledQos(run)),
      ]
    : []),
];

export function comparisonLines(runs: readonly LabRun[]): string[] {
  const bars = runs.map((run) => new Map(barsOf(run).map(({ label, text }) => [label, text])));
  const labels = new Set(bars.flatMap((ofRun) => [...ofRun.keys()]));
  return [
    ...runs.flatMap((run) => [
      `${run.id}: ${titleOf(run)}`,
      `  ${run.conclusion}`,
      ...run.caveats.map((caveat) => `  Note: ${caveat}`),
    ]),
    '',
    ...inColumns([
      ['Run', ...runs.map(({ id }) => id)],
      ...factsSideBySide(runs, allFactsOf),
      [],
      ...[...labels].map((label) => [label, ...bars.map((ofRun) => ofRun.get(label) ?? '–')]),
    ]),
  ];
}
