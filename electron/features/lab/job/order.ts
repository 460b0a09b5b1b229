// A job with all that it needs, and the runs that it comes to.
import { plural } from '../../../api/format';
import type { Compared, JobRequest, JobVariant } from '../../../api/lab-job';
import { JOB_QOS_TITLES } from '../../../api/lab-job-wording';
import type { Machine } from '../../../host/machine';

export interface Place {
  /** It is read after "on", as in "on Photos". */
  label: string;
  folder: string;
}

export interface JobOrder extends JobRequest {
  /** The file to compress, or the input of a command, whose size gives the rate. */
  file: string | null;
  places: Place[];
  machine: Pick<Machine, 'isMac' | 'root'>;
}

export type Setting = Pick<JobVariant, 'label' | 'folder' | 'threads' | 'qos'>;

/** What has more than one value. A sound order has at most one such thing. */
export const variedIn = ({ places, threadCounts, qosLevels }: JobOrder): NonNullable<Compared>[] =>
  (
    [
      ['volume', places],
      ['threads', threadCounts],
      ['qos', qosLevels],
    ] as const
  ).flatMap(([name, values]) => (values.length > 1 ? name : []));

export function settingsOf(order: JobOrder): Setting[] {
  const { places, threadCounts, qosLevels } = order;
  const first: Setting = {
    label: 'The job',
    folder: places[0]?.folder ?? null,
    threads: threadCounts[0] ?? null,
    qos: qosLevels[0] ?? 'default',
  };
  switch (variedIn(order)[0]) {
    case 'volume':
      return places.map((place) => ({ ...first, ...place }));
    case 'threads':
      return threadCounts.map((threads) => ({ ...first, threads, label: plural(threads, 'thread') }));
    case 'qos':
      return qosLevels.map((qos) => ({ ...first, qos, label: `${JOB_QOS_TITLES[qos]} priority` }));
    default:
      return [first];
  }
}

/** Every run, in order. Round 0 is the warm-up, which is not counted. */
export function scheduleOf(order: JobOrder): { setting: Setting; round: number }[] {
  const settings = settingsOf(order);
  const isSingleRun = settings.length === 1 && order.repeats === 1;
  // Each volume has its own files to bring into the cache.
  const warmUps = isSingleRun ? [] : order.places.length > 1 ? settings : settings.slice(0, 1);
  // There and back, so that a machine that heats up slows every setting alike.
  const rounds = Array.from({ length: order.repeats }, (_, index) =>
    index % 2 ? settings.toReversed() : settings,
  );
  return [warmUps, ...rounds].flatMap((ofRound, round) => ofRound.map((setting) => ({ setting, round })));
}
