import type { ActionProgress, ActionView } from '../../../electron/api/actions';
import { Answer } from '../../components/answer';
import { Button } from '../../components/button';
import { Notice } from '../../components/notice';
import { Sheet } from '../../components/sheet';
import { request } from '../../lib/request';
import { useAction } from '../../stores/action';
import { Result } from './result';
import { ReviewSheet } from './review-sheet';
import { Steps } from './steps';

const LINES_OF_OUTPUT = 6;

const dismiss = (): void => void request('action:dismiss');

function describe({ stage, stepsBegun }: ActionProgress, stepCount: number): string {
  if (stage === 'rechecking') return 'Making sure that nothing has changed…';
  if (stage === 'authorising') return 'Waiting for an administrator’s password…';
  return stage === 'running'
    ? `Running step ${Math.max(stepsBegun, 1)} of ${stepCount}…`
    : 'Checking the result…';
}

function Body({ view }: { view: Exclude<ActionView, { stage: 'review' }> }) {
  switch (view.stage) {
    case 'planning':
      return <Notice state="busy">Working out what there is to do…</Notice>;
    case 'refused':
      return <Answer state="fail" headline={view.cause} label="Result" />;
    case 'working':
      return (
        <>
          <Steps steps={view.plan.steps} progress={view.progress} />
          <div role="status">
            <Notice state="busy">{describe(view.progress, view.plan.steps.length)}</Notice>
          </div>
          {view.progress.output && (
            <pre>{view.progress.output.trimEnd().split('\n').slice(-LINES_OF_OUTPUT).join('\n')}</pre>
          )}
        </>
      );
    case 'finished':
      return <Result result={view.result} />;
  }
}

function Buttons({ view }: { view: ActionView }) {
  if (view.stage === 'working') {
    const { stage, ratio, mustFinish } = view.progress;
    return (
      <>
        {/* Beside the button, where a long plan cannot push it out of sight. */}
        {ratio !== undefined && <progress aria-label="Progress of this step" value={ratio} />}
        <Button disabled={stage === 'verifying' || mustFinish} onClick={() => void request('action:stop')}>
          Stop
        </Button>
      </>
    );
  }
  const result = view.stage === 'finished' ? view.result : null;
  const followUp = result?.followUp;
  if (result?.outcome === 'awaiting-restart') {
    return (
      <>
        <Button onClick={dismiss}>Later</Button>
        <Button primary onClick={() => void request('action:dismiss').then(() => request('mac:restart'))}>
          Restart…
        </Button>
      </>
    );
  }
  return (
    <>
      {Boolean(result?.manualCommands?.length) && (
        <Button onClick={() => void request('action:copy-commands')}>Copy Commands</Button>
      )}
      {followUp && (
        <Button
          disabled={followUp.unavailable !== null}
          onClick={() => void request('action:prepare', followUp.request)}
        >
          {followUp.label}
        </Button>
      )}
      <span className="spacer" />
      <Button primary={view.stage !== 'planning'} onClick={dismiss}>
        {view.stage === 'planning' ? 'Cancel' : 'Done'}
      </Button>
    </>
  );
}

export function ActionSheet() {
  const { view } = useAction();
  if (!view) return null;
  if (view.stage === 'review') return <ReviewSheet key={view.planId} view={view} onDismiss={dismiss} />;
  return (
    <Sheet
      title={view.title}
      onEscape={view.stage === 'working' ? undefined : dismiss}
      buttons={<Buttons view={view} />}
    >
      <Body view={view} />
    </Sheet>
  );
}
