import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SOFA_FILE } from '../../../electron/features/reference/files';
import { loadFromSnapshot } from '../../../electron/features/reference/snapshot-source';
import { knownEditions } from '../../../electron/features/snapshots/known-editions';
import { parseSnapshot } from '../../../electron/host/snapshot-format';
import { feedOfToday } from '../../support/feed-server';

const FEED = feedOfToday()[SOFA_FILE];
const texts = fc.constantFrom(
  FEED,
  FEED.replace(/\d{4}"/, '9999"'),
  `${FEED} `,
  FEED.slice(0, 99),
  ': ',
  '',
  'é\\"',
);
const stored = fc.record({ text: texts, fetchedAt: fc.constantFrom(null, '2026-08-01T00:00:00Z') });
// The label and the files come first, and can look like the place of the feed.
const snapshots = fc.record({
  label: fc.constantFrom('Mac', 'text', SOFA_FILE, `"${SOFA_FILE}`, '"text'),
  files: fc.dictionary(fc.constantFrom(SOFA_FILE, '/a'), fc.record({ text: texts }), { maxKeys: 2 }),
  reference: fc.dictionary(fc.constantFrom(SOFA_FILE, 'skint1.plist'), stored, { maxKeys: 2 }),
});
const savings = fc.constantFrom(
  (json) => Buffer.from(json),
  (json) => Buffer.from(`\uFEFF${json.replaceAll('\n', '\r\n')}`),
  (json) => Buffer.from(`\uFEFF${json}`, 'utf16le'),
  (json) => Buffer.from(json.slice(0, -3)),
);

function outcome(bytes, editions) {
  try {
    const snapshot = (editions?.parseSnapshot ?? parseSnapshot)(bytes, 'mac.json');
    return { snapshot, reference: loadFromSnapshot(snapshot, editions?.parseStoredFile) };
  } catch (error) {
    return error.message;
  }
}

const HEAD = { format: 'castellan-snapshot', version: 1, capturedAt: '2026-08-22T20:00:00Z', commands: [] };

test('a snapshot reads the same whatever was read before it', () => {
  const editions = knownEditions();
  fc.assert(
    fc.property(snapshots, savings, fc.nat(1), (snapshot, save, indent) => {
      const bytes = save(JSON.stringify({ ...HEAD, ...snapshot }, null, indent));
      expect(outcome(bytes, editions)).toEqual(outcome(bytes));
    }),
    { numRuns: 600 },
  );
});

test('an edition is parsed once, and keeps the date of each snapshot', () => {
  const editions = knownEditions();
  const [first, second] = ['2026-08-01T00:00:00Z', '2026-08-02T00:00:00Z'].map((fetchedAt) => {
    const snapshot = { ...HEAD, files: {}, reference: { [SOFA_FILE]: { text: FEED, fetchedAt } } };
    return outcome(Buffer.from(JSON.stringify(snapshot)), editions).reference.files[0];
  });
  expect(second.sofa.lines).not.toEqual([]);
  expect(second.sofa).toBe(first.sofa);
  expect([first.asOf, second.asOf]).toEqual(['2026-08-01T00:00:00Z', '2026-08-02T00:00:00Z']);
});
