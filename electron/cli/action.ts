// How every command that changes the Mac shows its plan, asks, and reports.
import type { Command } from 'commander';
import { needsRoot, type PreparedAction } from '../actions/action';
import { controlOf } from '../actions/run';
import type { ActionProgress, ActionRequest, ActionResult, Plan } from '../api/actions';
import { Refusal } from '../base/errors';
import { commandLine } from '../api/command-line';
import { printable, splitLines } from '../base/text';
import { agreesToAll } from './questions';
import { inSession, withSourceFlags, type SourceFlags } from './session';
import { EXIT_ERROR, hasTerminal, paint, printJson, printLine, warn } from './terminal';

export interface ActionFlags extends SourceFlags {
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

const EXIT_CODES: Partial<Record<ActionResult['outcome'], number>> = {
  'not-active': 1,
  unchanged: 1,
  cancelled: EXIT_ERROR,
  failed: EXIT_ERROR,
};

const tell = (line: string): void => void process.stderr.write(`${printable(line)}\n`);

export const withConsentFlags = (command: Command): Command =>
  command
    .option('--dry-run', 'show the plan and stop')
    .option('--yes', 'do not ask first')
    .option('--json', 'print JSON');

export const withActionFlags = (command: Command): Command => withConsentFlags(withSourceFlags(command));

function showSteps({ briefing = [], steps, recovery }: Plan, write: (line: string) => void): void {
  for (const { title, points } of briefing)
    [title, ...points.map((point) => `  ${point}`), ''].forEach(write);
  steps.forEach(({ description, argv }, index) => {
    write(`${index + 1}. ${description}`);
    if (argv) write(`   ${commandLine(argv)}`);
  });
  if (recovery)
    [
      '',
      'If the Mac does not start afterwards (print this, or keep it on another device):',
      ...recovery.map((step) => `  - ${step}`),
      '',
    ].forEach(write);
}

export function showDryRun(plan: Plan, { json }: ActionFlags): void {
  plan.warnings.forEach(warn);
  if (json) printJson({ schema: 1, ...plan });
  else showSteps(plan, printLine);
}

const agrees = (
  { plan: { confirmations = [] }, job }: PreparedAction,
  signal: AbortSignal,
): Promise<boolean> =>
  agreesToAll(
    [
      ...confirmations.map((statement) => `${statement} Agreed?`),
      needsRoot(job) ? 'Do this as an administrator?' : 'Do this?',
    ],
    signal,
  );

function progressPrinter(): (progress: ActionProgress) => void {
  let linesShown = 0;
  let tenthsShown = 0;
  return ({ stage, output, ratio = 0 }) => {
    const tenths = Math.floor(ratio * 10);
    if (tenths > 0 && tenths !== tenthsShown) tell(`   ${tenths * 10}%`);
    tenthsShown = tenths;
    // The last line may still be growing.
    const lines = splitLines(output).slice(0, -2);
    if (stage === 'verifying') lines.push(...splitLines(output).slice(-2, -1));
    for (const line of lines.slice(linesShown)) tell(`   ${line}`);
    linesShown = Math.max(linesShown, lines.length);
    if (stage === 'verifying') tell('Checking the result…');
  };
}

function showResult(result: ActionResult, plan: Plan, json: boolean | undefined): void {
  const exitCode = EXIT_CODES[result.outcome] ?? 0;
  process.exitCode = exitCode;
  if (json) printJson({ schema: 1, ...result, steps: plan.steps });
  if (exitCode === EXIT_ERROR) warn(result.summary);
  else if (!json) process.stdout.write(`${paint(result.state, printable(result.summary))}\n`);
  const write = exitCode === EXIT_ERROR ? tell : printLine;
  for (const { title, before, after } of json ? [] : result.changes) {
    write(
      `  ${title}: ${before === after ? `${after ?? 'unknown'}, unchanged` : `${before ?? 'unknown'} → ${after ?? 'unknown'}`}`,
    );
  }
  if (!json) result.news?.forEach((sentence) => write(sentence));
  if (result.manualCommands?.length)
    ['An administrator can run:', ...result.manualCommands.map((line) => `  ${line}`)].forEach(tell);
}

export function runAction(request: ActionRequest, flags: ActionFlags): Promise<void> {
  return inSession(flags, async ({ castellan, subject, signal }) => {
    if (!flags.dryRun) {
      controlOf(subject.host);
      if (!flags.yes && !hasTerminal())
        throw new Refusal(
          'There is no terminal to ask on. Add --yes to go ahead, or --dry-run to see the plan.',
        );
    }
    const { ACTIONS, prepareAction } = await import('../features/actions');
    const action = await prepareAction(request, subject, signal);
    const { plan } = action;
    if (flags.dryRun) {
      showDryRun(plan, flags);
      if (!flags.json && plan.steps.length === 0)
        printLine(`There is nothing to run. ${(await action.verify(null)).summary}`);
      return;
    }
    plan.warnings.forEach(warn);
    showSteps(plan, tell);
    if (plan.steps.length > 0 && !flags.yes && !(await agrees(action, signal)))
      throw new Refusal('Cancelled. Nothing was changed.');
    const result = await castellan.perform(action, subject, { signal, onProgress: progressPrinter() });
    showResult(result, plan, flags.json);
    if (result.changes.length === 0 || signal.aborted) return;
    // Or `status --cached` would go on reporting what has just been changed.
    const { examine } = await import('../features/verdict/examine');
    await Promise.all(ACTIONS[action.name].refreshes.map((id) => examine(id, subject)));
  });
}
