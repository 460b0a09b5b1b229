import { describe, expect, test } from 'vitest';
import { FIRST_QUERY, queried } from '../../electron/api/fleet-query';
import { reportOfMacs } from '../../electron/api/fleet-totals';
import { unreadableRow } from '../../electron/features/fleet/row';
import { writeShown } from '../../electron/features/fleet/shown-formats';

const CHECKS = [
  { id: 'macos', title: 'macOS', area: 'security' },
  { id: 'filevault', title: 'FileVault', area: 'security' },
];
const mac = (name, state, [macos, filevault], changes) => ({
  ...unreadableRow(`/macs/${name}.json`, 'A headline,\nwith "two" lines.', []),
  name,
  state,
  isReadable: true,
  checks: { macos, filevault },
  ...changes,
});
const change = (name) => ({ name, file: `/macs/${name}.json`, check: 'filevault', from: 'pass', to: 'fail' });
const REPORT = reportOfMacs(
  {
    scope: 'all',
    createdAt: '2026-09-01T00:00:00Z',
    sources: ['/macs'],
    emptyFolders: [],
    unreadFolders: [],
    feed: null,
    checks: CHECKS,
    comparison: {
      since: ['/earlier'],
      better: [],
      worse: [change('Mac 10'), change('Zoe\u0308')],
      unclear: [],
      newMacs: [],
      missingMacs: [{ name: 'Gone', file: '/earlier/gone.json' }],
      outOfOrder: [],
      unreadable: [],
    },
  },
  [
    mac('Mac 10', 'fail', ['fail', 'fail'], {
      macos: '15.10',
      serialNumber: 'C02ABC',
      exposure: { days: 40, releases: 2, cves: 9, exploited: 1 },
    }),
    unreadableRow('/macs/cut.json', 'It is cut short.', ['macos', 'filevault']),
    mac('Zoe\u0308', 'warn', ['pass', 'warn'], { macos: '15.9', hostName: 'Straße.example' }),
    mac('Mac 9', 'pass', ['pass', 'pass'], { macos: '26.1', model: 'Mac16,11' }),
  ],
);
const shown = (changes) => queried(REPORT, { ...FIRST_QUERY, ...changes });
const names = (changes) => shown(changes).macs.map(({ name }) => name.normalize());

test.each([
  [{ search: 'ZOË' }, ['Zoë']],
  [{ search: 'zoe\u0308' }, ['Zoë']],
  [{ search: 'strasse' }, ['Zoë']],
  [{ search: ' c02a  15.10 ' }, ['Mac 10']],
  [{ search: 'mac16,' }, ['Mac 9']],
  [{ search: '.*' }, []],
  [{ state: 'unknown' }, ['cut.json']],
  [{ check: { id: 'filevault', is: 'flagged' } }, ['Mac 10', 'Zoë']],
  [{ check: { id: 'filevault', is: 'not-pass' } }, ['Mac 10', 'cut.json', 'Zoë']],
  [{ check: { id: 'filevault', is: 'pass' } }, ['Mac 9']],
  [{ check: { id: 'macos', is: 'pass' }, state: 'warn' }, ['Zoë']],
])('%j leaves %j', (query, expected) => expect(names(query)).toEqual(expected));

test.each([
  [{ field: 'state' }, true, ['Mac 10', 'cut.json', 'Zoë', 'Mac 9']],
  [{ field: 'name' }, false, ['cut.json', 'Mac 9', 'Mac 10', 'Zoë']],
  [{ field: 'macos' }, false, ['Zoë', 'Mac 10', 'Mac 9', 'cut.json']],
  [{ field: 'macos' }, true, ['Mac 9', 'Mac 10', 'Zoë', 'cut.json']],
  [{ field: 'days' }, false, ['Zoë', 'Mac 9', 'Mac 10', 'cut.json']],
  [{ checkId: 'filevault' }, false, ['Mac 9', 'Zoë', 'cut.json', 'Mac 10']],
])('by %j, descending %s, the order is %j', (sortBy, isDescending, expected) =>
  expect(names({ sortBy, isDescending })).toEqual(expected),
);

test('a filter narrows the totals and the changes, but keeps the missing Macs', () => {
  const { checks, comparison } = shown({ search: 'mac ', state: 'fail' });
  expect(checks[1].totals).toMatchObject({ fail: 1, pass: 0, warn: 0, unknown: 0 });
  expect(comparison).toMatchObject({ worse: [{ name: 'Mac 10' }], missingMacs: [{ name: 'Gone' }] });
});

describe('an export', () => {
  const query = { ...FIRST_QUERY, check: { id: 'filevault', is: 'flagged' } };
  const note = 'Filtered to 2 of 4 Macs. FileVault: Problem, warning or note.';

  test.each(['text', 'csv', 'changes', 'json', 'html'])(
    'as %s says that it is filtered, only when it is',
    (format) => {
      expect(writeShown(REPORT, query, format)).toContain(note);
      expect(writeShown(REPORT, query, format)).not.toContain('Mac 9');
      expect(writeShown(REPORT, { ...FIRST_QUERY, search: ' ' }, format)).not.toContain('Filtered');
    },
  );

  test('as CSV has the note as one more column', () => {
    const [heading, ...rows] = writeShown(REPORT, query, 'csv').split('\r\n').filter(Boolean);
    expect(heading).toMatch(/^\uFEFF"name",.*,"filter"$/);
    expect(rows.map((row) => row.endsWith(`,"${note}"`))).toEqual([true, true]);
  });

  test('as HTML keeps the search as text', () => {
    const text = writeShown(REPORT, { ...FIRST_QUERY, search: '<i>$&' }, 'html');
    expect(text).toMatch(/Search: “&(lt|#60);i&(gt|#62);\$&(amp|#38);”/);
  });
});
