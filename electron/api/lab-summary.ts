// How a saved run is listed, and whether it answers the settings on screen.
import type { LabRun, RunSummary } from './lab';
import { labRequestSchema, type LabRequest } from './lab-request';
import { describeQos, KERNEL_TITLES } from './lab-wording';
import { describeThreadCounts } from './thread-counts';
import { byteSize, GB, MB } from './units';

const threadsOf = ({ threadCounts }: { threadCounts: number[] }): string =>
  threadCounts.join() === '1' ? '1 thread' : `${describeThreadCounts(threadCounts)} threads`;

export function titleOf(run: LabRun): string {
  switch (run.kind) {
    case 'job':
      return run.compared ? `${run.title} · ${run.variants.map(({ label }) => label).join(', ')}` : run.title;
    case 'cores':
      return `${KERNEL_TITLES[run.kernel]} · Priority: ${describeQos(run)} · ${threadsOf(run)}${run.isFixedWork ? ' · fixed work' : ''}`;
    case 'threads':
      return `${run.command ?? `Compressing ${byteSize(run.megabytes * MB)}`} · ${threadsOf(run)}`;
    case 'disk':
      return `${run.folder} · files up to ${byteSize(run.largestMb * MB)}`;
    case 'sustained':
      return `${run.folder} · ${byteSize(run.gigabytes * GB)}`;
  }
}

/** Only the fields of a request, in one order. */
const requestIn = (value: LabRun | LabRequest): LabRequest | null =>
  labRequestSchema.safeParse(value).data ?? null;

export function summaryOf(run: LabRun): RunSummary {
  const { id, kind, startedAt, conclusion } = run;
  const folder = run.kind === 'disk' || run.kind === 'sustained' ? run.folder : null;
  // A job's request names neither its input nor its folders, so it cannot show that a run is of the same job.
  const request = run.kind === 'job' ? null : requestIn(run);
  return { id, kind, startedAt, conclusion, title: titleOf(run), request, folder };
}

/** An option that is off equals one that an earlier version did not have. */
const keyOf = (request: LabRequest | null): string =>
  JSON.stringify(request, (_, value: unknown) => value || undefined);

export const matchesSettings = (run: RunSummary, next: LabRequest, folder: string): boolean =>
  run.request !== null && (run.folder ?? folder) === folder && keyOf(run.request) === keyOf(requestIn(next));
