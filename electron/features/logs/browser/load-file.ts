import { constants, fstatSync, openSync, readSync } from 'node:fs';
import { Refusal } from '../../../base/errors';
import { utf16EncodingOf } from '../../../base/text';
import { utf8Chunks } from '../../../base/utf8-chunks';
import type { RecordTest } from '../../../macos/log/predicate';
import { looksLikeIntelligenceReport } from '../../../macos/intelligence-report';
import { readExport, type Ending } from '../read-export';
import { createSpool, fileBacking, memoryBacking, type Backing } from './backing';
import type { OpenLog } from './open-log';

/** Small enough that a request for rows never waits long behind one. */
const CHUNK_BYTES = 128 * 1024;

/** Indexes a file where it lies. One in UTF-16 is first turned into UTF-8, and a report stays in memory alone. */
export async function loadFile(
  log: OpenLog,
  path: string,
  isWanted: RecordTest,
  stop: AbortSignal,
): Promise<Ending> {
  // Without O_NONBLOCK, a named pipe would hang the open.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const file: Backing = fileBacking(descriptor);
  let isBacking = false;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Refusal(stats.isDirectory() ? 'it is a folder' : 'it is not a plain file');
    const start = file.read(0, 8192);
    const encoding = utf16EncodingOf(start);
    const isReport = looksLikeIntelligenceReport(new TextDecoder(encoding ?? 'utf-8').decode(start));
    const spool = encoding && !isReport ? createSpool() : null;
    isBacking = !spool && !isReport;
    if (!isReport) log.backWith(spool ?? file);

    async function* chunks(): AsyncGenerator<Buffer> {
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      for (let offset = 0; offset < stats.size;) {
        log.signal.throwIfAborted();
        const count = readSync(descriptor, buffer, 0, CHUNK_BYTES, offset);
        if (count === 0) return;
        offset += count;
        log.readRatio = Math.min(1, offset / stats.size);
        yield buffer.subarray(0, count);
      }
    }
    async function* spooled(): AsyncGenerator<Buffer> {
      for await (const chunk of utf8Chunks(chunks())) {
        spool?.append(chunk);
        yield chunk;
      }
    }

    return await readExport(spooled(), {
      stop,
      lackedKeys: isWanted.lackedKeys,
      withPrivateText: true,
      afterChunk: () => log.catchUp(),
      onRecord(record, { offset, byteCount }) {
        log.totals.readCount += 1;
        if (isWanted(record)) log.add(record, offset, byteCount);
      },
      onReport(records) {
        let offset = 0;
        const texts = records.map((record) => {
          const text = Buffer.from(JSON.stringify(record));
          log.add(record, offset, text.length);
          offset += text.length;
          return text;
        });
        log.backWith(memoryBacking(Buffer.concat(texts)));
      },
    });
  } finally {
    if (!isBacking) file.close();
  }
}
