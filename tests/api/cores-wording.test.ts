import { expect, test } from 'vitest';
import { COLUMNS } from '../../electron/api/cores-columns';
import { answerOf } from '../../electron/api/cores-wording';
import { groupTitle } from '../../electron/api/tiers';
import { countInWords, memorySize } from '../../electron/api/units';
import { timeTicks } from '../../src/views/cores/time-labels';
import { processOf } from '../support/cores';

const ULTRA = [
  'Efficiency 1',
  'Performance 1',
  'Performance 2',
  'Efficiency 2',
  'Performance 3',
  'Performance 4',
].map((name) => ({ name, tier: name.slice(0, -2), cpus: Array.from({ length: name[0] === 'E' ? 4 : 6 }) }));

function answer(loads, processes = null, figures = {}, isPresent = true) {
  const known = ULTRA.map(({ name }, index) => [`${name} active_ratio`, loads[index]]);
  const moment = { figures: { ...Object.fromEntries(known), ...figures }, processes };
  return answerOf(ULTRA, moment, isPresent);
}
const said = (...args) => answer(...args).sentences.join(' ');

test.each([
  [[0.98, 0.98, 0.98, 0.98, 0.98, 0.98], 'The 32 cores are 98% active. Every group of cores is busy.'],
  [[0.1, 0.9, 0, 0, 0, 0], 'The 32 cores are 18% active. Most of the work is on the Performance 1 cores.'],
  [[0, 0.5, 0.5, 0, 0.5, 0], 'The 32 cores are 28% active. Most of the work is on the Performance cores.'],
  [[0.75, 0.5, 0.5, 0.75, 0, 0], 'The 32 cores are 38% active.'],
  [[0.05, 0, 0, 0, 0, 0], 'The 32 cores are 1% active.'],
  [[undefined, 1, 0, 0, 0, 0], 'The 28 measured cores are 21% active.'],
])('"most" is said only of more than half: %j', (loads, sentence) => {
  expect(said(loads)).toBe(sentence);
});

test('a heavy process leads, a light one follows, and the past is told in the past tense', () => {
  const loads = [0.1, 0.5, 0, 0, 0, 0];
  expect(answer(loads, [processOf('Dr. Render', 3)]).sentences[0]).toBe(
    'Dr. Render is the busiest process, using 3 cores.',
  );
  expect(said([0.05, 0, 0, 0, 0, 0], [processOf('Mail', 0.04)], {}, false)).toBe(
    'The 32 cores were 1% active. Mail was the busiest listed process, using 4% of one core.',
  );
  expect(
    answer(
      [0, 0.3, 0, 0, 0, 0],
      [processOf('cc', 0.7), processOf('Game', 0.5, { gpuRatio: 0.9 }), processOf('x', 0.6)],
    ).sentences[0],
  ).toBe('Game is the busiest process, using 90% of the graphics processor.');
});

test('the sum of the processes that ended is not called a process', () => {
  const ended = processOf('Processes that ended', 3, { pid: -1 });
  expect(answer([0, 0.5, 0, 0, 0, 0], [ended]).sentences[0]).toBe('Processes that ended used 3 cores.');
});

test('no process is blamed for a load that the list does not explain', () => {
  expect(said([1, 1, 1, 0, 0, 0], [processOf('Mail', 0.3)])).toBe(
    'The 32 cores are 50% active. Most of the work is done by processes that are not listed. ' +
      'Mail is the busiest listed process, using 30% of one core.',
  );
});

test('a process is not called the busiest of all while one that macOS hides could be busier', () => {
  const [headline] = answer(
    [0.5, 0, 0, 0, 0, 0],
    [processOf('Mail', 0.6), processOf('Notes', 0.5)],
  ).sentences;
  expect(headline).toBe('Mail is the busiest listed process, using 60% of one core.');
});

test('heat and short memory are named, and nothing is said when no load is known', () => {
  const figures = { [COLUMNS.thermal]: 2, [COLUMNS.memoryPressure]: 2, [COLUMNS.cpuPowerW]: 0.003 };
  expect(answer([0, 0, 0, 0, 0, 0], null, figures)).toEqual({
    state: 'warn',
    advice: 'To free some memory, quit apps that you are not using.',
    sentences: [
      'The 32 cores are 0% active, drawing 3 mW of power.',
      'The computer is hot, which can slow it down.',
      'The computer is critically short of memory.',
    ],
  });
  expect(answer([])).toBeNull();
});

test('ticks are round, down to a file of a few milliseconds', () => {
  const labels = (fromMs, toMs) => timeTicks({ fromMs, toMs }, null, 4).map(({ label }) => label);
  expect(labels(130, 1870)).toEqual(['0.5 s', '1 s', '1.5 s']);
  expect(labels(0, 11)).toEqual(['0 s', '0.005 s', '0.01 s']);
  expect(labels(100_000, 400_000)).toEqual(['2 min', '4 min', '6 min']);
  const noon = new Date(2026, 2, 1, 12).getTime();
  expect(timeTicks({ fromMs: 7000, toMs: 67_000 }, noon, 2).map(({ label }) => label)).toEqual([
    '12:00:30',
    '12:01:00',
  ]);
});

test('memory reads as Activity Monitor shows it', () => {
  expect([0, 1010, 2 ** 20 * 381, 2 ** 34].map(memorySize)).toEqual(['0 B', '0.986 kB', '381 MB', '16 GB']);
});

test.each([
  ['heat', [0, 0, 0, 0, 0, 0], null, { [COLUMNS.thermal]: 2 }, /room to cool/],
  ['hidden work', [1, 1, 1, 0, 0, 0], [processOf('Mail', 0.3)], {}, /Activity Monitor/],
  ['a heavy process', [0, 0.5, 0, 0, 0, 0], [processOf('cc', 3)], {}, /quit its app/],
  ['little work', [0.05, 0, 0, 0, 0, 0], null, {}, /processor is free/],
  ['cores that were not measured', [undefined, 0, 0, 0, 0, 0], null, {}, /^If the computer is slow/],
])('the advice fits %s', (_, loads, processes, figures, advice) => {
  expect(answer(loads, processes, figures).advice).toMatch(advice);
});

test('groups of cores and large counts are named in plain words', () => {
  const groups = [
    { name: 'P0-Cluster', tier: 'Performance' },
    { name: 'Cluster 2' },
    { name: 'Super (shared cluster)' },
  ];
  expect(groups.map(groupTitle)).toEqual(['Performance (P0)', 'Group 2', 'Super']);
  expect([0, 999.9e6, 2.5e12].map(countInWords)).toEqual(['0', '1 billion', '2.5 trillion']);
});
