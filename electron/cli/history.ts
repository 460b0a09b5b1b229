import { Option, type Command } from 'commander';
import { EVENT_KINDS, type HistoryEvent } from '../api/history';
import { STATE_WORDS } from '../api/wording';
import { printable } from '../base/text';
import { inSession, withSourceFlags, type SourceFlags } from './session';
import { paint, printJson, printLine, warn } from './terminal';
import { sinceValue, wholeNumber } from './values';

const LINES_ON_A_SCREEN = 50;

interface HistoryFlags extends SourceFlags {
  json?: boolean;
  csv?: boolean;
  all?: boolean;
  kind?: HistoryEvent['kind'] | 'finding';
  search?: string;
  since?: string;
  limit?: number;
}

function printEvent({ time, state, title, detail }: HistoryEvent): void {
  const when = `${time.slice(0, 10)} ${time.slice(11, 16)}Z`;
  process.stdout.write(
    `${when}  ${paint(state, STATE_WORDS[state].padEnd(8))}${printable(title)}  ${paint('faint', printable(detail))}\n`,
  );
}

export function addHistoryCommand(program: Command): void {
  withSourceFlags(program.command('history'))
    .description('list installs, changes of verdict, actions, scans and kernel panics, newest first')
    .option('--json', 'print JSON')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .option('--all', 'include clean scans and ordinary apps')
    .addOption(
      new Option(
        '--kind <kind>',
        'only this kind; a finding is a malware scan that reported something',
      ).choices([...EVENT_KINDS, 'finding']),
    )
    .option('--search <words>', 'only events that hold all these words')
    .option(
      '--since <date>',
      'only from this date (UTC), or this time, which is local unless it has an offset',
      sinceValue,
    )
    .option(
      '--limit <count>',
      `at most this many (default: ${LINES_ON_A_SCREEN}, or all for JSON and CSV)`,
      wholeNumber(1),
    )
    .addHelpText('after', '\nExample:\n  castellan history --all --since 2026-01-01 --csv > history.csv')
    .action((flags: HistoryFlags) =>
      inSession(flags, async ({ castellan, subject, signal }) => {
        const history = await castellan.history(subject, signal);
        const { events, hasMore } = history.page({
          show: flags.kind ?? (flags.all ? 'all' : 'notable'),
          search: flags.search ?? '',
          since: flags.since ?? null,
          limit: flags.limit ?? (flags.json || flags.csv ? null : LINES_ON_A_SCREEN),
        });
        const { xprotect, expected, modules, problems } = history.overview(null);
        problems.forEach(warn);
        if (modules.length === 0 && subject.source.kind === 'live')
          warn('No recent scan is on record. `castellan status` collects them from the log.');
        if (flags.json) printJson({ schema: 1, events, hasMore, xprotect, expected, modules });
        else if (flags.csv)
          process.stdout.write((await import('../features/history/export')).historyCsv(events));
        else {
          events.forEach(printEvent);
          if (events.length === 0) printLine('No events.');
          if (hasMore) printLine('There are older events: raise --limit to see them.');
        }
      }),
    );
}
