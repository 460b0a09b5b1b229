import type { ActionName, ActionResult, Plan } from '../api/actions';
import { commandLine } from '../api/command-line';
import type { RootJob } from './privileged';
import type { Run } from './run';
import type { UserJob } from './unprivileged';

export type Conclusion = Omit<ActionResult, 'output'>;

export interface PreparedAction {
  /** The action that settles it, which for a Finish is the one that it carries on with. */
  name: ActionName;
  plan: Plan;
  /** The button that starts it. */
  verb: string;
  /** `afterwards` is the part that root must not do. It runs only if root's part has finished. */
  job: (RootJob & { afterwards?: UserJob }) | UserJob;
  /** All that settling it needs. The journal keeps it, for when Castellan is ended first. */
  intent: unknown;
  /** What to run by hand if root cannot be had, where that is not simply the plan's commands. */
  manualCommands?: string[];
  /** Runs after the user has agreed, and refuses if the Mac has changed meanwhile. */
  recheck?(): Promise<void>;
  /** Reads the state again, which is the only proof. `run` is null when the plan had no steps. */
  verify(run: Run | null): Promise<Conclusion>;
}

export const needsRoot = (job: PreparedAction['job']): job is Exclude<PreparedAction['job'], UserJob> =>
  !('asUser' in job);

export const failure = (summary: string): Conclusion => ({
  outcome: 'failed',
  state: 'fail',
  summary,
  changes: [],
});

export const cancellation = (summary: string): Conclusion => ({
  outcome: 'cancelled',
  state: 'skipped',
  summary,
  changes: [],
});

export const UNCONFIRMED = failure('Castellan quit before it could confirm the result.');

export const manualCommandsOf = ({ plan, job, manualCommands }: PreparedAction): string[] =>
  manualCommands ??
  plan.steps.flatMap(({ argv }) => (argv ? commandLine(needsRoot(job) ? ['sudo', ...argv] : argv) : []));
