// The traces are made up, and their limits are model-labelled.
import { expect, test } from 'vitest';
import { judgeLimit } from '../../../electron/features/lab/job/limit';
import { traceOfReport } from '../../../electron/features/lab/job/trace-of-report';

const MB = 1e6;
const STEP_NS = 0.1e9;

/** Ten seconds that go round `phases`. Each has cores, shares of the time, and megabytes a second. */
function traceOf(phases, { steps = 100, ...report } = {}) {
  const points = [{ elapsedNs: 0 }];
  for (let step = 0; step < steps; step += 1) {
    const phase = phases[Math.floor(step / 10) % phases.length];
    const { busy = 0, wanted = busy, running = Math.min(wanted, 1), blocked = 0, seen = busy } = phase;
    const { read = 0, write = 0, cached = 0, piped = 0 } = phase;
    const gains = {
      elapsedNs: STEP_NS,
      cpuNs: busy * STEP_NS,
      ownCpuNs: seen * STEP_NS,
      readyThreadNs: wanted * STEP_NS,
      runningNs: running * STEP_NS,
      blockedNs: blocked * STEP_NS,
      deviceRead: (read * MB) / 10,
      deviceWritten: (write * MB) / 10,
      allRead: ((read + cached + piped) * MB) / 10,
      allWritten: ((write + piped) * MB) / 10,
    };
    const before = points.at(-1);
    points.push(
      Object.fromEntries(Object.entries(gains).map(([name, gain]) => [name, (before[name] ?? 0) + gain])),
    );
  }
  return traceOfReport({ inheritsBytes: true, points, ...report });
}

const onDisk = { busy: 0.1, blocked: 0.9 };

test.each([
  ['one busy thread', 'one-core', 8, [{ busy: 1, read: 30, write: 10 }], /about one core/],
  ['one thread on a computer with one core', 'one-core', 1, [{ busy: 1 }], /1.0 of 1 core busy/],
  ['one thread beside a little other work', 'one-core', 2, [{ busy: 0.75, wanted: 1 }], /100%/],
  ['every core', 'all-cores', 8, [{ busy: 7.6, wanted: 16 }], /7.6 of 8 cores/],
  ['reading', 'read', 8, [{ ...onDisk, read: 120, write: 5 }], /90% of the time, while reading 120 MB\/s/],
  ['a copy of cached files', 'write', 8, [{ ...onDisk, cached: 80, write: 80 }], /writing 80 MB\/s/],
  ['small writes that are each flushed', 'write', 8, [{ ...onDisk, write: 0.8 }], /writing 800 kB\/s/i],
  ['sleeping and writing a little', 'waiting', 8, [{ busy: 0.02, blocked: 0.03, write: 1 }], /95%/],
  ['a starved thread', 'unclear', 8, [{ busy: 0.1, wanted: 1 }], /ready to use 1.0 cores but got 0.1/],
  ['eight threads that get one core', 'unclear', 8, [{ busy: 1, wanted: 8 }], /other work/],
  ['two of eight cores', 'unclear', 8, [{ busy: 2 }], /not all of them/],
  ['threads that each mostly sleep', 'unclear', 8, [{ busy: 1, running: 0.68 }], /No one thing/],
  ['computing, then writing', 'unclear', 8, [{ busy: 1 }, { ...onDisk, write: 100 }], /No one thing/],
  ['writing, then sleeping', 'unclear', 8, [{ blocked: 1, write: 100 }, {}], /No one thing/],
  ['computing, then sleeping', 'unclear', 8, [{ busy: 1 }, {}], /No one thing/],
  ['one thread, then many', 'unclear', 2, [{ busy: 1 }, { busy: 2, wanted: 16 }], /not all of them/],
  ['every core, then sleeping', 'unclear', 2, [{ busy: 2 }, {}], /No one thing/],
  ['a copy', 'unclear', 8, [{ ...onDisk, read: 100, write: 100 }], /either could be/],
  ['writes that only reach the cache', 'unclear', 8, [{ busy: 1, write: 1500 }], /not yet on the disk/],
  ['reading in the background', 'unclear', 8, [{ busy: 0.05, read: 400 }], /in the background/],
  ['being held up with no bytes', 'unclear', 8, [onDisk], /network volume/],
])('%s is %s', (_, limit, coreCount, phases, evidence) => {
  const verdict = judgeLimit(traceOf(phases), coreCount);
  expect(verdict.limit).toBe(limit);
  expect(verdict.evidence.join(' ')).toMatch(evidence);
  expect(verdict.wouldNotHelp.length > 0).toBe(limit !== 'unclear');
});

test('a brief job, and one that is partly hidden, are not judged', () => {
  expect(judgeLimit(traceOf([{ busy: 1 }], { steps: 4 }), 8).evidence[0]).toMatch(/too brief/);
  expect(judgeLimit(traceOf([{}], { hidden: true }), 8).evidence[0]).toMatch(/could not be watched/);
});

test('a Mac’s bytes are a lower bound, and unknown when brief processes did the work', () => {
  const onMac = (seen) => judgeLimit(traceOf([{ ...onDisk, seen, write: 50 }], { inheritsBytes: false }), 8);
  expect(onMac(0.1).evidence).toContain('The job read 0 B from disk and wrote at least 500 MB.');
  expect(onMac(0.01)).toMatchObject({
    limit: 'unclear',
    evidence: expect.arrayContaining(['How much the job read and wrote is not known.']),
  });
});

test.each([
  [{ cached: 50, write: 20 }, true],
  [{ read: 50 }, false],
  [{ piped: 50 }, null],
  [{ cached: 0.5 }, null],
])('with %o, that a cache served the reads is %s', (rates, wasCached) => {
  expect(judgeLimit(traceOf([{ busy: 1, ...rates }]), 8).wasCached).toBe(wasCached);
});
