import type { Check, StatusReport } from '../../api/status';
import {
  describeExposure,
  describeMac,
  describeScope,
  describeSource,
  referenceProblems,
  STATE_WORDS,
} from '../../api/wording';
import { csvRows } from '../../base/csv';
import { printable, printableJson } from '../../base/text';
import type { Paint } from '../verdict/finding-text';
import { reportText } from '../verdict/report-text';
import { describeAge, timeOfCheck } from './cached';
import { macHtml, type ReportSubject } from './html-mac';
import { markdownTable, markdownText } from './markdown';
import { prometheusText } from './prometheus';
import { valuesText } from './values';

export const REPORT_FORMATS = [
  'text',
  'json',
  'jamf',
  'values',
  'prometheus',
  'csv',
  'markdown',
  'html',
] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportStyle {
  paint?: Paint;
  withEvidence?: boolean;
  isOneCheck?: boolean;
  subject?: ReportSubject;
}

/** The row's own word, so that a skipped check does not read as passed. */
const stateOf = (report: StatusReport, { isOneCheck }: ReportStyle) =>
  (isOneCheck && report.checks[0]?.state) || report.state;

const xmlText = (text: string): string =>
  printable(text)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/[\ufffe\uffff]/g, '\ufffd');

function asText(report: StatusReport, style: ReportStyle): string {
  if (report.checks.every(({ checkedAt }) => !checkedAt) && timeOfCheck(report) === null)
    return `${report.headline}\n`;
  const age = describeAge(report);
  return reportText(report, style) + (age ? `${age}\n` : '');
}

function asJamf(report: StatusReport, style: ReportStyle): string {
  // A Mac's exposure must not be lost behind a greater risk.
  const exposure = report.checks.find(
    (check) => check.exposure && check.id !== report.headlineCheck,
  )?.exposure;
  const behind = exposure && !style.isOneCheck && `macOS is ${describeExposure(exposure)}.`;
  const sentences = [report.headline, behind, describeAge(report), describeSource(report.source)].filter(
    Boolean,
  );
  return `<result>${stateOf(report, style)}: ${xmlText(sentences.join(' '))}</result>\n`;
}

/** The report's own are those of its oldest part. */
function timeAndAgeOf({ checkedAt }: Check, report: StatusReport): [string | null, number | null] {
  const ageSeconds = report.cached?.ageSeconds ?? null;
  if (checkedAt === undefined) return [timeOfCheck(report), ageSeconds];
  const newerBySeconds = Math.round((Date.parse(checkedAt) - Date.parse(report.checkedAt)) / 1000);
  return [checkedAt, ageSeconds === null ? null : Math.max(0, ageSeconds - newerBySeconds)];
}

const asCsv = (report: StatusReport): string =>
  csvRows([
    [
      'id',
      'title',
      'state',
      'installed',
      'expected',
      'reason',
      'summary',
      'checkedAt',
      'ageSeconds',
      'area',
      'daysBehind',
      'missedReleases',
      'flaws',
      'exploitedFlaws',
    ],
    ...report.checks.map((check) => {
      const { id, title, state, installed, expected, reason, summary, area, exposure } = check;
      return [
        id,
        title,
        state,
        installed,
        expected,
        reason,
        summary,
        ...timeAndAgeOf(check, report),
        area,
        exposure?.days,
        exposure?.releases,
        exposure?.cves,
        exposure?.exploited,
      ];
    }),
  ]);

function asMarkdown(report: StatusReport, style: ReportStyle): string {
  const time = timeOfCheck(report);
  const notes = [
    describeSource(report.source),
    time && `${describeMac(report.mac)} · checked ${time}`,
    describeAge(report),
    ...referenceProblems(report.reference),
    !style.isOneCheck && describeScope(report),
  ];
  return [
    `**${STATE_WORDS[stateOf(report, style)]}:** ${markdownText(report.headline)}\n`,
    markdownTable(
      ['Check', 'State', 'Installed', 'Expected', 'Summary'],
      report.checks.map((row) => [
        row.title,
        STATE_WORDS[row.state],
        row.installed,
        row.expected,
        row.summary,
      ]),
    ),
    ...notes.flatMap((note) => (note ? `${markdownText(note)}\n` : [])),
  ].join('\n');
}

const WRITERS: Record<ReportFormat, (report: StatusReport, style: ReportStyle) => string> = {
  text: asText,
  json: (report) => `${printableJson(report)}\n`,
  jamf: asJamf,
  values: (report, style) => valuesText(report, stateOf(report, style)),
  prometheus: (report, { isOneCheck = false }) => prometheusText(report, isOneCheck),
  csv: asCsv,
  markdown: asMarkdown,
  html: (report, { subject }) => macHtml(report, subject),
};

export const formatReport = (report: StatusReport, format: ReportFormat, style: ReportStyle = {}): string =>
  WRITERS[format](report, style);
