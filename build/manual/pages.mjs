// Turns the user's pages of docs/ into the manual that the Help menu opens.
import GithubSlugger from 'github-slugger';
import { Marked } from 'marked';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const FOR_DEVELOPERS = ['architecture', 'contributing', 'helper', 'performance'];
/** The contents list. A page that is not named here joins the first section. */
const SECTIONS = [
  ['Protection and upkeep', ['using', 'checks', 'xprotect', 'storage', 'logs']],
  ['Added by apps', ['background-items', 'extensions', 'inspect']],
  ['Speed', ['cores', 'lab']],
  ['For administrators', ['command-line', 'audits', 'fleets', 'formats']],
  ['About Castellan', ['installing', 'security', 'verifying']],
];

const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const plainText = (tokens) =>
  tokens.map((token) => (token.tokens ? plainText(token.tokens) : token.text)).join('');

/** `leftOut` are the links to the project's other files, which are not in the manual and so become plain text. */
function convert(markdown) {
  const slugger = new GithubSlugger();
  const headings = [];
  const leftOut = [];
  const renderer = {
    heading({ tokens, depth }) {
      const text = plainText(tokens);
      const id = slugger.slug(text);
      headings.push({ id, depth, text });
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      if (href.startsWith('https://'))
        return `<a class="outside" href="${escapeHtml(href)}" title="Opens in your browser">${words}</a>`;
      if (href.startsWith('../') || FOR_DEVELOPERS.some((name) => href.startsWith(`${name}.md`))) {
        leftOut.push(href);
        return words;
      }
      return `<a href="${escapeHtml(href.replace(/\.md(?=#|$)/, '.html'))}">${words}</a>`;
    },
    // A line must not break inside a flag, after its dashes.
    codespan: ({ text }) =>
      `<code>${escapeHtml(text).replace(/(?<!\S)\[?--[\w-]+/g, '<span>$&</span>')}</code>`,
    // The docs use no HTML, so this is a comment or a placeholder such as <file>.
    html: ({ text }) => (text.startsWith('<!--') ? '' : escapeHtml(text)),
  };
  const body = new Marked({ renderer }).parse(markdown);
  return { title: headings[0].text, headings, body, leftOut };
}

function contentsList(sections, current) {
  const link = (href, text, attributes = '') => `<a href="${href}"${attributes}>${escapeHtml(text)}</a>`;
  function entry(page) {
    if (page !== current) return `<li>${link(page.file, page.title)}</li>`;
    const parts = page.headings
      .filter(({ depth }) => depth === 2)
      .map(({ id, text }) => `<li>${link(`#${id}`, text)}</li>`);
    return `<li>${link(page.file, page.title, ' aria-current="page"')}<ul>${parts.join('')}</ul></li>`;
  }
  return sections
    .map(({ title, pages }) => `<p>${title}</p><ul>${pages.map(entry).join('')}</ul>`)
    .join('\n');
}

const htmlOf = (page, sections) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(page.title)} – Castellan Help</title>
<link rel="stylesheet" href="theme.css">
<link rel="stylesheet" href="manual.css">
</head>
<body>
<main>
${page.body}</main>
<nav aria-label="Contents">
${contentsList(sections, page)}
</nav>
</body>
</html>
`;

export function manualPages(docsFolder) {
  const named = [...FOR_DEVELOPERS, ...SECTIONS.flatMap(([, names]) => names)];
  const others = readdirSync(docsFolder)
    .filter((file) => file.endsWith('.md'))
    .map((file) => basename(file, '.md'))
    .filter((name) => !named.includes(name));
  const sections = SECTIONS.map(([title, names], index) => ({
    title,
    pages: [...names, ...(index === 0 ? others : [])].map((name) => ({
      file: `${name}.html`,
      ...convert(readFileSync(join(docsFolder, `${name}.md`), 'utf8')),
    })),
  }));
  return sections
    .flatMap(({ pages }) => pages)
    .map((page) => ({ file: page.file, html: htmlOf(page, sections), leftOut: page.leftOut }));
}
