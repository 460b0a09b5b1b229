// A script that root runs is pasted or installed whole, and cannot borrow its check of the app from that very app.
// So the check is written in one of them, and copied from there into the others.
import { readFileSync } from 'node:fs';

const ORIGINAL = 'deploy/jamf/castellan-status.sh';
const COPIES = [
  'deploy/jamf/castellan-exposure.sh',
  'deploy/managed/app.castellan.check.plist',
  'deploy/munki/castellan-conditions.sh',
];
const PROTECTION_CHECK = /^ROOT=''$.*^may_run\(\) \{$.*?^\}$/ms;

function read(path: string): { text: string; check: string } {
  const text = readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
  const check = PROTECTION_CHECK.exec(text)?.[0];
  if (check === undefined) throw new Error(`${path} does not check that the app is protected.`);
  return { text, check };
}

/** Each file's text by its path. */
export const rootScripts = (): Record<string, string> =>
  Object.fromEntries(
    COPIES.map((path) => [path, read(path).text.replace(PROTECTION_CHECK, () => read(ORIGINAL).check)]),
  );
