import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareRules, describeChanges } from '../../../electron/features/rules/compare';

const rule = (name, family = null, hash = name) => ({ name, family, hash });
const rulesOf = (counts) =>
  Object.entries(counts).flatMap(([family, count]) =>
    Array.from({ length: count }, (_, index) => rule(`${family}_${index}`, family)),
  );

test('rules are matched by name, and then by body', () => {
  const before = [rule('Kept'), rule('Edited'), rule('Old', null, 'same'), rule('Gone')];
  const after = [
    rule('New', null, 'same'),
    rule('Twin', null, 'same'),
    rule('Edited', null, 'x'),
    rule('Kept'),
  ];
  expect(compareRules(before, [...after, { ...rule('Block'), isPrivate: true }])).toEqual({
    added: ['Twin'],
    removed: ['Gone'],
    changed: ['Edited'],
    renamed: [{ from: 'Old', to: 'New' }],
  });
});

test('the changes lead from the earlier names to the later, in any order', async () => {
  const sets = fc
    .dictionary(fc.constantFrom(...'ABCDEFG'), fc.constantFrom('x', 'y', 'z'))
    .map((bodies) => Object.entries(bodies).map(([name, hash]) => rule(name, null, hash)));
  await fc.assert(
    fc.property(sets, sets, (before, after) => {
      const changes = compareRules(before, after);
      const left = [...changes.removed, ...changes.renamed.map(({ from }) => from)];
      const kept = before.map(({ name }) => name).filter((name) => !left.includes(name));
      expect([...kept, ...changes.added, ...changes.renamed.map(({ to }) => to)].toSorted()).toEqual(
        after.map(({ name }) => name).toSorted(),
      );
      expect(compareRules(before.toReversed(), after.toReversed())).toEqual(changes);
    }),
  );
});

test.each([
  [
    [],
    rulesOf({ PIRRIT: 1, BUNDLORE: 5, DOLITTLE: 2, ADLOAD: 5 }),
    {},
    '5284 added 13 rules: 5 for Adload, 5 for Bundlore, 2 for Dolittle and 1 for Pirrit.',
  ],
  [[rule('A')], [rule('A')], { from: '5280' }, 'Compared with 5280, 5284 changed no rules.'],
  [[], [rule('A')], { noun: 'script rule' }, '5284 added 1 script rule for unnamed malware.'],
  [[], [rule('A'), rule('B', 'iWidget')], {}, '5284 added 2 rules: 1 for iWidget and 1 for unnamed malware.'],
  [
    [rule('A', 'ONE'), rule('B', 'TWO'), rule('C')],
    [rule('A', 'ONE', 'x'), rule('D', null, 'C')],
    {},
    '5284 changed 1 rule for One. It removed 1 rule for Two. It renamed 1 rule.',
  ],
  [
    [],
    rulesOf({ A: 3, B: 2, C: 2, D: 2, E: 2, F: 2, G: 1 }),
    {},
    '5284 added 14 rules: 3 for A, 2 for B, 2 for C, 2 for D, 2 for E and 3 for 2 other families.',
  ],
])('sentence %#', (before, after, wording, sentence) => {
  expect(describeChanges(before, after, { to: '5284', ...wording })).toBe(sentence);
});
