import { InvalidArgumentError, Option, type Command } from 'commander';
import { JOB_QOS_LEVELS, type JobQos } from '../api/job-trace';
import { MOST_JOB_REPEATS, MOST_WATCH_SECONDS, REPEATS_TO_COMPARE } from '../api/lab-job';
import type { JobFlags } from './lab-job-action';
import { numberBetween, wholeNumber } from './values';

const HELP = `
In a command, {folder} stands for each --folder and {threads} for each of --threads.
Several values of one flag are compared, each with the first.

Examples:
  castellan lab job --command 'make -j8'
  castellan lab job --watch Photos --seconds 30
  castellan lab job --compress big.mov --folder /Volumes/Photos --folder ~/Movies
  castellan lab job --command 'xz -T{threads} -c big.tar' --threads 1,4,8 --input big.tar`;

function qosLevels(text: string): JobQos[] {
  const levels = text.split(',').map((name) => JOB_QOS_LEVELS.find((level) => level === name.trim()));
  if (levels.every((level) => level !== undefined)) return [...new Set(levels)];
  throw new InvalidArgumentError(`Give one or more of ${JOB_QOS_LEVELS.join(', ')}, with commas between.`);
}

export function defineJobCommand(command: Command, threadCounts: (text: string) => number[]): void {
  command
    .addOption(new Option('--command <text>', 'time this shell command').conflicts(['watch', 'compress']))
    .addOption(new Option('--watch <name|pid>', 'watch an app that is running').conflicts('compress'))
    .addOption(
      new Option('--compress <file>', 'time the compression of a copy of this file').conflicts('input'),
    )
    .addOption(
      new Option('--seconds <s>', 'how long to watch (default: 10)')
        .argParser(numberBetween(1, MOST_WATCH_SECONDS))
        .conflicts(['command', 'compress']),
    )
    .option('--input <file>', 'the file that the command reads, to work out the time per GB')
    .option(
      '--folder <dir>',
      'a folder on a volume to try; may be repeated',
      (folder, earlier: string[] = []) => [...earlier, folder],
    )
    .option('--threads <counts>', 'numbers of threads to try, such as 4, 1-8 or 1,2,4', threadCounts)
    .option('--qos <levels>', `priorities to try: one or more of ${JOB_QOS_LEVELS.join(', ')}`, qosLevels)
    .option(
      '--repeats <n>',
      `how many times to run each setting (default: 1, or ${REPEATS_TO_COMPARE} when comparing)`,
      wholeNumber(1, MOST_JOB_REPEATS),
    )
    .option('--dry-run', 'say what would run, and stop')
    .option('--yes', 'do not ask first')
    .addHelpText('after', HELP)
    .action(async (flags: JobFlags) => (await import('./lab-job-action')).runJob(flags));
}
