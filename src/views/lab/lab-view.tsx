import { Image as Picture, Table } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { dateAndTime } from '../../../electron/api/format';
import type { LabRun, LabView as View, WritePlan } from '../../../electron/api/lab';
import type { LabRequest } from '../../../electron/api/lab-request';
import { matchesSettings, titleOf } from '../../../electron/api/lab-summary';
import { answerOfRun } from '../../../electron/api/lab-wording';
import { duration } from '../../../electron/api/units';
import { Answer } from '../../components/answer';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { Page, ToolButton } from '../../components/page';
import { Segments } from '../../components/segments';
import { exportPicture } from '../../lib/picture';
import { request } from '../../lib/request';
import { useReply } from '../../lib/use-reply';
import { refreshLab, useLab, type Kind } from '../../stores/lab';
import { showMessage } from '../../stores/shell';
import './lab.css';
import { requestOf } from './requests';
import { Results } from './results';
import { SavedRuns } from './saved-runs';
import { runName } from './series';
import { Settings } from './settings';

const EXPERIMENTS: Record<Kind, { tab: string; question: string }> = {
  job: {
    tab: 'Why Is a Task Slow?',
    question:
      'Why is a task slow? Start the task, such as an export, choose its app below and click Run. Castellan shows whether faster cores or a faster disk would help.',
  },
  cores: {
    tab: 'Which Cores?',
    question:
      'Which cores will run my work? Click Run to keep the processor busy with more and more threads. A thread is one strand of work, and runs on one core at a time.',
  },
  threads: {
    tab: 'More Threads',
    question:
      'Do more threads help? Some apps can split a job into threads, which run on several cores at once. Click Run to time one job with each number of threads.',
  },
  disk: {
    tab: 'Disk Speed',
    question:
      'How fast is my disk? Click Run to write and read test files of many sizes. Your own files are not touched.',
  },
  sustained: {
    tab: 'Large Copy',
    question:
      'How long will a large copy take? Many disks slow down once their fast write cache is full. Click Run to write one large test file and find out.',
  },
};
const TABS = Object.entries(EXPERIMENTS).map(([kind, { tab }]) => [kind as Kind, tab] as const);

/** Null for a test that writes nothing, and until the plan of this very request has come. */
function useWritePlan(next: LabRequest | string, { folder, jobPaths, runs }: View): WritePlan | null {
  const writing =
    typeof next !== 'string' && (next.kind === 'job' || next.kind === 'disk' || next.kind === 'sustained')
      ? next
      : null;
  const key = JSON.stringify([writing, folder, jobPaths]);
  const [answer, setAnswer] = useState<{ key: string; plan?: WritePlan }>();
  useEffect(() => {
    const [asked] = JSON.parse(key) as [typeof writing];
    let isWanted = true;
    if (asked) void request('lab:plan', asked).then((plan) => isWanted && setAnswer({ key, plan }));
    return () => void (isWanted = false);
  }, [key, runs]);
  return (answer?.key === key && answer.plan) || null;
}

/** Run and Cancel take each other's place, so the second click of a double-click would undo the first. */
const FirstClickOnly = ({ children }: { children: ReactNode }) => (
  <span className="lab-start" onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
    {children}
  </span>
);

function Summary({
  kind,
  runs,
  next,
  firstStep,
}: {
  kind: Kind;
  runs: LabRun[];
  next: LabRequest | null;
  /** What is still to be filled in before Run works. */
  firstStep: string | null;
}) {
  const running = useLab(({ view }) => view?.running);
  if (running) {
    return (
      <Answer
        // A spinner would take CPU time from the work that is being measured.
        state="info"
        isQuiet
        headline={running.text}
        detail={
          <span className="progress">
            <progress value={running.ratio} aria-label="Progress" />
            {EXPERIMENTS[running.kind].tab}
          </span>
        }
      >
        <FirstClickOnly>
          <Button onClick={() => void request('lab:cancel')}>Cancel</Button>
        </FirstClickOnly>
      </Answer>
    );
  }
  const [first] = runs;
  const headline =
    runs.length > 1
      ? `${runs.length} runs, side by side. The charts compare them, and the table beneath has each conclusion.`
      : first
        ? answerOfRun(first)
        : EXPERIMENTS[kind].question;
  function start(): void {
    showMessage(null);
    if (next) void request('lab:run', next);
  }
  return (
    <Answer
      state="info"
      headline={headline}
      detail={
        first && runs.length === 1
          ? `${titleOf(first)} · measured on this computer, ${dateAndTime(first.startedAt)}`
          : firstStep
      }
    >
      <FirstClickOnly>
        <Button primary disabled={!next} onClick={start}>
          Run
        </Button>
      </FirstClickOnly>
    </Answer>
  );
}

