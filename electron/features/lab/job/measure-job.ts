import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import type { JobTrace } from '../../../api/job-trace';
import type { Findings, JobRun } from '../../../api/lab';
import type { JobVariant } from '../../../api/lab-job';
import { Refusal } from '../../../base/errors';
import { removeFile } from '../../../base/files';
import { joinWithAnd } from '../../../base/text';
import type { Bench } from '../bench';
import { withTestFolder } from '../test-file';
import { concludeJob, variantsOf, withCacheJudged, type JudgedRun } from './compare';
import { archiveIn, compressCommand, copyInput } from './compress';
import { judgeLimit } from './limit';
import { scheduleOf, variedIn, type JobOrder, type Setting } from './order';
import { fillIn } from './placeholders';
import { byVolume, checkJob } from './plan-job';
import { CommandFailure, listOwnProcesses, traceCommand, traceProcess } from './trace-job';

const WATCH_PROGRESS_EVERY_MS = 1000;

type RunOnce = (setting: Setting) => Promise<JobTrace>;
type Measured = { setting: Setting; runs: JudgedRun[] }[];

async function runSchedule(order: JobOrder, bench: Bench, runOnce: RunOnce): Promise<Measured> {
  const schedule = scheduleOf(order);
  const runsBySetting = new Map<Setting, JudgedRun[]>();
  const isCompared = variedIn(order).length > 0;
  for (const [index, { setting, round }] of schedule.entries()) {
    const place = `${index + 1} of ${schedule.length}${isCompared ? `, ${setting.label}` : ''}`;
    const text =
      schedule.length === 1 ? 'Measuring the job…' : `${round === 0 ? 'Warming up: run' : 'Run'} ${place}…`;
    bench.onProgress({ ratio: index / schedule.length, text });
    const trace = await runOnce(setting).catch((error: unknown) => {
      if (!(error instanceof CommandFailure)) throw error;
      const subject = order.job.type === 'compress' ? 'compression' : 'command';
      throw new Refusal(`${schedule.length > 1 ? `In run ${place}, the` : 'The'} ${subject} ${error.ending}`);
    });
    if (round === 0) continue;
    const run = { trace, verdict: judgeLimit(trace, availableParallelism()) };
    runsBySetting.set(setting, [...(runsBySetting.get(setting) ?? []), run]);
  }
  return [...runsBySetting].map(([setting, runs]) => ({ setting, runs }));
}

/** Makes a copy in each place in turn, then compresses. Every copy goes when the runs end, however they end. */
function compress(
  order: JobOrder,
  file: string,
  bench: Bench,
  scratches: readonly string[] = [],
): Promise<Measured> {
  const next = order.places[scratches.length];
  if (next)
    return withTestFolder(bench.dataFolder, next.folder, async (scratch) => {
      bench.onProgress({ ratio: 0, text: `Copying the file to ${next.label}…` });
      await copyInput(file, scratch, next.label, bench.signal);
      return compress(order, file, bench, [...scratches, scratch]);
    });
  return runSchedule(order, bench, async ({ folder, threads, qos }) => {
    const scratch = scratches[order.places.findIndex((place) => place.folder === folder)];
    if (scratch === undefined) throw new Refusal('The compression needs a folder to work in.');
    const trace = await traceCommand({ ...compressCommand(scratch, threads, order.machine), qos }, bench);
    await removeFile(archiveIn(scratch));
    return trace;
  });
}

async function watch(order: JobOrder, target: { pid: number; seconds: number }, bench: Bench) {
  const app = (await listOwnProcesses(bench)).find(({ pid }) => pid === target.pid);
  if (!app) throw new Refusal(`No program of yours is running with the process ID ${target.pid}.`);
  const startMs = performance.now();
  const report = (): void =>
    bench.onProgress({
      ratio: Math.min((performance.now() - startMs) / 1000 / target.seconds, 1),
      text: `Watching ${app.name}…`,
    });
  const timer = setInterval(report, WATCH_PROGRESS_EVERY_MS);
  const measuring = runSchedule(order, { ...bench, onProgress: report }, () => traceProcess(target, bench));
  return { title: app.name, measured: await measuring.finally(() => clearInterval(timer)) };
}

async function run(order: JobOrder, bench: Bench): Promise<{ title: string; measured: Measured }> {
  const { job, file, machine } = order;
  if (job.type === 'app') return watch(order, job, bench);
  if (job.type === 'command') {
    const measured = await runSchedule(order, bench, ({ folder, threads, qos }) =>
      traceCommand({ ...fillIn(job.command, folder, threads), folder: bench.folder, qos }, bench),
    );
    return { title: job.command, measured };
  }
  if (file === null) throw new Refusal('Choose a file to compress.');
  const title = `Compressing ${basename(file)} with ${machine.isMac ? 'Apple Archive' : 'zlib'}`;
  return { title, measured: await compress(order, file, bench) };
}

async function caveatsOf({ places, qosLevels, machine }: JobOrder, variants: readonly JobVariant[]) {
  const caveats: string[] = [];
  const cached = variants.filter(({ wasCached }) => wasCached).map(({ label }) => label);
  if (cached.length > 0) {
    const which = cached.length < variants.length ? ` for ${joinWithAnd(cached)}` : '';
    caveats.push(
      `Most of the reading${which} came from a cache and not from the disk, so a first run may be slower.`,
    );
  }
  for (const together of await byVolume(places))
    if (together.length > 1)
      caveats.push(`${joinWithAnd(together.map(({ label }) => label))} are on the same volume.`);
  if (!machine.isMac && qosLevels.some((qos) => qos !== 'default'))
    caveats.push('This system does not have the priorities of macOS, so they were only approximated.');
  return caveats;
}

/**
 * Runs a job in each of the order's labelled folders, or with each thread count or QoS level, and compares each
 * with the first. `variants` keeps the order's sequence. A command runs in `bench.folder`.
 */
export async function measureJob(order: JobOrder, bench: Bench): Promise<Findings<JobRun>> {
  const { kind, job, threadCounts, qosLevels, repeats, places } = order;
  const inputBytes = await checkJob(order);
  const { title, measured } = await run(order, bench);
  const variants = variantsOf(measured, inputBytes).map((variant) => withCacheJudged(variant, inputBytes));
  const compared = variedIn(order)[0] ?? null;
  const conclusion = concludeJob(
    variants,
    compared,
    job.type === 'compress' ? (places[0]?.label ?? null) : null,
  );
  const { limit, evidence, wouldHelp, wouldNotHelp, wasCached } = variants[0] as JobVariant;
  return {
    kind,
    title,
    limit,
    conclusion,
    evidence,
    wouldHelp,
    wouldNotHelp,
    wasCached,
    job,
    threadCounts,
    qosLevels,
    repeats,
    inputBytes,
    compared,
    variants,
    caveats: await caveatsOf(order, variants),
  };
}
