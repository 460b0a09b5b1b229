// Reads what actions/shell/quarantine.sh writes. docs/formats.md describes it.
import { posix } from 'node:path';
import type { Boot } from '../../actions/boot';
import { describeErrno } from '../../base/errors';
import { decodeText, splitLines } from '../../base/text';
import { failed, isAbsent, type FileIdentity, type Host } from '../../host/host';

const MANIFEST_HEADER = 'castellan-quarantine\t1';

export interface Item extends FileIdentity {
  slot: string;
  path: string;
  /** For a launchd job's file, what `launchctl bootout` takes. */
  job: string | null;
}

export interface PlacedItem extends Item {
  /** `home` is at its own path. `replaced` and `gone` mean that something else has moved or deleted it. */
  place: 'held' | 'home' | 'replaced' | 'gone';
  /** It is held, and something else has since been put at its path. */
  isTaken: boolean;
  /** It is its entry’s last file, which says whether the whole is in or out. */
  isMain: boolean;
}

export interface EntryEvent {
  time: string;
  boot: Boot;
  name: string;
}

export interface Manifest {
  id: string;
  /** What follows the id on its line. */
  details: string[];
  /** When it was removed. The first release did not record it. */
  verdict: string | null;
  items: Item[];
}

export interface Entry extends Omit<Manifest, 'items'> {
  name: string;
  folder: string;
  /** Of `main`. */
  path: string;
  items: PlacedItem[];
  /** The last to move either way: a kext, a privileged tool, or a plist that has neither. */
  main: PlacedItem;
  events: EntryEvent[];
}

/** Each holds entries of one subject, which is the word that begins their line in a manifest. */
export interface Quarantine {
  folder: string;
  subject: 'kext' | 'background';
}

export const heldPath = (entryFolder: string, { slot, path }: Pick<Item, 'slot' | 'path'>): string =>
  `${entryFolder}/${slot}/${posix.basename(path)}`;

export const manifestText = (
  subject: Quarantine['subject'],
  { id, details, verdict, items }: Manifest,
): string =>
  [
    [MANIFEST_HEADER],
    [subject, id, ...details],
    ...(verdict ? [['verdict', verdict]] : []),
    ...items.map(({ slot, device, inode, job, path }) => ['item', slot, device, inode, job ?? '-', path]),
  ]
    .map((row) => `${row.join('\t')}\n`)
    .join('');

export function parseManifest(text: string, subject: Quarantine['subject']): Manifest | null {
  const [header, ...lines] = splitLines(text);
  const records = lines.map((line) => line.split('\t'));
  const [, id, ...details] = records.find(([kind]) => kind === subject) ?? [];
  const items = records.flatMap(([kind, slot = '', device = '', inode = '', job = '-', path]) =>
    kind === 'item' && /^\d+$/.test(slot) && path?.startsWith('/')
      ? { slot, device, inode, job: job === '-' ? null : job, path }
      : [],
  );
  const isWhole =
    header === MANIFEST_HEADER &&
    items.length > 0 &&
    items.length === records.filter(([kind]) => kind === 'item').length;
  const verdict = records.find(([kind]) => kind === 'verdict')?.[1] ?? null;
  return isWhole && id ? { id, details, verdict, items } : null;
}

const parseEvents = (text: string): EntryEvent[] =>
  splitLines(text).flatMap((line) => {
    const [time = '', bootSeconds, name, sessionId] = line.split('\t');
    return name ? { time, boot: { sessionId: sessionId || null, seconds: Number(bootSeconds) }, name } : [];
  });

/** A snapshot records no inodes, so there whatever is at the path counts as the item itself. */
async function placeOutside(host: Host, { path, inode }: Item): Promise<PlacedItem['place']> {
  if (isAbsent(await host.inspect(path))) return 'gone';
  // A device's number can change at a restart, but a file keeps its inode.
  const identity = await host.control?.identify(path);
  return identity && !failed(identity) && identity.inode !== inode ? 'replaced' : 'home';
}

/** An entry, what is wrong with it, or null for a folder whose removal was ended before anything moved. */
async function readEntry(host: Host, quarantine: Quarantine, name: string): Promise<Entry | string | null> {
  const folder = `${quarantine.folder}/${name}`;
  const [manifestFile, eventsFile] = await Promise.all([
    host.readFile(`${folder}/manifest`),
    host.readFile(`${folder}/events`),
  ]);
  if (failed(manifestFile))
    return ['ENOENT', 'ENOTDIR'].includes(manifestFile.error)
      ? null
      : `${folder} could not be read: ${describeErrno(manifestFile.error)}.`;
  const manifest = parseManifest(decodeText(manifestFile.bytes), quarantine.subject);
  if (!manifest)
    return `${folder} has a list of contents (its manifest) that is damaged or from a newer Castellan, and is left alone.`;

  // Where a file is comes from looking, not from the events: the shell may have been killed between the two.
  const slots = await Promise.all(manifest.items.map(({ slot }) => host.list(`${folder}/${slot}`)));
  if (slots.some((slot) => failed(slot) && !isAbsent(slot))) return `${folder} could not be read in full.`;
  const items = await Promise.all(
    manifest.items.map(async (item, index): Promise<PlacedItem> => {
      const slot = slots[index];
      const isHeld = slot !== undefined && !failed(slot) && slot.entries.includes(posix.basename(item.path));
      const outside = await placeOutside(host, item);
      return {
        ...item,
        place: isHeld ? 'held' : outside,
        isTaken: isHeld && outside !== 'gone',
        isMain: index === slots.length - 1,
      };
    }),
  );
  const main = items.at(-1);
  if (!main) return null;
  return {
    ...manifest,
    name,
    folder,
    path: main.path,
    items,
    main,
    events: failed(eventsFile) ? [] : parseEvents(decodeText(eventsFile.bytes)),
  };
}

/** Newest first. */
export async function readEntries(
  host: Host,
  quarantine: Quarantine,
): Promise<{ entries: Entry[]; problems: string[] }> {
  const listing = await host.list(quarantine.folder);
  if (failed(listing))
    return {
      entries: [],
      problems: isAbsent(listing)
        ? []
        : [`The quarantine could not be read: ${describeErrno(listing.error)}.`],
    };
  const read = await Promise.all(
    listing.entries.toReversed().map((name) => readEntry(host, quarantine, name)),
  );
  return {
    entries: read.filter((entry) => typeof entry === 'object' && entry !== null),
    problems: [
      ...read.filter((entry) => typeof entry === 'string'),
      ...(listing.truncated && !listing.withheld ? ['The quarantine could not be listed in full.'] : []),
    ],
  };
}
