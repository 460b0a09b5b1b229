// What the printed reports on one Mac and on many have in common.
import type { CheckState } from '../../api/finding';
import { relatedInWords } from '../../api/related-rules';
import type { Scope } from '../../api/status';
import { FURTHER_CHECKS, STATE_WORDS } from '../../api/wording';
import { html, type Markup } from './html';
import { STYLE } from './html-style';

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

/** Each heading comes with the class that sets its column's width. The headings repeat on every page. */
export const table = (headings: [string, string?][], rows: Markup[], title?: string): Markup =>
  html`<table>
    <colgroup>
      ${headings.map(([, width]) => html`<col class="${width}" />`)}
    </colgroup>
    <thead>
      ${
        title &&
        html`<tr>
          <th class="title" colspan="${headings.length}">${title}</th>
        </tr>`
      }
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

export const aboutRelatedRules = (checks: readonly Titled[]): string | false =>
  checks.some(({ id }) => relatedInWords(id)) &&
  'A related rule of the macOS Security Compliance Project (mSCP) or of the CIS benchmark is on the same subject, but may ask for more than the check does.';

export const SNAPSHOT_NOTICE = html`<p class="notice">
  <strong>A snapshot is the Mac’s own word, and can be edited.</strong> It is not signed, and tells only of
  the time when it was taken. A SHA-256 shows which file was judged, not that the file is true.
</p>`;
