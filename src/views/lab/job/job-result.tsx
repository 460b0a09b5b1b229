import { useState } from 'react';
import type { JobRun } from '../../../../electron/api/lab';
import {
  energyInWords,
  LIMIT_TITLES,
  rateInWords,
  reasonsOf,
  spreadInWords,
} from '../../../../electron/api/lab-job-wording';
import { duration } from '../../../../electron/api/units';
import { Group } from '../../../components/page';
import { Points } from '../../../components/points';
import { Select } from '../../../components/select';
import { runName } from '../series';
import './job.css';
import { TraceCharts } from './trace-charts';

function Comparison({ run: { variants, repeats }, prefix }: { run: JobRun; prefix: string }) {
  const longest = Math.max(...variants.flatMap(({ seconds }) => seconds));
  const share = (seconds: number): string => `${(seconds / longest) * 100}%`;
  return (
    <Group
      title={`${prefix}Time taken`}
      footer={
        repeats > 1 &&
        'Shorter is faster. Each bar is the middle time of the repeats, and its line runs from the quickest repeat to the slowest.'
      }
    >
      {variants.map((variant) => {
        const { label, seconds, medianSeconds, limit } = variant;
        const [least, most] = [Math.min(...seconds), Math.max(...seconds)];
        const details = [
          `Limit: ${LIMIT_TITLES[limit].toLowerCase()}`,
          rateInWords(variant),
          energyInWords(variant),
        ];
        return (
          <div key={label} className="row job-variant">
            <span className="row-text">
              <span className="row-title">{label}</span>
              <span className="row-subtitle">{details.filter(Boolean).join(' · ')}</span>
            </span>
            <span className="job-bar" aria-hidden>
              <i style={{ width: share(medianSeconds) }} />
              {repeats > 1 && <b style={{ left: share(least), width: share(most - least) }} />}
            </span>
            <span className="row-text">
              <span className="row-title">{duration(medianSeconds)}</span>
              {repeats > 1 && <span className="row-subtitle">{spreadInWords(variant)}</span>}
            </span>
          </div>
        );
      })}
    </Group>
  );
}

function OneJob({ run, prefix }: { run: JobRun; prefix: string }) {
  const [index, setIndex] = useState(0);
  const { variants, compared, conditions, repeats } = run;
  const shown = variants[index];
  if (!shown) return null;
  const reasons = reasonsOf(shown);
  const picker = compared && (
    <Select
      label={`${prefix}Show the evidence for`}
      value={index}
      options={variants.map(({ label }, each) => [each, label] as const)}
      onChange={setIndex}
    />
  );
  return (
    <>
      {compared && <Comparison run={run} prefix={prefix} />}
      <Group
        title={`${prefix}What the job did`}
        controls={picker}
        footer={repeats > 1 && `The charts show one typical run out of the ${repeats}.`}
      >
        {reasons.length > 0 && (
          <div className="job-reasons">
            {reasons.map(([title, sentences]) => (
              <div key={title}>
                <h3>{title}</h3>
                <Points points={sentences} />
              </div>
            ))}
          </div>
        )}
        <TraceCharts trace={shown.trace} coreCount={conditions.coreCount} />
      </Group>
    </>
  );
}

export function JobResult({ runs }: { runs: JobRun[] }) {
  return runs.map((run, index) => (
    <OneJob key={run.id} run={run} prefix={runs.length > 1 ? `${runName(index)}: ` : ''} />
  ));
}
