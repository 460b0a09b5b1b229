// Writes the manual to the folder that is its argument. It is a program, as the set-up scripts cannot import packages.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from '../setup/shell.mjs';
import { manualPages } from './pages.mjs';

const folder = process.argv[2];
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const { file, html } of manualPages(join(PROJECT, 'docs'))) writeFileSync(join(folder, file), html);
cpSync(join(PROJECT, 'docs/images'), join(folder, 'images'), { recursive: true });
cpSync(join(PROJECT, 'src/styles/theme.css'), join(folder, 'theme.css'));
cpSync(join(PROJECT, 'build/manual/manual.css'), join(folder, 'manual.css'));
