// The user's own cron table, which is listed and never changed: writing to it raises a privacy prompt.
import { posix } from 'node:path';
import type { Host } from '../../host/host';
import { cronCommandOf, cronWordsOf } from '../../macos/cron-command';
import {
  LIST_CRON_TABLE,
  NO_CRON_TABLE,
  NOT_ON_BATTERY,
  parseCronJobs,
  parseCronTable,
  type CronJob,
} from '../../macos/crontab';
import { parseJobPlist } from '../../macos/job-plist';
import { REDACTED } from '../readings/identifiers';
import { readCommand } from '../readings/reading';
import { asLines, phrases, rebuilt } from '../snapshots/keep-text';
import type { CommandRule, Context } from '../snapshots/redaction';
import { cronScheduleInWords } from './cron-schedule';
import type { Listed } from './listed';
import type { Scan } from './scan/context';
import { withTraces } from './scan/find';
import { launchOf, type Launch } from './scan/launch';
import { CRON_GROUP } from './names';

const SHELL_TEXT =
  'This item runs Terminal (shell) commands, so Castellan cannot tell which program it starts.';
const NOT_UNDERSTOOD = 'This line of the cron table is in a form that Castellan does not know.';

export interface CronTable {
  /** Null when it could not be read. */
  jobs: CronJob[] | null;
  problems: string[];
}

export async function readCronTable(host: Host, signal?: AbortSignal): Promise<CronTable> {
  const table = await readCommand(host, { argv: LIST_CRON_TABLE, parse: parseCronTable, signal });
  if (table.ok) return { jobs: table.value, problems: [] };
  const isOldSnapshot = table.errno === 'ENOTRECORDED';
  return { jobs: null, problems: isOldSnapshot ? [] : [`Cron jobs are not listed, because ${table.cause}.`] };
}

/** A word that the shell would expand counts as a name without a full path. */
function launchOfLine({ schedule, command }: CronJob): Launch | null {
  const words = schedule === null ? null : cronWordsOf(command);
  const job = words && parseJobPlist({ ProgramArguments: words.map((word) => word ?? REDACTED) });
  return job && launchOf(job);
}

export function listCronJobs(scan: Scan, { jobs }: CronTable): Promise<Listed[]> {
  const { isRoot } = scan.host;
  const counts = new Map<string, number>();
  async function listedOf(job: CronJob): Promise<Listed> {
    const { schedule, skipsOnBattery, command } = job;
    const launch = launchOfLine(job);
    const program = launch?.target ?? launch?.appName ?? launch?.wrappers.at(-1);
    // Neither its place in the table nor its arguments: the one shifts, and the others can be secret.
    const name = ['cron', schedule, program].filter(Boolean).join(' ');
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    for (const word of launch?.outline ?? []) if (word.startsWith('/')) scan.trail.paths.add(word);
    return {
      found: await withTraces(scan, {
        kind: 'cron',
        domain: isRoot ? 'system' : 'user',
        id: posix.basename(program ?? '') || 'Cron job',
        path: `${name} #${count}`,
        job: null,
        launch,
        problem: launch ? undefined : schedule === null ? NOT_UNDERSTOOD : SHELL_TEXT,
      }),
      command,
      finish: (item) => ({
        ...item,
        path: null,
        group: item.owner || item.verdict === 'owned' ? item.group : CRON_GROUP,
        when: schedule && cronScheduleInWords(schedule) + (skipsOnBattery ? ', except on battery power' : ''),
        runsAs: isRoot ? 'Root (the system)' : 'You',
        cannotRemove: `Castellan does not change scheduled commands (the cron table). To remove this job, run “${isRoot ? 'sudo ' : ''}crontab -e” in Terminal and delete its line.`,
      }),
    };
  }
  return Promise.all((jobs ?? []).map(listedOf));
}

function redactedLine(job: CronJob, { pathOf }: Context): string {
  if (job.schedule === null) return REDACTED;
  const words = launchOfLine(job)?.outline.map((word) => (word.startsWith('/') ? pathOf(word) : word));
  const command = words ? cronCommandOf(words) : `${REDACTED};`;
  return [job.schedule, job.skipsOnBattery && NOT_ON_BATTERY, command].filter(Boolean).join(' ');
}

/** Each job's schedule and program. No argument, comment or variable. */
export const CRON_RULE: CommandRule = [
  LIST_CRON_TABLE,
  rebuilt(parseCronJobs, (jobs, context) => asLines(jobs.map((job) => redactedLine(job, context)))),
  phrases(NO_CRON_TABLE),
];
