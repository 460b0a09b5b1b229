import type { Check } from './status';

export const HIDDEN_BY_OPENCORE = 'This Mac starts through OpenCore, which hides the real firmware version.';

/** Skipped because this Mac has no such thing. A check that a profile ignores, or that Castellan cannot see or compare, is not. */
export const doesNotApply = ({ id, state, reason, installed, summary }: Check): boolean =>
  state === 'skipped' &&
  !reason &&
  !installed &&
  summary !== HIDDEN_BY_OPENCORE &&
  // Before macOS 15 the scans exist, but macOS does not report on them.
  id !== 'xprotect-scans';
