import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { OverallState } from '../api/finding';
import { Refusal } from '../base/errors';
import { writeFileAtomically } from '../base/files';
import type { ReportFormat } from '../features/fleet/report-formats';
import type { Paint } from '../features/verdict/finding-text';
import type { SourceFlags } from './session';
import { paint } from './terminal';

const EXIT_CODES: Record<OverallState, number> = { pass: 0, warn: 1, fail: 2, unknown: 3 };

export interface StatusFlags extends Omit<SourceFlags, 'snapshot'> {
  snapshot?: string[];
  since?: string[];
  totals?: boolean;
  all?: boolean;
  json?: boolean;
  format?: ReportFormat;
  output?: string;
  check?: string;
  cached?: boolean;
  maxAge?: number;
  quick?: boolean;
  evidence?: boolean;
}

export const formatOf = ({ format, json }: StatusFlags): ReportFormat => format ?? (json ? 'json' : 'text');

/** A report must not replace a snapshot, or land where the next run would take it for one. */
function refuseOutputAmongInputs({ output, snapshot = [], since = [] }: StatusFlags): void {
  if (output === undefined) return;
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));
  const taken = [real(output), ...(/\.json$/i.test(output) ? [real(dirname(output))] : [])];
  if ([...snapshot, ...since].some((input) => taken.includes(real(input))))
    throw new Refusal(`--output ${output} is among the snapshots. Write it somewhere else.`);
}

/** Prints the answer, or writes it without colour to `--output`, and sets the exit code. */
export async function deliver(
  state: OverallState,
  flags: StatusFlags,
  render: (paint?: Paint) => string,
): Promise<void> {
  const { output } = flags;
  refuseOutputAmongInputs(flags);
  process.exitCode = EXIT_CODES[state];
  if (output === undefined) process.stdout.write(render(paint));
  else await writeFileAtomically(output, render());
}
