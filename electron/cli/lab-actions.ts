// What the `lab` commands do. Loaded only for them.
import { resolve } from 'node:path';
import { allocate, type ModelChip } from '../api/allocation-model';
import { percentRoundedDown } from '../api/format';
import type { LabProgress, LabRun } from '../api/lab';
import type { Qos, WritingRequest } from '../api/lab-request';
import { MODEL_CHIPS } from '../api/model-chips';
import { defaultThreadCounts } from '../api/thread-counts';
import { Refusal } from '../base/errors';
import { sum } from '../base/statistics';
import type { Castellan } from '../compose';
import { runsCsv } from '../features/lab/export';
import type { JobOrder } from '../features/lab/job/order';
import { planJob } from '../features/lab/job/plan-job';
import { runLab, type LabOrder } from '../features/lab/run-lab';
import { planWriting, type Target } from '../features/lab/write-plan';
import { HELPER_PATH } from './cores';
import { comparisonLines, modelLines, runLines } from './lab-output';
import { agreesToAll } from './questions';
import { interruptionSignal, withCastellan } from './session';
import { hasTerminal, printJson, printLine, warn } from './terminal';

const CLEAR_LINE = '\r\u001b[K';

export interface OutputFlags {
  json?: boolean;
  csv?: boolean;
  chip?: string;
}

export interface RunFlags extends OutputFlags {
  dryRun?: boolean;
  yes?: boolean;
  snapshot?: string;
  sample?: string | true;
}

const chipNamed = (name: string | undefined): ModelChip | undefined =>
  MODEL_CHIPS.find((chip) => chip.name === name);

const inLab = (work: (castellan: Castellan) => Promise<void> | void): Promise<void> =>
  withCastellan(async (castellan) => {
    await castellan.clearDiskTests();
    await work(castellan);
  });

/** On a terminal, one line that is redrawn. Elsewhere, a line for each tenth. */
function progressPrinter(): (progress: LabProgress) => void {
  const steps = process.stderr.isTTY ? 100 : 10;
  let shown = -1;
  return ({ ratio, text }) => {
    if (Math.floor(ratio * steps) === shown) return;
    shown = Math.floor(ratio * steps);
    const line = `${percentRoundedDown(ratio).padStart(4)} ${text}`;
    process.stderr.write(process.stderr.isTTY ? CLEAR_LINE + line : `${line}\n`);
  };
}

function printRuns(runs: readonly LabRun[], { json, csv, chip }: OutputFlags): void {
  const [only] = runs.length === 1 ? runs : [];
  if (json) printJson(only ?? { schema: 1, runs });
  else if (csv) process.stdout.write(runsCsv(runs));
  else (only ? runLines(only, chipNamed(chip)) : comparisonLines(runs)).forEach(printLine);
}

/** False after a dry run. */
async function mayWrite(
  request: WritingRequest | JobOrder,
  target: Target,
  flags: RunFlags,
  signal: AbortSignal,
) {
  const plan = await (request.kind === 'job' ? planJob(request) : planWriting(request, target));
  if (plan.refusal !== null) throw new Refusal(plan.refusal);
  if (flags.dryRun) {
    if (flags.json) printJson({ schema: 1, steps: [{ description: plan.statement }] });
    else printLine(plan.statement);
    return false;
  }
  warn(plan.statement);
  if (flags.yes) return true;
  if (!hasTerminal()) throw new Refusal('There is no terminal to ask on. Pass --yes to go ahead.');
  if (!(await agreesToAll(['Go ahead?'], signal))) throw new Refusal('Cancelled. Nothing was written.');
  return true;
}

export function runExperiment(request: LabOrder, typedFolder: string, flags: RunFlags): Promise<void> {
  const source = (['snapshot', 'sample'] as const).find((name) => flags[name] !== undefined);
  if (source) throw new Refusal(`The Lab measures this computer, so --${source} does not apply.`);
  if (typedFolder === '') throw new Refusal('The folder to test has an empty name.');
  return inLab(async ({ machine, liveHostIfMac, labRuns }) => {
    const [folder, signal] = [resolve(typedFolder), interruptionSignal()];
    const writes = request.kind === 'job' || request.kind === 'disk' || request.kind === 'sustained';
    if (writes && !(await mayWrite(request, { folder, mac: liveHostIfMac }, flags, signal))) return;
    const { dataFolder } = machine;
    const bench = { helperPath: HELPER_PATH, folder, dataFolder, signal, onProgress: progressPrinter() };
    const run = await runLab(request, bench, liveHostIfMac).finally(() => {
      if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    });
    const isSaved = labRuns.save(run);
    printRuns([run], flags);
    if (flags.json || flags.csv) run.caveats.forEach(warn);
    if (isSaved) warn(`Saved as run ${run.id}.`);
  });
}

export function showModel(qos: Qos, threads: number[] | undefined, flags: OutputFlags): void {
  const chip = chipNamed(flags.chip);
  if (!chip)
    throw new Refusal(
      'Castellan has no prediction for that --chip. `castellan lab model --help` lists the chips.',
    );
  const counts = threads ?? defaultThreadCounts(sum(chip.clusters.map(({ coreCount }) => coreCount)));
  const allocations = counts.map((count) => allocate(chip, count, qos));
  if (flags.json) printJson({ schema: 1, isModel: true, chip: chip.name, qos, allocations });
  else modelLines(chip, counts, qos).forEach(printLine);
}

function stored<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Refusal('Saved runs cannot be reached without the database.');
  return value;
}

function noSuchRun(id: string): never {
  throw new Refusal(`There is no saved run ${id}. \`castellan lab runs\` lists them.`);
}

export const listRuns = ({ json }: OutputFlags): Promise<void> =>
  inLab(({ labRuns }) => {
    const runs = stored(labRuns.list());
    if (json) return printJson({ schema: 1, runs });
    if (runs.length === 0) printLine('No run has been saved.');
    for (const { id, startedAt, kind, title, conclusion } of runs)
      printLine(
        `${id}  ${startedAt.slice(0, 16).replace('T', ' ')}Z  ${kind.padEnd(9)}  ${title}  ${conclusion}`,
      );
  });

export const showRuns = (ids: string[], flags: OutputFlags): Promise<void> =>
  inLab(({ labRuns }) =>
    printRuns(
      ids.map((id) => stored(labRuns.read(id)) ?? noSuchRun(id)),
      flags,
    ),
  );

export const deleteRun = (id: string): Promise<void> =>
  inLab(({ labRuns }) => (stored(labRuns.remove(id)) ? warn(`Deleted run ${id}.`) : noSuchRun(id)));
