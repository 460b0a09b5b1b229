import type { MacSummary } from '../../api/status';
import { majorOf } from '../../base/version';
import type { Argv } from '../../host/host';
import { BUNDLES, infoPlistOf } from '../../macos/bundles';
import { BRIDGE } from '../../macos/ibridge';
import { OPENCORE_VERSION, T2_BOOT_POLICY } from '../../macos/nvram';
import { SYSTEM_VERSION_PLIST } from '../../macos/sw-vers';
import { IS_APPLE_SILICON } from '../../macos/sysctl';
import { profilerCommand } from '../../macos/system-profiler';
import { FIRST_MACOS_WITH_XPROTECT_TOOL, XPROTECT } from '../../macos/xprotect';
import { keyOf, type Call } from './calls';

const FILES_OF_EVERY_MAC = [
  infoPlistOf(BUNDLES.legacyXProtect),
  infoPlistOf(BUNDLES.remediator),
  SYSTEM_VERSION_PLIST,
];

/** Why a call that gave nothing is no fault on this Mac. What is not known about the Mac excuses nothing. */
export function excuseFor({ kind, target, error }: Call, mac: MacSummary): string | null {
  const is = (argv: Argv): boolean => keyOf(argv) === keyOf(target);
  const [path] = target;
  const isIntel = mac.kind === 'intel' || mac.kind === 'intel-t2';
  const lacksXProtectTool = mac.macos !== null && majorOf(mac.macos) < FIRST_MACOS_WITH_XPROTECT_TOOL;

  if (lacksXProtectTool && (path === XPROTECT || path === infoPlistOf(BUNDLES.newXProtect)))
    return `only in macOS ${FIRST_MACOS_WITH_XPROTECT_TOOL} and later`;
  if (is(T2_BOOT_POLICY) && (mac.virtual || mac.kind === 'intel' || mac.kind === 'apple-silicon'))
    return 'only for Macs with a T2 chip';
  if (is(OPENCORE_VERSION) && mac.kind === 'apple-silicon') return 'OpenCore is for Intel Macs';
  if (is(IS_APPLE_SILICON) && isIntel) return 'only for Macs with Apple silicon';
  if (is(BRIDGE) && (mac.virtual || mac.kind === 'intel')) return 'this Mac has no security chip';
  if (is(profilerCommand('SPUSBHostDataType')) && mac.macos !== null && majorOf(mac.macos) < 26)
    return 'only in macOS 26 and later';
  if (kind === 'file' && error === 'ENOENT' && !FILES_OF_EVERY_MAC.includes(path))
    return 'not present on every Mac';
  return null;
}
