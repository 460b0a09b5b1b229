import { setMaxListeners } from 'node:events';
import { AREA_IDS, type AreaId } from '../../api/areas';
import type { Identity } from '../../api/status';
import { Refusal } from '../../base/errors';
import { createRecordingHost } from '../../host/recording-host';
import { parseSnapshot, serializeSnapshot } from '../../host/snapshot-format';
import { loadArea } from '../areas';
import { readPanics } from '../history/panics';
import { redactHistory } from '../history/redact';
import { runReadyMadeQueries } from '../logs/record-queries';
import { redactLogs } from '../logs/redact';
import { readInstalls } from '../readings/system';
import { toSnapshotReference } from '../reference/snapshot-source';
import { readCurrent } from '../rules/current';
import { policyClaims } from '../settings/redact';
import { redactSoftware } from '../software/redact';
import type { Subject } from '../subject';
import { examine } from '../verdict/examine';
import { readIdentity } from './identity';
import { redactSnapshot } from './redact';
import { subjectOfSnapshot } from './subject';

async function verdictsOfArea<Id extends AreaId>(id: Id, subject: Subject, signal?: AbortSignal) {
  const outcome = await examine(id, subject, { signal });
  if ('error' in outcome) throw outcome.error;
  return [
    ...outcome.results.checks.map((check): [string, unknown] => [
      check.id,
      [check.state, check.installed, check.expected, check.reason],
    ]),
    ...Object.entries((await loadArea(id)).details(outcome.reading.report)),
  ];
}

/** Each verdict by its name, boiled down to a text that redaction must not change. */
async function verdictsOf(subject: Subject, signal?: AbortSignal): Promise<Map<string, string>> {
  const byArea = await Promise.all(AREA_IDS.map((id) => verdictsOfArea(id, subject, signal)));
  return new Map(byArea.flat().map(([name, verdict]) => [name, JSON.stringify(verdict)]));
}

interface CaptureOptions {
  signal?: AbortSignal;
  label?: string;
  /** Kept as it is, and with it the profile's reasons for the checks that it ignores. */
  identity?: Identity;
  redact?: typeof redactSnapshot;
}

export const identityOf = async ({ identity, host }: Subject, signal?: AbortSignal): Promise<Identity> =>
  identity ?? readIdentity(host, signal);

/** The text of a redacted snapshot, which has been replayed and gives the verdicts that the Mac gave. */
export async function captureSnapshot(
  subject: Subject,
  { signal, label = subject.label, identity, redact = redactSnapshot }: CaptureOptions = {},
): Promise<string> {
  if (signal) setMaxListeners(0, signal);
  const recorder = createRecordingHost(subject.host);
  const reference = subject.loadReference(signal);
  // Judged as its replay will be, which takes a feed that is newer than the Mac's clock for fresh.
  const host = { ...recorder, kind: 'snapshot' } as const;
  const [rules, original] = await Promise.all([
    // No redactor claims the rule files, so only their digests are written.
    readCurrent({ ...subject, host, records: null }, signal),
    verdictsOf({ ...subject, host, loadReference: () => reference, records: null }, signal),
    // What History and Logs read.
    readInstalls(host),
    readPanics(host),
    runReadyMadeQueries(host, signal),
  ]);
  signal?.throwIfAborted();
  const recording = { ...recorder.snapshot(), knownFindings: subject.standingFindings([]) };
  const ofAreas = await Promise.all(AREA_IDS.map(async (id) => (await loadArea(id)).redact(recording)));
  const ofPolicy = policyClaims({ keepsReasons: identity !== undefined });
  const redactors = [
    ...[...ofAreas, ofPolicy].map((claims) => () => claims),
    redactSoftware,
    redactHistory,
    redactLogs,
  ];
  const digests = Object.values(rules).flatMap((current) => current.digests);
  const hasRules = digests.some(({ parts }) => Object.values(parts).some(Array.isArray));
  const text = serializeSnapshot({
    ...redact(recording, redactors),
    label,
    identity,
    ruleDigests: hasRules ? digests : undefined,
    reference: toSnapshotReference(await reference),
  });

  const copy = parseSnapshot(Buffer.from(text), 'that was just made');
  const replayed = await verdictsOf(subjectOfSnapshot(copy, subject.source));
  const names = new Set([...original.keys(), ...replayed.keys()]);
  const changed = [...names].filter((name) => original.get(name) !== replayed.get(name));
  if (changed.length > 0) {
    throw new Refusal(
      `The file was not written, because replaying it gives a different verdict for ${changed.join(', ')}.`,
    );
  }
  return text;
}
