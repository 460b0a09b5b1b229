import type { NewProcess } from '../../../api/cores';
import { describeErrno } from '../../../base/errors';
import { failed, type Host, isAbsent } from '../../../host/host';
import { backgroundCommand } from '../../../macos/taskpolicy';
import { asClause } from './problems';

/**
 * Gives the cause of a failure, or null. Turning it off only undoes this: threads that chose background QoS stay
 * on the slowest cores.
 */
export async function setBackground(
  host: Host,
  { pid, isOwn }: Pick<NewProcess, 'pid' | 'isOwn'>,
  isOn: boolean,
): Promise<string | null> {
  if (host.kind !== 'live') return 'nothing can be changed through a saved file';
  if (!isOwn) return 'the process belongs to another user';
  // To the kernel, 0 means the caller itself.
  if (!Number.isSafeInteger(pid) || pid <= 0) return 'the process has no valid process ID';

  const result = await host.run(backgroundCommand(pid, isOn));
  if (isAbsent(result)) return 'that takes the taskpolicy tool of macOS, which this computer lacks';
  if (failed(result)) return `taskpolicy could not be run, as ${describeErrno(result.error)}`;
  if (result.exit === 0) return null;
  if (result.stderr.includes('Operation not permitted')) return 'macOS did not allow the change';
  return asClause(result.stderr) || `taskpolicy ended with status ${result.exit}`;
}
