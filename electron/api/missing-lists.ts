// Why checks are unknown for want of the published version lists. It is said once, for all of them.
import type { Check, StatusReport } from './status';

// A report keeps only the words of a list's origin and problem, so whatever writes them takes them from here.
export const PUBLIC_ORIGIN = 'SOFA and Howard Oakley’s files';
export const SAVED_ORIGIN = 'the copy in the saved file';
export const STAYING_OFFLINE = 'no copy is stored, and Castellan is set to stay offline';
export const DOWNLOAD_FAILED = 'the download failed';
export const NO_ANSWER_IN_TIME = 'the server did not answer in time';
export const DATED_IN_FUTURE = 'it is dated in the future, so check this Mac’s clock';

type Report = Pick<StatusReport, 'reference' | 'checks'>;

const listsLackedBy = ({ state, installed, evidence }: Check, { reference }: Report) =>
  state === 'unknown' && installed
    ? reference.files.filter(
        ({ name, fresh }) =>
          !fresh && evidence.some(({ kind, source }) => kind === 'reference' && source === name),
      )
    : [];

/** Its own version was read, and a list that it would be compared with is missing or too old. */
export const lacksVersionList = (check: Check, report: Report): boolean =>
  check.reason === undefined && listsLackedBy(check, report).length > 0;

const LISTS = 'the published lists of Apple’s newest versions';

function causeAndRemedy(origin: string, problem: string | null, isStored: boolean): string {
  if (origin === SAVED_ORIGIN)
    return `The saved file holds no recent copy of ${LISTS}. Ask for a new file, saved while that Mac is connected to the internet.`;
  if (problem === STAYING_OFFLINE)
    return `Castellan is set to stay offline, so it has not downloaded ${LISTS}. Turn off “Stay offline” in Castellan’s Settings, or start Castellan without --offline, and check again.`;
  if (problem === DATED_IN_FUTURE)
    return `The date on this Mac is earlier than the date of ${LISTS}. Correct it in Date & Time settings, and check again.`;
  const isPublic = origin === PUBLIC_ORIGIN;
  const remedy = isPublic
    ? 'Connect this Mac to the internet, sign in to the Wi-Fi network if it asks you to, and check again.'
    : 'Check the mirror’s address in Castellan’s Settings, or ask whoever runs the mirror, and check again.';
  if (problem === null) {
    const cure = isPublic ? 'Connect this Mac to the internet' : 'Have the mirror brought up to date';
    return `Castellan’s copy of ${LISTS}, from ${origin}, is too old. ${cure}, make sure that “Stay offline” is off in Castellan’s Settings, and check again.`;
  }
  const from = isPublic ? '' : ` from the mirror at ${origin}`;
  const isUnreachable = problem.startsWith(DOWNLOAD_FAILED) || problem.startsWith(NO_ANSWER_IN_TIME);
  const cause = isUnreachable ? 'the server could not be reached' : problem.split(', so ')[0];
  return `Castellan could not get ${LISTS}${from}: ${cause}.${isStored ? ' Its last copy is too old.' : ''} ${remedy}`;
}

/** The cause and what to do. Null when no check is unknown for want of a list. */
export function whyListsAreMissing(report: Report): string | null {
  const [file] = report.checks
    .filter((check) => lacksVersionList(check, report))
    .flatMap((check) => listsLackedBy(check, report));
  return file ? causeAndRemedy(report.reference.origin, file.problem, file.usable) : null;
}
