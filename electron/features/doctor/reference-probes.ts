import type { Probe } from '../../api/doctor';
import { dateOf, type Reference, type ReferenceFile } from '../reference/reference';
import { probeOf, type ProbeResult } from './probe';

function resultOf(file: ReferenceFile): ProbeResult {
  const { fault, text } = file;
  if (fault === null) return { outcome: 'ok', detail: `as of ${dateOf(file)?.slice(0, 10) ?? 'no date'}` };
  switch (fault.kind) {
    case 'malformed':
      return { outcome: 'not-understood' };
    case 'offline':
      return { outcome: 'not-run', detail: 'offline, with no stored copy' };
    case 'not-recorded':
      return { outcome: 'not-run', detail: 'the saved file does not record it' };
    case 'unavailable':
    case 'not-newer':
      return {
        outcome: 'failed',
        detail: text === null ? fault.safeCause : `${fault.safeCause}; the stored copy is in use`,
      };
  }
}

/** The files are loaded together, so each row has the time of them all. */
export const referenceProbes = ({ files }: Reference, elapsedMs: number): Probe[] =>
  files.map((file) => probeOf('reference', file.name, resultOf(file), elapsedMs));
