import { describeErrno } from '../../../base/errors';
import type { HelperEnd } from '../../../host/helper-process';
import { failed } from '../../../host/host';
import { type Fields, textOf } from '../../../base/loose';
import { printable, shorten } from '../../../base/text';

const SOURCE_WORDS = {
  ticks: 'The system’s count of how busy each core is',
  topology: 'The layout of the cores',
  tables: 'The chip’s list of its speeds',
  residency: 'The chip’s own record of how busy each core is',
  energy: 'Power use',
  frequency: 'The speed of the cores',
  thermal: 'The heat level',
  lowPower: 'Low Power Mode',
  gpu: 'The graphics processor',
  memory: 'Memory',
  temperatures: 'Temperatures',
  fans: 'The fans',
  systemPower: "The whole computer's power",
  disk: 'Disk activity',
  network: 'Network activity',
  battery: 'The battery',
  gameMode: 'Game Mode',
  highPower: 'High Power Mode',
  processes: 'Processes',
  gpuTimes: 'Each process’s use of the graphics processor',
  threads: "The pinned process's threads",
};
const MAX_REASON_LENGTH = 200;

export const asClause = (reason: string): string =>
  shorten(printable(reason).trim().replace(/\.$/, ''), MAX_REASON_LENGTH);

/** One sentence for each source that the helper could not read. */
export const describeErrors = (errors: Fields): string[] =>
  Object.entries(SOURCE_WORDS).flatMap(([source, words]) => {
    const reason = textOf(errors[source]);
    return reason === null ? [] : [`${words} could not be read: ${asClause(reason)}.`];
  });

export function describeHelperEnd(helperPath: string, end: HelperEnd): string {
  if (failed(end)) {
    return end.error === 'ENOENT'
      ? `Castellan’s measuring helper is missing: there is no program at ${helperPath}. Reinstall Castellan.`
      : `Castellan’s measuring helper at ${helperPath} could not be started: ${describeErrno(end.error)}.`;
  }
  const how = end.signal ? `was ended by ${end.signal}` : `stopped with status ${end.exit}`;
  return `Castellan’s measuring helper ${how}${end.lastWords ? `: ${asClause(end.lastWords)}` : ''}.`;
}
