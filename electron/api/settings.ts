import * as z from 'zod/mini';

export const preferencesSchema = z.object({
  /** 0 is never. */
  checkEveryHours: z.number().check(z.minimum(0), z.maximum(24 * 7)),
  notifications: z.boolean(),
  menuBarItem: z.boolean(),
  menuBarGraph: z.boolean(),
  openAtLogin: z.boolean(),
  /** A mirror's URL or absolute folder. Null for the public feeds. */
  feed: z.nullable(z.string().check(z.maxLength(2048))),
  offline: z.boolean(),
});

export const preferencesChangeSchema = z.partial(preferencesSchema);

export type Preferences = z.infer<typeof preferencesSchema>;

export interface SettingsView {
  preferences: Preferences;
  /** The names of those that a configuration profile decides. */
  locked: string[];
  /** The names of those that a flag decides until Castellan quits. `preferences` has the flag's value. */
  setByFlag: string[];
  canOpenAtLogin: boolean;
}

/** The switches that the offer to keep watch turns on. */
export type WatchSetting = 'menuBarItem' | 'openAtLogin' | 'notifications';
