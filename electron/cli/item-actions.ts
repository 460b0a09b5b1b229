import type { Command } from 'commander';
import { runAction, withActionFlags, type ActionFlags } from './action';

export function addItemActions(items: Command): void {
  // Flags that "items" has too are taken by it, wherever they stand.
  const flagsOf = (command: Command): ActionFlags & { force?: boolean } => command.optsWithGlobals();
  withActionFlags(items.command('remove'))
    .description('stop background items, and move their files to the quarantine')
    .argument('<id...>', 'labels or paths')
    .option('--force', 'also remove an item that is not known to be a leftover')
    .action((targets: string[], _own, command: Command) =>
      runAction({ name: 'remove-items', targets, force: flagsOf(command).force ?? false }, flagsOf(command)),
    );
  withActionFlags(items.command('restore'))
    .description('put background items back from the quarantine, and start them')
    .argument('<id...>', 'labels, paths or quarantine entries')
    .action((targets: string[], _own, command: Command) =>
      runAction({ name: 'restore-items', targets }, flagsOf(command)),
    );
  withActionFlags(items.command('finish'))
    .description('finish a removal or restore that was interrupted')
    .argument('[id...]', 'labels, paths or quarantine entries (default: all)')
    .action((targets: string[], _own, command: Command) =>
      runAction({ name: 'finish-items', targets }, flagsOf(command)),
    );
}
