import type { Command } from 'commander';
import { resolve } from 'node:path';
import type { Inspection } from '../api/inspection';
import { CONTACTS_APPLE, inspectionFacts } from '../api/inspection-wording';
import { Refusal } from '../base/errors';
import { printable, splitLines } from '../base/text';
import { inColumns } from './columns';
import { inSession, withSourceFlags, type SourceFlags } from './session';
import { paint, printJson, printLine, warn } from './terminal';

const EXAMPLES = `
Examples:
  castellan inspect /Applications/Example.app
  castellan inspect ~/Downloads/Example.dmg --json
  castellan inspect Example.pkg --offline

The checks can contact Apple, and --offline skips those. Nothing is opened, mounted or run.`;

function printInspection(inspection: Inspection, withEvidence: boolean): void {
  process.stdout.write(`${paint(inspection.state, printable(inspection.headline))}\n`);
  [...inspection.notes, '', ...inColumns(inspectionFacts(inspection))].forEach(printLine);
  for (const { source, note, output } of withEvidence ? inspection.evidence : [])
    ['', `> ${source} (${note})`, ...(output ? splitLines(output) : [])].forEach(printLine);
}

export function addInspectCommand(program: Command): void {
  withSourceFlags(program.command('inspect'))
    .description('say who signed an app, package or disk image, and whether macOS would let it open')
    .argument('<path>', 'an app, package, disk image, kext or program')
    .option('--json', 'print JSON')
    .option('--evidence', 'also print what each of macOS’s tools answered')
    .addHelpText('after', EXAMPLES)
    .action((path: string, flags: SourceFlags & { json?: boolean; evidence?: boolean }) =>
      inSession(flags, async ({ castellan, subject: { host }, signal }) => {
        if (path === '') throw new Refusal('The path is empty. Name an app, a package or a disk image.');
        const { readLocally, readOnline } = await import('../features/inspect/findings');
        const { inspectionOf } = await import('../features/inspect/verdict');
        const local = await readLocally(host, resolve(path), { signal });
        const isOffline = host.kind === 'live' && castellan.isOffline(flags);
        if (host.kind === 'live' && !isOffline) warn(`${CONTACTS_APPLE} --offline skips this.`);
        const inspection = inspectionOf(local, isOffline ? 'offline' : await readOnline(host, local, signal));
        if (flags.json) printJson(inspection);
        else printInspection(inspection, flags.evidence ?? false);
      }),
    );
}
