// What the printed reports on one Mac and on many have in common.
import type { CheckState } from '../../api/finding';
import { relatedInWords } from '../../api/related-rules';
import type { Scope } from '../../api/status';
import { FURTHER_CHECKS, STATE_WORDS } from '../../api/wording';
import { html, type Markup } from './html';

const STYLE = html`<style>
  @page {
    margin: 15mm 14mm 17mm;
    @bottom-left {
      content: 'Castellan security report';
      font:
        7.5pt system-ui,
        sans-serif;
      color: #555;
    }
    @bottom-right {
      content: 'Page ' counter(page) ' of ' counter(pages);
      font:
        7.5pt system-ui,
        sans-serif;
      color: #555;
    }
  }
  html {
    font:
      14px/1.4 system-ui,
      sans-serif;
    color: #111;
    background: #fff;
    font-variant-numeric: tabular-nums;
  }
  body {
    max-width: 62rem;
    margin: 2.5rem auto;
    padding: 0 1.5rem;
    overflow-wrap: anywhere;
  }
  @media print {
    html {
      font-size: 8.5pt;
    }
    body {
      max-width: none;
      margin: 0;
      padding: 0;
    }
  }
  h1 {
    font-size: 2rem;
    line-height: 1.15;
    margin: 0 0 0.6rem;
  }
  h2 {
    font-size: 1.3rem;
    margin: 1.8rem 0 0.3rem;
    break-after: avoid;
  }
  h2 + p {
    break-after: avoid;
    color: #444;
  }
  p {
    margin: 0 0 0.5rem;
  }
  .answer {
    font-size: 1.25rem;
    font-weight: 600;
  }
  .notice {
    border-left: 3px solid #111;
    padding: 0.1rem 0 0.1rem 0.8rem;
    break-inside: avoid;
  }
  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 0.15rem 1.2rem;
    margin: 1rem 0;
  }
  dt {
    color: #444;
  }
  dd {
    margin: 0;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    padding: 0.25rem 0.7rem 0.25rem 0;
    text-align: left;
    vertical-align: baseline;
    border-bottom: 1px solid #ccc;
  }
  th {
    font-weight: 600;
  }
  thead th {
    border-bottom-color: #111;
    font-size: 0.9rem;
  }
  tr {
    break-inside: avoid;
  }
  tr.long {
    break-inside: auto;
  }
  .count {
    width: 4.9rem;
    padding-right: 0;
    text-align: right;
    white-space: nowrap;
  }
  .zero {
    color: #767676;
  }
  .narrow {
    width: 7rem;
  }
  .medium {
    width: 9.5rem;
  }
  .third {
    width: 32%;
  }
  .digest {
    width: 17rem;
    padding-right: 0;
  }
  .digest code {
    display: block;
    width: 32.5ch;
    word-break: break-all;
  }
  code {
    font:
      0.85rem/1.4 ui-monospace,
      Menlo,
      monospace;
  }
  small {
    display: block;
    font-size: 0.85rem;
    font-weight: 400;
    color: #444;
  }
  .names bdi {
    display: inline-block;
    max-width: 96%;
  }
  .state {
    white-space: nowrap;
  }
  .state::before {
    display: inline-block;
    width: 1.2em;
  }
  .pass::before {
    content: '✓';
    color: #176c2e;
  }
  .info::before {
    content: '○';
  }
  .skipped::before {
    content: '–';
  }
  .unknown::before {
    content: '?';
  }
  .warn::before {
    content: '▲';
  }
  .fail::before {
    content: '■';
  }
  .fail {
    color: #a3130b;
    font-weight: 700;
  }
  .warn {
    color: #744a00;
    font-weight: 600;
  }
  .unknown {
    color: #58358f;
    font-weight: 600;
  }
</style>`;

export const page = (title: string, body: Markup): string =>
  `${
    html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta
            http-equiv="Content-Security-Policy"
            content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
          />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${title}</title>
          ${STYLE}
        </head>
        <body>
          <main>
            <h1>${title}</h1>
            ${body}
          </main>
        </body>
      </html>`.source
  }\n`;

/** The reader may be in another time zone than the writer. */
export function utcTime(time: string): string {
  const timeMs = Date.parse(time);
  return Number.isNaN(timeMs) ? time : new Date(timeMs).toISOString().replace(/T(\d\d:\d\d).*/, ' $1 UTC');
}

/** A shape and a word, so that greyscale loses nothing. */
export const stateMark = (state: CheckState, word = STATE_WORDS[state]): Markup =>
  html`<span class="state ${state}">${word}</span>`;

export const smallPrint = (...parts: (string | false | null | undefined)[]): Markup | false =>
  parts.some(Boolean) &&
  html`<small
    >${parts.filter(Boolean).map((part, index) => html`${index > 0 && ' · '}<bdi>${part}</bdi>`)}</small
  >`;

export const facts = (rows: [string, string | Markup | false | null | undefined][]): Markup =>
  html`<dl>
    ${rows.map(
      ([term, value]) =>
        value &&
        html`<dt>${term}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;

/** Each heading comes with the class that sets its column's width. */
export const table = (headings: [string, string?][], rows: Markup[]): Markup =>
  html`<table>
    <thead>
      <tr>
        ${headings.map(([text, width]) => html`<th scope="col" class="${width}">${text}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;

type Titled = { id: string; title: string };

export function scopeInWords(scope: Scope, checks: readonly Titled[]): string {
  if (checks.length === 1) return `One check: ${checks[0]?.title}`;
  return scope === 'all'
    ? `${checks.length} checks: security data, macOS, firmware, protections, ${FURTHER_CHECKS}`
    : `${checks.length} checks: security data, macOS, firmware and protections. Not covered: ${FURTHER_CHECKS}`;
}

export const checkHeading = ({ id, title }: Titled): Markup =>
  html`<th scope="row">${title}${smallPrint(relatedInWords(id))}</th>`;

export const aboutRelatedRules = (checks: readonly Titled[]): string | false =>
  checks.some(({ id }) => relatedInWords(id)) &&
  'A related rule of the macOS Security Compliance Project (mSCP) or of the CIS benchmark is on the same subject, but may ask for more than the check does.';

export const SNAPSHOT_NOTICE = html`<p class="notice">
  <strong>A snapshot is the Mac’s own word, and can be edited.</strong> It is not signed, and tells only of
  the time when it was taken. A SHA-256 shows which file was judged, not that the file is true.
</p>`;
