import { describeErrno, messageOf } from '../../base/errors';
import { commandLine } from '../../api/command-line';
import type { Evidence } from '../../api/finding';
import { isFields, type Fields } from '../../base/loose';
import { shorten, splitLines, withoutByteOrderMark } from '../../base/text';
import { failed, isAbsent, type Argv, type CommandOutput, type Host, type RunOptions } from '../../host/host';
import { parsePlist } from '../../macos/plist';
import { redactIdentifiers } from './identifiers';

const MAX_EVIDENCE_CHARACTERS = 6000;
const FIRST_EXIT_BY_SIGNAL = 128;

/** What a probe found, or why it found nothing, with what it saw either way. */
export type Reading<Value> =
  | { ok: true; value: Value; evidence: Evidence[] }
  | { ok: false; value?: undefined; cause: string; absent: boolean; errno?: string; evidence: Evidence[] };

export const unread = (cause: string, evidence: Evidence[] = [], absent = false): Reading<never> => ({
  ok: false,
  cause,
  absent,
  evidence,
});

export const LEFT_OUT_BY_QUICK = unread('a quick check leaves this slow step out');

export const evidenceOf = (...readings: Reading<unknown>[]): Evidence[] =>
  readings.flatMap(({ evidence }) => evidence);

export const withEvidence = <Value>(reading: Reading<Value>, earlier: Evidence[]): Reading<Value> => ({
  ...reading,
  evidence: [...earlier, ...reading.evidence],
});

export interface CommandProbe<Value> extends RunOptions {
  argv: Argv;
  parse(output: CommandOutput): Value | null;
  /** Cuts long or private output down to what the verdict rests on. */
  excerpt?(value: Value): string;
  /** Whether `parse` itself deals with output that hit the cap, or that a signal ended. */
  acceptsTruncated?: boolean;
}

export async function readCommand<Value>(host: Host, probe: CommandProbe<Value>): Promise<Reading<Value>> {
  const { argv, timeoutMs, maxOutputBytes, signal } = probe;
  const source = commandLine(argv);
  const tool = `the macOS tool ${argv[0].split('/').at(-1)}`;
  const result = await host.run(argv, { timeoutMs, maxOutputBytes, signal });
  if (failed(result)) {
    const note = describeErrno(result.error);
    return {
      ok: false,
      cause: `${tool} gave no answer: ${note}`,
      absent: isAbsent(result),
      errno: result.error,
      evidence: [{ kind: 'command', source, output: '', note }],
    };
  }

  const output = {
    ...result,
    stdout: withoutByteOrderMark(result.stdout),
    stderr: withoutByteOrderMark(result.stderr),
  };
  // What a tool had printed when a signal ended it may be only the half that reassures.
  const isCutShort = output.truncated || output.exit >= FIRST_EXIT_BY_SIGNAL;
  const value = isCutShort && !probe.acceptsTruncated ? null : probe.parse(output);
  host.onParsed?.(argv, value !== null);
  const stdout = value !== null && probe.excerpt ? probe.excerpt(value) : output.stdout;
  const [shownOut = '', shownError = ''] = [stdout, output.stderr].map((text) =>
    redactIdentifiers(argv, text).trim(),
  );
  const shown = [shownOut, shownError].filter(Boolean).join('\n');
  const evidence: Evidence[] = [
    { kind: 'command', source, output: shorten(shown, MAX_EVIDENCE_CHARACTERS), note: `exit ${output.exit}` },
  ];
  if (value !== null) return { ok: true, value, evidence };

  if (output.truncated) return unread(`the answer from ${tool} was cut off`, evidence);
  if (isCutShort) return unread(`${tool} was stopped before it had finished`, evidence);
  if (output.exit === 0) return unread(`the answer from ${tool} was not recognised`, evidence);
  const complaint = shorten(splitLines(shownError)[0] ?? '', 160).replace(/\.$/, '');
  return unread(`${tool} failed ${complaint ? `(${complaint})` : 'without saying why'}`, evidence);
}

export interface PlistProbe<Value> {
  path: string;
  maxBytes?: number;
  /** Refuses what a snapshot withheld without saying which keys it kept. */
  needsKeys?: boolean;
  parse(plist: unknown): Value | null;
  excerpt(value: Value): string;
}

const notingKeys = (fields: Fields, askedFor: Set<string | symbol>): Fields =>
  new Proxy(fields, {
    get: (target, key) => (askedFor.add(key), Reflect.get(target, key)),
    has: (target, key) => (askedFor.add(key), Reflect.has(target, key)),
  });

export async function readPlist<Value>(
  host: Host,
  { path, maxBytes, needsKeys, parse, excerpt }: PlistProbe<Value>,
): Promise<Reading<Value>> {
  function unreadable(note: string, absent = false): Reading<never> {
    host.onParsed?.(path, false);
    return unread(
      `${path} could not be read: ${note}`,
      [{ kind: 'file', source: path, output: '', note }],
      absent,
    );
  }

  const file = await host.readFile(path, maxBytes);
  if (failed(file)) return unreadable(describeErrno(file.error), isAbsent(file));
  if (file.truncated) return unreadable(maxBytes ? 'it is too large' : 'it is cut off');
  if (needsKeys && file.withheld && !file.keys) return unreadable(describeErrno('ENOTRECORDED'));
  let plist: unknown;
  try {
    plist = parsePlist(file.bytes);
  } catch (error) {
    return unreadable(messageOf(error));
  }
  const askedFor = new Set<string | symbol>();
  const value = parse(file.keys && isFields(plist) ? notingKeys(plist, askedFor) : plist);
  // A snapshot kept only the keys that its maker's rules read. A later rule must not take any other for absent.
  if ([...askedFor].some((key) => typeof key === 'string' && !file.keys?.includes(key)))
    return unreadable(describeErrno('ENOTRECORDED'));
  if (value === null) return unreadable('its content was not recognised');
  host.onParsed?.(path, true);
  return {
    ok: true,
    value,
    evidence: [{ kind: 'file', source: path, output: shorten(excerpt(value), MAX_EVIDENCE_CHARACTERS) }],
  };
}
