// The proof of a removal, a finish or a restore: where the files are now, and what launchd has.
import { UNCONFIRMED, type Conclusion } from '../../../actions/action';
import type { Host } from '../../../host/host';
import type { Ended } from '../../actions';
import { hasMovedMain } from '../../quarantine/position';
import { changesOf, intentSchema, shortfallOf } from '../../quarantine/result';
import { scanItems } from '../scan-items';
import { lookForJob } from './loaded-job';
import { readItemQuarantines, type ItemEntry } from './quarantine';
import { awaitsStart } from './stage';

type Verdict = Omit<Conclusion, 'changes'>;

const jobsOf = (host: Host, entries: readonly ItemEntry[]) =>
  Promise.all(
    entries.flatMap((entry) =>
      entry.items.flatMap(({ job, path, place }) =>
        job ? lookForJob(host, job, path).then((loaded) => ({ entry, path, place, loaded })) : [],
      ),
    ),
  );

async function afterRemoval(host: Host, entries: readonly ItemEntry[]): Promise<Verdict> {
  const jobs = await jobsOf(host, entries);
  const doubts = jobs.flatMap(({ entry: { id }, loaded }) => {
    if (loaded === 'ours') return `macOS still has the item ${id}, which ends at the next restart.`;
    return loaded === 'unknown'
      ? `macOS did not say whether the item ${id} has stopped. It ends at the next restart.`
      : [];
  });
  if (doubts.length > 0)
    return {
      outcome: 'unchanged',
      state: 'warn',
      summary: ['Moved to the quarantine.', ...doubts].join(' '),
    };
  const shared = jobs.filter(({ loaded }) => loaded === 'other');
  const summary = [
    jobs.length > shared.length ? 'Stopped, and moved to the quarantine.' : 'Moved to the quarantine.',
    ...shared.map(({ entry: { id } }) => `Another item with the label ${id} was left running.`),
  ].join(' ');
  return { outcome: 'done', state: 'pass', summary };
}

async function afterRestore(
  host: Host,
  entries: readonly ItemEntry[],
  all: readonly ItemEntry[],
): Promise<Verdict> {
  const jobs = (await jobsOf(host, entries)).filter(({ place }) => place === 'home');
  const idle = jobs.filter(({ loaded }) => loaded !== 'ours');
  // launchd gives one status for every refusal, so only the list can tell a disabled job.
  const rows = idle.length > 0 ? (await scanItems(host)).report.items : [];
  const notes = idle.map(({ entry, path, loaded }) => {
    const { id } = entry;
    if (rows.some((row) => row.path === path && row.disabled))
      return { isFault: false, text: `The item ${id} is turned off, so macOS did not start it.` };
    if (awaitsStart(entry, all))
      return {
        isFault: true,
        text: `The restore was interrupted before the item ${id} was started. Finish it from the list of background items.`,
      };
    if (loaded === 'other')
      return { isFault: true, text: `Another item has the label ${id}, so macOS did not start this one.` };
    const what =
      loaded === 'no' ? `refused to start the item ${id}` : `did not say whether the item ${id} has started`;
    return { isFault: true, text: `macOS ${what}. It tries again at the next restart or login.` };
  });
  const isWhole = entries.every(({ items }) => items.every(({ place }) => place === 'home'));
  const summary = [
    `${entries.some(hasMovedMain) ? 'Put back' : 'Undone'}${isWhole ? '' : ', except for what has been replaced or deleted since'}.`,
    ...(jobs.length > 0 && idle.length === 0
      ? [`macOS has loaded ${jobs.length > 1 ? 'the items' : 'the item'} again.`]
      : []),
    ...notes.map(({ text }) => text),
  ].join(' ');
  if (notes.some(({ isFault }) => isFault)) return { outcome: 'not-active', state: 'warn', summary };
  return { outcome: 'done', state: notes.length > 0 ? 'info' : 'pass', summary };
}

export async function settle({ intent, run, subject: { host } }: Ended): Promise<Conclusion> {
  const parsed = intentSchema.safeParse(intent);
  if (!parsed.success) return UNCONFIRMED;
  const { entries: names, direction } = parsed.data;
  const all = (await readItemQuarantines(host)).entries;
  const entries = all.filter(({ name }) => names.includes(name));
  const verdict =
    shortfallOf(parsed.data, entries, run, 'background items') ??
    (await (direction === 'remove' ? afterRemoval(host, entries) : afterRestore(host, entries, all)));
  return { ...verdict, changes: changesOf(entries, direction) };
}
