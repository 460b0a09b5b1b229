// What a job really runs, read from its words alone. Nothing is expanded, and whatever is not plain is not guessed.
import { posix } from 'node:path';
import type { JobPlist } from '../../../macos/job-plist';
import { isApp } from '../../software/walk';

export interface Launch {
  /** The programs that only start the target, such as a shell. Their paths are absolute. */
  wrappers: string[];
  /** The absolute path of the program, script or app. */
  target: string | null;
  /** In place of a target, the app that `open -a` names. */
  appName?: string;
  /** Why there is no target, or why its absence proves nothing. */
  doubt?: string;
  /** Words that mean the same to these rules, with no other argument among them. */
  outline: string[];
}

/** An option that no rule knows. */
const WITHHELD = '--redacted';
const SHELL = /^(ba|z|da|k|t?c|fi)?sh$/;
/** With the options that take no value, and leave the next word to be the script. */
const INTERPRETERS: [name: RegExp, plainOption: RegExp][] = [
  [SHELL, /^(-[aefluvx]+|--(login|noprofile|norc|posix))$/],
  [/^python[\d.]*$/i, /^-[BEIOSbqsu]+$/],
  [/^perl[\d.]*$/, /^-[TWw]+$/],
  [/^ruby[\d.]*$/, /^-w$/],
  [/^node$/, /^--(no-warnings|max-old-space-size=\d+)$/],
  [/^(php[\d.]*|osascript|pwsh)$/, /^--$/],
  [/^java$/, /^(-[DX].+|-server)$/],
];
const PLAIN_FOR_OPEN = /^(-[FWgjn]+|--(background|fresh|hide|new|wait-apps))$/;

const opaque = (outline: string[], doubt: string): Launch => ({ wrappers: [], target: null, doubt, outline });
const notPlain = (name: string): Launch =>
  opaque(
    [WITHHELD],
    `This item runs ${name} in a way that names no one file, so Castellan cannot tell what it starts.`,
  );
const relative = (): Launch =>
  opaque(
    ['redacted'],
    'This item’s program is named without a full path, so Castellan cannot tell where to look.',
  );
const fileAt = (path: string): Launch =>
  path.startsWith('/') ? { wrappers: [], target: path, outline: [path] } : relative();
const behind = (words: string[], launch: Launch): Launch => ({
  ...launch,
  outline: [...words, ...launch.outline],
});

function throughEnv(words: readonly string[]): Launch {
  let index = 0;
  for (;;) {
    const word = words[index] ?? WITHHELD;
    if (/^-[uCP]$/.test(word)) index += 2;
    else if (/^(-[iv]*|--)$|^\w+=/.test(word)) index += 1;
    else if (word.startsWith('-') || posix.basename(word) === 'env') return notPlain('env');
    else return wrapped(words.slice(index)) ?? fileAt(word);
  }
}

function throughOpen(words: readonly string[]): Launch {
  const own = words.slice(0, words.includes('--args') ? words.indexOf('--args') : undefined);
  const at = own.findIndex((word) => /^-[FWgjn]*a$/.test(word));
  const rest = own.filter(
    (word, index) => !PLAIN_FOR_OPEN.test(word) && (at < 0 || ![at, at + 1].includes(index)),
  );
  const app = (at < 0 ? rest[0] : own[at + 1])?.replace(/\/+$/, '');
  if (!app || rest.some((word) => word.startsWith('-')) || (at < 0 && rest.length > 1))
    return notPlain('open');
  const outline = ['-a', app, '--args'];
  if (app.startsWith('/') && isApp(app)) return { wrappers: [], target: app, outline };
  return at < 0 || app.includes('/')
    ? notPlain('open')
    : { wrappers: [], target: null, appName: app, outline };
}

function throughInterpreter(name: string, plainOption: RegExp, words: readonly string[]): Launch {
  const [first, second] = words.filter((word) => !plainOption.test(word));
  if (SHELL.test(name) && /^-[a-z]*c[a-z]*$/.test(first ?? ''))
    return opaque(
      ['-c'],
      'This item runs Terminal (shell) commands, so Castellan cannot tell which program it starts.',
    );
  if (name === 'java') return first === '-jar' && second ? behind(['-jar'], fileAt(second)) : notPlain(name);
  if (first === undefined || /^[-+]/.test(first)) return notPlain(name);
  const script = fileAt(first);
  return name === 'node' && script.target && !/\.[cm]?[jt]s$/.test(first)
    ? { ...script, doubt: 'Node may add an ending to that name, so its absence proves nothing.' }
    : script;
}

/** Null if the first word is no wrapper. */
function wrapped([program = '', ...words]: readonly string[]): Launch | null {
  const name = posix.basename(program);
  const isAbsolute = program.startsWith('/');
  if (!isAbsolute && program !== name) return null;
  const plainOption = INTERPRETERS.find(([pattern]) => pattern.test(name))?.[1];
  let inner: Launch;
  if (plainOption) inner = throughInterpreter(name, plainOption, words);
  else if (/^(\/usr\/bin\/)?env$/.test(program)) inner = throughEnv(words);
  else if (/^(\/usr\/bin\/)?open$/.test(program)) inner = throughOpen(words);
  else return null;
  return { ...behind([program], inner), wrappers: [...(isAbsolute ? [program] : []), ...inner.wrappers] };
}

/** Null if it runs nothing. `app` is the one that holds the plist. */
export function launchOf(job: JobPlist, app: string | null = null): Launch | null {
  const { words, bundleProgram } = job;
  if (bundleProgram !== null && app)
    return { wrappers: [], target: posix.join(app, bundleProgram), outline: [] };
  if (words === null) return opaque([], 'This item’s program or arguments are not written as text.');
  const [program] = words;
  if (program === undefined)
    return bundleProgram === null
      ? null
      : opaque([], 'This item names a program inside an app, but not the app.');
  if (job.hasOwnRoot)
    return opaque(
      ['redacted'],
      'This item runs with another folder as its root, so its paths may lead anywhere.',
    );
  const launch = program.startsWith('/') ? (wrapped(words) ?? fileAt(program)) : relative();
  const paths = [...launch.wrappers, launch.target ?? ''];
  // A common slip in a hand-written plist. No such file proves that software has gone, and the options can be secret.
  if (paths.some((path) => /\s--?[a-z]/i.test(path)))
    return opaque(
      ['redacted'],
      'This item’s program and options seem to be written as one text, which macOS takes for the name of a file.',
    );
  return job.expandsWildcards && paths.some((path) => /[*?[{]/.test(path))
    ? opaque(launch.outline, 'This item’s path has wildcards, which Castellan does not expand.')
    : launch;
}
