// An area is a part of the Mac that is read and then judged. `features/areas.ts` says how.
import type { Finding } from './finding';
import type { ItemReport } from './items';
import type { KextReport } from './kexts';
import type { Results } from './status';
import type { StorageReport } from './storage';
import type { ViewId } from './views';

export const AREA_IDS = ['security', 'kexts', 'items', 'storage', 'access'] as const;
export type AreaId = (typeof AREA_IDS)[number];

/** What each area's own view draws. */
export interface AreaReports {
  security: Results;
  kexts: KextReport;
  items: ItemReport;
  storage: StorageReport;
  /** By check. Only Status shows them. */
  access: Record<string, Omit<Finding, 'id' | 'title' | 'essential'>>;
}

/** The view that has an area's details, and its badge. Status has every area's verdicts. */
export const VIEW_OF_AREA: Record<AreaId, ViewId> = {
  security: 'status',
  kexts: 'extensions',
  items: 'items',
  storage: 'storage',
  access: 'status',
};

/** Until it has finished, `value` is what has been read so far, or else the last reading. */
export type ReadState<Value> =
  | { stage: 'idle'; value: null }
  | { stage: 'reading'; value: Value | null; note: string | null }
  | { stage: 'stopped'; value: Value | null }
  | { stage: 'failed'; value: null; cause: string }
  | { stage: 'finished'; value: Value };

export const IDLE = { stage: 'idle', value: null } as const;

export type AreaStates = { [Id in AreaId]: ReadState<AreaReports[Id]> };
