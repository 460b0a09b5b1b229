import { Option, type Command } from 'commander';
import { runAction, withActionFlags, type ActionFlags } from './action';

const NOTES = `
This never installs macOS itself. It exits 0 when updated or already up to date, 1 when
it ran but nothing newer is in use yet, and 3 when cancelled or failed.

Examples:
  castellan update --dry-run
  castellan update --yes --json`;

export function addUpdateCommands(program: Command): void {
  withActionFlags(program.command('update'))
    .description('update macOS’s malware protection (XProtect and Remediator), and check the result')
    .option('--prerelease', 'take XProtect data that Apple has not finished testing (macOS 15.2 and later)')
    .addOption(
      new Option('--ask-apple', 'only check whether Apple offers a newer XProtect').conflicts('prerelease'),
    )
    .addHelpText('after', NOTES)
    .action((flags: ActionFlags & { prerelease?: boolean; askApple?: boolean }) =>
      runAction(
        flags.askApple ? { name: 'ask-apple' } : { name: 'update', prerelease: flags.prerelease ?? false },
        flags,
      ),
    );

  withActionFlags(program.command('scans'))
    .description('read the results of macOS’s malware scans as an administrator')
    .action((flags: ActionFlags) => runAction({ name: 'read-scans' }, flags));
}
