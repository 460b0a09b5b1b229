import type { Probe } from '../../api/doctor';
import { MINUTE_MS, plural } from '../../api/format';
import { NO_SUSPECT } from '../../api/panics';
import { describeErrno } from '../../base/errors';
import { decodeText, joinWithAnd } from '../../base/text';
import { failed, isAbsent, type Host } from '../../host/host';
import {
  OTHER_PANIC_FILE_NAME,
  PANIC_FILE_NAME,
  PANIC_FOLDER,
  PANIC_FOLDERS,
  parsePanicReport,
  type Panic,
} from '../../macos/panic-report';
import { doesNotApply, probeOf, type ProbeResult } from '../doctor/probe';
import type { KeyedEvent } from './events';

const MOST_REPORTS = 20;
const MOST_REPORT_BYTES = 4 * 1024 * 1024;
const NOT_PERMITTED = new Set(['EACCES', 'EPERM']);

interface PanicReading {
  /** An empty list does not prove that there was none, as macOS deletes old reports. */
  panics: Panic[];
  /** Why a folder could not be listed. */
  errno: string | null;
  unreadCount: number;
  hasOlder: boolean;
}

async function readReport(host: Host, path: string): Promise<Panic | null> {
  const file = await host.readFile(path, MOST_REPORT_BYTES);
  if (failed(file)) return null;
  const panic = parsePanicReport(decodeText(file.bytes));
  // The part that was not read may name a suspect.
  return panic && file.truncated && !panic.suspects?.length ? { ...panic, suspects: null } : panic;
}

export async function readPanics(host: Host): Promise<PanicReading> {
  let errno: string | null = null;
  const reports = new Map<string, { path: string; stamp: string | undefined }>();
  for (const folder of PANIC_FOLDERS) {
    const listing = await host.list(folder);
    if (failed(listing)) {
      if (!isAbsent(listing)) errno ??= listing.error;
      continue;
    }
    for (const name of listing.entries) {
      const stamp = PANIC_FILE_NAME.exec(name)?.[1];
      if (stamp || OTHER_PANIC_FILE_NAME.test(name)) reports.set(name, { path: `${folder}/${name}`, stamp });
    }
  }
  const dated = [...reports.values()]
    .flatMap(({ path, stamp }) => (stamp ? { path, stamp } : []))
    .sort((a, b) => b.stamp.localeCompare(a.stamp));
  const panics: Panic[] = [];
  let unreadCount = reports.size - dated.length;
  for (const { path } of dated.slice(0, MOST_REPORTS)) {
    const panic = await readReport(host, path);
    if (panic) panics.push(panic);
    else unreadCount += 1;
  }
  return { panics, errno, unreadCount, hasOlder: dated.length > MOST_REPORTS };
}

function describeSuspects(suspects: Panic['suspects']): string {
  if (suspects === null) return 'Castellan could not read the cause from macOS’s report.';
  if (suspects.length === 0)
    return 'The report points to no kernel extension from another developer. If this happens again, update macOS, unplug accessories, and then contact Apple Support.';
  const [noun, isASuspect] =
    suspects.length === 1
      ? ['extension', 'That makes the extension a suspect']
      : ['extensions', 'That makes the extensions suspects'];
  return `The report names the kernel ${noun} ${joinWithAnd(suspects)}, which another developer added to macOS. ${isASuspect}, but is not proof. If this happens again, update or remove the ${noun}.`;
}

/** One for each panic, which can leave both a short report and a full one. The report that says most decides. */
export function panicEvents({ panics }: PanicReading): KeyedEvent[] {
  const areOfOnePanic = (a: Panic, b: Panic): boolean =>
    Math.abs(Date.parse(a.time) - Date.parse(b.time)) < MINUTE_MS;
  return panics
    .toSorted((a, b) => (b.suspects?.length ?? -1) - (a.suspects?.length ?? -1))
    .filter((panic, index, all) => all.findIndex((other) => areOfOnePanic(panic, other)) === index)
    .map(({ time, suspects }): KeyedEvent => {
      const second = `${time.slice(0, 19)}Z`;
      return {
        key: `panic ${second}`,
        time: second,
        kind: 'panic',
        subject: suspects?.join(' ') || NO_SUSPECT,
        title: 'This Mac restarted after a kernel panic',
        detail: `A kernel panic is a crash of macOS itself. ${describeSuspects(suspects)}`,
        state: 'warn',
        version: null,
        routine: false,
      };
    });
}

function describeRefusal(errno: string): string {
  if (errno === 'ENOTRECORDED') return 'the saved file does not record them';
  return NOT_PERMITTED.has(errno)
    ? 'this account may not read their reports. An administrator’s account can'
    : `${PANIC_FOLDER} could not be read: ${describeErrno(errno)}`;
}

export const panicProblems = ({ errno, unreadCount, hasOlder }: PanicReading): string[] =>
  [
    errno !== null &&
      `Kernel panics (crashes of macOS itself) may be missing, because ${describeRefusal(errno)}.`,
    unreadCount > 0 &&
      `Kernel panics may be missing, because ${plural(unreadCount, 'report')} in ${PANIC_FOLDER} could not be read.`,
    hasOlder &&
      `Older kernel panics may be missing, because Castellan reads only the newest ${MOST_REPORTS} reports.`,
  ].filter((text) => typeof text === 'string');

function probeResultOf({ panics, errno, unreadCount }: PanicReading): ProbeResult {
  if (errno === 'EACCES') return doesNotApply('only an administrator may read them');
  if (errno !== null)
    return { outcome: errno === 'ENOTRECORDED' ? 'not-run' : 'failed', detail: describeErrno(errno) };
  return unreadCount > 0
    ? {
        outcome: 'not-understood',
        detail: `${unreadCount} of ${plural(panics.length + unreadCount, 'report')}`,
      }
    : { outcome: 'ok', detail: plural(panics.length, 'report') };
}

export async function panicProbe(host: Host): Promise<Probe> {
  const startMs = performance.now();
  const result = probeResultOf(await readPanics(host));
  return probeOf('history', 'Reports of kernel panics', result, performance.now() - startMs);
}
