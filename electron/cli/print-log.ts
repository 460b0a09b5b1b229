import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { resolve } from 'node:path';
import { commandLine } from '../api/command-line';
import { localTime } from '../api/format';
import {
  LOG_QUERIES,
  periodInWords,
  RECORDED_PERIOD,
  shareRecorded,
  usualPeriodOf,
} from '../api/log-queries';
import { ALL_TIME, type LogLevel, type LogQueryId, type LogRequest } from '../api/log-request';
import type { LogEntry, LogSource } from '../api/logs';
import { Refusal } from '../base/errors';
import { printable } from '../base/text';
import { utf8Chunks } from '../base/utf8-chunks';
import { CSV_LINES, JSON_LINES, type LogFormat } from '../features/logs/export';
import { ERROR_RANK, rankOf } from '../features/logs/filter';
import { readExport } from '../features/logs/read-export';
import { createRows } from '../features/logs/rows';
import { hostForArchive, oldestEntryMs, runLog } from '../features/logs/run-log';
import { reachNote, requireALog, summarise, unreadableLog, type LogOutcome } from '../features/logs/summary';
import { NO_LEVELS } from '../features/logs/text-notes';
import type { Host } from '../host/host';
import { compilePredicate } from '../macos/log/predicate';
import { LogReader } from '../macos/log/reader';
import { parseExactRecord } from '../macos/log/record';
import { isLogArchive, logCommand } from '../macos/log/show';
import { inSession, interruptionSignal, withCastellan, type SourceFlags } from './session';
import { EXIT_ERROR, paint, warn } from './terminal';

export interface LogFlags extends SourceFlags {
  predicate?: string;
  from?: string;
  last?: string;
  start?: number;
  end?: number;
  level?: LogLevel;
  process?: string;
  search?: string;
  json?: boolean;
  csv?: boolean;
  withText?: boolean;
}

/** Few enough reads that waiting for them takes no time to speak of. */
const CHUNK_BYTES = 512 * 1024;

/** Reads into one buffer while the other is in use, which saves a stream's work of finding fresh memory. */
async function* chunksOfFile(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  let spare: Buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    let reading = file.read<Buffer>(Buffer.allocUnsafe(CHUNK_BYTES));
    for (let read; (read = await reading).bytesRead > 0; spare = read.buffer) {
      reading = file.read(spare);
      // A failure is thrown by the next turn of the loop.
      reading.catch(() => undefined);
      yield read.buffer.subarray(0, read.bytesRead);
    }
  } finally {
    await file.close();
  }
}

function textLine(_record: unknown, { timeMs, level, process, message }: LogEntry): string {
  const word = paint(rankOf(level) >= ERROR_RANK ? 'fail' : 'faint', (level ?? '').padEnd(7));
  return `${timeMs === null ? '' : localTime(timeMs)}  ${word}  ${printable(process)}  ${printable(message)}\n`;
}

const TEXT_LINES: LogFormat = { header: '', line: textLine, lineOfChecked: textLine };

function createPrinter(flags: LogFlags, signal?: AbortSignal) {
  const { start = null, end = null, level = null, process: name = null, search = '' } = flags;
  const format = flags.json ? JSON_LINES : flags.csv ? CSV_LINES : TEXT_LINES;
  const rows = createRows({ startMs: start, endMs: end, level, process: name, search }, format);
  return {
    ...rows,
    /** Waits for a slow reader, so that memory does not grow. */
    async flush(): Promise<void> {
      const text = rows.take();
      if (text !== '' && !process.stdout.write(text))
        await once(process.stdout, 'drain', { signal }).catch(() => process.exit(EXIT_ERROR));
    },
  };
}

function conclude(outcome: LogOutcome, kind: LogSource['kind']): void {
  const { trouble, entryCount } = outcome;
  const { answer, notes } = summarise(outcome, kind);
  if (trouble === null || entryCount > 0) warn(answer.headline);
  for (const { text } of notes) if (text !== trouble) warn(text);
  if (trouble !== null) throw new Refusal(trouble);
}

