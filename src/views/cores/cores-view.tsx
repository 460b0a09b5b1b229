import { Circle, FolderOpen, Image as Picture, Square, Table } from 'lucide-react';
import { lazy, Suspense, useRef } from 'react';
import type { CoresView as View } from '../../../electron/api/cores-view';
import { answerOf } from '../../../electron/api/cores-wording';
import { plural } from '../../../electron/api/format';
import { Answer } from '../../components/answer';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Notice } from '../../components/notice';
import { Page, ToolButton } from '../../components/page';
import { Facts } from '../../components/points';
import { exportPicture } from '../../lib/picture';
import { request } from '../../lib/request';
import { useCores, useWatchedCores } from '../../stores/cores';
import { Clusters } from './clusters';
import './cores.css';
import { EachCore } from './each-core';
import { EfficiencyRules } from './efficiency';
import { Processes } from './processes';
import { Gauges, Gpu } from './rest-of-chip';
import { describeSource, SourceNote } from './source';
import { TERMS } from './terms';
import { momentLabel } from './time-labels';
import { Transport } from './transport';

// It alone needs recharts.
const Frequencies = lazy(() => import('./frequencies'));
/** A summary of the whole span changes slowly, and costs more to draw than all else. */
const FREQUENCIES_EVERY_MS = 15_000;

function CoresAnswer({ view: { loading, layout, moment, isPresent, source } }: { view: View }) {
  const answer = moment && answerOf(layout, moment, isPresent);
  if (!answer)
    return (
      <Answer
        state={loading ? 'busy' : 'unknown'}
        headline={loading ?? 'Nothing was measured at this moment.'}
        isQuiet
      />
    );
  const past =
    source.kind === 'live'
      ? 'This is an earlier moment, not the present.'
      : 'This is one moment. Point at a chart to see another.';
  return (
    <Answer
      state={answer.state}
      headline={answer.sentences}
      detail={isPresent ? answer.advice : past}
      isQuiet
    />
  );
}

function Details({ view: { layout, source, shown, isPaused, problems, plots } }: { view: View }) {
  const endMs = isPaused ? shown.toMs : Math.floor(shown.toMs / FREQUENCIES_EVERY_MS);
  return (
    <section className="rows" aria-label="Details">
      <DisclosureRow id="each-core" summary={<RowText title="Each core" />}>
        <EachCore layout={layout} />
      </DisclosureRow>
      {plots.some(({ column }) => column.endsWith(' mhz')) && (
        <DisclosureRow id="frequencies" summary={<RowText title="How fast the cores ran" />}>
          <Suspense>
            <Frequencies revision={JSON.stringify([source, endMs, Math.round(shown.toMs - shown.fromMs)])} />
          </Suspense>
        </DisclosureRow>
      )}
      <DisclosureRow id="cores-terms" summary={<RowText title="What these words mean" />}>
        <Facts facts={TERMS} />
      </DisclosureRow>
      {source.kind === 'live' && problems.length > 0 && (
        <DisclosureRow
          id="not-measured"
          summary={<RowText title={`Why some figures are missing (${plural(problems.length, 'reason')})`} />}
        >
          {problems.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </DisclosureRow>
      )}
    </section>
  );
}

function Tools({ view, onPicture }: { view: View | null; onPicture(): void }) {
  const isRecording = Boolean(view?.recordingName);
  const isEmpty = !view?.rowCount;
  return (
    <>
      <ToolButton icon={FolderOpen} label="Open…" onClick={() => void request('cores:open', 'file')} />
      <ToolButton
        icon={isRecording ? Square : Circle}
        label={isRecording ? 'Stop Recording' : 'Record…'}
        disabled={!isRecording && view?.source.kind !== 'live'}
        onClick={() => void request('cores:record', !isRecording)}
      />
      <ToolButton
        icon={Table}
        label="CSV…"
        disabled={isEmpty}
        onClick={() => void request('cores:export-csv')}
      />
      <ToolButton icon={Picture} label="PNG…" disabled={isEmpty} onClick={onPicture} />
    </>
  );
}

function captionOf(view: View): string {
  const source = view.source.kind === 'live' ? 'Measured on this computer.' : describeSource(view.source);
  const endedAtMs = view.moment?.endedAtMs;
  const day = endedAtMs
    ? `, ${new Date(endedAtMs).toLocaleDateString(undefined, { dateStyle: 'medium' })}`
    : '';
  return `${source} Figures: ${momentLabel(view)}${day}.`;
}

export default function CoresView() {
  useWatchedCores();
  const view = useCores((state) => state.view);
  const pictured = useRef<HTMLDivElement>(null);
  const savePicture = (): void =>
    void (view && exportPicture(pictured.current, 'cores:export-png', captionOf(view)));
  const tools = <Tools view={view} onPicture={savePicture} />;
  if (!view)
    return (
      <Page title="Cores" tools={tools} banner={null}>
        <Answer state="busy" headline="Starting…" />
      </Page>
    );

  const banner = (
    <>
      <SourceNote {...view} />
      <Transport view={view} />
    </>
  );
  // What is wrong with a file, or stops all sampling, must be seen. A missing source can wait to be asked about.
  const notices = view.source.kind !== 'live' || view.isInterrupted ? view.problems : [];
  return (
    <Page title="Cores" tools={tools} banner={banner} fills>
      <div ref={pictured} className="cores">
        <CoresAnswer view={view} />
        {notices.map((problem) => (
          <Notice key={problem} state="unknown">
            {problem}
          </Notice>
        ))}
        {view.rowCount > 0 && (
          <>
            <Clusters view={view} />
            {view.hasProcesses && <Processes view={view} />}
            <Gpu view={view} />
            <Gauges view={view} />
            <Details view={view} />
          </>
        )}
      </div>
      {view.source.kind === 'live' && <EfficiencyRules layout={view.layout} />}
      <p className="group-footer">
        Point at a chart to see that moment, click to stay there, or drag to zoom in.
        {view.ownCpuRatio !== null &&
          ` Castellan itself uses ${(view.ownCpuRatio * 100).toFixed(1)}% of one core.`}
      </p>
    </Page>
  );
}
