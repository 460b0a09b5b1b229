// Known log messages in plain words. Whatever is not known for certain gets no words.
import type { Fields } from '../../base/loose';
import { parseBackupMessage } from '../../macos/backup-log';
import { entryOf } from '../../macos/log/record';
import { explainBackupFailure } from '../storage/backup-errors';

const SHUTDOWN_CAUSES = new Map([
  [5, 'the Mac was shut down or restarted normally'],
  [3, 'the Mac was forced to shut down, as happens when its power button is held'],
  [0, 'the Mac lost power'],
]);
const DECISIONS = new Map([
  ['0', 'denied'],
  ['2', 'allowed'],
]);
const SERVICES = new Map(
  Object.entries({
    Accessibility: 'Accessibility',
    AddressBook: 'Contacts',
    Calendar: 'Calendars',
    Camera: 'the camera',
    ListenEvent: 'Input Monitoring',
    Microphone: 'the microphone',
    Photos: 'Photos',
    Reminders: 'Reminders',
    ScreenCapture: 'Screen Recording',
    SystemPolicyAllFiles: 'Full Disk Access',
    SystemPolicyDesktopFolder: 'the Desktop folder',
    SystemPolicyDocumentsFolder: 'the Documents folder',
    SystemPolicyDownloadsFolder: 'the Downloads folder',
  }),
);

function shutdownInWords(code: number): string {
  const cause = SHUTDOWN_CAUSES.get(code) ?? (code < 0 ? 'the hardware may have caused the shutdown' : null);
  if (cause === null) return `Castellan does not know what shutdown cause ${code} means.`;
  const advice = code < 0 ? ' If this keeps happening, run Apple Diagnostics.' : '';
  return `Apple does not publish these codes, but ${code} is generally taken to mean that ${cause}.${advice}`;
}

/** A request is logged as three entries, which share a `msgID` within one process. */
function decisionInWords(record: Fields, message: string, earlier: () => Iterable<Fields>): string | null {
  const [, id, value = ''] = /^AUTHREQ_RESULT: msgID=([\d.]+), authValue=(\d+)\b/.exec(message) ?? [];
  if (id === undefined) return null;
  const decision = DECISIONS.get(value);
  if (!decision) return `Castellan does not know whether authValue ${value} means allowed or denied.`;
  let context = '';
  let attribution = '';
  for (const other of earlier()) {
    const { message: text, process } = entryOf(other);
    if (process !== 'tccd' || other.processID !== record.processID) continue;
    if (text.startsWith(`AUTHREQ_ATTRIBUTION: msgID=${id},`)) attribution ||= text;
    if (text.startsWith(`AUTHREQ_CTX: msgID=${id},`)) context = text;
    if (context) break;
  }
  const appAs = (role: string): string | undefined =>
    new RegExp(`\\b${role}=\\{(?:TCCDProcess: )?identifier=([^,<}]+),`).exec(attribution)?.[1];
  // The permission is that of the responsible app, where there is one.
  const app = appAs(attribution.includes('responsible=') ? 'responsible' : 'accessing');
  const service = /\bservice=kTCCService(\w+)/.exec(context)?.[1];
  return [
    `macOS ${decision} a request${app ? ` by ${app}` : ''}${service ? ` to use ${SERVICES.get(service) ?? `“${service}”`}` : ''}.`,
    context.includes('preflight=yes') && 'The request only checked whether permission had been given.',
    decision === 'denied' && 'Permissions are set in System Settings ▸ Privacy & Security.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** `earlier` gives the entries before this one, the nearest first. */
export function meaningOf(record: Fields, earlier: () => Iterable<Fields>): string | null {
  const { process, subsystem, message } = entryOf(record);
  if (process === 'tccd' && subsystem === 'com.apple.TCC') return decisionInWords(record, message, earlier);
  if (record.eventType === 'timesyncEvent' && message.startsWith('=== system boot:'))
    return 'The Mac started up.';
  const backup = subsystem === 'com.apple.TimeMachine' ? parseBackupMessage(message) : null;
  if (backup?.kind === 'failed') {
    const { why, remedy } = explainBackupFailure(backup);
    return `This backup failed ${why}. ${remedy}`;
  }
  const code = process === 'kernel' ? /Previous shutdown cause: (-?\d+)\s*$/.exec(message)?.[1] : undefined;
  return code === undefined ? null : shutdownInWords(Number(code));
}
