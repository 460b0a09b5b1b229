import { DOWNLOAD_FAILED, NO_ANSWER_IN_TIME } from '../../api/missing-lists';
import { messageOf, Refusal } from '../../base/errors';
import { MAX_FEED_FILE_BYTES, tooLarge } from '../../base/limits';
import { USER_AGENT } from '../../base/product';
import { decodeText } from '../../base/text';

const DOWNLOAD_TIMEOUT_MS = 15_000;

/** The part of `fetch` that Electron's and undici's have in common. */
export type Fetch = (
  url: string,
  init: { headers: Record<string, string>; signal: AbortSignal },
) => Promise<{
  status: number;
  headers: { get(name: string): string | null };
  body: { getReader(): { read(): Promise<{ done: boolean; value?: Uint8Array }> } } | null;
}>;

export type Download =
  | { outcome: 'received'; text: string; etag: string | null }
  | { outcome: 'not-modified' }
  | { outcome: 'failed'; cause: string; safeCause: string };

const NETWORK_ERROR_CODE = /^[A-Z][A-Z\d_]+$/;
/** Chromium's errors have no `code`, and give it in their message. */
const CHROMIUM_ERROR_CODE = /\bnet::(ERR_[A-Z\d_]+)/;

/** A network error can quote the address of an employer's mirror, so only its code is safe to pass on. */
function failureOf(error: unknown): Download {
  if (error instanceof Refusal) return { outcome: 'failed', cause: error.message, safeCause: error.message };
  const root = (error instanceof Error && error.cause) || error;
  const ownCode = root instanceof Error && 'code' in root ? String(root.code) : '';
  const code = NETWORK_ERROR_CODE.exec(ownCode)?.[0] ?? CHROMIUM_ERROR_CODE.exec(messageOf(root))?.[1];
  return {
    outcome: 'failed',
    cause: `${DOWNLOAD_FAILED} (${messageOf(root)})`,
    safeCause: code ?? 'it could not be fetched',
  };
}

async function readCapped(response: Awaited<ReturnType<Fetch>>): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let totalBytes = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    totalBytes += chunk.value.length;
    if (totalBytes > MAX_FEED_FILE_BYTES) throw new Refusal(tooLarge(MAX_FEED_FILE_BYTES));
    chunks.push(chunk.value);
  }
  return Buffer.concat(chunks);
}

export async function download(
  fetch: Fetch,
  url: string,
  etag: string | null,
  signal?: AbortSignal,
): Promise<Download> {
  const request = new AbortController();
  const cancel = (): void => request.abort(new Refusal('it was cancelled'));
  const timer = setTimeout(() => request.abort(new Refusal(NO_ANSWER_IN_TIME)), DOWNLOAD_TIMEOUT_MS);
  signal?.addEventListener('abort', cancel);
  try {
    if (signal?.aborted) cancel();
    const headers = { 'User-Agent': USER_AGENT, ...(etag !== null && { 'If-None-Match': etag }) };
    const response = await fetch(url, { headers, signal: request.signal });
    if (response.status === 304 && etag !== null) return { outcome: 'not-modified' };
    if (response.status !== 200) throw new Refusal(`the server answered ${response.status}`);
    const text = decodeText(await readCapped(response));
    return { outcome: 'received', text, etag: response.headers.get('etag') };
  } catch (error) {
    return failureOf(request.signal.aborted ? request.signal.reason : error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    // Frees the connection when the body was not read to its end.
    request.abort();
  }
}
