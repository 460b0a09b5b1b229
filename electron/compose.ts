import { join } from 'node:path';
import type { PreparedAction } from './actions/action';
import { abandonedActions } from './actions/journal';
import type { Watcher } from './actions/run';
import type { Check, Results } from './api/status';
import { messageOf, Refusal } from './base/errors';
import { isoTime } from './base/time';
import { openHistory, type History } from './features/history/history';
import type { Fetch } from './features/reference/download';
import { loadFromFolder, requireFolder } from './features/reference/folder-source';
import { isFeedUrl, loadFromNetwork, parseMirrorUrl } from './features/reference/network-source';
import type { LoadReference } from './features/reference/reference';
import { acknowledgedParts, expireAcknowledgements } from './features/settings/acknowledgements';
import { readSnapshotFile, subjectOfSnapshot } from './features/snapshots/subject';
import { standingFindings } from './features/status/known-findings';
import type { Records, Subject } from './features/subject';
import { isRunning } from './host/control';
import type { Elevation } from './host/host';
import { createLiveHost } from './host/live-host';
import type { Machine } from './host/machine';
import { parseSnapshot } from './host/snapshot-format';
import { sampleNamed } from './samples/catalogue';
import { openDatabase } from './store/database';
import { storedItems } from './store/items';
import { storedJournal } from './store/journal';
import { storedLabRuns } from './store/lab-runs';
import { reviseFindings } from './store/malware-findings';
import { managedSettings } from './store/managed-settings';
import { readNote, writeNote } from './store/notes';
import { referenceCache } from './store/reference-cache';
import { storedResults } from './store/results';
import { storedDigests } from './store/rule-digests';
import { settingsFile } from './store/settings-file';
import { storedTimeline } from './store/timeline';
import { storedAnswers } from './store/tool-answers';

export type Target =
  | { kind: 'live' }
  | { kind: 'sample'; name: string }
  /** Read from the path `name`, unless its bytes are given. */
  | { kind: 'snapshot'; name: string; bytes?: Uint8Array };

export interface FeedOptions {
  feed?: string;
  offline?: boolean;
}

export interface Surroundings {
  machine: Machine;
  elevation: Elevation;
  fetch: Fetch;
  notify(notice: string): void;
  /** After every reading of an area of this Mac, whatever started it. */
  onLiveResults?(results: Results): void;
}

async function openRecorded(target: Exclude<Target, { kind: 'live' }>): Promise<Subject> {
  const source = { kind: target.kind, name: target.name };
  if (target.kind === 'sample') {
    const { name } = sampleNamed(target.name);
    return subjectOfSnapshot((await import('./samples/samples')).buildSample(name), source);
  }
  const bytes = target.bytes ?? (await readSnapshotFile(target.name));
  return subjectOfSnapshot(parseSnapshot(bytes, target.name), source, bytes);
}

/** Only a folder that was typed. One from the settings may be a share that is away, and then costs only its files. */
async function requireTypedFolder({ feed }: FeedOptions): Promise<void> {
  if (feed !== undefined && !isFeedUrl(feed)) await requireFolder(feed);
}

