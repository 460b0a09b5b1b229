import { Option, type Command } from 'commander';
import { EventEmitter, on, once } from 'node:events';
import { join } from 'node:path';
import type { CoreSample } from '../api/cores';
import { Refusal } from '../base/errors';
import { printableJson } from '../base/text';
import { warn } from './terminal';
import { wholeNumber } from './values';
import { helperPathIn } from '../host/helper-path';

export const HELPER_PATH = helperPathIn(join(import.meta.dirname, '..'));

const MOST_GAPS_BEFORE_A_SAMPLE = 2;
const MOST_SAMPLES_WAITING = 1000;
const EXAMPLES = `
Examples:
  castellan cores
  castellan cores --json --interval 100 --count 600 > run.ndjson
  sudo /usr/bin/powermetrics --samplers cpu_power,gpu_power,thermal,tasks -f plist -b 0 | castellan cores --from -`;

interface CoresFlags {
  json?: boolean;
  interval: number;
  count?: number;
  from?: string;
  sample?: string | true;
  snapshot?: string;
}

async function* liveSamples(intervalMs: number): AsyncGenerator<CoreSample> {
  const { startLiveCores } = await import('../features/cores/live/live-source');
  const events = new EventEmitter();
  const incoming = on(events, 'sample');
  const said = new Set<string>();
  let gapsLeft = MOST_GAPS_BEFORE_A_SAMPLE;
  let waitingCount = 0;
  const source = startLiveCores({
    helperPath: HELPER_PATH,
    intervalMs,
    withProcesses: true,
    onEvent(event) {
      if (event.kind === 'gap' && --gapsLeft <= 0) events.emit('error', new Refusal(event.reason));
      else if (event.kind === 'gap') warn(event.reason);
      if (event.kind !== 'sample') return;
      gapsLeft = Infinity;
      for (const problem of event.problems) if (!said.has(problem) && said.add(problem)) warn(problem);
      // A reader that has stopped reading must not make memory grow.
      if (waitingCount < MOST_SAMPLES_WAITING) waitingCount += Number(events.emit('sample', event.sample));
    },
  });
  try {
    for await (const [sample] of incoming) {
      waitingCount -= 1;
      yield sample as CoreSample;
    }
  } finally {
    source.stop();
  }
}

async function samplesOf({
  from,
  sample,
  snapshot,
  interval,
}: CoresFlags): Promise<AsyncIterable<CoreSample> | Iterable<CoreSample>> {
  if (from !== undefined) return (await import('../features/cores/recording')).samplesFrom(from, warn);
  if (snapshot !== undefined)
    throw new Refusal(
      'A snapshot holds no samples of cores, so --snapshot does not apply. Use --from FILE, or leave it out.',
    );
  if (sample === undefined) return liveSamples(interval);
  const { madeUpCoreSamples, SAMPLE_CHIP } = await import('../samples/made-up-cores');
  warn(`This is a made-up sample of ${SAMPLE_CHIP}, not this computer.`);
  return madeUpCoreSamples();
}

export function addCoresCommand(program: Command): void {
  program
    .command('cores')
    .description('show what the cores, the GPU, memory, sensors and processes are doing')
    .option('--json', 'print one line of JSON for each sample')
    .option('--interval <ms>', 'milliseconds between measurements (samples)', wholeNumber(100, 60_000), 1000)
    .option('--count <n>', 'stop after this many samples', wholeNumber(1))
    .option('--from <file>', 'read a recording, or the output of Apple’s powermetrics; - is stdin')
    .option('--sample [name]', 'show a made-up chip with many cores, not this computer')
    .addOption(new Option('--snapshot <file>').hideHelp())
    .addOption(new Option('--feed <dir|url>').hideHelp())
    .addOption(new Option('--offline').hideHelp())
    .addHelpText('after', EXAMPLES)
    .action(async (flags: CoresFlags) => {
      const { createBarPrinter } = await import('./core-bars');
      const format = flags.json
        ? (sample: CoreSample) => `${printableJson(sample, 0)}\n`
        : createBarPrinter();
      let count = 0;
      for await (const sample of await samplesOf(flags)) {
        if (sample.clusters.length + sample.cpus.length === 0) continue;
        if (!process.stdout.write(format(sample))) await once(process.stdout, 'drain');
        if (++count === flags.count) break;
      }
      // A read may still be waiting on a silent pipe, and would keep this process alive.
      if (flags.from === '-') process.stdin.destroy();
    });
}
