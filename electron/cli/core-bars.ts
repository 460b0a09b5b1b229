import type { CoreSample } from '../api/cores';
import { heatTitle } from '../api/cores-columns';
import { localTime, percent } from '../api/format';
import { groupTitle } from '../api/tiers';
import { memorySize, frequency, power, sensorValue } from '../api/units';
import { printable, shorten } from '../base/text';
import { layoutOf } from '../features/cores/columns';
import { effectiveRatioOf } from '../features/cores/figures';
import { paint } from './terminal';

const BAR_WIDTH = 20;
const LINE_WIDTH = 80;
const PROCESS_COUNT = 5;
const MAX_NAME_LENGTH = 40;
const LEVELS = '▁▂▃▄▅▆▇█';

type Figure = number | null | undefined;

const known = (value: Figure, inWords: (value: number) => string): string | null =>
  typeof value === 'number' ? inWords(value) : null;
const cell = (value: Figure, inWords: (value: number) => string, width = 8): string =>
  (known(value, inWords) ?? '–').padStart(width);

/** Lists the parts that are known, and breaks lines only between them. */
function listed(parts: (string | false | null)[]): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    if (!part) continue;
    const joined = `${lines.at(-1)}, ${part}`;
    if (lines.length > 0 && joined.length <= LINE_WIDTH) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return lines;
}

function barLines(sample: CoreSample): string[] {
  const layout = layoutOf(sample);
  const nameWidth = Math.max('GPU'.length, ...layout.map((group) => printable(groupTitle(group)).length));
  const glyphOf = (cpu: number): string => {
    const core = sample.cpus.find((candidate) => candidate.cpu === cpu);
    if (typeof core?.activeRatio !== 'number') return '?';
    return (core.downRatio ?? 0) > 0.5
      ? '·'
      : (LEVELS[Math.round(core.activeRatio * (LEVELS.length - 1))] ?? '?');
  };
  const rowOf = (name: string, part: CoreSample['gpu'] | undefined, effectiveRatio: Figure): string => {
    const filled = Math.round((part?.activeRatio ?? 0) * BAR_WIDTH);
    return [
      printable(name).padEnd(nameWidth),
      paint('info', '█'.repeat(filled)) + paint('faint', '░'.repeat(BAR_WIDTH - filled)),
      cell(part?.activeRatio, percent, 4),
      cell(effectiveRatio, percent, 10),
      cell(part?.mhz, frequency),
      cell(part?.powerW, power),
    ].join(' ');
  };
  const hasGpu = Object.values(sample.gpu).some((value) => value !== null);
  return [
    paint(
      'faint',
      `${'active'.padStart(nameWidth + BAR_WIDTH + 6)} of maximum    speed    power  cores (· is off)`,
    ),
    ...layout.map((group, index) => {
      const cluster = sample.clusters[index];
      return `${rowOf(groupTitle(group), cluster, cluster && effectiveRatioOf(cluster))}  ${group.cpus.map(glyphOf).join('')}`;
    }),
    ...(hasGpu ? [rowOf('GPU', sample.gpu, null)] : []),
  ];
}

function figureLines(sample: CoreSample): string[] {
  const { usedBytes, totalBytes, compressedBytes, swapUsedBytes, pressure } = sample.memory;
  const ofTotal = known(totalBytes, (bytes) => ` of ${memorySize(bytes)}`) ?? '';
  const time = sample.endedAt ? ` to ${localTime(Date.parse(sample.endedAt))}` : '';
  return [
    ...listed([
      known(sample.cpuPowerW, (watts) => `CPU power ${power(watts)}`),
      known(sample.anePowerW, (watts) => `Neural Engine ${power(watts)}`),
      sample.thermalPressure && `heat level ${printable(heatTitle(sample.thermalPressure))}`,
      sample.lowPowerMode && 'Low Power Mode',
      sample.highPowerMode && 'High Power Mode',
      sample.gameMode && 'Game Mode',
      `over ${Math.round(sample.elapsedMs)} ms${time}`,
    ]),
    ...listed([
      known(usedBytes, (bytes) => `Memory ${memorySize(bytes)}${ofTotal}`),
      known(compressedBytes, (bytes) => `compressed ${memorySize(bytes)}`),
      known(swapUsedBytes, (bytes) => `swap ${memorySize(bytes)}`),
      pressure && `memory pressure ${pressure}`,
    ]),
    ...listed(sample.sensors.map((sensor) => printable(`${sensor.label} ${sensorValue(sensor)}`))),
  ];
}

/** The name comes last, so that wide characters in it cannot move a column. */
function processLines({ processes }: CoreSample): string[] {
  if (!processes?.length) return [];
  const headings = ['PID', 'CPU', 'GPU', 'power', 'memory'].map((heading) => heading.padStart(8));
  const rows = processes
    .slice(0, PROCESS_COUNT)
    .map(({ pid, name, cpuRatio, gpuRatio, powerW, memoryBytes }) => {
      const cells = [
        cell(pid < 0 ? null : pid, String),
        cell(cpuRatio, percent),
        cell(gpuRatio, percent),
        cell(powerW, power),
        cell(memoryBytes, memorySize),
      ];
      return `${cells.join(' ')}  ${printable(shorten(name, MAX_NAME_LENGTH))}`;
    });
  return [paint('faint', `${headings.join(' ')}  process (100% is one core)`), ...rows];
}

/** On a terminal, each sample is drawn over the last. Anywhere else they follow each other. */
export function createBarPrinter(): (sample: CoreSample) => string {
  let linesDrawn = 0;
  return (sample) => {
    const lines = [...barLines(sample), ...figureLines(sample), ...processLines(sample)];
    if (!process.stdout.isTTY) return `${lines.join('\n')}\n\n`;
    // Lines that have scrolled off the top could not be drawn over.
    if (process.stdout.rows > 1) lines.splice(process.stdout.rows - 1);
    const backUp = linesDrawn > 0 ? `\u001b[${linesDrawn}F\u001b[J` : '';
    linesDrawn = lines.length;
    // Wrapping is off meanwhile, so that a narrow window cannot upset the count of lines.
    return `${backUp}\u001b[?7l${lines.join('\n')}\u001b[?7h\n`;
  };
}
