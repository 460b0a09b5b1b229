import { html } from './html';

/** For the screen, and for A4 or Letter. The printer chooses the paper. */
export const STYLE = html`<style>
  @page {
    margin: 15mm 14mm 17mm;
    @bottom-left {
      content: 'Castellan security report';
      font: 7.5pt system-ui;
      color: #555;
    }
    @bottom-right {
      content: 'Page ' counter(page) ' of ' counter(pages);
      font: 7.5pt system-ui;
      color: #555;
    }
  }
  html {
    font: 14px/1.4 system-ui;
    color: #111;
    background: #fff;
    font-variant-numeric: tabular-nums;
  }
  body {
    max-width: 66rem;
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
  p code {
    font-size: 0.95rem;
  }
  h2 + p {
    break-after: avoid;
    color: #444;
  }
  p {
    margin: 0 0 0.5rem;
  }
  .footnote {
    margin-top: 1rem;
    color: #444;
  }
  .answer .state {
    font-weight: 700;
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
    width: 5rem;
    padding-right: 0;
    text-align: right;
    white-space: nowrap;
  }
  .zero {
    color: #767676;
  }
  .narrow {
    width: 7.8rem;
  }
  .medium {
    width: 10.2rem;
  }
  .quarter {
    width: 26%;
  }
  .names {
    font-size: 0.92rem;
    color: #333;
  }
  thead .count {
    font-size: 0.8rem;
  }
  thead .title {
    padding: 1rem 0 0;
    border: 0;
    font-size: 1.1rem;
  }
  .headline {
    font-size: 1.15rem;
  }
  .digest {
    width: 16.8rem;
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
    font-weight: 400;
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
