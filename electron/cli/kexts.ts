import type { Command } from 'commander';
import type { ShownFinding } from '../api/finding';
import {
  kextFacts,
  kextFinding,
  removalFinding,
  systemExtensionFacts,
  systemExtensionFinding,
} from '../api/kext-wording';
import type { KextReport } from '../api/kexts';
import { printable } from '../base/text';
import { runAction, withActionFlags, type ActionFlags } from './action';
import { inSession, withSourceFlags, type SourceFlags } from './session';
import { EXIT_ERROR, paint, printFinding, printJson, printLine, warn } from './terminal';

const LABEL_WIDTH = 19;
const EXAMPLES = `
Examples:
  castellan kexts
  castellan kexts remove com.example.driver --dry-run
  castellan kexts restore com.example.driver`;

function printRow(finding: ShownFinding, details: readonly string[]): void {
  printLine('');
  printFinding({ ...finding, details }, { labelWidth: LABEL_WIDTH });
}

function printReport({ state, headline, bootSecurity, removals, kexts, systemExtensions }: KextReport): void {
  process.stdout.write(`${paint(state, printable(headline))}\n`);
  if (bootSecurity) printLine(bootSecurity.advice);
  const labelled = (facts: [string, string][]): string[] =>
    facts.map(([label, value]) => `${label}: ${value}`);
  for (const removal of removals) printRow(removalFinding(removal), [`Quarantine entry: ${removal.entry}`]);
  for (const kext of kexts) printRow(kextFinding(kext), [...kext.reasons, ...labelled(kextFacts(kext))]);
  for (const extension of systemExtensions)
    printRow(systemExtensionFinding(extension), labelled(systemExtensionFacts(extension)));
}

export function addKextsCommand(program: Command): void {
  const kexts = withSourceFlags(program.command('kexts'))
    .description('list kernel extensions (drivers that apps add to macOS), and remove or restore them')
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action((flags: SourceFlags & { json?: boolean }) =>
      inSession(flags, async ({ subject, signal }) => {
        const { scanKexts } = await import('../features/kexts/scan-kexts');
        const { report, foundAllBundles } = await scanKexts(subject.host, { signal });
        report.problems.forEach(warn);
        // An empty list from a scan that could not look must not read as "there are none".
        if (!foundAllBundles && report.kexts.length === 0) process.exitCode = EXIT_ERROR;
        if (flags.json) printJson(report);
        else printReport(report);
      }),
    );

  // Flags that "kexts" has too are taken by it, wherever they stand.
  const flagsOf = (command: Command): ActionFlags & { force?: boolean } => command.optsWithGlobals();
  withActionFlags(kexts.command('remove'))
    .description(
      'move extensions to the quarantine, from where they can be restored, with one password and one restart',
    )
    .argument('<id...>', 'bundle ids or paths')
    .option('--force', 'also remove a disk driver, or an extension that is not known to be a leftover')
    .action((targets: string[], _own, command: Command) =>
      runAction({ name: 'remove-kexts', targets, force: flagsOf(command).force ?? false }, flagsOf(command)),
    );
  withActionFlags(kexts.command('restore'))
    .description('put extensions back from the quarantine')
    .argument('<id...>', 'bundle ids, paths or quarantine entries')
    .action((targets: string[], _own, command: Command) =>
      runAction({ name: 'restore-kexts', targets }, flagsOf(command)),
    );
  withActionFlags(kexts.command('finish'))
    .description('finish a removal or restore that was interrupted')
    .argument('[id...]', 'bundle ids, paths or quarantine entries (default: all)')
    .action((targets: string[], _own, command: Command) =>
      runAction({ name: 'finish-kexts', targets }, flagsOf(command)),
    );
}
