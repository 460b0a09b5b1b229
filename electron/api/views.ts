/** In sidebar order, which is also the order of their ⌘-digit shortcuts. A heading starts a section. */
export const VIEWS = [
  { id: 'status', title: 'Status', heading: 'Protection and upkeep' },
  { id: 'xprotect', title: 'XProtect' },
  { id: 'storage', title: 'Storage' },
  { id: 'history', title: 'History' },
  { id: 'logs', title: 'Logs' },
  { id: 'items', title: 'Background Items', heading: 'Added by apps' },
  { id: 'extensions', title: 'Extensions' },
  { id: 'cores', title: 'Cores', heading: 'Speed' },
  { id: 'lab', title: 'Lab' },
] as const;

/** The table of many snapshots is in the sidebar only while one is open. */
export const FLEET_VIEW = { id: 'fleet', title: 'All Macs' } as const;

export type ViewId = (typeof VIEWS)[number]['id'] | typeof FLEET_VIEW.id;
