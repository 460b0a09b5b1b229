import type { Kext } from '../../../api/kexts';
import { Refusal } from '../../../base/errors';
import { joinWithAnd } from '../../../base/text';
import type { Host } from '../../../host/host';
import { dependantsOf, type LoadedKext } from '../../../macos/kmutil-loaded';
import { isWholeMountList, MOUNT, parseMounts, type Mount } from '../../../macos/mount';
import { isHidden, mountsOfOtherDisks, needsFileSystemKext } from '../../../macos/mount-origin';
import { readCommand } from '../../readings/reading';
import { kindOf } from '../purpose';
import type { KextScan } from '../scan-kexts';
import { readLoaded } from '../scan/kernel';

const isWithin = (path: string, kext: Kext): boolean =>
  path === kext.path || path.startsWith(`${kext.path}/`);

/** Its own id, and those of its plug-ins. */
export const idsOf = (kext: Kext, { judged }: KextScan): string[] =>
  judged.filter(({ bundle }) => isWithin(bundle.path, kext)).map(({ bundle }) => bundle.id);

export function refuseIfLinked(leaving: readonly Kext[], scan: KextScan): void {
  const remaining = scan.judged.filter(
    ({ bundle }) => bundle.installed !== false && !leaving.some((kext) => isWithin(bundle.path, kext)),
  );
  for (const kext of leaving) {
    const ids = idsOf(kext, scan);
    const linkedInKernel = ids.flatMap((id) => dependantsOf(id, scan.kernel.loaded.value ?? []));
    const dependants = remaining.filter(
      ({ bundle }) =>
        linkedInKernel.includes(bundle.id) || bundle.info?.libraries.some((library) => ids.includes(library)),
    );
    if (dependants.length > 0) {
      const names = joinWithAnd(dependants.map(({ bundle }) => bundle.id));
      throw new Refusal(
        `${kext.id} cannot be removed while ${names} stays, which needs it in order to load. Remove them together, or neither.`,
      );
    }
  }
}

function mountsThatMayNeed(
  kext: Kext,
  { judged }: KextScan,
  mounts: readonly Mount[],
  loaded: readonly LoadedKext[] | undefined,
): Mount[] {
  const family = judged.map(({ bundle }) => bundle).filter(({ path }) => isWithin(path, kext));
  const plugIns = family.filter(({ path }) => path !== kext.path);
  const kinds = [kext.kind, ...plugIns.map(({ id, path, info }) => kindOf(id, path, info, null))];
  // kmutil leaves out kexts with no code, though they may be at work.
  const isAtWork = family.some(
    ({ id, architectures }) => architectures?.length === 0 || (loaded?.some((row) => row.id === id) ?? true),
  );
  // Nothing says which driver serves a disk. The startup disk is safe, as third-party kexts load after it.
  const drivesDisks = kext.kind !== 'file-system' || kinds.includes('storage');
  const onDisks = drivesDisks && isAtWork ? mountsOfOtherDisks(mounts) : [];
  return mounts.filter(
    (mount) => onDisks.includes(mount) || (kinds.includes('file-system') && needsFileSystemKext(mount)),
  );
}

const nameOf = (mount: Mount): string =>
  isHidden(mount) ? `${mount.path} (hidden from the Finder)` : mount.path;

/** Reads afresh, as it runs again after the user has connected their disks. */
export async function refuseIfMounted(host: Host, leaving: readonly Kext[], scan: KextScan): Promise<void> {
  const risky = leaving.filter(({ diskRisk }) => diskRisk);
  if (risky.length === 0) return;
  const [mounts, loaded] = await Promise.all([
    readCommand(host, {
      argv: MOUNT,
      parse: ({ stdout, exit }) => {
        const listed = parseMounts(stdout);
        return listed.length > 0 ? { listed, isWhole: exit === 0 && isWholeMountList(stdout) } : null;
      },
    }),
    readLoaded(host),
  ]);
  for (const kext of risky) {
    const volumes = mountsThatMayNeed(kext, scan, mounts.value?.listed ?? [], loaded.value).map(nameOf);
    if (volumes.length > 0) {
      throw new Refusal(
        `${joinWithAnd(volumes)} may depend on ${kext.id}. Make sure that you can do without the driver, or copy your files off, then eject the disk and try again.`,
      );
    }
  }
  if (mounts.value?.isWhole) return;
  const cause = mounts.ok ? 'mount’s answer could be read only in part' : mounts.cause;
  throw new Refusal(
    `A disk may depend on ${risky[0]?.id}, and Castellan cannot tell which disks are connected, because ${cause}.`,
  );
}
