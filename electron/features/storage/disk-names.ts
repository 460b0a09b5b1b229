// Disks are called what their owners call them.
import type { Container, Disk } from '../../api/storage';
import { STARTUP_DISK } from '../../api/storage-wording';
import { joinWithAnd } from '../../base/text';
import { isBuiltIn, type UnnamedDisk } from './layout';

const MOST_VOLUMES_IN_A_NAME = 2;
const SHOWN_ROLES = new Set(['System', 'User', 'Backup']);

/** Where no mount point is known, a built-in disk with a Data volume is taken to be it. */
export function startupContainerOf(
  disks: readonly UnnamedDisk[],
  containers: readonly Container[],
): Container | undefined {
  return (
    containers.find(({ volumes }) => volumes.some(({ mountPoint }) => mountPoint === '/')) ??
    containers.find(
      (container) =>
        container.volumes.some(({ roles }) => roles.includes('Data')) &&
        disks.some((disk) => container.disks.includes(disk.device) && isBuiltIn(disk)),
    )
  );
}

function nameOf({ device, model }: UnnamedDisk, containers: readonly Container[]): string {
  const names = containers
    .filter(({ disks, system }) => disks.includes(device) && !system)
    // A partition that is not mounted may go by its format.
    .flatMap(({ kind, volumes }) => volumes.filter(({ mountPoint }) => kind === 'apfs' || mountPoint))
    .flatMap(({ name, roles }) => (name && roles.every((role) => SHOWN_ROLES.has(role)) ? name : []));
  const shown = names.length > MOST_VOLUMES_IN_A_NAME ? [names[0] ?? '', `${names.length - 1} more`] : names;
  return joinWithAnd(shown) || (model ?? device);
}

/** Disks that would share a name also get their model, or failing that their device. */
export function withNames(disks: readonly UnnamedDisk[], containers: readonly Container[]): Disk[] {
  const startup = startupContainerOf(disks, containers);
  const named = disks.map((disk) => ({
    ...disk,
    name: startup?.disks.includes(disk.device) ? STARTUP_DISK : nameOf(disk, containers),
  }));
  return named.map((disk) => {
    const twins = named.filter((other) => other !== disk && other.name === disk.name);
    if (twins.length === 0) return disk;
    const isOwnModel = disk.model !== null && twins.every(({ model }) => model !== disk.model);
    return { ...disk, name: `${disk.name} (${isOwnModel ? disk.model : disk.device})` };
  });
}