async function printFile(path: string, predicate: string, flags: LogFlags): Promise<void> {
  if (flags.last !== undefined)
    throw new Refusal('--last cannot be used with an exported file. Use --start and --end.');
  const isWanted = compilePredicate(predicate);
  const printer = createPrinter(flags);
  let outcome: LogOutcome;
  try {
    const input = path === '-' ? process.stdin : chunksOfFile(path);
    const ending = await readExport(utf8Chunks(input), {
      shortcut: (text) => printer.addUnparsed(text, predicate !== ''),
      lackedKeys: isWanted.lackedKeys,
      parse: parseExactRecord,
      withPrivateText: flags.withText ?? false,
      onRecord: (record) => printer.add(record, isWanted(record)),
      onReport(records) {
        if (predicate !== '')
          throw new Refusal('it is an Apple Intelligence Report, to which no query applies');
        for (const record of records) printer.addFromReport(record);
      },
      afterChunk: printer.flush,
    });
    outcome = { ...printer.totals, ...ending, trouble: null };
    if (outcome.reportHeadline === undefined) requireALog(outcome);
  } catch (error) {
    throw unreadableLog(path === '-' ? 'The input' : path, error);
  }
  // No entry and exit 0 would read as "no errors".
  if (
    flags.level &&
    flags.level !== 'debug' &&
    outcome.syslogCount === outcome.readCount &&
    outcome.readCount > 0
  )
    throw new Refusal(`--level cannot be used with this log. ${NO_LEVELS}`);
  await printer.flush();
  conclude(outcome, 'file');
  if (outcome.reportHeadline !== undefined && flags.search && !flags.withText)
    warn('The prompts and responses were not searched. To search them too, add --with-text.');
}

async function printFromTool(
  host: Host,
  request: LogRequest,
  flags: LogFlags,
  signal: AbortSignal,
): Promise<void> {
  const argv = logCommand(
    request,
    flags.from && resolve(flags.from),
    host.kind === 'live' && flags.level === 'debug',
  );
  warn(commandLine(argv));
  const printer = createPrinter(flags, signal);
  const reader = new LogReader((record) => printer.add(record), parseExactRecord, printer.addUnparsed);
  const trouble = await runLog(host, argv, {
    signal,
    onChunk(chunk) {
      reader.push(chunk);
      return printer.flush();
    },
  });
  reader.end();
  await printer.flush();
  conclude({ ...printer.totals, ...reader.tally, trouble }, flags.from ? 'archive' : 'mac');
  if (!flags.from && host.kind === 'live') warn(reachNote(await oldestEntryMs(host, signal)).text);
}

export async function printLog(query: LogQueryId | undefined, flags: LogFlags): Promise<void> {
  const { from, last, start = null, end = null } = flags;
  if (query && flags.predicate !== undefined)
    throw new Refusal(`--predicate cannot be used with the query ${query}.`);
  if (start !== null && end !== null && start > end) throw new Refusal('--start is later than --end.');
  const predicate =
    flags.predicate ?? (from === undefined || query ? LOG_QUERIES[query ?? 'xprotect'].predicate : '');
  const span = start === null && end === null ? null : { startMs: start, endMs: end };

  if (from !== undefined && !isLogArchive(from)) return printFile(from, predicate, flags);
  if (from !== undefined) {
    const request = { predicate, range: last ?? span ?? ALL_TIME };
    return withCastellan(({ liveHostIfMac }) =>
      printFromTool(hostForArchive(liveHostIfMac), request, flags, interruptionSignal()),
    );
  }
  return inSession(flags, ({ subject: { host }, signal }) => {
    // A snapshot holds one period, from which the printer picks the span.
    const period = query ? usualPeriodOf(query) : RECORDED_PERIOD;
    const share = span && host.kind !== 'live' ? shareRecorded(span, host.now(), period) : 'all';
    const notRecorded = `that time was not recorded: the snapshot holds the ${periodInWords(period)} before ${host.now()}.`;
    if (share === 'none') throw new Refusal(`The log of ${notRecorded}`);
    if (share === 'part') warn(`Part of ${notRecorded}`);
    const range = last ?? (host.kind === 'live' ? span : null) ?? period;
    return printFromTool(host, { predicate, range }, flags, signal);
  });
}
