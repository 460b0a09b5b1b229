// Apart from `history.ts`, so that the window gets these without zod.
import type { HistoryEvent } from './history';

/** The subject of a kernel panic whose report points to no other developer's kext. */
export const NO_SUSPECT = 'kernel';

/** The ids of the kexts that a panic's report points to. */
export const suspectsOf = ({ kind, subject }: HistoryEvent): string[] =>
  kind === 'panic' && subject !== NO_SUSPECT ? subject.split(' ') : [];
