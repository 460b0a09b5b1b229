// Keeps a digest of each version, and notes each change of the version in use.
import { isDeepStrictEqual } from 'node:util';
import type { Comparison } from '../../api/rules';
import { PRODUCT_VERSION } from '../../base/product';
import { failed, type Host } from '../../host/host';
import { MODULES_FOLDER, resourcesOf } from '../../macos/defence-files';
import type { KeyedEvent } from '../history/events';
import { pathsByVersion, type Installed } from './copies';
import {
  entriesOf,
  PARTS,
  problemsOf,
  PRODUCT_NAMES,
  type Digest,
  type DigestStore,
  type Product,
} from './digest';

/** It opens no file. A later Castellan may understand what this one cannot, so its version counts too. */
async function stampOf({ control }: Host, product: Product, paths: readonly string[]): Promise<string> {
  const folders = [...paths.map(resourcesOf), ...(product === 'remediator' ? [MODULES_FOLDER] : [])];
  const stamps = await Promise.all(folders.map(async (folder) => control?.stamp(folder)));
  return [PRODUCT_VERSION, ...stamps.map((each) => each && (failed(each) ? each.error : each.stamp))].join();
}

/** An installer may write the new version's number before its files, which then look like the last version's. */
function isDoubtful(digest: Digest, store: DigestStore): boolean {
  const { product, version } = digest;
  const [main] = PARTS[product];
  const earlier = store.arrivals(product, 2).find((arrival) => arrival.version !== version);
  const earlierEntries = earlier && entriesOf(store.digest(product, earlier.version), main);
  return problemsOf(digest).length > 0 || isDeepStrictEqual(earlierEntries, entriesOf(digest, main));
}

function eventOf({ product, from, to, sentence }: Comparison, time: string): KeyedEvent {
  return {
    key: JSON.stringify(['rules', time, from, to, sentence]),
    time,
    kind: 'change',
    subject: `${product}-rules`,
    title: `What changed in ${PRODUCT_NAMES[product]} ${to}`,
    detail: sentence,
    state: 'info',
    // With one, History's chart would take this for an install.
    version: null,
    routine: false,
  };
}

export interface Tracking {
  /** When the reading of the versions began. */
  observedAt: string;
  /** Also tries again what could not be read, although its files have not changed. */
  retries?: boolean;
}

export async function trackProduct(
  host: Host,
  store: DigestStore,
  installed: Installed,
  { observedAt, retries }: Tracking,
): Promise<void> {
  const { product, inUse } = installed;
  const digestOf = (version: string): Digest | null => store.digest(product, version);
  let hasRead = false;
  let isMidUpdate = false;
  for (const [version, paths] of pathsByVersion(installed)) {
    const standing = store.standing(product, version);
    if (standing?.stamp === null) continue;
    const stamp = await stampOf(host, product, paths);
    if (standing?.stamp === stamp && !retries) continue;
    const digest = await (await import('./read-digest')).readDigest(host, product, version, paths);
    if (digest === null || stamp !== (await stampOf(host, product, paths))) {
      isMidUpdate ||= version === inUse;
      continue;
    }
    const kept = digestOf(version);
    // What was once read is not given up for a failure.
    const best = kept && problemsOf(kept).length < problemsOf(digest).length ? kept : digest;
    store.keep(best, isDoubtful(best, store) ? stamp : null);
    hasRead = true;
  }
  // The next check finds the update whole.
  if (inUse === null || isMidUpdate) return;
  if (!hasRead && store.arrivals(product, 1)[0]?.version === inUse) return;

  const { compareVersionsOf } = await import('./describe');
  store.revise(product, (last) => {
    if (!last) return { version: inUse, seenAt: observedAt, comparison: null };
    if (last.version === inUse) {
      const comparison =
        last.comparison && compareVersionsOf(product, [last.comparison.from, inUse], digestOf);
      // Not the sentences: a Castellan that words them differently has no news.
      if (!comparison || isDeepStrictEqual(comparison.changes, last.comparison?.changes)) return null;
      return { ...last, comparison, event: eventOf(comparison, last.seenAt) };
    }
    // The window and the command line can check at once, and the slower must not report a step back.
    const lastMs = Date.parse(last.seenAt);
    if (lastMs > Date.parse(observedAt) && lastMs <= Date.parse(host.now())) return null;
    const comparison = compareVersionsOf(product, [last.version, inUse], digestOf);
    // Not `observedAt`: a check that began just after that may still have read the earlier version.
    const seenAt = host.now();
    return { version: inUse, seenAt, comparison, event: eventOf(comparison, seenAt) };
  });
}

export async function trackRules(
  host: Host,
  store: DigestStore,
  installed: Record<Product, Installed>,
  tracking: Tracking,
): Promise<void> {
  await Promise.all(Object.values(installed).map((each) => trackProduct(host, store, each, tracking)));
}
