import { useState } from 'react';
import { allocate, describeAllocation, type ModelChip } from '../../../electron/api/allocation-model';
import type { CoresRun, CoresStep } from '../../../electron/api/lab';
import { describePlacement, explainFinishing, modelledQos } from '../../../electron/api/lab-wording';
import { measuredChip, MODEL_CHIPS } from '../../../electron/api/model-chips';
import { countInWords, duration, energyPerBillion } from '../../../electron/api/units';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { Select } from '../../components/select';
import { XyChart } from '../../components/xy-chart';
import { threadsAxis } from './axes';
import { ClusterCharts } from './cluster-charts';
import { energySeries, rateSeries, runName, workerSeries } from './series';

const MOST_LISTED_TIMES = 16;

function describeFinishing({ workers }: CoresStep): string {
  const times = workers
    ?.map(({ finishedSeconds }) => finishedSeconds)
    .toSorted((left, right) => left - right);
  if (!times) return 'Not known';
  const texts = times.map(duration);
  if (new Set(texts).size === 1) return times.length > 1 ? `All at ${texts[0]}` : `${texts[0]}`;
  return times.length > MOST_LISTED_TIMES ? `${texts[0]} to ${texts.at(-1)}` : texts.join(', ');
}

interface Column {
  title: string;
  run: CoresRun;
  describe(step: CoresStep): string;
}

function ByThreads({ columns }: { columns: Column[] }) {
  return (
    <table className="lab-table numbered">
      <thead>
        <tr>
          <th>Threads</th>
          {columns.map(({ title }) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {threadsAxis(columns.map(({ run }) => run)).ticks?.map((count) => (
          <tr key={count}>
            <td>{count}</td>
            {columns.map(({ title, run, describe }) => {
              const step = run.steps.find(({ threads }) => threads === count);
              return <td key={title}>{step ? describe(step) : '–'}</td>;
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function CoresResult({ runs, first }: { runs: CoresRun[]; first: CoresRun }) {
  const [chosenChip, setChosenChip] = useState<ModelChip | null>(null);
  const [isDetailed, setIsDetailed] = useState(false);
  const chip = chosenChip ?? measuredChip(first);
  const energy = energySeries(runs);
  const x = threadsAxis(runs);
  const suffixOf = (index: number): string => (runs.length > 1 ? `, ${runName(index)}` : '');
  return (
    <>
      <Group
        title="Work done"
        controls={
          <button
            type="button"
            className="link"
            aria-expanded={isDetailed}
            onClick={() => setIsDetailed(!isDetailed)}
          >
            {isDetailed ? 'Hide' : 'Show'} Each Core and Thread
          </button>
        }
        footer={
          energy.length > 0
            ? 'Energy is measured for the whole processor, so it includes other apps’ work and what the processor uses when idle.'
            : 'The processor’s power use was not known, so there is no chart of energy.'
        }
      >
        <XyChart
          x={x}
          y={{ title: 'Calculations per second', format: countInWords }}
          series={rateSeries(runs, chip)}
        />
        {energy.length > 0 && (
          <XyChart
            x={x}
            y={{ title: 'Energy for a billion calculations', format: energyPerBillion }}
            series={energy}
            height={150}
          />
        )}
      </Group>
      {isDetailed && (
        <>
          {runs.map(
            (run, index) =>
              run.moments.length > 1 && (
                <ClusterCharts key={run.id} title={`The cores during the run${suffixOf(index)}`} run={run} />
              ),
          )}
          <Group title="Where the threads ran">
            <ByThreads
              columns={runs.map((run, index) => ({
                title: `Busy cores${suffixOf(index)}`,
                run,
                describe: describePlacement,
              }))}
            />
            <DisclosureRow summary={<RowText title="Compare with a prediction" />}>
              <div className="lab-field">
                <span aria-hidden>Chip to predict for</span>
                <Select
                  label="Chip to predict for"
                  value={chosenChip}
                  options={[[null, 'This chip'], ...MODEL_CHIPS.map((each) => [each, each.name] as const)]}
                  onChange={setChosenChip}
                />
              </div>
              <ByThreads
                columns={runs.map((run, index) => ({
                  title: `Predicted for ${chip.name}${suffixOf(index)}`,
                  run,
                  describe: ({ threads }) => describeAllocation(allocate(chip, threads, modelledQos(run))),
                }))}
              />
              <p className="muted">
                This prediction comes from published tests of macOS, and was not measured here. Where no speed
                has been published, it assumes the cores’ top speed.
              </p>
            </DisclosureRow>
          </Group>
          {runs.map(
            (run, index) =>
              run.steps[0]?.workers && (
                <Group key={run.id} title={`Each thread${suffixOf(index)}`} footer={explainFinishing(run)}>
                  <XyChart
                    x={x}
                    y={
                      run.isFixedWork
                        ? { title: 'Finishing time', format: duration }
                        : { title: 'Each thread’s calculations per second', format: countInWords }
                    }
                    series={[workerSeries(run, index)]}
                    height={150}
                  />
                  <ByThreads columns={[{ title: 'Finished after', run, describe: describeFinishing }]} />
                </Group>
              ),
          )}
        </>
      )}
    </>
  );
}
