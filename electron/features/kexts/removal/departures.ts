// Works out what leaves for the quarantine, alike for a new removal and for one that is carried on with.
import script from '../../../actions/shell/kexts-remove.sh?raw';
import moveIn from '../../../actions/shell/move-in.sh?raw';
import type { Step } from '../../../api/actions';
import type { Kext } from '../../../api/kexts';
import { QUARANTINE_FOLDER } from '../../../host/machine';
import { bootOutCommand } from '../../../macos/launchd';
import type { Draft } from '../../actions';
import {
  argumentsOf,
  bootOutTarget,
  inSlots,
  onlyWhileAbsent,
  resumed,
  type Departure,
} from '../../quarantine/departure';
import { entryToResume } from '../../quarantine/position';
import type { MovesIntent } from '../../quarantine/result';
import type { JudgedBundle } from '../ownership';
import type { Job } from '../scan/jobs';
import { idsOf, refuseIfLinked, refuseIfMounted } from './blockers';
import { REBUILD_NOTE, RECOVERY_STEPS } from './briefing';
import { dependantsFirst, librariesAt } from './links';
import { finalSteps, quarantineJob, type Planning } from './planning';
import type { Entry } from './quarantine';

/** A job goes only if it serves this kext and none that stays. */
function jobsOf({ bundle, jobs, verdict }: JudgedBundle, staying: readonly JudgedBundle[]): Job[] {
  const mentions = (job: Job, { id, path }: JudgedBundle['bundle']): boolean =>
    job.words.some((word) => word === id || `${word}/`.startsWith(`${path}/`));
  const isShared = (job: Job): boolean =>
    staying.some((other) => other.jobs.some(({ path, inReceipt }) => path === job.path && inReceipt));
  const isLeftOver = (job: Job): boolean =>
    job.isDeadLeftover || (verdict === 'orphan' && job.inReceipt && !isShared(job));
  return jobs.filter(
    (job) =>
      !staying.some((other) => mentions(job, other.bundle)) && (mentions(job, bundle) || isLeftOver(job)),
  );
}

async function begun(
  planning: Planning,
  entry: string,
  kext: Kext,
  jobs: readonly Job[],
): Promise<Departure> {
  const { id, path, version, verdict, loaded, architectures } = kext;
  const moves = [
    ...jobs.map((job) => ({ path: job.path, job: bootOutTarget(planning, job.path, job.label) })),
    { path: path ?? '', job: null },
  ];
  const state = loaded ? 'loaded' : architectures?.length === 0 ? 'codeless' : 'not-loaded';
  return {
    entry,
    records: [
      ['new', entry, id, version ?? '-', state, idsOf(kext, planning.scan).join(' ')],
      ['verdict', verdict, '-', '-', '-', '-'],
    ],
    items: await inSlots(planning.host, moves),
  };
}

async function departuresOf(planning: Planning, leaving: readonly Kext[]): Promise<Departure[]> {
  const { scan } = planning;
  const isLeaving = ({ bundle }: JudgedBundle): boolean =>
    leaving.some(({ path }) => `${bundle.path}/`.startsWith(`${path}/`));
  const staying = scan.judged.filter((judged) => judged.bundle.installed !== false && !isLeaving(judged));
  const ordered = dependantsFirst(
    leaving.map((kext) => ({
      kext,
      ids: idsOf(kext, scan),
      libraries: librariesAt(kext.path ?? '', scan.judged),
      earlier: entryToResume(kext.path ?? '', scan.entries),
    })),
  );
  const claimedPaths = new Set(
    ordered
      .flatMap(({ earlier }) => earlier?.items ?? [])
      .flatMap(({ path, place }) => (place === 'home' ? path : [])),
  );

  return Promise.all(
    ordered.map(async ({ kext, earlier }, index) => {
      const judged = scan.judged.find(({ bundle }) => bundle.path === kext.path);
      const jobs = (judged && !earlier ? jobsOf(judged, staying) : []).filter(
        ({ path }) => !claimedPaths.has(path) && claimedPaths.add(path),
      );
      const departure = await (earlier
        ? resumed(planning, earlier)
        : begun(planning, planning.entryName(index), kext, jobs));
      return onlyWhileAbsent(departure, judged?.verdict === 'orphan' ? judged.provenance.apps : []);
    }),
  );
}

const stepsOf = ({ entry, items }: Departure): Step[] =>
  items.flatMap((item) => [
    ...(item.job
      ? [{ description: 'Stop the extension’s background item', argv: [...bootOutCommand(item.job)] }]
      : []),
    {
      description: `Move ${!item.path.endsWith('.plist') ? 'the extension' : 'the background item’s file'} to the quarantine`,
      argv: ['/bin/mv', '-n', item.path, `${QUARANTINE_FOLDER}/${entry}/${item.slot}/`],
    },
  ]);

/** `alreadyOut` are entries that lack only the rebuild. */
export async function planDepartures(
  planning: Planning,
  leaving: readonly Kext[],
  alreadyOut: readonly Entry[] = [],
): Promise<Omit<Draft, 'verb' | 'intent'> & { intent: MovesIntent }> {
  refuseIfLinked(leaving, planning.scan);
  await refuseIfMounted(planning.host, leaving, planning.scan);
  const departures = [
    ...(await Promise.all(alreadyOut.map((entry) => resumed(planning, entry)))),
    ...(await departuresOf(planning, leaving)),
  ];
  return {
    name: 'remove-kexts',
    plan: {
      warnings: [REBUILD_NOTE],
      steps: [...departures.flatMap(stepsOf), ...finalSteps(planning)],
      recovery: RECOVERY_STEPS,
    },
    intent: { entries: departures.map(({ entry }) => entry), direction: 'remove' },
    job: quarantineJob(planning, {
      script: `${moveIn}\n${script}`,
      args: argumentsOf(departures),
      prompt: 'Castellan wants to move kernel extensions to its quarantine.',
    }),
  };
}
