import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../../base/errors';
import { printable } from '../../../base/text';
import { failed, type Host } from '../../../host/host';
import { NO_SUCH_SERVICE, parseJobSource, printJobCommand } from '../../../macos/launchctl';

/** Given only a domain, `bootout` removes every job in it. shell/items.sh checks again. */
export const isPlainLabel = (label: string): boolean => /^\w[\w.+@-]*$/.test(label);

export function requirePlainLabel(label: string, path: string): string {
  if (isPlainLabel(label)) return label;
  throw new Refusal(
    `${path} has ${label ? `the odd label “${printable(label)}”` : 'an empty label'}, so Castellan cannot stop the item safely, and leaves it alone.`,
  );
}

/** Whether launchd has a job from this very plist, or another with its label. shell/items.sh has the same rule. */
export async function lookForJob(
  host: Host,
  target: string,
  plist: string,
): Promise<'ours' | 'other' | 'no' | 'unknown'> {
  const answer = await host.run(printJobCommand(target));
  if (failed(answer)) return 'unknown';
  if (answer.exit === NO_SUCH_SERVICE) return 'no';
  const source = answer.exit === 0 ? parseJobSource(answer.stdout) : null;
  if (source === null) return 'unknown';
  if (source === plist) return 'ours';
  const [theirs, ours] = await Promise.all([source, plist].map(async (path) => host.control?.identify(path)));
  return ours && !failed(ours) && isDeepStrictEqual(theirs, ours) ? 'ours' : 'other';
}
