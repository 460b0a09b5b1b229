import type { Step } from '../api/actions';
import { describeErrno, Refusal } from '../base/errors';
import { failed, type Host } from '../host/host';
import { userFolderIn } from '../host/machine';
import { runInShell, type RootJob } from './privileged';
import { controlOf, DEFAULT_STEP_SECONDS, progressOf, type Run, type Watcher } from './run';
import asUser from './shell/as-user.sh?raw';
import { runTasks, type Task } from './tasks';
import type { StepRecord, Transcript } from './transcript';

export interface UserJob {
  asUser: true;
  stepSeconds?: number;
  /** For a change that needs the checks, the lock and the logs of the text in shell/. */
  shell?: Pick<RootJob, 'script' | 'args'>;
  /** In place of simply running the plan's commands. */
  tasks?: readonly Task[];
}

/** Runs the shell text as the user, with its lock and logs in the user's own folder. */
async function runUserShell(
  host: Host,
  actionId: string,
  job: Parameters<typeof runInShell>[2],
  { signal, onProgress }: Watcher,
): Promise<Run> {
  // The text trusts that folder, which its user can write to.
  if (host.isRoot) throw new Refusal('Root does not change what is in a user’s own folder.');
  const run = await runInShell(
    host,
    actionId,
    job,
    {
      name: 'the command',
      elevation: 'direct',
      folder: userFolderIn(host.home),
      start: ({ script, args, ...rest }) =>
        controlOf(host).runAsUser({ ...rest, script: `${asUser}\n${script}`, args: [host.home, ...args] }),
    },
    { signal, onProgress: (progress) => onProgress?.({ ...progress, stage: 'running' }) },
  );
  return run.ending === 'unauthorised' ? { ...run, ending: 'broken' } : run;
}

/** Runs the plan's own commands as the user, with no shell, and stops at the first that fails. */
async function runCommands(
  host: Host,
  steps: readonly Step[],
  { stepSeconds = DEFAULT_STEP_SECONDS }: UserJob,
  { signal, onProgress }: Watcher,
): Promise<Run> {
  const transcript: Transcript = { steps: [], ending: null };
  const ended = (ending: Run['ending'], cause = ''): Run => ({
    ending,
    cause,
    transcript: transcript.steps.length > 0 || ending === 'finished' ? transcript : null,
    stdout: null,
  });

  for (const { argv: [program, ...args] = [] } of steps) {
    if (program === undefined) continue;
    if (signal?.aborted) return ended('cancelled');
    const step: StepRecord = { status: null, output: '' };
    const show = (text: string): void => {
      step.output += text;
      onProgress?.(progressOf(transcript));
    };
    transcript.steps.push(step);
    show('');
    const decoder = new TextDecoder();
    const limit = AbortSignal.timeout(stepSeconds * 1000);
    const end = await host.stream([program, ...args], {
      signal: signal ? AbortSignal.any([signal, limit]) : limit,
      onChunk: (chunk) => show(decoder.decode(chunk, { stream: true })),
    });
    if (!failed(end)) {
      step.status = String(end.exit);
      show(end.stderr);
      if (end.exit !== 0) return ended('broken', `${program} ended with status ${end.exit}`);
    } else if (signal?.aborted) {
      step.status = 'stopped';
      return ended('cancelled');
    } else if (limit.aborted) {
      step.status = 'timeout';
      return ended('broken', `${program} stopped responding, so Castellan ended it`);
    } else return ended('broken', `${program} could not be run: ${describeErrno(end.error)}`);
  }
  return ended('finished');
}

export function runUnprivileged(
  host: Host,
  actionId: string,
  job: UserJob & { name: string; steps: readonly Step[] },
  watcher: Watcher,
): Promise<Run> {
  if (job.tasks) return runTasks(job.tasks, watcher);
  return job.shell
    ? runUserShell(host, actionId, { ...job, ...job.shell }, watcher)
    : runCommands(host, job.steps, job, watcher);
}
