import { PUBLIC_ORIGIN } from '../../api/missing-lists';
import { Refusal } from '../../base/errors';
import { loadNewest, loadOffline, type ReferenceCache } from './cache';
import { download, type Fetch } from './download';
import { publicUrlOf, REFERENCE_FILES } from './files';
import {
  datedBySofa,
  parseReferenceFile,
  unavailableFile,
  type Reference,
  type ReferenceFile,
} from './reference';

export interface NetworkSource {
  /** Null for the public feeds. */
  mirror: URL | null;
  /** Null when offline. */
  fetch: Fetch | null;
  cache: ReferenceCache | null;
  now(): string;
}

interface Upstream {
  mirror: URL | null;
  fetch: Fetch;
  signal?: AbortSignal;
}

export const isFeedUrl = (feed: string): boolean => /^https?:\/\//i.test(feed);

export function parseMirrorUrl(feed: string): URL {
  if (!URL.canParse(feed)) throw new Refusal(`The mirror ${feed} is not a valid URL.`);
  const url = new URL(feed);
  if (url.username || url.password)
    throw new Refusal('A mirror’s address cannot hold a user name or a password.');
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}

export function urlOf(name: string, mirror: URL | null): string {
  return mirror ? `${mirror.origin}${mirror.pathname}${name}${mirror.search}` : publicUrlOf(name);
}

/** What the source has now, undated. A 304 stands for the held copy. */
async function downloadFile(
  name: string,
  held: ReferenceFile | undefined,
  { mirror, fetch, signal }: Upstream,
): Promise<ReferenceFile> {
  const answer = await download(fetch, urlOf(name, mirror), held?.etag ?? null, signal);
  if (answer.outcome === 'failed') return unavailableFile(name, answer.cause, answer.safeCause);
  if (answer.outcome === 'not-modified') return held ?? unavailableFile(name, 'the server answered 304');
  const file = parseReferenceFile(name, answer.text, null);
  return file.problem === null
    ? { ...file, etag: answer.etag }
    : { ...file, problem: `the download was refused, as ${file.problem}` };
}

/** Every file is asked for, whatever the model: the requests then say nothing about this Mac. */
export async function downloadAll(
  held: readonly ReferenceFile[],
  upstream: Upstream,
): Promise<ReferenceFile[]> {
  const heldByName = new Map(held.map((file) => [file.name, file]));
  return datedBySofa(
    await Promise.all(REFERENCE_FILES.map((name) => downloadFile(name, heldByName.get(name), upstream))),
  );
}

export async function loadFromNetwork(
  { mirror, fetch, cache, now }: NetworkSource,
  signal?: AbortSignal,
): Promise<Reference> {
  const shelf = { cache, now, urlOf: (name: string) => urlOf(name, mirror) };
  return {
    origin: mirror ? mirror.origin + mirror.pathname : PUBLIC_ORIGIN,
    files: fetch
      ? await loadNewest(shelf, (held) => downloadAll(held, { mirror, fetch, signal }))
      : loadOffline(shelf),
  };
}
