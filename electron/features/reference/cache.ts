import { STAYING_OFFLINE } from '../../api/missing-lists';
import { REFERENCE_FILES } from './files';
import { newestOf, withTrustedDates } from './newest';
import { missingFile, parseReferenceFile, type ReferenceFile } from './reference';

export interface CachedFile {
  text: string;
  etag: string | null;
  asOf: string | null;
}

/** By address. */
export type CachedFiles = ReadonlyMap<string, CachedFile>;

export interface ReferenceCache {
  read(urls: readonly string[]): CachedFiles;
  /** Stores what `change` returns, with no other process writing in between. Without a database it is not called. */
  update(urls: readonly string[], change: (stored: CachedFiles) => CachedFiles): void;
}

/** The copies of one source. No source is ever judged against another's. */
export interface Shelf {
  /** Null when nothing may be stored. */
  cache: ReferenceCache | null;
  urlOf(name: string): string;
  now(): string;
}

function filesIn(stored: CachedFiles | undefined, shelf: Shelf, parsed: readonly ReferenceFile[] = []) {
  const files = REFERENCE_FILES.flatMap((name) => {
    const row = stored?.get(shelf.urlOf(name));
    if (!row) return [];
    const file =
      parsed.find((known) => known.name === name && known.text === row.text) ??
      parseReferenceFile(name, row.text, null);
    return file.text === null ? [] : { ...file, ...row };
  });
  return withTrustedDates(files, shelf.now());
}

const usableCopies = (shelf: Shelf): ReferenceFile[] =>
  filesIn(shelf.cache?.read(REFERENCE_FILES.map(shelf.urlOf)), shelf);

export function loadOffline(shelf: Shelf): ReferenceFile[] {
  const held = usableCopies(shelf);
  return REFERENCE_FILES.map(
    (name) =>
      held.find((file) => file.name === name) ?? missingFile(name, STAYING_OFFLINE, { kind: 'offline' }),
  );
}

/** The newest of what the source offers and what it has offered before, which is then stored. */
export async function loadNewest(
  shelf: Shelf,
  readOffer: (held: readonly ReferenceFile[]) => Promise<readonly ReferenceFile[]>,
): Promise<ReferenceFile[]> {
  const held = usableCopies(shelf);
  const offered = await readOffer(held);
  let newest = newestOf(held, offered, shelf.now());
  shelf.cache?.update(REFERENCE_FILES.map(shelf.urlOf), (stored) => {
    // Another process may have stored something newer while this one waited for the source.
    newest = newestOf(filesIn(stored, shelf, held), offered, shelf.now());
    return new Map(
      newest.flatMap(({ name, text, etag = null, asOf }) =>
        text === null ? [] : [[shelf.urlOf(name), { text, etag, asOf }]],
      ),
    );
  });
  return newest.map((file) =>
    file.text !== null && file.problem !== null
      ? { ...file, problem: `${file.problem}, so the last good copy is in use` }
      : file,
  );
}
