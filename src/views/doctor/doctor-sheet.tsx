import { describeExamined, type DoctorView } from '../../../electron/api/doctor';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { Sheet } from '../../components/sheet';
import { request } from '../../lib/request';
import { ProbeTable } from './probe-table';
import './doctor.css';

const close = (): void => void request('doctor:close');

function Summary({ view }: { view: DoctorView }) {
  if (view.stage === 'running')
    return (
      <Notice state="busy">
        Trying every macOS tool and file that Castellan reads. This can take a minute…
      </Notice>
    );
  if (view.stage === 'refused') return <Notice state="fail">{view.cause}</Notice>;
  const { report, saving } = view;
  return (
    <>
      <Notice state={report.faultCount === 0 ? 'pass' : 'warn'}>
        <strong>{report.headline}</strong>
        <div className="probe-detail">{describeExamined(report)}</div>
      </Notice>
      <p className="muted">
        Diagnostics tests whether Castellan can read this Mac, not whether the Mac is healthy. To report a
        fault in Castellan, save the checkup file and send it with your report.
      </p>
      {saving && <Notice state={saving.state}>{saving.text}</Notice>}
    </>
  );
}

export default function DoctorSheet({ view }: { view: DoctorView }) {
  const buttons =
    view.stage === 'finished' ? (
      <>
        <Button disabled={view.saving?.state === 'busy'} onClick={() => void request('doctor:save')}>
          Save the Checkup File…
        </Button>
        <span className="spacer" />
        <Button primary onClick={close}>
          Done
        </Button>
      </>
    ) : (
      <Button onClick={close}>{view.stage === 'running' ? 'Cancel' : 'Done'}</Button>
    );
  return (
    <Sheet title="Diagnostics" onEscape={close} buttons={buttons}>
      <div role="status" className="doctor-summary">
        <Summary view={view} />
      </div>
      {view.stage === 'finished' && <ProbeTable probes={view.report.probes} />}
    </Sheet>
  );
}
