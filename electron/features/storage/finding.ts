import type { Evidence } from '../../api/finding';
import type { LinkId } from '../../api/links';
import type { StorageFinding } from '../../api/storage';
import { isFields, type Fields } from '../../base/loose';
import type { Reading } from '../readings/reading';

export type Verdict = Pick<StorageFinding, 'state' | 'summary'> &
  Partial<Pick<StorageFinding, 'remedy' | 'command' | 'reason' | 'isCaveat'>>;
type Topic = Pick<StorageFinding, 'kind' | 'title' | 'evidence'> & {
  about?: string;
  subject?: string;
  subjectName?: string;
  /** The pane of System Settings in which the remedy is carried out. */
  link?: LinkId;
  essential?: boolean;
};

const IDENTIFIER = /serial|uu?id/i;

export function findingOf(
  { kind, about, title, subject, subjectName = subject, link, evidence, essential = false }: Topic,
  verdict: Verdict,
): StorageFinding {
  const { state, summary, remedy = null, command = null, ...rest } = verdict;
  return {
    id: about === undefined ? kind : `${kind}:${about}`,
    kind,
    title,
    subject: subject ?? null,
    subjectName: subjectName ?? null,
    state,
    essential,
    summary,
    ...rest,
    ...(remedy !== null && { advice: { text: remedy, ...(link && { link }) } }),
    remedy,
    command,
    evidence,
  };
}

export const isNotRecorded = (reading: Reading<unknown>): boolean =>
  !reading.ok && reading.errno === 'ENOTRECORDED';

export const causeOf = (reading: Reading<unknown>): string =>
  isNotRecorded(reading)
    ? 'the answer was not recorded in this file'
    : reading.ok
      ? 'macOS did not say'
      : reading.cause;

export const couldNotTell = (cause: string): Verdict => ({
  state: 'unknown',
  summary: `Could not tell, because ${cause}.`,
});

/** macOS answered, and has nothing to say of this disk. Most USB enclosures are like that. */
export const notReported = (cause: string): Verdict => ({ ...couldNotTell(cause), reason: 'not-reported' });

function linesOf(fields: Fields, indent = ''): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    if (IDENTIFIER.test(key) || Array.isArray(value)) return [];
    return isFields(value)
      ? [indent + key, ...linesOf(value, `${indent}  `)]
      : [`${indent}${key} = ${String(value)}`];
  });
}

/** A reading's evidence, cut down to the one device that a finding is about. */
export const evidenceFor = (reading: Reading<unknown> | undefined, raw: Fields | undefined): Evidence[] =>
  (reading?.evidence ?? []).map((evidence) =>
    raw ? { ...evidence, output: linesOf(raw).join('\n') } : evidence,
  );
