import { NO_FILTER } from '../../electron/api/log-request';
import { utf8Chunks } from '../../electron/base/utf8-chunks';
import { JSON_LINES } from '../../electron/features/logs/export';
import { readExport } from '../../electron/features/logs/read-export';
import { createRows } from '../../electron/features/logs/rows';
import { summarise } from '../../electron/features/logs/summary';
import { compilePredicate } from '../../electron/macos/log/predicate';
import { parseExactRecord } from '../../electron/macos/log/record';

/** What `castellan logs --json --from` reads from these bytes, with or without its shortcut. */
export async function readRows(
  content,
  { predicate = '', chunkBytes = 65_536, isFast = true, ...filter } = {},
) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const isWanted = compilePredicate(predicate);
  const rows = createRows({ ...NO_FILTER, ...filter }, JSON_LINES);
  let parsedCount = 0;
  const ending = await readExport(utf8Chunks(chunks()), {
    parse: (text) => ((parsedCount += 1), parseExactRecord(text)),
    shortcut: (text) => isFast && rows.addUnparsed(text, predicate !== ''),
    lackedKeys: isWanted.lackedKeys,
    onRecord: (record) => rows.add(record, isWanted(record)),
    afterChunk() {},
  });
  const text = rows.take();
  const outcome = { ...rows.totals, ...ending, trouble: null };
  const notes = summarise(outcome, 'file')
    .notes.map((note) => note.text)
    .join('\n');
  return {
    text,
    outcome,
    notes,
    parsedCount,
    records: text
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  };
}
