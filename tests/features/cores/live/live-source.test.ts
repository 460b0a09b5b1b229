import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startLiveCores } from '../../../../electron/features/cores/live/live-source';
import { scratchFolder, writeDeep } from '../../../support/scratch';
import { countersAt, helloOf, INTEL } from './machines';

const print = (...messages) => messages.map((message) => `echo '${JSON.stringify(message)}'`).join('\n');
const ONE_SAMPLE = print(helloOf(INTEL), countersAt(INTEL, 0), countersAt(INTEL, 1));
const UNTIL_STDIN_CLOSES = 'while read -r line; do :; done';
const sources = [];

// Only the source's own timers are faked, so that no test waits on a clock or races one.
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
});
afterEach(() => {
  for (const source of sources.splice(0)) source.stop();
  vi.useRealTimers();
});

/** Starts a stand-in that runs `script`, or with none a helper that is missing. */
function start(script, { mode = 0o755, onEvent = () => undefined } = {}) {
  const folder = scratchFolder();
  const helperPath = join(folder, 'helper');
  if (script) writeDeep(helperPath, `#!/bin/sh\necho $$ > "$NOTES/pid"\n${script}\n`, mode);
  const emitter = new EventEmitter();
  const unread = [];
  const source = startLiveCores({
    helperPath,
    intervalMs: 1000,
    withProcesses: true,
    env: { NOTES: folder },
    onEvent(event) {
      unread.push(event);
      emitter.emit('event');
      onEvent(source);
    },
  });
  sources.push(source);
  async function next() {
    if (unread.length === 0) await once(emitter, 'event');
    return unread.shift();
  }
  return {
    source,
    helperPath,
    unread,
    next,
    note: (name) => readFileSync(join(folder, name), 'utf8').trim(),
  };
}

async function untilGone(pid) {
  for (;;) {
    try {
      process.kill(Number(pid), 0);
    } catch (error) {
      return error.code;
    }
    await setImmediate();
  }
}

test('samples flow, and stop leaves no process or timer', async () => {
  const { source, next, note, unread } = start(
    `echo "$@" > "$NOTES/args"\ntrap '' TERM\n${ONE_SAMPLE}\n${UNTIL_STDIN_CLOSES}`,
  );
  expect(await next()).toMatchObject({ kind: 'sample', sample: { clusters: [{ activeRatio: 0.25 }] } });
  expect(note('args')).toBe('sample --interval 1000 --processes');
  source.stop();
  expect(await untilGone(note('pid'))).toBe('ESRCH');
  expect([vi.getTimerCount(), unread]).toEqual([0, []]);
});

test('a helper that dies leaves a gap, and comes back with the pin', async () => {
  const { source, next } = start(`${ONE_SAMPLE}\nread -r line\necho "heard $line" >&2\nexit 3`);
  source.pin(77);
  for (let run = 0; run < 2; run += 1) {
    expect(await next()).toMatchObject({ kind: 'sample' });
    expect(await next()).toEqual({
      kind: 'gap',
      reason: 'Castellan’s measuring helper stopped with status 3: heard pin 77.',
    });
    vi.advanceTimersToNextTimer();
  }
});

test('a silent helper is ended and replaced', async () => {
  const { next, note } = start(`${ONE_SAMPLE}\n${UNTIL_STDIN_CLOSES}`);
  await next();
  vi.advanceTimersToNextTimer();
  expect(await next()).toEqual({ kind: 'gap', reason: 'Castellan’s measuring helper stopped answering.' });
  expect(await untilGone(note('pid'))).toBe('ESRCH');
  vi.advanceTimersToNextTimer();
  expect(await next()).toMatchObject({ kind: 'sample' });
});

test('a missing helper is named, and tried ever less often', async () => {
  const { next, helperPath, source } = start(null);
  source.pin(77);
  for (const waitMs of [250, 500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]) {
    expect((await next()).reason).toContain(`there is no program at ${helperPath}`);
    const beforeMs = Date.now();
    vi.advanceTimersToNextTimer();
    expect(Date.now() - beforeMs).toBe(waitMs);
  }
});

test('a helper that may not be run says so, and a stop from the listener is final', async () => {
  const { next } = start(ONE_SAMPLE, { mode: 0o644, onEvent: (source) => source.stop() });
  expect((await next()).reason).toContain('permission was denied');
  expect(vi.getTimerCount()).toBe(0);
});
