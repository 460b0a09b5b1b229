import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT, run, say } from './shell.mjs';

export function ensurePackages() {
  const hash = createHash('sha256')
    .update(readFileSync(join(PROJECT, 'package-lock.json')))
    .digest('hex');
  // `npm ci` empties the folder, and so takes the stamp of any other lockfile with it.
  const stamp = join(PROJECT, `node_modules/.installed-${hash}`);
  if (existsSync(stamp)) return;
  say('Installing packages');
  // No dependency needs an install script: better-sqlite3 ships its binaries.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']);
  writeFileSync(stamp, '');
}
