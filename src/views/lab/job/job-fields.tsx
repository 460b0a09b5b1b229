import { useState, type ReactNode } from 'react';
import { JOB_QOS_LEVELS } from '../../../../electron/api/job-trace';
import { REPEATS_TO_COMPARE, type Compared } from '../../../../electron/api/lab-job';
import { JOB_QOS_TITLES } from '../../../../electron/api/lab-job-wording';
import { duration } from '../../../../electron/api/units';
import { Button } from '../../../components/button';
import { Select } from '../../../components/select';
import { request } from '../../../lib/request';
import { useReply } from '../../../lib/use-reply';
import { changeForm, useLab } from '../../../stores/lab';
import type { JobForm } from '../../../stores/lab-job-form';
import './job.css';

type Options<Value> = readonly (readonly [Value, string])[];

const JOBS: Options<JobForm['type']> = [
  ['app', 'An app that is running'],
  ['command', 'My own command'],
  ['compress', 'Compress a file'],
];
const COMPARISONS: Options<Compared> = [
  [null, 'Nothing'],
  ['volume', 'Volumes'],
  ['threads', 'Numbers of threads'],
  ['qos', 'Priorities'],
];
const LOWER_LEVELS = JOB_QOS_LEVELS.slice(1).map((qos) => [qos, JOB_QOS_TITLES[qos]] as const);
const REPEATS = [1, 2, 3, 5, 10].map((count) => [count, String(count)] as const);
const WATCH_TIMES = [5, 10, 30, 60, 300].map((seconds) => [seconds, duration(seconds)] as const);
const EXAMPLES = {
  volume: 'ditto ~/Movies/big.mov {folder}/big.mov',
  threads: 'xz -T{threads} -c ~/Downloads/big.tar',
  qos: 'gzip -c ~/Downloads/big.tar',
};

const change = (changes: Partial<JobForm>): void =>
  changeForm({ job: { ...useLab.getState().form.job, ...changes } });

function Pick<Value>(props: {
  label: string;
  value: Value;
  options: Options<Value>;
  onChange(value: Value): void;
}) {
  return (
    <div className="lab-field">
      <span aria-hidden>{props.label}</span>
      <Select {...props} />
    </div>
  );
}

function AppFields({ form }: { form: JobForm }) {
  const [revision, setRevision] = useState(0);
  const reply = useReply('lab:job-apps', revision);
  const apps = reply?.ok ? reply.value : [];
  return (
    <>
      <div className="lab-field job-app">
        <span aria-hidden>App</span>
        <Select<number | null>
          label="App"
          value={apps.some(({ pid }) => pid === form.pid) ? form.pid : null}
          options={[[null, 'Choose…'], ...apps.map(({ pid, name }) => [pid, `${name} (${pid})`] as const)]}
          onChange={(pid) => change({ pid })}
        />
      </div>
      <Pick
        label="Watch for"
        value={form.seconds}
        options={WATCH_TIMES}
        onChange={(seconds) => change({ seconds })}
      />
      <p className="job-hint">
        {reply?.ok === false ? reply.error : 'Start the slow task, such as an export, then click Run.'}
        <Button onClick={() => setRevision(revision + 1)}>Refresh Apps</Button>
      </p>
    </>
  );
}

function PathField({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="lab-field grows" role="group" aria-label={label}>
      <span aria-hidden>{label}</span>
      {children}
    </div>
  );
}

function FileField({ isOptional }: { isOptional: boolean }) {
  const file = useLab(({ view }) => view?.jobPaths.file);
  return (
    <PathField label={isOptional ? 'Input file, if you want the time per GB' : 'File'}>
      <div className="job-line">
        <Button onClick={() => void request('lab:job-choose-file')}>Choose File…</Button>
        {file && (
          <span className="job-path" title={file}>
            {file.split('/').at(-1)}
          </span>
        )}
        {file && isOptional && <Button onClick={() => void request('lab:job-forget-file')}>Remove</Button>}
      </div>
    </PathField>
  );
}

function FoldersField() {
  const folders = useLab(({ view }) => view?.jobPaths.folders);
  return (
    <PathField label="A folder on each volume, starting with the one you use now">
      {folders?.map((folder, index) => (
        <div key={folder} className="job-line" role="group" aria-label={folder}>
          <span className="job-path">{folder}</span>
          <Button onClick={() => void request('lab:job-forget-folder', index)}>Remove</Button>
        </div>
      ))}
      <div className="job-line">
        <Button onClick={() => void request('lab:job-add-folder')}>Add Folder…</Button>
      </div>
    </PathField>
  );
}

function TimedFields({ form: { type, command, compared, threads, qos, repeats } }: { form: JobForm }) {
  const compare = (next: Compared): void =>
    change({ compared: next, repeats: next === null ? 1 : Math.max(repeats, REPEATS_TO_COMPARE) });
  return (
    <>
      <Pick label="Compare" value={compared} options={COMPARISONS} onChange={compare} />
      {compared === 'threads' && (
        <label className="lab-field">
          <span>Threads</span>
          <input type="text" value={threads} onChange={(event) => change({ threads: event.target.value })} />
        </label>
      )}
      {compared === 'qos' && (
        <Pick
          label="Compare normal priority with"
          value={qos}
          options={LOWER_LEVELS}
          onChange={(next) => change({ qos: next })}
        />
      )}
      <Pick
        label="Repeats"
        value={repeats}
        options={REPEATS}
        onChange={(next) => change({ repeats: next })}
      />
      {type === 'command' && (
        <label className="lab-field grows">
          <span>Command</span>
          <input
            type="text"
            value={command}
            placeholder={EXAMPLES[compared ?? 'qos']}
            maxLength={4096}
            spellCheck={false}
            onChange={(event) => change({ command: event.target.value })}
          />
        </label>
      )}
      <FileField isOptional={type === 'command'} />
      {compared === 'volume' && <FoldersField />}
    </>
  );
}

export function OwnJobFields() {
  const form = useLab((lab) => lab.form.job);
  return (
    <>
      <Pick label="Job" value={form.type} options={JOBS} onChange={(type) => change({ type })} />
      {form.type === 'app' ? <AppFields form={form} /> : <TimedFields form={form} />}
    </>
  );
}
