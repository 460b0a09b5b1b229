import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { LOG_LEVELS, LOG_PERIOD, LOG_QUERY_IDS } from '../api/log-request';
import type { QueryFlags } from './log-queries';
import { withSourceFlags } from './session';
import { momentValue } from './values';

const EXAMPLES = `
Examples:
  castellan logs time-machine --last 2d --level error
  castellan logs --predicate 'process == "kernel"' --last 10m
  castellan logs --predicate 'process == "Mail"' --save mail
  castellan logs mail --last 1h
  castellan logs kexts --from system.logarchive
  castellan logs --from export.ndjson --search timeout --json`;

function periodValue(text: string): string {
  if (LOG_PERIOD.test(text)) return text;
  throw new InvalidArgumentError('Give a period such as 90s, 10m, 2h or 7d, or boot.');
}

export function addLogsCommand(program: Command): void {
  withSourceFlags(program.command('logs'))
    .description('print entries of the log, an archive, an export or an Apple Intelligence Report')
    .addArgument(
      new Argument(
        '[query]',
        'a ready-made query, or one that you saved (default: xprotect, or all of a file)',
      )
        // The choices serve the help and the completions. The parser lets saved names through as well.
        .choices(LOG_QUERY_IDS)
        .argParser(String),
    )
    .option('--predicate <text>', 'your own query; an empty one gives every entry')
    .addOption(
      new Option('--list', 'list the ready-made and saved queries, and what each shows').conflicts([
        'save',
        'delete',
      ]),
    )
    .addOption(
      new Option('--save <name>', 'save --predicate under this name, or rename the saved query').conflicts(
        'delete',
      ),
    )
    .option('--delete <name>', 'delete this saved query')
    .addOption(
      new Option(
        '--from <file>',
        'a .logarchive, or what log show printed, as text or JSON (- is stdin)',
      ).conflicts(['snapshot', 'sample']),
    )
    .addOption(
      new Option('--last <period>', 'such as 10m, 7d or boot (default: 36h, unless --list gives another)')
        .argParser(periodValue)
        .conflicts(['start', 'end']),
    )
    .option('--start <time>', 'from this time, which is local unless it has an offset', momentValue('start'))
    .option('--end <time>', 'up to this time', momentValue('end'))
    .addOption(new Option('--level <level>', 'only this level and graver ones').choices(LOG_LEVELS))
    .option('--process <name>', 'only this process')
    .option('--search <words>', 'only entries that hold all these words')
    .option('--json', 'print JSON, one entry a line')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .option('--with-text', 'search the private prompts and responses of a report, and include them in --json')
    .addHelpText('after', EXAMPLES)
    .action(async (query: string | undefined, flags: QueryFlags) =>
      (await import('./log-queries')).runLogs(query, flags),
    );
}
