import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualPages } from '../../build/manual/pages.mjs';
import { MANUAL_PAGES } from '../../electron/api/manual';
import { scratchFolder } from '../support/scratch';

function leadsSomewhere(pages, address, from) {
  const [file, id] = address.split('#');
  const html = pages.find((page) => page.file === (file || from))?.html;
  return Boolean(html) && (id === undefined || html.includes(` id="${id}"`));
}

function brokenLinks(folder) {
  const pages = manualPages(folder);
  const isOnDisk = (address) => existsSync(join(folder, address.split('#')[0]));
  return pages.flatMap(({ file, html, leftOut }) => {
    const addresses = (pattern) => [...html.matchAll(pattern)].map(([, address]) => address);
    return [
      ...addresses(/<a href="([^"]*)"/g).filter((address) => !leadsSomewhere(pages, address, file)),
      // The app serves pictures of this form only.
      ...addresses(/<img src="([^"]*)"/g).filter(
        (path) => !/^images\/[\w-]+\.png$/.test(path) || !isOnDisk(path),
      ),
      ...leftOut.filter((address) => !isOnDisk(address)),
    ].map((address) => `${file}: ${address}`);
  });
}

test('every link and picture of the manual leads somewhere, and so does Help from each view', () => {
  expect(brokenLinks('docs')).toEqual([]);
  const pages = manualPages('docs');
  expect(Object.values(MANUAL_PAGES).filter((address) => !leadsSomewhere(pages, address))).toEqual([]);
});

test('a new page joins the contents, its broken links are found, and its HTML stays text', () => {
  const folder = join(scratchFolder(), 'docs');
  cpSync('docs', folder, { recursive: true });
  writeFileSync(
    join(folder, 'new.md'),
    '# New & `odd`\n\n## It’s `--here`\n\n[a](#its---here) [b](#gone) [c](gone.md) [d](using.md#gone) [e](../gone.sh) ![f](images/gone.png) <script>',
  );
  expect(brokenLinks(folder).filter((link) => link.startsWith('new.'))).toEqual(
    ['#gone', 'gone.html', 'using.html#gone', 'images/gone.png', '../gone.sh'].map(
      (address) => `new.html: ${address}`,
    ),
  );
  const html = manualPages(folder)
    .map((page) => page.html)
    .join('');
  expect(html).toContain('<a href="new.html">New &#38; odd</a>');
  expect(html).not.toContain('<script');
});
