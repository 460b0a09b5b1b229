import { Command, CommanderError } from 'commander';
import { vi } from 'vitest';
import { Refusal } from '../../electron/base/errors';
import { addStatusCommand } from '../../electron/cli/status';
import { EXIT_ERROR, warn } from '../../electron/cli/terminal';
import { scratchFolder } from './scratch';

/** `castellan status`, flags and all, without the cost of a process. Run only one at a time. */
export async function statusInProcess(args, { env = {} } = {}) {
  const output = { stdout: '', stderr: '' };
  const spies = [
    ...['stdout', 'stderr'].map((name) =>
      vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((output[name] += text))),
    ),
    // The command would take over this process's signals.
    vi.spyOn(process, 'once').mockReturnThis(),
  ];
  for (const [name, value] of Object.entries({ CASTELLAN_HOME: scratchFolder(), NO_COLOR: '1', ...env }))
    vi.stubEnv(name, value);
  const program = new Command('castellan').exitOverride();
  addStatusCommand(program);
  try {
    await program.parseAsync(['status', ...args], { from: 'user' }).catch((error) => {
      if (error instanceof Refusal) warn(error.message);
      else if (!(error instanceof CommanderError)) throw error;
      process.exitCode = EXIT_ERROR;
    });
    return { ...output, exit: process.exitCode, json: () => JSON.parse(output.stdout) };
  } finally {
    process.exitCode = undefined;
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}
