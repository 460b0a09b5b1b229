import { memo } from 'react';
import { dateAndTime } from '../../../electron/api/format';
import type { DiskRun, LabRun, SustainedRun, ThreadsRun } from '../../../electron/api/lab';
import { factsSideBySide, fileSizeTitle, fitsOf } from '../../../electron/api/lab-wording';
import { byteRate, byteSize, duration, GB, threeDigits } from '../../../electron/api/units';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { XyChart, type Axis } from '../../components/xy-chart';
import { threadsAxis } from './axes';
import { CoresResult } from './cores-result';
import { JobResult } from './job/job-result';
import {
  runName,
  sustainedSeries,
  temperatureSeries,
  throughputSeries,
  timeSeries,
  transferSeries,
} from './series';

function ThreadsResult({ runs }: { runs: ThreadsRun[] }) {
  const commandCount = runs.filter(({ command }) => command !== null).length;
  const format = (rate: number): string =>
    commandCount > 0 ? `${threeDigits(rate)} runs/s` : byteRate(rate * GB);
  const x = threadsAxis(runs);
  return (
    <Group
      title="Effect of more threads"
      footer="Each point is the middle result of the repeats. Its bar runs from the quickest repeat to the slowest."
    >
      <XyChart x={x} y={{ title: 'Time', format: duration }} series={timeSeries(runs)} height={190} />
      {/* Runs a second and bytes a second cannot share an axis. */}
      {(commandCount === 0 || commandCount === runs.length) && (
        <XyChart x={x} y={{ title: 'Speed', format }} series={throughputSeries(runs)} height={190} />
      )}
    </Group>
  );
}

function DiskResult({ runs }: { runs: DiskRun[] }) {
  const x: Axis = {
    title: 'File size',
    format: fileSizeTitle,
    scale: 'log',
    ticks: [...new Set(runs.flatMap(({ write }) => write.files.map(({ bytes }) => bytes)))].sort(
      (a, b) => a - b,
    ),
  };
  return (
    <Group
      title="Speed"
      footer="Each dot is one file. Small files often look slower, because every file includes a wait for the drive to finish storing it."
    >
      <XyChart
        x={x}
        y={{ title: 'Writing', format: byteRate }}
        series={transferSeries(runs, 'write')}
        height={190}
      />
      <XyChart
        x={x}
        y={{ title: 'Reading', format: byteRate }}
        series={transferSeries(runs, 'read')}
        height={190}
      />
    </Group>
  );
}

function SustainedResult({ runs }: { runs: SustainedRun[] }) {
  const temperatures = temperatureSeries(runs);
  return (
    <Group title="Speed">
      <XyChart
        x={{ title: 'Amount written', format: byteSize }}
        y={{ title: 'Writing', format: byteRate }}
        series={sustainedSeries(runs)}
      />
      {temperatures.length > 0 && (
        <XyChart
          x={{ title: 'Amount written', format: byteSize }}
          y={{ title: 'Drive temperature', format: (celsius) => `${Math.round(celsius)} °C` }}
          series={temperatures}
          height={150}
        />
      )}
    </Group>
  );
}

function FactTable({ runs, rows }: { runs: LabRun[]; rows: string[][] }) {
  return (
    <table className="lab-table">
      {runs.length > 1 && (
        <thead>
          <tr>
            <td>
              <span className="visually-hidden">Fact</span>
            </td>
            {runs.map(({ id }, index) => (
              <th key={id}>{runName(index)}</th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map(([label, ...cells]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {cells.map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Details({ runs }: { runs: LabRun[] }) {
  const fits = factsSideBySide(runs, fitsOf);
  const isComparison = runs.length > 1;
  const rows = [
    ['When', ...runs.map(({ startedAt }) => dateAndTime(startedAt))],
    ...(isComparison ? [['Conclusion', ...runs.map(({ conclusion }) => conclusion)]] : []),
    ...factsSideBySide(runs),
  ];
  return (
    <Group title={isComparison ? 'Side by side' : 'Figures and conditions'}>
      <FactTable runs={runs} rows={rows} />
      {fits.length > 0 && (
        <DisclosureRow summary={<RowText title="Equations for the dashed lines" />}>
          <FactTable runs={runs} rows={fits} />
        </DisclosureRow>
      )}
    </Group>
  );
}

/** Runs of one kind, on shared charts. */
export const Results = memo(function Results({ runs }: { runs: LabRun[] }) {
  const [first] = runs;
  return (
    <>
      <JobResult runs={runs.filter((run) => run.kind === 'job')} />
      {first?.kind === 'cores' && (
        <CoresResult first={first} runs={runs.filter((run) => run.kind === 'cores')} />
      )}
      {first?.kind === 'threads' && <ThreadsResult runs={runs.filter((run) => run.kind === 'threads')} />}
      {first?.kind === 'disk' && <DiskResult runs={runs.filter((run) => run.kind === 'disk')} />}
      {first?.kind === 'sustained' && (
        <SustainedResult runs={runs.filter((run) => run.kind === 'sustained')} />
      )}
      <Details runs={runs} />
    </>
  );
});
