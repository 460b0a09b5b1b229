import { InvalidArgumentError, Option, type Command } from 'commander';
import { availableParallelism } from 'node:os';
import { KERNELS, MOST_REPEATS, QOS_CLASSES, type KernelName, type Qos } from '../api/lab-request';
import { MODEL_CHIPS } from '../api/model-chips';
import { defaultThreadCounts, parseThreadCounts, THREAD_COUNTS_HELP } from '../api/thread-counts';
import type { LabOrder } from '../features/lab/run-lab';
import type { OutputFlags, RunFlags } from './lab-actions';
import { defineJobCommand } from './lab-job';
import { numberBetween, wholeNumber } from './values';

const EXAMPLES = `
Examples:
  castellan lab job --command 'make -j8'
  castellan lab cores --kernel vector --threads 1-12 --qos 9
  castellan lab threads --command 'xz -T{threads} -c big.tar'
  castellan lab disk /Volumes/Backup
  castellan lab sustained /Volumes/Backup --gigabytes 100`;

const actions = () => import('./lab-actions');

function threadCounts(text: string): number[] {
  const counts = parseThreadCounts(text);
  if (counts === null) throw new InvalidArgumentError(THREAD_COUNTS_HELP);
  return counts;
}

const countsOr = (counts: number[] | undefined): number[] =>
  counts ?? defaultThreadCounts(availableParallelism());

const withOutputFlags = (command: Command): Command =>
  command.option('--json', 'print JSON').addOption(new Option('--csv', 'print CSV').conflicts('json'));

/** The Lab measures this computer and fetches nothing. The hidden flags are for scripts that pass them everywhere. */
const experiment = (lab: Command, name: string, description: string): Command =>
  withOutputFlags(lab.command(name).description(description))
    .addOption(new Option('--snapshot <file>').hideHelp())
    .addOption(new Option('--sample [name]').hideHelp())
    .addOption(new Option('--feed <dir|url>').hideHelp())
    .addOption(new Option('--offline').hideHelp());

const withWritingFlags = (command: Command): Command =>
  command
    .argument('<folder>', 'a folder on the volume to test')
    .option('--dry-run', 'say how much would be written, and stop')
    .option('--yes', 'do not ask first');

const threadsOption = (): Option =>
  new Option(
    '--threads <counts>',
    'numbers of threads to try, such as 4, 1-8 or 1,2,4 (default: 1 up to two more than there are cores)',
  ).argParser(threadCounts);
const qosOption = (): Option =>
  new Option(
    '--qos <class>',
    'the priority: 9 is background, 17 utility, 25 user-initiated and 33 user-interactive',
  )
    .choices(QOS_CLASSES.map(String))
    .default('33');
const chipOption = (): Option =>
  new Option('--chip <name>', 'the chip to make a prediction for').choices(
    MODEL_CHIPS.map(({ name }) => name),
  );
const repeatsOption = (): Option =>
  new Option('--repeats <n>', 'how many times to repeat each measurement')
    .argParser(wholeNumber(1, MOST_REPEATS))
    .default(3);

interface Flags extends RunFlags {
  kernel: KernelName;
  qos: string;
  threads?: number[];
  seconds: number;
  command?: string;
  megabytes: number;
  repeats: number;
  largest: number;
  gigabytes: number;
  copy: number;
  recovery: number;
  fixedWork?: boolean;
}

const run = async (request: LabOrder, flags: RunFlags, folder = '.'): Promise<void> =>
  (await actions()).runExperiment(request, folder, flags);

function addExperiments(lab: Command): void {
  defineJobCommand(
    experiment(lab, 'job', 'find what limits a command, an app or a compression'),
    threadCounts,
  );

  experiment(lab, 'cores', 'keep the cores busy, and see which of them run the work')
    .addOption(
      new Option('--kernel <name>', 'the workload, or kind of arithmetic').choices(KERNELS).default('float'),
    )
    .addOption(threadsOption())
    .addOption(qosOption())
    .option('--seconds <s>', 'how long to run each number of threads', numberBetween(0.01, 3600), 2)
    .option('--fixed-work', 'give each thread that many seconds of work, and see when it finishes')
    .addOption(chipOption())
    .action((flags: Flags) => {
      const { kernel, seconds, fixedWork: isFixedWork = false } = flags;
      const qos = Number(flags.qos) as Qos;
      return run(
        { kind: 'cores', kernel, qos, threadCounts: countsOr(flags.threads), seconds, isFixedWork },
        flags,
      );
    });

  experiment(lab, 'threads', 'time a job with different numbers of threads, and see whether more help')
    .addOption(threadsOption())
    .addOption(repeatsOption())
    .option('--megabytes <mb>', 'how much the built-in job compresses', wholeNumber(1, 100_000), 100)
    .addOption(
      new Option(
        '--command <text>',
        'time this command, where {threads} stands for the number of threads',
      ).conflicts('megabytes'),
    )
    .action((flags: Flags) => {
      const { repeats, megabytes, command = null } = flags;
      return run(
        { kind: 'threads', threadCounts: countsOr(flags.threads), repeats, command, megabytes },
        flags,
      );
    });

  withWritingFlags(experiment(lab, 'disk', 'measure how fast a disk writes and reads files of many sizes'))
    .option('--largest <mb>', 'the size of the largest file', wholeNumber(5, 2000), 2000)
    .addOption(repeatsOption())
    .action((folder: string, flags: Flags) =>
      run({ kind: 'disk', largestMb: flags.largest, repeats: flags.repeats }, flags, folder),
    );

  withWritingFlags(
    experiment(
      lab,
      'sustained',
      'see whether a disk slows down in a long write, and predict how long a large copy takes',
    ),
  )
    .option('--gigabytes <gb>', 'how much to write', numberBetween(0.1, 2000), 20)
    .option('--copy <gb>', 'the size of the copy to predict', numberBetween(0.1, 100_000), 100)
    .option(
      '--recovery <s>',
      'the longest wait for the speed to come back; 0 does not wait',
      wholeNumber(0, 3600),
      300,
    )
    .action((folder: string, flags: Flags) =>
      run(
        {
          kind: 'sustained',
          gigabytes: flags.gigabytes,
          copyGigabytes: flags.copy,
          recoverySeconds: flags.recovery,
        },
        flags,
        folder,
      ),
    );
}

export function addLabCommand(program: Command): void {
  const lab = program
    .command('lab')
    .description('measure what makes a job slow')
    .addHelpText('after', EXAMPLES);
  addExperiments(lab);
  lab
    .command('model')
    .description('predict which cores of a chip would run the threads, without measuring')
    .addOption(chipOption().makeOptionMandatory())
    .addOption(threadsOption())
    .addOption(qosOption())
    .option('--json', 'print JSON')
    .action(async (flags: Flags) =>
      (await actions()).showModel(Number(flags.qos) as Qos, flags.threads, flags),
    );
  lab
    .command('runs')
    .description('list the saved runs, newest first')
    .option('--json', 'print JSON')
    .action(async (flags: OutputFlags) => (await actions()).listRuns(flags));
  withOutputFlags(lab.command('show'))
    .description('show a saved run, or several side by side')
    .argument('<id...>', 'from `castellan lab runs`')
    .action(async (ids: string[], flags: OutputFlags) => (await actions()).showRuns(ids, flags));
  lab
    .command('delete')
    .description('delete a saved run')
    .argument('<id>', 'from `castellan lab runs`')
    .action(async (id: string) => (await actions()).deleteRun(id));
}
