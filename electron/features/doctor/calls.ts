import { describeErrno } from '../../base/errors';
import { failed, type Argv, type Host } from '../../host/host';
import type { ProbeResult } from './probe';

/** One question that was put to the Mac. */
export interface Call {
  kind: 'command' | 'file' | 'folder';
  /** The argv, or the path alone. */
  target: Argv;
  elapsedMs: number;
  error?: string;
  exit?: number;
  truncated?: boolean;
  /** What its parser made of it. Missing when no parser reported. */
  understood?: boolean;
}

export const keyOf = (target: Argv): string => JSON.stringify(target);

/** Notes each call in the order of asking. A repeat keeps the first one's time. */
export function watchCalls(inner: Host): { host: Host; calls(): Call[] } {
  const calls = new Map<string, Call>();

  async function watch<Result extends object>(
    kind: Call['kind'],
    target: Argv,
    ask: () => Promise<Result>,
  ): Promise<Result> {
    const key = kind + keyOf(target);
    if (calls.has(key)) return ask();
    const call: Call = { kind, target, elapsedMs: 0 };
    calls.set(key, call);
    const startMs = performance.now();
    const result = await ask();
    call.elapsedMs = performance.now() - startMs;
    if (failed(result)) call.error = result.error;
    if ('exit' in result) call.exit = Number(result.exit);
    call.truncated = 'truncated' in result && result.truncated === true;
    return result;
  }

  return {
    calls: () => [...calls.values()],
    host: {
      ...inner,
      run: (argv, options) => watch('command', argv, () => inner.run(argv, options)),
      readFile: (path, maxBytes) => watch('file', [path], () => inner.readFile(path, maxBytes)),
      list: (path) => watch('folder', [path], () => inner.list(path)),
      inspect: (path) => watch('folder', [path], () => inner.inspect(path)),
      onParsed(source, understood) {
        const call = calls.get(
          typeof source === 'string' ? `file${keyOf([source])}` : `command${keyOf(source)}`,
        );
        if (call) call.understood = understood;
      },
    },
  };
}

export function resultOf({ error, exit, truncated, understood }: Call): ProbeResult {
  if (error !== undefined)
    return { outcome: error === 'ENOTRECORDED' ? 'not-run' : 'failed', detail: describeErrno(error) };
  // Several tools give a proper answer with a failing status.
  if (understood) return { outcome: 'ok' };
  if (exit) return { outcome: 'failed', detail: `exit status ${exit}` };
  if (understood === undefined) return { outcome: 'ok' };
  return { outcome: 'not-understood', detail: truncated ? 'the answer was cut off' : undefined };
}
