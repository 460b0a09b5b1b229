import type { Probe } from '../../api/doctor';
import type { MacSummary } from '../../api/status';
import { listOf, textOf } from '../../base/loose';
import { lacksBattery } from '../cores/live/darwin/battery';
import { lacksFans } from '../cores/live/darwin/fans';
import { asClause } from '../cores/live/problems';
import type { Counters } from '../cores/live/protocol';
import type { HelperRun } from './listen-to-helper';
import { doesNotApply, probeOf, type ProbeResult } from './probe';

interface Source {
  /** Its key in the helper's `errors`. */
  name: string;
  line: keyof HelperRun['firstLineMs'];
  needs?: 'macos' | 'apple-silicon';
  gaveFigures(run: HelperRun): boolean | undefined;
  /** Whether the computer simply has no such part, which is no fault. */
  isAbsent?(run: HelperRun, mac: MacSummary): boolean | undefined;
}

/** For a part that a real Mac has or lacks as `isLacking` says, and that any other computer may lack. */
const absentIf =
  (isLacking: (counters: Counters) => boolean = () => false) =>
  ({ hello, counters }: HelperRun, mac: MacSummary): boolean | undefined =>
    counters && (hello?.isLinux || mac.virtual || isLacking(counters));

const sensorSource = (name: string, idPrefix: string, isAbsent = absentIf()): Source => ({
  name,
  line: 'sample',
  gaveFigures: ({ sample }) => sample?.sensors.some(({ id }) => id.startsWith(idPrefix)),
  isAbsent,
});

const SOURCES: readonly Source[] = [
  { name: 'ticks', line: 'sample', gaveFigures: ({ counters }) => Boolean(counters?.ticks.size) },
  {
    name: 'topology',
    line: 'hello',
    needs: 'apple-silicon',
    gaveFigures: ({ hello }) =>
      Boolean(hello?.cpus.length) && hello?.cpus.every(({ tier }) => hello.isLinux || tier !== null),
  },
  {
    name: 'tables',
    line: 'hello',
    needs: 'apple-silicon',
    gaveFigures: ({ hello, sample }) =>
      !hello?.isLinux && sample?.clusters.every(({ maxMhz }) => maxMhz !== null),
  },
  {
    name: 'residency',
    line: 'sample',
    needs: 'apple-silicon',
    gaveFigures: ({ sample }) => sample?.cpus.every(({ downRatio }) => downRatio !== null),
  },
  {
    name: 'frequency',
    line: 'sample',
    needs: 'apple-silicon',
    gaveFigures: ({ sample }) => sample?.clusters.some(({ mhz }) => mhz !== null),
  },
  {
    name: 'energy',
    line: 'sample',
    needs: 'apple-silicon',
    gaveFigures: ({ sample }) => sample && sample.cpuPowerW !== null,
  },
  {
    name: 'thermal',
    line: 'sample',
    needs: 'macos',
    gaveFigures: ({ sample }) => sample && sample.thermalPressure !== null,
  },
  {
    name: 'lowPower',
    line: 'sample',
    needs: 'macos',
    gaveFigures: ({ sample }) => sample && sample.lowPowerMode !== null,
  },
  {
    name: 'gpu',
    line: 'sample',
    gaveFigures: ({ sample }) => sample && sample.gpu.activeRatio !== null,
    isAbsent: absentIf(),
  },
  { name: 'memory', line: 'sample', gaveFigures: ({ sample }) => sample && sample.memory.usedBytes !== null },
  sensorSource('temperatures', 'temperature.cpu'),
  sensorSource('fans', 'fan.', absentIf(lacksFans)),
  sensorSource(
    'systemPower',
    'power.system',
    absentIf(({ fields }) => listOf(fields.systemPower).length === 0),
  ),
  sensorSource('disk', 'disk.'),
  sensorSource('network', 'network.'),
  sensorSource('battery', 'battery.health', absentIf(lacksBattery)),
  {
    name: 'gameMode',
    line: 'sample',
    needs: 'macos',
    gaveFigures: ({ sample }) => sample && sample.gameMode !== null,
  },
  {
    name: 'highPower',
    line: 'sample',
    needs: 'macos',
    gaveFigures: ({ sample }) => sample && sample.highPowerMode !== null,
  },
  {
    name: 'gpuTimes',
    line: 'processes',
    needs: 'apple-silicon',
    gaveFigures: ({ pass }) => Boolean(pass?.gpuNsByPid),
  },
  { name: 'processes', line: 'processes', gaveFigures: ({ pass }) => Boolean(pass?.processes?.length) },
  { name: 'threads', line: 'processes', gaveFigures: ({ pass }) => Boolean(pass?.threads?.length) },
];

function excuseFor({ needs }: Source, { hello }: HelperRun, mac: MacSummary): string | null {
  if (needs && hello?.isLinux) return 'this computer does not report it';
  if (needs !== 'apple-silicon') return null;
  if (mac.virtual) return 'a virtual machine does not report it';
  return mac.kind === 'intel' || mac.kind === 'intel-t2' ? 'only Apple silicon reports it' : null;
}

function resultOf(source: Source, run: HelperRun, mac: MacSummary): ProbeResult {
  const error = textOf({ ...run.hello?.errors, ...run.counters?.errors, ...run.pass?.errors }[source.name]);
  if (error === null && source.gaveFigures(run)) return { outcome: 'ok' };
  const excuse = excuseFor(source, run, mac);
  if (excuse) return doesNotApply(excuse);
  // The helper's reasons name only the system's own calls and files.
  if (error !== null) return { outcome: 'failed', detail: asClause(error) };
  if (run.sample && source.isAbsent?.(run, mac)) return doesNotApply('this computer does not report it');
  return run.trouble === null
    ? { outcome: 'not-understood', detail: 'the helper gave no usable figure' }
    : { outcome: 'not-run', detail: 'the helper did not get that far' };
}

export const HELPER_NAME = 'castellan-helper';

export function helperProbes(run: HelperRun, mac: MacSummary): Probe[] {
  const whole: ProbeResult =
    run.trouble === null ? { outcome: 'ok' } : { outcome: 'failed', detail: run.trouble };
  return [
    probeOf('helper', HELPER_NAME, whole, run.elapsedMs),
    ...SOURCES.map((source) =>
      probeOf('helper', source.name, resultOf(source, run, mac), run.firstLineMs[source.line]),
    ),
  ];
}
