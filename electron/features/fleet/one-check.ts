import type { AreaId } from '../../api/areas';
import { isProblem } from '../../api/finding';
import type { Check, StatusReport } from '../../api/status';
import { Refusal } from '../../base/errors';

export function findCheck(id: string, checks: readonly Check[]): Check {
  const check = checks.find((candidate) => candidate.id === id);
  if (check) return check;
  throw new Refusal(`There is no check "${id}". Use ${checks.map((each) => each.id).join(', ')}.`);
}

/** The report of one row. Unlike in the whole report, a lesser check that is unknown makes it unknown. */
export function narrowedTo(id: string, report: StatusReport): StatusReport {
  const check = findCheck(id, report.checks);
  const state = check.state === 'info' || check.state === 'skipped' ? 'pass' : check.state;
  const headlineCheck = isProblem(check) || state === 'unknown' ? id : null;
  return { ...report, state, headline: check.summary, headlineCheck, checks: [check] };
}

/** Security is read for any check, as it says which Mac this is. */
export const areasFor = (check?: Check | null): AreaId[] | undefined =>
  check ? [...new Set(['security', check.area] as const)] : undefined;
