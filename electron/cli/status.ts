import { Option, type Command } from 'commander';
import type { StatusReport } from '../api/status';
import { FURTHER_CHECKS, referenceProblems } from '../api/wording';
import { Refusal } from '../base/errors';
import { cachedReport, DEFAULT_MAX_AGE_HOURS } from '../features/fleet/cached';
import { areasFor, findCheck, narrowedTo } from '../features/fleet/one-check';
import { formatReport, REPORT_FORMATS } from '../features/fleet/report-formats';
import type { Subject } from '../features/subject';
import { inSession, withCastellan, withSourceFlags } from './session';
import { deliver, formatOf, type StatusFlags } from './status-output';
import { showTable } from './status-table';
import { warn } from './terminal';
import { wholeNumber } from './values';
import { namesManySnapshots } from '../features/fleet/many-snapshots';
import { checkMac, everyCheck } from '../features/verdict/examine';
import { isPlain, PROFILE_CHECK_ID } from '../features/verdict/report';

const HELP = `
Exits 0 for pass, 1 for warn, 2 for fail and 3 for unknown.

Examples:
  castellan status --all
  castellan status --json --feed https://mirror.example.com/castellan
  castellan status --cached --check filevault --format jamf
  castellan status --format prometheus --output castellan.prom
  castellan status --snapshot snapshots/ --format csv
  castellan status --all --snapshot june/ --since march/ --format html --output audit.html`;

async function showReport(whole: StatusReport, flags: StatusFlags, subject?: Subject): Promise<void> {
  const report = flags.check === undefined ? whole : narrowedTo(flags.check, whole);
  const format = formatOf(flags);
  // The formats for people say this themselves.
  if (!['text', 'markdown', 'html'].includes(format)) referenceProblems(report.reference).forEach(warn);
  // The check that was asked for may be the very one that the profile misspelt.
  const unanswered = whole.checks.find(({ id }) => id === PROFILE_CHECK_ID);
  if (unanswered && flags.check !== undefined) warn(unanswered.summary);
  const sha256 = format === 'html' ? await subject?.sha256?.() : undefined;
  const style = {
    withEvidence: flags.evidence,
    isOneCheck: flags.check !== undefined,
    subject: { ...subject, sha256 },
  };
  return deliver(report.state, flags, (paint) => formatReport(report, format, { ...style, paint }));
}

async function showStatus(flags: StatusFlags): Promise<void> {
  if (flags.json && formatOf(flags) !== 'json')
    throw new Refusal(`--json cannot be used with --format ${flags.format}.`);
  if (flags.maxAge !== undefined && !flags.cached) throw new Refusal('--max-age needs --cached.');
  const tableFlag = (['since', 'totals'] as const).find((flag) => flags[flag] !== undefined);
  if (tableFlag && !flags.snapshot) throw new Refusal(`--${tableFlag} needs --snapshot.`);
  const named = flags.check === undefined ? null : findCheck(flags.check, await everyCheck());
  const scope = flags.all || (named && !isPlain(named)) ? 'all' : 'plain';

  if (flags.cached) {
    const stored = await withCastellan(async (castellan) => ({
      ...castellan.storedResults(),
      policy: castellan.settings.policy(),
    }));
    const maxAgeHours = flags.maxAge ?? DEFAULT_MAX_AGE_HOURS;
    return showReport(
      cachedReport(stored, await everyCheck(), { scope, nowMs: Date.now(), maxAgeHours }),
      flags,
    );
  }
  const paths = flags.snapshot ?? [];
  if (tableFlag || (await namesManySnapshots(paths))) return showTable(paths, { scope, only: named }, flags);
  return inSession({ ...flags, snapshot: paths[0] }, async ({ subject, signal }) => {
    const areas = areasFor(named);
    await showReport(await checkMac(subject, scope, { quick: flags.quick, signal, areas }), flags, subject);
  });
}

export function addStatusCommand(program: Command): void {
  const snapshots = new Option(
    '--snapshot <files...>',
    'read a snapshot in place of this Mac; several, or a folder, give one table',
  );
  withSourceFlags(program.command('status'), snapshots)
    .description('check security data, firmware and protections')
    .option('--all', `also check ${FURTHER_CHECKS}`)
    .option('--json', 'print JSON')
    .addOption(new Option('--format <format>', 'print in this format').choices(REPORT_FORMATS))
    .option('--output <file>', 'write to this file, atomically')
    .option('--check <id>', 'give one row, and exit by its state')
    .option('--since <files...>', 'with --snapshot, say what changed since these earlier snapshots')
    .addOption(
      new Option('--totals', 'with --snapshot and --format csv, give a row for each check').conflicts(
        'since',
      ),
    )
    .addOption(
      new Option('--cached', 'give the last stored result, with no probes').conflicts(['snapshot', 'sample']),
    )
    .option(
      '--max-age <hours>',
      `with --cached, the age past which it is unknown (default: ${DEFAULT_MAX_AGE_HOURS})`,
      wholeNumber(0),
    )
    .option('--quick', 'leave out Software Update and the log')
    .option('--evidence', 'show the output that each verdict rests on')
    .addHelpText('after', HELP)
    .action(showStatus);
}