function Experiment({ view }: { view: View }) {
  const { kind, form, chosenIds } = useLab();
  const next = requestOf(kind, form);
  const saved = view.runs.filter((run) => run.kind === kind);
  const chosen = chosenIds.filter((id) => saved.some((run) => run.id === id));
  const matching = saved.filter((run) => typeof next !== 'string' && matchesSettings(run, next, view.folder));
  const shownIds = chosen.length > 0 ? chosen : matching.slice(0, 1).map(({ id }) => id);
  const shownKey = shownIds.join();
  const reply = useReply('lab:runs', null, shownIds);
  const runs = useMemo(
    () => (reply?.ok ? reply.value.filter(({ id }) => shownKey.includes(id)) : []),
    [reply, shownKey],
  );

  const plan = useWritePlan(next, view);
  const problem = typeof next === 'string' ? next : plan?.refusal;
  const isReady =
    typeof next !== 'string' && !problem && (plan !== null || kind === 'cores' || kind === 'threads');
  const missing = form.job.type === 'app' ? 'Choose an app' : 'Type a command';
  const timeNote =
    typeof next !== 'string' &&
    next.kind === 'cores' &&
    `This takes about ${duration(next.seconds * next.threadCounts.length + 0.5)}${next.isFixedWork ? ', or longer if there are more threads than cores' : ''}.`;
  const caveats = runs.flatMap((run, index) =>
    run.caveats.map((text) => (runs.length > 1 ? `${runName(index)}: ${text}` : text)),
  );

  const pictured = useRef<HTMLDivElement>(null);
  const tools = (
    <>
      <ToolButton
        icon={Table}
        label="Export CSV…"
        disabled={runs.length === 0}
        onClick={() => void request('lab:export-csv', shownIds)}
      />
      <ToolButton
        icon={Picture}
        label="Export PNG…"
        disabled={runs.length === 0}
        onClick={() => exportPicture(pictured.current, 'lab:export-png')}
      />
    </>
  );
  const tabs = (
    <div className="lab-tabs">
      <Segments
        label="Test"
        value={kind}
        options={TABS}
        onChange={(other) => useLab.setState({ kind: other })}
      />
    </div>
  );
  return (
    <Page title="Lab" tools={tools} banner={tabs}>
      <Summary
        kind={kind}
        runs={runs}
        next={isReady ? next : null}
        firstStep={next === '' ? `${missing} first. Until then, Run is dimmed.` : null}
      />
      {reply?.ok === false && <Notice state="fail">{reply.error}</Notice>}
      {caveats.length > 0 && !view.running && <Notice state="info">{caveats.join(' ')}</Notice>}
      <Settings
        kind={kind}
        isLocked={view.running !== null}
        footer={
          problem ? (
            <span className="state-warn" role="alert">
              {problem}
            </span>
          ) : (
            (plan?.statement ?? timeNote)
          )
        }
      />
      {runs.length > 0 && (
        <div ref={pictured} className="stack">
          <Results runs={runs} />
        </div>
      )}
      {saved.length > 0 && <SavedRuns runs={saved} shownIds={shownIds} />}
    </Page>
  );
}

export default function LabView() {
  const view = useLab((lab) => lab.view);
  useEffect(() => void refreshLab(), []);
  return view ? (
    <Experiment view={view} />
  ) : (
    <Page title="Lab" banner={null}>
      <Answer state="busy" headline="Opening the saved runs…" />
    </Page>
  );
}
