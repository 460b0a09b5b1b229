import type { ReactNode } from 'react';
import { FILE_SIZES_MB, KERNELS, QOS_CLASSES } from '../../../electron/api/lab-request';
import { KERNEL_TITLES, qosTitle } from '../../../electron/api/lab-wording';
import { byteSize, duration, GB, MB } from '../../../electron/api/units';
import { Button } from '../../components/button';
import { Group } from '../../components/page';
import { Select } from '../../components/select';
import { request } from '../../lib/request';
import { changeForm, useLab, type Kind, type LabForm } from '../../stores/lab';
import { OwnJobFields } from './job/job-fields';

const inMegabytes = (size: number): string => byteSize(size * MB);
const inGigabytes = (size: number): string => byteSize(size * GB);

interface ChoiceProps<Name extends keyof LabForm> {
  label: string;
  name: Name;
  values: readonly LabForm[Name][];
  titleOf(value: LabForm[Name]): string;
}

function Choice<Name extends keyof LabForm>({ label, name, values, titleOf }: ChoiceProps<Name>) {
  const value = useLab(({ form }) => form[name]);
  return (
    <div className="lab-field">
      <span aria-hidden>{label}</span>
      <Select
        label={label}
        value={value}
        options={values.map((each) => [each, titleOf(each)] as const)}
        onChange={(chosen) => changeForm({ [name]: chosen })}
      />
    </div>
  );
}

function Text({
  label,
  name,
  placeholder,
}: {
  label: string;
  name: 'threads' | 'command';
  placeholder: string;
}) {
  const value = useLab(({ form }) => form[name]);
  return (
    <label className={name === 'command' ? 'lab-field grows' : 'lab-field'}>
      <span>{label}</span>
      <input
        type="text"
        value={value}
        placeholder={placeholder}
        maxLength={4096}
        onChange={(event) => changeForm({ [name]: event.target.value })}
      />
    </label>
  );
}

function JobFields() {
  const usesCommand = useLab(({ form }) => form.usesCommand);
  return (
    <>
      <Choice
        label="Job"
        name="usesCommand"
        values={[false, true]}
        titleOf={(isOwn) => (isOwn ? 'My own command' : 'Compress test data')}
      />
      {!usesCommand && (
        <Choice label="Size" name="megabytes" values={[10, 100, 500, 2000]} titleOf={inMegabytes} />
      )}
      {THREADS}
      {REPEATS}
      {usesCommand && (
        <Text label="Command" name="command" placeholder="xz -T{threads} -c ~/Downloads/big.tar" />
      )}
    </>
  );
}

const THREADS = <Text label="Threads" name="threads" placeholder="1-8" />;
const REPEATS = <Choice label="Repeats" name="repeats" values={[1, 2, 3, 5]} titleOf={String} />;
const VOLUME = (
  <div className="lab-field">
    <span>Disk to test</span>
    <Button onClick={() => void request('lab:choose-folder')}>Choose…</Button>
  </div>
);

const FIELDS: Record<Kind, ReactNode> = {
  job: <OwnJobFields />,
  cores: (
    <>
      <Choice label="Workload" name="kernel" values={KERNELS} titleOf={(kernel) => KERNEL_TITLES[kernel]} />
      <Choice label="Priority" name="qos" values={QOS_CLASSES} titleOf={qosTitle} />
      {THREADS}
      <Choice label="Time for each step" name="seconds" values={[0.5, 1, 2, 5, 10, 30]} titleOf={duration} />
      <Choice
        label="Each thread gets"
        name="isFixedWork"
        values={[false, true]}
        titleOf={(isFixed) => (isFixed ? 'The same work (fixed work)' : 'The same time (fixed time)')}
      />
    </>
  ),
  threads: <JobFields />,
  disk: (
    <>
      {VOLUME}
      <Choice label="Largest file" name="largestMb" values={FILE_SIZES_MB.slice(3)} titleOf={inMegabytes} />
      {REPEATS}
    </>
  ),
  sustained: (
    <>
      {VOLUME}
      <Choice
        label="Amount to write"
        name="gigabytes"
        values={[0.2, 1, 4, 20, 50, 100, 200, 500]}
        titleOf={inGigabytes}
      />
      <Choice
        label="Predict a copy of"
        name="copyGigabytes"
        values={[10, 50, 100, 500, 1000, 2000]}
        titleOf={inGigabytes}
      />
      <Choice
        label="Wait for the speed to return"
        name="recoverySeconds"
        values={[0, 60, 300, 900]}
        titleOf={(seconds) => (seconds ? `Up to ${duration(seconds)}` : 'Don’t wait')}
      />
    </>
  ),
};

export function Settings({ kind, isLocked, footer }: { kind: Kind; isLocked: boolean; footer: ReactNode }) {
  return (
    <Group title="Settings for the next run" footer={footer}>
      <fieldset className="lab-fields" disabled={isLocked}>
        {FIELDS[kind]}
      </fieldset>
    </Group>
  );
}
