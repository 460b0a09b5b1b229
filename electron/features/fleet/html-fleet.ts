import { basename } from 'node:path';
import type { FleetCheck, FleetReport, FleetRow } from '../../api/fleet';
import {
  describeComparison,
  describeFeed,
  describeFleetExposure,
  fleetHeadline,
  passRate,
} from '../../api/fleet-wording';
import { grouped, plural } from '../../api/format';
import { relatedInWords } from '../../api/related-rules';
import {
  inOrder,
  changeGroups,
  COUNT_HEADINGS,
  countsOf,
  namer,
  sharedExceptions,
  shownState,
} from './audit';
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

// A row with more names than this may run over a page, as it would otherwise leave a large gap.
const MAX_NAMES_KEPT_TOGETHER = 60;

const rowOfNames = (mark: Markup | string, what: string, names: string[], count = names.length): Markup =>
  html`<tr class="${names.length > MAX_NAMES_KEPT_TOGETHER && 'long'}">
    <th scope="row">${mark}</th>
    <td>
      ${what}
      <div class="names">
        ${names.map((name, index) => html`<bdi>${name}${index < names.length - 1 && ','}</bdi> `)}
      </div>
    </td>
    <td class="count">${grouped(count)}</td>
  </tr>`;

function takenBetween(macs: FleetRow[]): string {
  const times = macs
    .flatMap(({ capturedAt }) => capturedAt ?? [])
    .sort((a, b) => Date.parse(a) - Date.parse(b));
  return [...new Set([...times.slice(0, 1), ...times.slice(-1)].map(utcTime))].join(' to ');
}

function passRates(checks: FleetCheck[]): Markup {
  const rows = checks.map(
    (check) =>
      html`<tr>
        <th scope="row">${check.title}</th>
        <td class="count"><strong>${passRate(check)}</strong></td>
        ${countsOf(check).map((count) => html`<td class="count ${count === 0 && 'zero'}">${grouped(count)}</td>`)}
      </tr>`,
  );
  return html`<h2>Pass rates</h2>
    <p>Only OK passes. A check is skipped where it does not apply, and that Mac is left out of the rate.</p>
    ${table([['Check'], ...['Pass rate', ...COUNT_HEADINGS].map((text): [string, string] => [text, 'count'])], rows)}`;
}

function changes(report: FleetReport): Markup | undefined {
  if (!report.comparison) return undefined;
  const rows = changeGroups(report, report.comparison).map(({ heading, what, names }) =>
    rowOfNames(heading, what, names),
  );
  return html`<h2>Changes</h2>
    <p>${describeComparison(report.comparison)}</p>
    ${rows.length > 0 && table([['Change', 'narrow'], ['What, and on which Macs'], ['Macs', 'count']], rows)}`;
}

function relatedRules(checks: FleetCheck[]): Markup | false {
  const rows = checks.flatMap(({ id, title }) => {
    const related = relatedInWords(id);
    return related
      ? html`<tr>
          <th scope="row">${title}</th>
          <td>${related}</td>
        </tr>`
      : [];
  });
  return (
    rows.length > 0 &&
    html`<h2>Related rules</h2>
      <p>${aboutRelatedRules(checks)}</p>
      ${table([['Check', 'quarter'], ['Rule']], rows)}`
  );
}

function exceptions({ checks, macs }: FleetReport): Markup {
  const nameOf = namer(macs);
  const readable = macs.filter(({ isReadable }) => isReadable).length;
  function row(mark: Markup, reason: string, affected: FleetRow[]): Markup {
    const isEveryMac = affected.length > 1 && affected.length === readable;
    const names = isEveryMac ? ['Every Mac whose snapshot could be read'] : inOrder(affected.map(nameOf));
    return rowOfNames(mark, reason, names, affected.length);
  }
  const tables = [
    {
      title: 'Every check',
      rows: macs.flatMap((mac) => (mac.isReadable ? [] : row(stateMark('unknown'), mac.headline, [mac]))),
    },
    ...checks.map((check) => ({
      title: check.title,
      rows: sharedExceptions(check, macs).map((shared) =>
        row(stateMark(shared.state, shared.word), shared.summary, shared.macs),
      ),
    })),
  ].filter(({ rows }) => rows.length > 0);
  return html`<h2>Exceptions</h2>
    <p>
      ${tables.length > 0 ? 'Every result that is not OK, and every check that a profile ignores.' : 'There are none.'}
    </p>
    ${tables.map(({ title, rows }) => table([['State', 'narrow'], ['Reason, and on which Macs'], ['Macs', 'count']], rows, title))}`;
}

function snapshots({ macs, checks, sources }: FleetReport): Markup {
  const rows = macs.map((mac) => {
    const { state, word } = shownState(mac, checks);
    const file = sources.length === 1 ? basename(mac.file) : mac.file;
    return html`<tr>
      <th scope="row">
        <bdi>${mac.name}</bdi>${smallPrint(mac.serialNumber, mac.hostName, file !== mac.name && file)}
      </th>
      <td>${stateMark(state, word)}</td>
      <td>
        ${mac.capturedAt ? utcTime(mac.capturedAt).replace(' UTC', '') : 'Not read'}${smallPrint(mac.model, mac.macos)}
      </td>
      <td class="digest"><code>${mac.sha256}</code></td>
    </tr>`;
  });
  return html`<h2>Snapshots</h2>
    <p>
      The worst come first. Each snapshot counts as one Mac. To check a file, run
      <code>shasum -a 256</code> on it.
    </p>
    ${table([['Mac'], ['State', 'narrow'], ['Taken (UTC)', 'medium'], ['SHA-256', 'digest']], rows)}`;
}

export function fleetHtml(report: FleetReport): string {
  const { macs, checks } = report;
  const exposure = describeFleetExposure(report.exposure);
  return page(
    `Security report for ${plural(macs.length, 'Mac')}`,
    html`${report.filter && html`<p class="notice"><strong>${report.filter}</strong></p>`}
      <p class="answer">${fleetHeadline(report)}</p>
      ${exposure && html`<p>${exposure}</p>`}
      ${facts([
        ['Scope', scopeInWords(report.scope, checks)],
        ['Read from', report.sources.join(', ')],
        ['Snapshots taken', takenBetween(macs)],
        ['Version lists', describeFeed(report.feed)],
        ['Report made', utcTime(report.createdAt)],
      ])}
      ${SNAPSHOT_NOTICE} ${macs.length > 0 && [passRates(checks), relatedRules(checks)]} ${changes(report)}
      ${macs.length > 0 && [exceptions(report), snapshots(report)]}`,
  );
}