/** Wires the machine, the network and the store to the features, alike for the window and the command line. */
export function compose({ machine, elevation, fetch, notify, onLiveResults }: Surroundings) {
  const database = openDatabase(join(machine.dataFolder, 'castellan.db'), notify);
  const settings = managedSettings(
    settingsFile(join(machine.dataFolder, 'settings.json'), notify),
    machine.root,
    notify,
  );
  const journal = storedJournal(database);
  const timeline = storedTimeline(database);
  const results = storedResults(database, timeline);
  const liveHost = createLiveHost(machine, elevation);
  const records: Records = {
    journal,
    timeline,
    settings,
    notify,
    answers: storedAnswers(database),
    items: storedItems(database),
    rules: storedDigests(database),
    async keep(area, incoming) {
      const kept = results.keep(area, incoming);
      onLiveResults?.(kept);
      await expireAcknowledgements(settings, kept.checks).catch((error: unknown) => notify(messageOf(error)));
    },
  };

  const standingOnThisMac: Subject['standingFindings'] = (scans) =>
    reviseFindings(database, (known) =>
      standingFindings(known, scans, liveHost.now(), acknowledgedParts('remediator-scans', settings.read())),
    );

  function referenceFor(
    { feed, offline }: FeedOptions,
    cache: ReturnType<typeof referenceCache> | null,
  ): LoadReference {
    const storage = { cache, now: () => isoTime(Date.now()) };
    if (feed !== undefined && !isFeedUrl(feed)) return () => loadFromFolder(feed, storage);
    const source = {
      mirror: feed === undefined ? null : parseMirrorUrl(feed),
      fetch: offline ? null : fetch,
      ...storage,
    };
    return (signal) => loadFromNetwork(source, signal);
  }

  /** The user's settings are about this Mac, so a snapshot is never judged by their mirror. */
  function withSettings({ feed, offline }: FeedOptions): FeedOptions {
    const stored = settings.read();
    if (feed !== undefined && feed !== stored.feed && settings.locked().includes('feed')) {
      throw new Refusal('--feed cannot be used, because this Mac’s configuration profile names its mirror.');
    }
    return { feed: feed ?? stored.feed ?? undefined, offline: offline || stored.offline };
  }

  async function open(target: Target, options: FeedOptions): Promise<Subject> {
    await requireTypedFolder(options);
    if (target.kind !== 'live') {
      const subject = await openRecorded(target);
      return options.feed === undefined
        ? subject
        : { ...subject, loadReference: referenceFor(options, null) };
    }
    if (!machine.isMac) {
      throw new Refusal(
        'This computer is not a Mac. Use --snapshot FILE to read a saved Mac, or --sample to see a made-up one.',
      );
    }
    return {
      source: { kind: target.kind, name: null },
      host: liveHost,
      loadReference: referenceFor(withSettings(options), referenceCache(database)),
      standingFindings: standingOnThisMac,
      records,
    };
  }

  return {
    machine,
    liveHost,
    /** For work that also runs on other systems, and does more on a Mac. */
    liveHostIfMac: machine.isMac ? liveHost : null,
    settings,
    open,
    /** For a table of snapshots. A mistyped feed is then one refusal, not the same fault in every row. */
    async snapshotOpener(options: FeedOptions) {
      await requireTypedFolder(options);
      const { snapshotOpener } = await import('./features/fleet/open-many');
      return snapshotOpener(options.feed === undefined ? null : referenceFor(options, null));
    },
    /** By the flag, the user's setting or a profile. */
    isOffline: ({ offline }: FeedOptions): boolean => offline || settings.read().offline,
    storedResults: results.read,
    history(subject: Subject, signal?: AbortSignal): Promise<History> {
      const isStored = subject.source.kind === 'live' && database.use(() => true);
      return openHistory(subject, isStored ? timeline : null, signal);
    },
    perform: async (action: PreparedAction, { host }: Subject, watcher: Watcher) =>
      (await import('./actions/runner')).performAction(action, host, journal, watcher),
    abandonedActions: () => abandonedActions(liveHost, journal),
    withAdviceFromActions: async (checks: Check[]) =>
      (await import('./features/updates/waiting')).withWaitingForApple(checks, journal, liveHost.now()),
    itemNews: records.items.news,
    ruleNews: records.rules.news,
    labRuns: storedLabRuns(database),
    clearDiskTests: async () =>
      (await import('./features/lab/test-file')).clearLeftovers(machine.dataFolder, isRunning),
    readNote: (name: string) => readNote(database, name),
    writeNote: (name: string, value: string) => writeNote(database, name, value),
    close: database.close,
  };
}

export type Castellan = ReturnType<typeof compose>;
