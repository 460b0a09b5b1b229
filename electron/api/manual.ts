import type { ViewId } from './views';

export type ManualTopic = ViewId | 'settings';

/** Where Help opens for each view. */
export const MANUAL_PAGES: Record<ManualTopic, string> = {
  status: 'using.html',
  xprotect: 'xprotect.html',
  storage: 'storage.html',
  history: 'using.html#history',
  logs: 'logs.html',
  items: 'background-items.html',
  extensions: 'extensions.html',
  cores: 'cores.html',
  lab: 'lab.html',
  fleet: 'audits.html#in-the-window',
  settings: 'using.html#settings',
};

export const MANUAL_TOPICS = Object.keys(MANUAL_PAGES) as [ManualTopic, ...ManualTopic[]];
