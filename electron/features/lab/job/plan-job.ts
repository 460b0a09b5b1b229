// What a job will do, and whether it can.
import { access, constants, realpath, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { plural } from '../../../api/format';
import type { WritePlan } from '../../../api/lab';
import type { JobPaths, JobRequest } from '../../../api/lab-job';
import { timesInWords } from '../../../api/lab-job-wording';
import { byteSize, duration } from '../../../api/units';
import { describeErrno, errnoOf, Refusal } from '../../../base/errors';
import { joinWithAnd } from '../../../base/text';
import { readSpace, spareBytes, type ReadSpace } from '../write-plan';
import { scheduleOf, variedIn, type JobOrder, type Place } from './order';
import { takesFolder, takesThreads } from './placeholders';

/** An archive of what cannot be compressed is a little larger than its input. */
const LARGEST_ARCHIVE_RATIO = 1.01;

const deviceOf = (path: string): Promise<number | null> =>
  stat(path).then(
    ({ dev }) => dev,
    () => null,
  );

/** The name of the folder's volume if that is certain, and otherwise the folder's path. */
async function labelOf(folder: string): Promise<string> {
  const device = await deviceOf(folder);
  if (device === null) return folder;
  if (device === (await deviceOf('/'))) return 'the startup disk';
  const [mountPoint, name] = /^\/Volumes\/([^/]+)/.exec(await realpath(folder).catch(() => '')) ?? [];
  return mountPoint && name && device === (await deviceOf(mountPoint)) ? name : folder;
}

export async function orderJob(
  request: JobRequest,
  { file, folders }: JobPaths,
  machine: JobOrder['machine'],
): Promise<JobOrder> {
  const used = folders.length === 0 && request.job.type === 'compress' ? [tmpdir()] : folders;
  const named = await Promise.all(used.map(async (folder) => ({ folder, label: await labelOf(folder) })));
  const places = named.map(({ folder, label }) => ({
    folder,
    label:
      named.filter((other) => other.label === label).length > 1
        ? folder
        : label === folder && folders.length === 0
          ? 'the temporary folder'
          : label,
  }));
  return { ...request, file, places, machine };
}

/** Those that are on one volume, together. */
export async function byVolume(places: readonly Place[]): Promise<Place[][]> {
  const devices = await Promise.all(places.map(({ folder }) => deviceOf(folder)));
  return [...new Set(devices)].map((device) => places.filter((_, index) => devices[index] === device));
}

function faultOf(order: JobOrder): string | null {
  const { job, places, threadCounts, qosLevels, repeats, file } = order;
  if (job.type === 'app') {
    const isPlain = places.length + threadCounts.length + qosLevels.length === 0 && repeats === 1 && !file;
    return isPlain ? null : 'A running app is watched once, as it is. To compare or repeat, time a command.';
  }
  if (variedIn(order).length > 1) return 'Compare one thing at a time: volumes, thread counts or priorities.';
  if (new Set(places.map(({ folder }) => folder)).size < places.length) return 'A folder is given twice.';
  if (job.type === 'compress') return file === null ? 'Choose a file to compress.' : null;
  if (job.command.trim() === '') return 'The command is empty.';
  if (takesFolder(job.command) !== places.length > 0)
    return places.length > 0
      ? 'Put {folder} in the command, where the folder on each volume goes.'
      : 'The command has {folder} in it, but no folder is given.';
  if (takesThreads(job.command) !== threadCounts.length > 0)
    return threadCounts.length > 0
      ? 'Put {threads} in the command, where the number of threads goes.'
      : 'The command has {threads} in it, but no number of threads is given.';
  return null;
}

const refuseFor = (path: string) => (error: unknown) => {
  throw new Refusal(`${path} cannot be used: ${describeErrno(errnoOf(error))}.`);
};

async function sizeOfInput(file: string): Promise<number> {
  const stats = await access(file, constants.R_OK)
    .then(() => stat(file))
    .catch(refuseFor(file));
  if (!stats.isFile()) throw new Refusal(`${file} is not a plain file.`);
  if (stats.size === 0) throw new Refusal(`${file} is empty.`);
  return stats.size;
}

/** Each folder keeps its copy throughout, and there is one archive at a time. */
async function checkRoom(places: readonly Place[], inputBytes: number, spaceOf: ReadSpace): Promise<void> {
  for (const onVolume of await byVolume(places)) {
    const bytes = inputBytes * (onVolume.length + LARGEST_ARCHIVE_RATIO);
    for (const { folder, label } of onVolume) {
      await access(folder, constants.W_OK).catch(refuseFor(folder));
      if (bytes > spareBytes(await spaceOf(folder).catch(refuseFor(folder))))
        throw new Refusal(
          `The copy and its compressed version need ${byteSize(bytes)} on ${label}, which would leave less than a tenth of the volume free.`,
        );
    }
  }
}

/** Refuses an order that cannot run. Gives the size of its input. */
export async function checkJob(order: JobOrder, spaceOf = readSpace): Promise<number | null> {
  const fault = faultOf(order);
  if (fault !== null) throw new Refusal(fault);
  for (const { folder } of order.places)
    if (!(await stat(folder).catch(refuseFor(folder))).isDirectory())
      throw new Refusal(`${folder} is not a folder.`);
  if (order.file === null) return null;
  const inputBytes = await sizeOfInput(order.file);
  if (order.job.type === 'compress') await checkRoom(order.places, inputBytes, spaceOf);
  return inputBytes;
}

function statementOf(order: JobOrder, inputBytes: number | null): string {
  const { job, places } = order;
  if (job.type === 'app') return `This watches the app for ${duration(job.seconds)}, and changes nothing.`;
  const schedule = scheduleOf(order);
  const warmUpCount = schedule.filter(({ round }) => round === 0).length;
  const times =
    timesInWords(schedule.length) + (warmUpCount > 0 ? `, including ${plural(warmUpCount, 'warm-up')}` : '');
  if (job.type === 'command') return `This runs the command ${times}.`;
  const volumes = joinWithAnd(places.map(({ label }) => label));
  return `This copies ${byteSize(inputBytes ?? 0)} to ${volumes}, and compresses the copy ${times}. Your file is only read, and all the copies are removed afterwards.`;
}

export async function planJob(order: JobOrder): Promise<WritePlan> {
  const folder = order.places[0]?.folder ?? '';
  try {
    return { folder, statement: statementOf(order, await checkJob(order)), refusal: null };
  } catch (error) {
    if (error instanceof Refusal) return { folder, statement: '', refusal: error.message };
    throw error;
  }
}
