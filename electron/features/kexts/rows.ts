import { posix } from 'node:path';
import type { Kext } from '../../api/kexts';
import { SYSTEM_FOLDER } from '../../host/machine';
import type { LoadedKext } from '../../macos/kmutil-loaded';
import { unread } from '../readings/reading';
import { nameOfKext, productOf, type Product } from './catalogue';
import { hasAppleId } from '../software/names';
import type { JudgedBundle } from './ownership';
import { kindOf, KINDS, risksDisks } from './purpose';
import type { Applications } from '../software/apps';
import type { KernelState } from './scan/kernel';
import { containerOf } from '../software/walk';
import { whyProtected } from './verdict';

const REMOVABLE_PLACES = /^\/(Library\/(Extensions|Filesystems|Application Support)|Applications)\//;
const VERDICT_ORDER: Kext['verdict'][] = ['orphan', 'unknown', 'owned', 'stale-copy', 'protected'];

export interface Surroundings {
  kernel: KernelState;
  applications: Applications;
  isAppleSilicon: boolean | null;
}

function whyNotRemovable({ bundle, verdict, reasons }: JudgedBundle): string | null {
  const { path, signature, isLink, installed } = bundle;
  if (verdict === 'protected') return `Apple manages this extension. ${reasons[0]}`;
  if (verdict === 'stale-copy') return null;
  const container = containerOf(path);
  if (container)
    return `This extension is inside ${container}, which would be damaged without it. Remove or uninstall the whole of ${posix.basename(container)} instead.`;
  if (isLink) return 'This is only a link to an extension, and Castellan moves only real files.';
  if (!installed) return 'The extension’s original file could not be read.';
  if (!REMOVABLE_PLACES.test(path) || path.startsWith(`${SYSTEM_FOLDER}/`))
    return `Castellan moves nothing out of ${posix.dirname(path)}.`;
  return signature.ok
    ? null
    : `This extension might be Apple’s, as its signature could not be read: ${signature.cause}.`;
}

function describe(id: string, path: string | null, product: Product | null, kind: Kext['kind']) {
  return {
    name: nameOfKext({ id, path }),
    kind,
    purpose: KINDS[kind].purpose,
    replacement: product?.replacement ?? null,
  };
}

function bundleRow(
  judged: JudgedBundle,
  plugIns: readonly JudgedBundle[],
  { kernel, applications, isAppleSilicon }: Surroundings,
): Kext {
  const { bundle, product, provenance, verdict, reasons, owner } = judged;
  const { id, path, info, signature, architectures, installed, staged } = bundle;
  const kind = kindOf(id, path, info, product);
  const family = [bundle, ...plugIns.map((plugIn) => plugIn.bundle)];
  const suits = (architecture: string): boolean | null =>
    architectures && (architectures.length === 0 || architectures.includes(architecture));
  const isLoaded = kernel.loaded.value?.some((loaded) => loaded.id === id);
  return {
    id,
    path,
    version: info?.version ?? info?.shortVersion ?? null,
    verdict,
    reasons: bundle.problem && !reasons.includes(bundle.problem) ? [...reasons, bundle.problem] : reasons,
    ...describe(id, path, product, kind),
    vendor: signature.value?.vendor ?? product?.vendor ?? (signature.value?.byApple ? 'Apple' : null),
    teamId: signature.value?.teamId ?? null,
    owner,
    architectures,
    runsOnThisMac: isAppleSilicon === null ? null : suits(isAppleSilicon ? 'arm64e' : 'x86_64'),
    runsOnAppleSilicon: suits('arm64e'),
    installed,
    staged,
    inAuxiliaryCollection: kernel.auxMembers?.some((member) => member.path === path) ?? null,
    // kmutil leaves out kexts with no code, though they may be at work.
    loaded: isLoaded || (architectures?.length === 0 ? null : (isLoaded ?? null)),
    diskRisk:
      risksDisks(kind) ||
      family.some((member) => risksDisks(kindOf(member.id, member.path, member.info, null))),
    uninstaller:
      provenance.uninstallers.find((app) => applications.apps.includes(app)) ?? product?.uninstaller ?? null,
    cannotRemove: whyNotRemovable(judged),
  };
}

function bundlelessRow({ id, version }: LoadedKext, { kernel, isAppleSilicon }: Surroundings): Kext {
  const product = productOf(id);
  const kind = kindOf(id, null, null, product);
  const protection = whyProtected({ id, path: null, signature: unread('it has no bundle') }, false);
  return {
    id,
    path: null,
    version,
    verdict: protection ? 'protected' : 'unknown',
    reasons: [
      protection ??
        'This extension is running, but its file was not found. The file may have been removed since this Mac started, or the extension may come from a boot loader such as OpenCore.',
    ],
    ...describe(id, null, product, kind),
    vendor: product?.vendor ?? null,
    teamId: null,
    owner: protection && 'Apple',
    architectures: null,
    runsOnThisMac: true,
    runsOnAppleSilicon: isAppleSilicon || null,
    installed: null,
    staged: false,
    inAuxiliaryCollection: kernel.auxMembers?.some((member) => member.id === id) ?? null,
    loaded: true,
    diskRisk: risksDisks(kind),
    uninstaller: product?.uninstaller ?? null,
    cannotRemove: protection
      ? `Apple manages this extension. ${protection}`
      : 'There is no file to remove. If the file was deleted, run `sudo /usr/bin/kmutil rebuild` in Terminal and restart, and macOS will stop loading the extension.',
  };
}

export const plugInsOf = ({ bundle }: JudgedBundle, all: readonly JudgedBundle[]): JudgedBundle[] =>
  all.filter((other) => other.bundle.path.startsWith(`${bundle.path}/`));

/** Orphans first. */
export function kextRows(all: readonly JudgedBundle[], surroundings: Surroundings): Kext[] {
  const ids = new Set(all.map(({ bundle }) => bundle.id));
  const bundleless = (surroundings.kernel.loaded.value ?? []).filter(
    ({ id }) => !hasAppleId(id) && !ids.has(id),
  );
  const nested = all.filter(({ bundle }) => /\.kext\//i.test(bundle.path));
  return [
    ...all.map((judged) => bundleRow(judged, plugInsOf(judged, nested), surroundings)),
    ...bundleless.map((loaded) => bundlelessRow(loaded, surroundings)),
  ].sort((a, b) => VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict));
}
