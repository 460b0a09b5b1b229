// A log message is free text, in which no name can be told from a word. Its format string is Apple's own
// constant, so that is kept, and what was filled into it is not.
import { RECORDED_QUERY_IDS } from '../../api/log-request';
import { fieldsOf, textOf, type Fields } from '../../base/loose';
import { recordedBytes, type Snapshot } from '../../host/snapshot-format';
import { parseBackupMessage } from '../../macos/backup-log';
import { parseKextInfo } from '../../macos/kext-info';
import { recordsOf } from '../../macos/log/reader';
import { entryOf, parseExactRecord } from '../../macos/log/record';
import { recordedQueryCommand } from '../../macos/log/show';
import { parsePlistOrNull } from '../../macos/plist';
import { all, figure, matching, pruned, timestamp, verbatim } from '../snapshots/keep-fields';
import { asLines, phrases } from '../snapshots/keep-text';
import type { CommandRule, Context, Keep, Redactor } from '../snapshots/redaction';
import { redactMountPoint } from '../snapshots/volume-names';

const MOST_ENTRIES = 2000;
export const LOG_LABELS = {
  timestamp,
  eventType: matching(/^[a-z][A-Za-z]*Event$/),
  messageType: matching(/^\s*(default|info|debug|error|fault)\s*$/i),
};
const APPLES_FIELDS = {
  ...LOG_LABELS,
  ...all(figure, 'processID traceID'),
  ...all(verbatim, 'processImagePath subsystem category formatString'),
};
const APPLES_PROCESS =
  /^\/(System\/(?!Volumes\/Data\/)|Library\/Apple\/|usr\/(libexec|s?bin)\/|s?bin\/|kernel$)/;
const SPECIFIER = /%(?:\{[^}]*\})?[-+#0-9.*hlqzjtL]*[a-zA-Z@%]/;
/** A count or a version: too short to be a person's number, and with too few parts to be an address. */
const PLAIN_VALUE = /^(-?\d{1,6}(\.\d{1,10}){0,2}|<private>|%|)$/;
const PLAIN_MESSAGE =
  /^(Previous shutdown cause: -?\d+$|=== system boot:|(Attempting|Starting) backup with mode "\w+ backup")/;
const CODES =
  /\bBACKUP_[A-Z_]+|\bError Domain=[\w.]+ Code=-?\d+|\b(?:XProtect(?:PlistConfigData|Payloads)|MRTConfigData|GatekeeperCompatibilityData)[\d_-]*/g;
const DOTTED_NAME = /(?<![\w.@/-])[\w-]+\.[\w.-]*\w/g;
const ADDRESS = /\b\d{1,3}(\.\d{1,3}){3}\b/g;
const LOADS_EXTENSIONS = /^(kernelmanager|sysextd)/;

function withoutValue(value: string, isBundleId: (name: string) => boolean): string {
  if (PLAIN_VALUE.test(value)) return value;
  const kept = new Set([
    ...(value.match(CODES) ?? []),
    ...(value.match(DOTTED_NAME) ?? []).filter(isBundleId),
  ]);
  return kept.size > 0 ? `<redacted: ${[...kept].join(', ')}>` : '<redacted>';
}

function byFormat(message: string, format: string, isBundleId: (name: string) => boolean): string {
  const constants = format.split(SPECIFIER);
  const [first = '', last = ''] = [constants[0], constants.at(-1)];
  if (constants.length === 1 && message === format) return message;
  if (constants.length === 1 || !message.startsWith(first) || !message.endsWith(last))
    return withoutValue(message, isBundleId);
  let [kept, position] = [first, first.length];
  for (const [index, constant] of constants.slice(1).entries()) {
    const end =
      index === constants.length - 2 ? message.length - last.length : message.indexOf(constant, position);
    if (end < position) return withoutValue(message, isBundleId);
    kept += withoutValue(message.slice(position, end), isBundleId) + constant;
    position = end + constant.length;
  }
  return kept.replace(ADDRESS, '<redacted>');
}

function redactMessage(record: Fields, context: Context, kextIds: ReadonlySet<string>): string {
  const { message, process } = entryOf(record);
  const backup = parseBackupMessage(message);
  if (backup?.kind === 'succeeded') return 'Backup succeeded';
  if (backup?.kind === 'failed')
    return `Backup failed${backup.code ? `: ${backup.code}` : ''}${backup.number === null ? '' : ` (${backup.number})`}`;
  if (backup)
    return `${message.slice(0, message.indexOf('"'))}"${redactMountPoint(backup.destination, context)}" in <redacted>`;
  const isBundleId = (name: string): boolean =>
    LOADS_EXTENSIONS.test(process) && (kextIds.has(name) || /^(com|org|net|io)\.[\w-]+\./.test(name));
  const format = typeof record.formatString === 'string' ? record.formatString : '';
  return byFormat(message, format, isBundleId);
}

function redactRecord(record: Fields, context: Context, kextIds: ReadonlySet<string>): string {
  const isApples = APPLES_PROCESS.test(textOf(record.processImagePath) ?? '');
  return JSON.stringify({
    ...fieldsOf(pruned(record, isApples ? APPLES_FIELDS : LOG_LABELS, context)),
    eventMessage:
      PLAIN_MESSAGE.exec(entryOf(record).message)?.[0] ??
      (isApples ? redactMessage(record, context, kextIds) : '<redacted>'),
  });
}

export const logRefusal = phrases(/(log: )?Could not open local log store: Operation not permitted/);

/** With `isRead`, the entries that a rule reads. Without it the newest, and a count of the rest. */
export const logEntries =
  ({
    isRead,
    kextIds = new Set(),
  }: {
    isRead?(record: Fields): boolean;
    kextIds?: ReadonlySet<string>;
  }): Keep =>
  (stdout, context) => {
    const { records, tally } = recordsOf(stdout, parseExactRecord);
    const refusal = records.length === 0 ? logRefusal(stdout, context) : null;
    if (refusal) return refusal;
    const kept = isRead ? records.filter(isRead) : records.slice(-MOST_ENTRIES);
    const omitted = isRead ? 0 : tally.omittedCount + records.length - kept.length;
    return asLines([
      ...(omitted > 0 ? [JSON.stringify({ omitted })] : []),
      ...kept.map((record) => redactRecord(record, context, kextIds)),
      ...Array<string>(Math.min(tally.badCount, MOST_ENTRIES)).fill('<redacted>'),
      ...(tally.isFinished ? [JSON.stringify({ count: kept.length, finished: 1 })] : []),
    ]);
  };

const kextIdsIn = ({ files }: Snapshot): string[] =>
  Object.entries(files)
    .filter(([path]) => path.endsWith('.kext/Contents/Info.plist'))
    .flatMap(([, file]) => parseKextInfo(parsePlistOrNull(recordedBytes(file) ?? ''))?.id ?? []);

/** The query for Remediator's scans is Security's. */
export const redactLogs: Redactor = (recording) => {
  const entries = logEntries({ kextIds: new Set(kextIdsIn(recording)) });
  return {
    commands: RECORDED_QUERY_IDS.filter((id) => id !== 'scans').map((id): CommandRule => [
      recordedQueryCommand(id),
      entries,
      logRefusal,
    ]),
  };
};
