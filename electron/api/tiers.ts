/** What macOS calls the kinds of core, slowest first. No chip needs to have all three. */
export const TIER_NAMES = ['Efficiency', 'Performance', 'Super'] as const;

/** A cluster's name on screen, where it is a "group" of cores. JSON and CSV keep the name itself. */
export function groupTitle({ name, tier }: { name: string; tier?: string | null }): string {
  const [, letters] = /^(\w+)-Cluster$/.exec(name) ?? [];
  if (letters) return `${tier ?? 'Group'} (${letters})`;
  return name.replace(/^Cluster\b/, 'Group').replace(' (shared cluster)', '');
}
