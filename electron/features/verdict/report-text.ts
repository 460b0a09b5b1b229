import { needingAttention } from '../../api/finding';
import { lacksVersionList, whyListsAreMissing } from '../../api/missing-lists';
import { describeIdentity } from '../../api/snapshot-wording';
import { relatedInWords } from '../../api/related-rules';
import type { Check, MissedRelease, StatusReport } from '../../api/status';
import {
  ABOUT_TOPICS,
  describeFixes,
  describeMac,
  describeScope,
  describeSource,
  GROUP_TITLES,
  referenceProblems,
} from '../../api/wording';
import { printable } from '../../base/text';
import { findingLines, unpainted, type FindingStyle, type Paint } from './finding-text';

function versionsOf({ installed, expected }: Check): string {
  if (!installed) return '';
  return expected && expected !== installed ? ` ${installed} (expected ${expected})` : ` ${installed}`;
}

const releaseLine = (release: MissedRelease): string =>
  [release.version, release.releasedAt?.slice(0, 10), describeFixes(release), release.notesUrl]
    .filter(Boolean)
    .join(' · ');

function checkLines(check: Check, report: StatusReport, style: FindingStyle): string[] {
  const related = relatedInWords(check.id);
  const forExperts = style.withEvidence ? [...(check.missedReleases?.map(releaseLine) ?? []), related] : [];
  const details = [check.impact, ...forExperts].flatMap((line) => line ?? []);
  // A note needs nothing done, unless it qualifies the all-clear. A missing list has its advice under the headline.
  const isQuiet = (check.state === 'info' && !check.isCaveat) || lacksVersionList(check, report);
  const shown = isQuiet ? { ...check, advice: undefined, command: null } : check;
  return findingLines({ ...shown, versions: versionsOf(check), details }, style);
}

function aboutLines({ about }: StatusReport, paint: Paint): string[] {
  if (!about) return [];
  return [
    '',
    'About this Mac',
    ...ABOUT_TOPICS.map(
      ([topic, title]) => `  ${paint('strong', title)}: ${printable(about[topic].summary)}`,
    ),
  ];
}

/** The report for the terminal and the clipboard. */
export function reportText(report: StatusReport, style: FindingStyle = {}): string {
  const { paint = unpainted } = style;
  const urgent = needingAttention(report.checks);
  const sections = [
    { title: 'Needs attention', checks: urgent },
    ...Object.entries(GROUP_TITLES).map(([group, title]) => ({
      title,
      checks: report.checks.filter((check) => check.group === group && !urgent.includes(check)),
    })),
  ].filter(({ checks }) => checks.length > 0);

  const whyUnknown = whyListsAreMissing(report);
  const faint = (lines: (string | null)[]): string[] =>
    lines.flatMap((line) => (line ? paint('faint', printable(line)) : []));
  return [
    paint(report.state, printable(report.headline)),
    ...faint([
      describeSource(report.source),
      `${describeMac(report.mac)} · checked ${report.checkedAt}`,
      report.identity ? describeIdentity(report.identity) : null,
    ]),
    ...(whyUnknown ? ['', printable(whyUnknown)] : []),
    ...sections.flatMap(({ title, checks }) => [
      '',
      title,
      ...checks.flatMap((check) => checkLines(check, report, style)),
    ]),
    ...aboutLines(report, paint),
    '',
    ...faint([
      `Published version lists: ${report.reference.origin}`,
      ...referenceProblems(report.reference),
      report.checks.length > 1 ? describeScope(report) : null,
    ]),
    '',
  ].join('\n');
}
