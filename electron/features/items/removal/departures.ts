// Works out what leaves for the quarantine, alike for a new removal and for one that is carried on with.
import { posix } from 'node:path';
import script from '../../../actions/shell/items-remove.sh?raw';
import moveIn from '../../../actions/shell/move-in.sh?raw';
import type { Step } from '../../../api/actions';
import { Refusal } from '../../../base/errors';
import { fieldsOf } from '../../../base/loose';
import { failed } from '../../../host/host';
import { bootOutCommand, LAUNCH_AGENTS } from '../../../macos/launchd';
import { parsePlistOrNull } from '../../../macos/plist';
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
import type { JudgedItem } from '../judged-item';
import { isPlainLabel, lookForJob, requirePlainLabel } from './loaded-job';
import { quarantineJob, rootsFirst, type Planning } from './planning';
import { quarantineFolder, type ItemEntry } from './quarantine';

type ItemDeparture = Departure & { isUsers: boolean };

const isPlist = (path: string): boolean => /\/Launch(Daemons|Agents)\/[^/]+$/.test(path);

/** Null for a plist that has no job to stop, or whose job cannot be found. */
async function jobOf(planning: Planning, path: string, label: string | null): Promise<string | null> {
  if (label !== null) return bootOutTarget(planning, path, requirePlainLabel(label, path));
  const file = await planning.host.readFile(path);
  const written = failed(file) ? undefined : fieldsOf(parsePlistOrNull(file.bytes)).Label;
  if (typeof written === 'string') requirePlainLabel(written, path);
  // launchd may have read what Castellan cannot. Most files are named after their label, which launchd can confirm.
  const name = posix.basename(path, '.plist');
  const target = isPlainLabel(name) ? bootOutTarget(planning, path, name) : null;
  return target && (await lookForJob(planning.host, target, path)) === 'ours' ? target : null;
}

async function begun(planning: Planning, entry: string, row: JudgedItem): Promise<Departure> {
  const { item, label, files: paths } = row;
  for (const path of paths) {
    if ('symlink' in (await planning.host.inspect(path)))
      throw new Refusal(
        `${path} is a link, and Castellan moves only real files. Remove it with whatever made it.`,
      );
  }
  const moves = await Promise.all(
    paths.map(async (path) => ({ path, job: isPlist(path) ? await jobOf(planning, path, label) : null })),
  );
  return {
    entry,
    records: [
      ['new', entry, item.id, '-', '-', '-'],
      ['verdict', item.verdict, '-', '-', '-', '-'],
    ],
    items: await inSlots(planning.host, moves),
  };
}

async function describe({ host }: Planning, departures: readonly ItemDeparture[]) {
  const steps: Step[] = [];
  const warnings: string[] = [];
  for (const { entry, items, isUsers } of departures) {
    for (const { slot, path, job } of items) {
      if (job && (await lookForJob(host, job, path)) === 'other')
        warnings.push(
          `Another background item has the same label as ${path}. Castellan leaves that other item running.`,
        );
      else if (job)
        steps.push({
          description: 'Stop the background item, and wait until it has quit',
          argv: [...bootOutCommand(job)],
        });
      else if (isPlist(path))
        warnings.push(
          `Castellan found nothing to stop for ${path}. If the item is running, it ends at the next restart.`,
        );
      if (path.startsWith(`${LAUNCH_AGENTS}/`))
        warnings.push(
          `${path} is for every user. For anyone else who is logged in, it runs until they log out.`,
        );
      steps.push({
        description: `Move ${isPlist(path) ? 'the item’s settings file' : 'the helper tool'} to the quarantine`,
        argv: ['/bin/mv', '-n', path, `${quarantineFolder(host, isUsers)}/${entry}/${slot}/`],
      });
    }
  }
  return { steps, warnings };
}

/** `entry` is the removal to carry on with, where the caller knows it. */
export async function planDepartures(
  planning: Planning,
  leaving: readonly { row: JudgedItem; entry?: ItemEntry }[],
): Promise<Omit<Draft, 'verb' | 'intent'> & { intent: MovesIntent }> {
  const departures: ItemDeparture[] = [];
  const batch = leaving.map((each) => ({ ...each, isUsers: each.row.item.kind === 'user-agent' }));
  for (const { row, entry, isUsers } of rootsFirst(batch)) {
    const paths = row.files;
    const earlier = entry ?? entryToResume(paths.at(-1) ?? '', planning.scan.entries);
    const stillHome = earlier?.items.filter(({ place }) => place === 'home').map(({ path }) => path) ?? [];
    // Where a file has been replaced since, or is needed now, the earlier entry no longer says what must go.
    const isSame = stillHome.join() === paths.join();
    if (entry && !isSame)
      throw new Refusal(`${entry.id} has changed since its removal began. Undo that removal first.`);
    const departure = await (earlier && isSame
      ? resumed(planning, earlier)
      : begun(planning, planning.entryName(departures.length), row));
    const absentPaths = row.item.verdict === 'orphan' ? row.absentPaths : [];
    departures.push({ ...onlyWhileAbsent(departure, absentPaths), isUsers });
  }
  return {
    name: 'remove-items',
    plan: await describe(planning, departures),
    intent: { entries: departures.map(({ entry }) => entry), direction: 'remove' },
    job: quarantineJob(
      departures.map((each) => ({ isUsers: each.isUsers, args: argumentsOf([each]) })),
      {
        script: `${moveIn}\n${script}`,
        prompt: 'Castellan wants to stop background items and move them to its quarantine.',
      },
    ),
  };
}
