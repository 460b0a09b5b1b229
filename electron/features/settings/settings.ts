import * as z from 'zod/mini';
import type { SavedQuery } from '../../api/log-request';
import { preferencesSchema, type Preferences } from '../../api/settings';

export const storedSettingsSchema = z.partial(
  z.extend(preferencesSchema, {
    hasAnsweredWatchOffer: z.boolean(),
    acknowledged: z.record(z.string(), z.string()),
    efficiencyRules: z.array(z.string().check(z.startsWith('/'))),
    savedLogQueries: z.array(z.looseObject({ name: z.string(), predicate: z.string() })),
  }),
);

export interface Settings extends Preferences {
  hasAnsweredWatchOffer: boolean;
  /** From a check's id to the value that the user said "I know" to. */
  acknowledged: Record<string, string>;
  /** The path of each app that is always run on the slowest cores. */
  efficiencyRules: string[];
  savedLogQueries: SavedQuery[];
}

export const DEFAULT_SETTINGS: Settings = {
  checkEveryHours: 6,
  notifications: true,
  menuBarItem: false,
  menuBarGraph: false,
  openAtLogin: false,
  feed: null,
  offline: false,
  hasAnsweredWatchOffer: false,
  acknowledged: {},
  efficiencyRules: [],
  savedLogQueries: [],
};

export interface SettingsStore {
  read(): Settings;
  /** A function is called with the settings as earlier changes have left them. Throws a Refusal if it cannot write. */
  change(changes: Partial<Settings> | ((current: Settings) => Partial<Settings>)): Promise<void>;
}
