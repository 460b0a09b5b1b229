import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { historyCsv } from '../../../electron/features/history/export';
import { createMemoryTimeline } from '../../../electron/features/history/timeline';
import { isoTime } from '../../../electron/base/time';
import { openDatabase } from '../../../electron/store/database';
import { storedTimeline } from '../../../electron/store/timeline';
import { anyText } from '../../support/arbitraries';
import { scratchFolder } from '../../support/scratch';

test('an exported cell that a spreadsheet would run stays text, in its own column', () => {
  fc.assert(
    fc.property(fc.constantFrom('=', '+', '-', '@', '\t=', ' =', '\r@'), anyText, (start, rest) => {
      const text = `${start}${rest}",=1;=2\n=3`;
      const rows = parse(
        historyCsv([
          {
            time: 't',
            kind: 'install',
            subject: text,
            state: 'info',
            version: text,
            title: text,
            detail: text,
          },
        ]),
      );
      expect(rows.map((row) => row.length)).toEqual([7, 7]);
      expect(rows.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    }),
  );
});

test('the stored timeline and the one in memory answer alike', () => {
  const words = fc.constantFrom('Émile', 'émile', '100%', 'a_b', 'XProtect', '');
  const time = fc.nat(8).map((day) => isoTime(day * 86_400_000));
  const event = fc.record(
    {
      time,
      kind: fc.constantFrom('install', 'scan'),
      subject: fc.constantFrom('xprotect', 'b'),
      title: words,
      detail: words,
      state: fc.constant('info'),
      version: fc.constantFrom(null, '1', '2'),
      routine: fc.boolean(),
    },
    { noNullPrototype: true },
  );
  const query = fc.record({
    show: fc.constantFrom('all', 'notable', 'scan'),
    search: words,
    since: fc.option(time),
    limit: fc.option(fc.integer({ min: 1, max: 4 })),
  });
  const database = openDatabase(join(scratchFolder(), 'test.db'), expect.unreachable);
  fc.assert(
    fc.property(fc.uniqueArray(event, { selector: (item) => item.time }), query, (events, asked) => {
      database.use((connection) => connection.exec('DELETE FROM events'));
      const [stored, inMemory] = [storedTimeline(database), createMemoryTimeline()].map((timeline) => {
        timeline.add(events.map((item) => ({ ...item, key: item.time })));
        return [timeline.query(asked), timeline.xprotectVersions(asked.since)];
      });
      expect(stored).toEqual(inMemory);
    }),
  );
});

test.each([
  ['Café', 'CAFE\u0301'],
  ['Cafe\u0301', 'café'],
])('%s is found by its other Unicode form, in memory and in the database', (title, search) => {
  const event = {
    key: 'a',
    time: isoTime(0),
    kind: 'install',
    subject: 'app',
    title,
    detail: '',
    state: 'info',
    version: null,
    routine: false,
  };
  for (const timeline of [
    createMemoryTimeline(),
    storedTimeline(openDatabase(join(scratchFolder(), 'a.db'), expect.unreachable)),
  ]) {
    timeline.add([event]);
    expect(timeline.query({ show: 'all', search, since: null, limit: null })).toMatchObject([{ title }]);
  }
});
