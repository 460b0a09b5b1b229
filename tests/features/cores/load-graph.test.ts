import { expect, test } from 'vitest';
import { blankSample } from '../../../electron/api/cores';
import { HOUR_MS } from '../../../electron/api/format';
import { LiveHistory } from '../../../electron/features/cores/live-history';
import {
  barHeights,
  HEIGHT_PIXELS,
  loadBitmap,
  WIDTH_PIXELS,
} from '../../../electron/features/cores/load-bitmap';
import { busiestMoment, loadBars, presentLoad } from '../../../electron/features/cores/load-graph';

const START_MS = new Date(2026, 5, 1, 14, 0).getTime();
const clock = (minute) =>
  new Date(START_MS + minute * 60_000).toLocaleTimeString(undefined, { timeStyle: 'short' });

/** Two efficiency cores that are idle, and six performance cores. */
function watchedMac() {
  let tell;
  const mac = {
    nowMs: START_MS,
    run(seconds, activeRatio, processes = null) {
      const clusters = [
        { name: 'Efficiency', cpus: [0, 1], activeRatio: 0 },
        { name: 'Performance', cpus: [2, 3, 4, 5, 6, 7], activeRatio },
      ];
      for (let second = 0; second < seconds; second += 1) {
        mac.nowMs += 1000;
        tell({ kind: 'sample', sample: { ...blankSample(1000), clusters, processes }, problems: [] });
      }
    },
    fail(seconds) {
      tell({ kind: 'gap', reason: 'The helper stopped sending samples.' });
      mac.nowMs += seconds * 1000;
    },
    bars: () => loadBars(history.trace, mac.nowMs),
    present: () => presentLoad(history).join(' '),
    busiest: () => busiestMoment(history.trace, mac.nowMs),
  };
  const history = new LiveHistory({ listen: (listener) => (tell = listener) }, () => mac.nowMs);
  return mac;
}

test('a bar is the mean over all cores and two seconds, and is null where nothing was measured', () => {
  const mac = watchedMac();
  expect(mac.bars()).toEqual(Array(30).fill(null));
  mac.run(2, 0);
  mac.run(1, 1);
  mac.run(1, 0);
  mac.fail(4);
  mac.run(2, null);
  mac.run(2, 1);
  expect(mac.bars()).toEqual([...Array(24).fill(null), 0, 0.375, null, null, null, 0.75]);
  mac.fail(60);
  expect(mac.bars()).toEqual(Array(30).fill(null));
});

test('the picture tells a gap from an idle CPU, and has no colour', () => {
  const bitmap = loadBitmap(barHeights([null, 0, 0.5, 1, 1.2]));
  const inkOfBar = (bar) =>
    Array.from({ length: HEIGHT_PIXELS }, (_, y) => bitmap[(y * WIDTH_PIXELS + 4 + 2 * bar) * 4 + 3]).filter(
      (alpha) => alpha === 255,
    ).length;
  expect([0, 1, 2, 3, 4].map(inkOfBar)).toEqual([0, 2, 13, 24, 24]);
  expect(bitmap.every((byte, index) => index % 4 === 3 || byte === 0)).toBe(true);
});

test('the menu blames the process of the busiest moment, until that is an hour ago', () => {
  const mac = watchedMac();
  expect([mac.present(), mac.busiest()]).toEqual(['Taking the first measurement…', null]);
  const mail = [{ pid: 1, name: 'Mail', cpuRatio: 0.2, gpuRatio: null }];
  mac.run(600, 0.04, mail);
  mac.run(1, 1, [{ pid: 2, name: 'ffmpeg', cpuRatio: 5.8, gpuRatio: null }]);
  mac.run(600, 0.04, mail);
  expect(mac.present()).toMatch(/are 3% active.* Mail is the busiest/);
  const { lines, timeMs } = mac.busiest();
  expect(timeMs).toBe(START_MS + 600_500);
  expect(lines[0]).toBe(`The busiest moment since ${clock(0)} was at ${clock(10)}.`);
  expect(lines.join(' ')).toMatch(/ffmpeg was the busiest.* were 75% active/);

  mac.run(HOUR_MS / 1000 - 599, 0.04, mail);
  expect(mac.busiest().lines.join(' ')).toMatch(/^The busiest moment of the last hour .* were 3% active/);
});

test('during a gap the menu gives the cause, and not the last load', () => {
  const mac = watchedMac();
  mac.run(1, 1);
  mac.fail(3601);
  expect(mac.present()).toBe('The CPU is not being measured. The helper stopped sending samples.');
  expect(mac.busiest()).toBeNull();
});
