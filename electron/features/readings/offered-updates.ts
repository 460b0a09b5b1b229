import { shorten } from '../../base/text';
import type { Host } from '../../host/host';
import {
  parseUpdateList,
  UPDATE_LIST,
  UPDATE_LIST_TIMEOUT_MS,
  type OfferedUpdate,
} from '../../macos/softwareupdate-list';
import { redactIdentifiers } from './identifiers';
import { readCommand, unread, type Reading } from './reading';

/** Foundation's codes for a time-out, a host that is not found or reached, a lost connection and no connection. */
const NETWORK_TROUBLE = /NSURLErrorDomain Code=-100[13459]\b/;

/** Succeeds only if Software Update answered, with a list or with its explicit "nothing new". */
export async function readOfferedUpdates(
  host: Host,
  signal?: AbortSignal,
): Promise<Reading<OfferedUpdate[]>> {
  const list = await readCommand(host, {
    argv: UPDATE_LIST,
    parse: parseUpdateList,
    timeoutMs: UPDATE_LIST_TIMEOUT_MS,
    signal,
  });
  if (!list.ok) return list;
  if (list.value.result !== 'error') return { ...list, value: list.value.updates };
  const isUnreachable = list.evidence.some(({ output }) => NETWORK_TROUBLE.test(output));
  const message = shorten(redactIdentifiers(UPDATE_LIST, list.value.message), 200).replace(/\.$/, '');
  return unread(
    `Software Update ${isUnreachable ? 'could not reach Apple' : `reported an error (${message})`}`,
    list.evidence,
  );
}
