// Many snapshots for people to read, in a terminal or as Markdown.
import { isProblem } from '../../api/finding';
import type { FleetCheck, FleetReport, FleetRow } from '../../api/fleet';
import {
  describeComparison,
  describeFeed,
  describeFleetExposure,
  fleetHeadline,
  passRate,
} from '../../api/fleet-wording';
import { ageInWords, grouped, plural } from '../../api/format';
import { groupBy } from '../../api/group-by';
import { describeScope } from '../../api/wording';
import { printable, shorten } from '../../base/text';
import type { Paint } from '../verdict/finding-text';
import { changeGroups, COUNT_HEADINGS, countsOf, exceptionsOf, shownState } from './audit';
import { markdownTable, markdownText } from './markdown';

const MAC_HEADINGS = ['State', 'Mac', 'Captured', 'Model', 'macOS', 'XProtect', 'Summary'];
const TOTAL_HEADINGS = ['Check', 'Pass rate', ...COUNT_HEADINGS];
// Every row is padded to the widest, so one long name must not set the width.
const MAX_COLUMN_LENGTH = 60;

const macCells = (mac: FleetRow, checks: FleetCheck[]): string[] => [
  shownState(mac, checks).word,
  mac.name,
  mac.ageSeconds === null ? '' : ageInWords(mac.ageSeconds * 1000),
  mac.model ?? '',
  mac.macos ?? '',
  mac.xprotect ?? '',
  mac.headline,
];

const totalCells = (check: FleetCheck): string[] => [
  check.title,
  passRate(check),
  ...countsOf(check).map(grouped),
];

/** The headline names only the worst, and counts the rest. */
const otherProblems = (mac: FleetRow, checks: FleetCheck[]) => {
  const problems = exceptionsOf(mac, checks).filter(isProblem);
  const named = problems.find(({ summary }) => mac.headline.includes(summary));
  return problems.filter((problem) => problem !== named);
};

function answerOf(report: FleetReport): string[] {
  const { macs, checks } = report;
  const counts = [...groupBy(macs, (mac) => shownState(mac, checks).word)].map(
    ([word, alike]) => `${grouped(alike.length)} ${word}`,
  );
  return [
    fleetHeadline(report),
    macs.length > 0 && `${plural(macs.length, 'snapshot')}, each as of its own time: ${counts.join(', ')}.`,
    describeFleetExposure(report.exposure),
    report.feed && `Version lists: ${describeFeed(report.feed)}`,
    macs.length > 0 && checks.length > 1 && describeScope(report),
  ].flatMap((sentence) => sentence || []);
}

/** `pad` is given each cell, with the width of its column. */
function aligned(rows: string[][], pad: (cell: string, width: number, column: number) => string): string[][] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows.map((row) => row.map((cell, column) => pad(cell, widths[column] ?? 0, column)));
}

function macLines({ macs, checks }: FleetReport, paint: Paint): string[] {
  const isLast = (column: number): boolean => column === MAC_HEADINGS.length - 1;
  const rows = [MAC_HEADINGS, ...macs.map((mac) => macCells(mac, checks))].map((cells) =>
    cells.map((cell, column) => printable(isLast(column) ? cell : shorten(cell, MAX_COLUMN_LENGTH))),
  );
  return aligned(rows, (cell, width, column) => (isLast(column) ? cell : cell.padEnd(width))).flatMap(
    ([word = '', ...rest], index) => {
      const mac = macs[index - 1];
      if (!mac) return [word, ...rest].join('  ');
      const indent = ' '.repeat(word.length + 4);
      return [
        [paint(shownState(mac, checks).state, word), ...rest].join('  '),
        ...otherProblems(mac, checks).map(
          (problem) =>
            `${indent}${paint(problem.state, problem.word)}  ${printable(`${problem.check.title}: ${problem.summary}`)}`,
        ),
      ];
    },
  );
}

const totalLines = (checks: FleetCheck[]): string[] =>
  aligned([TOTAL_HEADINGS, ...checks.map(totalCells)], (cell, width, column) =>
    column === 0 ? cell.padEnd(width) : cell.padStart(width),
  ).map((cells) => cells.join('  '));

export function fleetText(report: FleetReport, paint: Paint = (_style, text) => text): string {
  const { macs, checks, comparison } = report;
  const blocks = macs.length > 0 ? [macLines(report, paint), totalLines(checks)] : [];
  if (report.filter) blocks.unshift([printable(report.filter)]);
  blocks.push(answerOf(report).map(printable));
  if (comparison) {
    const changes = changeGroups(report, comparison).map(
      ({ heading, what, names }) => `  ${heading}: ${what && `${what}: `}${names.join(', ')}`,
    );
    blocks.push([describeComparison(comparison), ...changes].map(printable));
  }
  return blocks.map((lines) => `${lines.join('\n')}\n`).join('\n');
}

export function fleetMarkdown(report: FleetReport): string {
  const { macs, checks, comparison } = report;
  const blocks = answerOf(report).map((sentence) => `${markdownText(sentence)}\n`);
  if (comparison) {
    const rows = changeGroups(report, comparison).map(({ heading, what, names }) => [
      heading,
      what,
      names.join(', '),
    ]);
    blocks.push(`${markdownText(describeComparison(comparison))}\n`);
    if (rows.length > 0) blocks.push(markdownTable(['Change', 'What', 'Macs'], rows));
  }
  if (macs.length > 0) {
    const rows = macs.map((mac) => [
      ...macCells(mac, checks),
      otherProblems(mac, checks)
        .map(({ check, summary }) => `${check.title}: ${summary}`)
        .join(' '),
    ]);
    blocks.push(
      markdownTable([...MAC_HEADINGS, 'Other problems'], rows),
      markdownTable(TOTAL_HEADINGS, checks.map(totalCells)),
    );
  }
  return blocks.join('\n');
}
