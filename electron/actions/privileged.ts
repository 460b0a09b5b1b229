import { writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { describeErrno, Refusal } from '../base/errors';
import { printable, shorten } from '../base/text';
import {
  failed,
  type CommandOutput,
  type Elevation,
  type Failure,
  type Host,
  type RootRequest,
} from '../host/host';
import { SYSTEM_FOLDER } from '../host/machine';
import { parseOsascriptError } from '../macos/osascript';
import { controlOf, DEFAULT_STEP_SECONDS, progressOf, type Run, type Watcher } from './run';
import asRoot from './shell/as-root.sh?raw';
import prelude from './shell/prelude.sh?raw';
import { readTranscript, type Transcript } from './transcript';

const POLL_MS = 200;
const MAX_ARGUMENT_LENGTH = 2048;

export interface RootJob {
  /** One of the files in shell/. */
  script: string;
  args: readonly string[];
  prompt: string;
  stepSeconds?: number;
}

/** Who runs the prelude and a job's script. */
interface Shell {
  name: string;
  elevation: Elevation;
  /** Where its lock and logs are. */
  folder: string;
  start(request: Omit<RootRequest, 'prompt'>): Promise<CommandOutput | Failure>;
}

/** Control characters would forge lines in the audit log, and U+FFFD stands for bytes that were lost in decoding. */
export function requireSafeArgument(text: string, what: string): void {
  if (text.length > MAX_ARGUMENT_LENGTH || /[\u0000-\u001f\u007f\ufffd\p{Surrogate}]/u.test(text)) {
    throw new Refusal(
      `The ${what} “${printable(shorten(text, 120))}” holds characters that Castellan will not pass to a command that runs as an administrator.`,
    );
  }
}

function asker(): string {
  try {
    return printable(userInfo().username);
  } catch {
    return `uid ${process.getuid?.()}`;
  }
}

function interpret(
  result: CommandOutput | Failure,
  transcript: Transcript | null,
  { elevation, name }: Shell,
): Pick<Run, 'ending' | 'cause'> {
  if (transcript?.ending)
    return { ending: transcript.ending === 'stopped' ? 'cancelled' : 'finished', cause: '' };
  const cutShort = {
    ending: 'broken',
    cause: `${name} was ended before it had finished`,
  } as const;
  if (failed(result)) {
    if (transcript) return cutShort;
    return {
      ending: result.error === 'ECANCELED' ? 'cancelled' : 'unauthorised',
      cause: `the password prompt gave no answer: ${describeErrno(result.error)}`,
    };
  }
  const dialog = elevation === 'dialog' ? parseOsascriptError(result.stderr) : null;
  const message = dialog?.message ?? result.stderr.trim();
  const refusal = /castellan-refused: (.*)/.exec(message)?.[1];
  if (refusal) return { ending: 'broken', cause: refusal };
  if (transcript) return cutShort;
  if (dialog?.kind === 'cancelled') return { ending: 'cancelled', cause: '' };
  // With no screen to ask on, macOS words its refusal as a wrong password.
  if (dialog?.kind === 'authorization-failed')
    return { ending: 'unauthorised', cause: 'macOS could not ask for a password, or did not accept it' };
  return {
    ending: 'unauthorised',
    cause: shorten(message, 300).replace(/\.$/, '') || `it ended with status ${result.exit}`,
  };
}

/** Runs one job, and follows it. Aborting asks the shell to stop, and waits for that. */
export async function runInShell(
  host: Host,
  actionId: string,
  job: Omit<RootJob, 'prompt'> & { name: string },
  shell: Shell,
  { signal, onProgress }: Watcher = {},
): Promise<Run> {
  for (const argument of job.args) requireSafeArgument(argument, 'argument');
  const stopFile = join(tmpdir(), `castellan-stop-${actionId}`);
  const prompt = new AbortController();

  let isOver = false;
  async function follow(): Promise<void> {
    const transcript = await readTranscript(host, actionId, shell.folder);
    if (isOver) return;
    if (!transcript && signal?.aborted) prompt.abort();
    onProgress?.(progressOf(transcript));
  }
  function askToStop(): void {
    try {
      writeFileSync(stopFile, '', { flag: 'wx' });
    } catch {
      // The step's time limit still ends it.
    }
  }
  if (signal?.aborted) return { ending: 'cancelled', cause: '', transcript: null, stdout: '' };
  signal?.addEventListener('abort', askToStop);
  const timer = setInterval(() => void follow(), POLL_MS);
  const result = await shell.start({
    script: `${prelude}\n${job.script}`,
    args: [
      actionId,
      job.name,
      asker(),
      stopFile,
      String(job.stepSeconds ?? DEFAULT_STEP_SECONDS),
      ...job.args,
    ],
    signal: prompt.signal,
  });
  clearInterval(timer);
  await follow();
  isOver = true;
  signal?.removeEventListener('abort', askToStop);
  // A dialog can outlive osascript. The file then stays, so that a late approval does nothing.
  if (!failed(result)) await rm(stopFile, { force: true });

  // With no transcript to read, a shell that succeeded has still run, and the Mac must be read again.
  const unseen: Transcript | null =
    !failed(result) && result.exit === 0 ? { steps: [], ending: 'finished' } : null;
  const transcript = (await readTranscript(host, actionId, shell.folder)) ?? unseen;
  const ending =
    signal?.aborted && !transcript
      ? ({ ending: 'cancelled', cause: '' } as const)
      : interpret(result, transcript, shell);
  return { ...ending, transcript, stdout: failed(result) ? '' : result.stdout };
}

export async function runPrivileged(
  host: Host,
  actionId: string,
  job: RootJob & { name: string },
  watcher?: Watcher,
): Promise<Run> {
  const control = controlOf(host);
  const shell: Shell = {
    name: 'the administrator’s command',
    elevation: control.elevation,
    folder: SYSTEM_FOLDER,
    start: (request) =>
      control.runAsRoot({ ...request, script: `${asRoot}\n${request.script}`, prompt: job.prompt }),
  };
  return runInShell(host, actionId, job, shell, watcher);
}
