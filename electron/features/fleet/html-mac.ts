import type { Check, StatusReport } from '../../api/status';
import { grouped } from '../../api/format';
import { groupBy } from '../../api/group-by';
import { relatedInWords } from '../../api/related-rules';
import {
  describeExposure,
  describeMac,
  describeSource,
  referenceProblems,
  STATE_WORDS,
} from '../../api/wording';
import { isoTime } from '../../base/time';
import type { Subject } from '../subject';
import { byState, wordOf } from './audit';
import { describeAge, timeOfCheck } from './cached';
import { html, type Markup } from './html';
import {
  aboutRelatedRules,
  facts,
  page,
  scopeInWords,
  smallPrint,
  SNAPSHOT_NOTICE,
  stateMark,
  table,
  utcTime,
} from './html-page';
import { isException } from './row';

export type ReportSubject = Pick<Subject, 'label' | 'identity'> & { sha256?: string };

const NOTICES = {
  snapshot: SNAPSHOT_NOTICE,
  live: html`<p class="notice">
    <strong>This report is the Mac’s own word, and can be edited.</strong> It is not signed, and tells only of
    the time when the Mac was checked.
  </p>`,
  sample: html`<p class="notice">
    <strong>This Mac is made up.</strong> The report is an example, and proves nothing about any computer.
  </p>`,
};

const wordOfCheck = ({ state, reason }: Check): string => wordOf(state, reason === 'ignored');

function checkTable(title: string, checks: Check[]): Markup | false {
  const rows = checks.map(
    (check) =>
      html`<tr>
        <th scope="row">${check.title}</th>
        <td>${stateMark(check.state, wordOfCheck(check))}</td>
        <td>
          ${check.summary}${smallPrint(check.installed && `Installed: ${check.installed}`, check.expected && `Expected: ${check.expected}`)}${smallPrint(relatedInWords(check.id))}
        </td>
      </tr>`,
  );
  return (
    rows.length > 0 &&
    html`<h2>${title}</h2>
      ${table([['Check', 'quarter'], ['State', 'narrow'], ['Reason']], rows)}`
  );
}

function tally(checks: Check[]): string {
  const applicable = checks.filter((check) => check.state === 'pass' || isException(check));
  const passed = checks.filter(({ state }) => state === 'pass').length;
  const others = [...groupBy(checks, wordOfCheck)].filter(([word]) => word !== STATE_WORDS.pass);
  const counts = others.map(([word, alike]) => `${grouped(alike.length)} ${word}`).join(', ');
  return `${passed} of the ${applicable.length} that apply${counts && ` (${counts})`}`;
}

export function macHtml(report: StatusReport, { label, identity, sha256 }: ReportSubject = {}): string {
  const { source, reference } = report;
  const checks = [...report.checks].sort(byState);
  const exposure = checks.find(({ id }) => id === 'macos')?.exposure;
  const time = timeOfCheck(report);
  const [only, ...others] = checks;
  const mark =
    only && others.length === 0 ? stateMark(only.state, wordOfCheck(only)) : stateMark(report.state);
  const notes = [describeAge(report), report.policyProblem, ...referenceProblems(reference)];
  return page(
    `Security report for ${label?.trim() || identity?.hostName || report.mac.name || 'one Mac'}`,
    html`<p class="answer">${mark}</p>
      <p class="headline">${report.headline}</p>
      ${notes.map((note) => note && html`<p>${note}</p>`)}
      ${facts([
        ['Mac', describeMac(report.mac)],
        ['Serial number', identity?.serialNumber],
        ['Host name', identity?.hostName],
        ['Scope', scopeInWords(report.scope, checks)],
        ['Left out', report.quick && 'Software Update and the log, as this was a quick check'],
        ['Checks passed', tally(checks)],
        ['macOS', exposure && describeExposure(exposure)],
        ['Checked', time ? utcTime(time) : 'Never'],
        ['Version lists', reference.files.length > 0 && reference.origin],
        ['Report made', utcTime(isoTime(Date.now()))],
        source.kind === 'snapshot' ? ['Snapshot', source.name] : ['Source', describeSource(source)],
        ['SHA-256', sha256 && html`<code>${sha256}</code>`],
      ])}
      ${NOTICES[source.kind]} ${checkTable('Exceptions', checks.filter(isException))}
      ${checkTable(
        'Passed',
        checks.filter(({ state }) => state === 'pass'),
      )}
      ${checkTable(
        'Skipped',
        checks.filter((check) => check.state === 'skipped' && !isException(check)),
      )}
      <p class="footnote">${aboutRelatedRules(checks)}</p>`,
  );
}
