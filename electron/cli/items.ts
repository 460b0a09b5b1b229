import type { Command } from 'commander';
import { dateAndTime } from '../api/format';
import { groupedItems, ITEM_VERDICTS, itemFacts, itemRemovalFinding } from '../api/item-wording';
import type { Item, ItemReport } from '../api/items';
import { printable } from '../base/text';
import { runAction, withActionFlags } from './action';
import { addItemActions } from './item-actions';
import { inSession, withSourceFlags, type SourceFlags } from './session';
import { EXIT_ERROR, paint, printFinding, printJson, printLine, warn } from './terminal';

const LABEL_WIDTH = 16;
const EXAMPLES = `
Examples:
  castellan items
  castellan items --json
  castellan items remove com.example.helper --dry-run
  castellan items restore com.example.helper`;

function printItem(item: Item): void {
  const [summary = '', ...reasons] = item.reasons;
  const facts = itemFacts(item).map(([label, value]) => `${label}: ${value}`);
  const details = [...reasons, ...facts, ...item.cautions.map(({ text }) => `Worth a look: ${text}`)];
  printFinding(
    { ...ITEM_VERDICTS[item.verdict], title: item.id, summary, details },
    { labelWidth: LABEL_WIDTH },
  );
}

function printReport({ state, headline, removals, items, loginItemsReadAt }: ItemReport): void {
  process.stdout.write(`${paint(state, printable(headline))}\n`);
  for (const removal of removals) {
    printLine('');
    const details = [`Quarantine entry: ${removal.entry}`];
    printFinding({ ...itemRemovalFinding(removal), details }, { labelWidth: LABEL_WIDTH });
  }
  for (const [name, group] of groupedItems(items)) {
    printLine('');
    printLine(name);
    group.forEach(printItem);
  }
  printLine('');
  printLine(
    loginItemsReadAt
      ? `The login items were read on ${dateAndTime(loginItemsReadAt)}.`
      : 'Login items are not listed until they have been read, with `castellan items read-login-items`.',
  );
}

export function addItemsCommand(program: Command): void {
  const items = withSourceFlags(program.command('items'))
    .description('list the programs that start by themselves, and the app that added each')
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action((flags: SourceFlags & { json?: boolean }) =>
      inSession(flags, async ({ subject, signal }) => {
        const { area } = await import('../features/items/area');
        const { report } = await area.read(subject, { signal });
        report.problems.forEach(warn);
        // An empty list from a scan that could not look must not read as "there are none".
        if (!report.complete && report.items.length === 0) process.exitCode = EXIT_ERROR;
        if (flags.json) printJson(report);
        else printReport(report);
      }),
    );

  withActionFlags(items.command('read-login-items'))
    .description('read the login items as an administrator, so that they are listed too')
    .action((_own, command: Command) => runAction({ name: 'read-login-items' }, command.optsWithGlobals()));
  addItemActions(items);
}
