// An Apple Intelligence Report as log records, so that the same table and filters serve it.
import { plural } from '../../api/format';
import type { LogEntry } from '../../api/logs';
import { parseJson } from '../../base/json';
import { MEGABYTE } from '../../base/limits';
import type { Fields } from '../../base/loose';
import { decodeText, joinWithAnd } from '../../base/text';
import { parseIntelligenceReport, type IntelligenceRequest } from '../../macos/intelligence-report';

export const MOST_REPORT_BYTES = 400 * MEGABYTE;

const PLACES: Record<IntelligenceRequest['place'], string> = {
  device: 'On the device',
  cloud: 'Private Cloud Compute',
  attestation: 'Private Cloud Compute',
  unknown: 'Place not stated',
};

/** The private text of a report's record. A log's records have none. */
export const textsOf = ({ prompt, response }: Fields): [title: string, text: string][] =>
  Object.entries({ Prompt: prompt, Response: response }).filter(
    (pair): pair is [string, string] => typeof pair[1] === 'string' && pair[1] !== '',
  );

/** The entry as a search should see it. */
export const withTexts = (entry: LogEntry, record: Fields): LogEntry => ({
  ...entry,
  message: [entry.message, ...textsOf(record).map(([, text]) => text)].join('\n'),
});

function headlineOf(requests: readonly IntelligenceRequest[]): string {
  if (requests.length === 0)
    return 'The report lists no requests. That does not prove that Apple Intelligence was not used.';
  const countOf = (wanted: IntelligenceRequest['place']): number =>
    requests.filter(({ place }) => place === wanted).length;
  // The report can list one request twice under different ids, so the two counts are never added.
  const cloudCount = Math.max(countOf('cloud'), countOf('attestation'));
  const mayBeMore = countOf('cloud') > 0 && countOf('attestation') > 0;
  return `${joinWithAnd([
    `${plural(countOf('device'), 'request')} ran on the device`,
    `${mayBeMore ? 'at least ' : ''}${cloudCount} in Private Cloud Compute`,
    ...(countOf('unknown') > 0 ? [`${countOf('unknown')} in a place that the report does not name`] : []),
  ])}.`;
}

function recordOf(request: IntelligenceRequest, withText: boolean): Fields {
  const { timeMs, place, id, client, purpose, model, nodeStates, prompt, response } = request;
  const what =
    place === 'attestation' ? `attestation of ${purpose ?? 'a request'}` : (purpose ?? model ?? 'a request');
  return {
    timestamp: timeMs === null ? null : new Date(timeMs).toISOString(),
    eventMessage: `${PLACES[place]}: ${what}`,
    processImagePath: client,
    category: PLACES[place],
    ...(withText && { prompt, response }),
    model,
    requestId: id,
    ...(nodeStates.length > 0 && { nodeStates }),
  };
}

/** Throws a Refusal whose message completes "… could not be read: ". */
export function readIntelligenceReport(bytes: Uint8Array, withText: boolean) {
  const { requests, badCount } = parseIntelligenceReport(parseJson(decodeText(bytes)));
  return {
    records: requests.map((request) => recordOf(request, withText)),
    ending: {
      badCount,
      badLines: [],
      isFinished: true,
      omittedCount: 0,
      reportHeadline: headlineOf(requests),
    },
  };
}
