import { expect, test } from 'vitest';
import { doesNotApply, HIDDEN_BY_OPENCORE } from '../../electron/api/skips';
import { changeEvents } from '../../electron/features/history/events';

test.each([
  [{ id: 'filevault-recovery-key' }, true],
  [{ id: 'filevault', reason: 'ignored' }, false],
  [{ id: 'backup-encryption', reason: 'out-of-sight' }, false],
  [{ id: 'firmware', summary: HIDDEN_BY_OPENCORE }, false],
  [{ id: 'studio-display', installed: '26.3' }, false],
  [{ id: 'xprotect-scans' }, false],
])('skipped with %j: does not apply, and is routine only after an OK, is %s', (fields, expected) => {
  const check = { title: 'A check', state: 'skipped', checkedAt: '2026-08-22T20:00:00Z', ...fields };
  const isRoutineAfter = (state) => changeEvents(check, { state, installed: null, causes: [] })[0].routine;
  expect([doesNotApply(check), isRoutineAfter('pass'), isRoutineAfter('fail')]).toEqual([
    expected,
    expected,
    false,
  ]);
});
