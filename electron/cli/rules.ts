import { Option, type Command } from 'commander';
import { inSession, withSourceFlags, type SourceFlags } from './session';

const EXAMPLES = `
Examples:
  castellan rules
  castellan rules adload
  castellan rules --from new.yara --since old.yara`;

interface RulesFlags extends SourceFlags {
  json?: boolean;
  from?: string;
  since?: string;
}

export function addRulesCommand(program: Command): void {
  withSourceFlags(program.command('rules'))
    .description('say which malware XProtect knows, since when, and what its last update changed')
    .argument('[search]', 'list only the malware names that contain these words')
    .option('--json', 'print JSON')
    .addOption(
      new Option('--from <file>', 'read this YARA file in place of a Mac').conflicts(['snapshot', 'sample']),
    )
    .option('--since <file>', 'compare with this earlier YARA file')
    .addHelpText('after', EXAMPLES)
    .action(async (search: string | undefined, flags: RulesFlags) => {
      const { printRulesOfFile, printRulesOfMac } = await import('./rules-output');
      const request = { ...flags, search: search?.trim() ?? '' };
      if (flags.from !== undefined) return printRulesOfFile(flags.from, request);
      return inSession(flags, (session) => printRulesOfMac(session, request));
    });
}
