import type { Kext, KextReport } from '../../api/kexts';
import type { Host } from '../../host/host';
import { IS_APPLE_SILICON, parseFlag } from '../../macos/sysctl';
import { readCommand } from '../readings/reading';
import { readOpenCore } from '../readings/system';
import { forbiddenBy, readPolicy } from '../settings/policy';
import { readBridge } from '../status/facts';
import { hasAppleId } from '../software/names';
import { judgeBundles, type JudgedBundle } from './ownership';
import { readQuarantine, type Entry } from './removal/quarantine';
import { removalsOf } from './removal/stage';
import { kextRows } from './rows';
import { avoidClosedPlaces } from '../items/scan/context';
import { findBundles } from './scan/bundles';
import { readKernelState, type KernelState } from './scan/kernel';
import { paced, type ScanOptions } from '../software/scanning';
import { describeGaps, isKext } from '../software/walk';
import { answerOf, bootSecurityOf } from './summary';
import { readSystemExtensions } from './system-extensions';

export interface KextScan {
  report: KextReport;
  judged: JudgedBundle[];
  entries: Entry[];
  kernel: KernelState;
  foundAllBundles: boolean;
}

export async function scanKexts(machine: Host, options: ScanOptions = {}): Promise<KextScan> {
  const { signal, onProgress } = options;
  const host = paced(machine, signal);
  onProgress?.('Looking for extensions');
  const [{ host: careful, applications }, kernel, openCore, chip, bridge, quarantine] = await Promise.all([
    avoidClosedPlaces(host, signal),
    readKernelState(host, signal),
    readOpenCore(host, signal),
    readCommand(host, { argv: IS_APPLE_SILICON, parse: ({ stdout }) => parseFlag(stdout), signal }),
    readBridge(host, signal),
    readQuarantine(host),
  ]);
  const auxPaths = (kernel.auxMembers ?? [])
    .filter(({ id, path }) => !hasAppleId(id) && isKext(path))
    .map(({ path }) => path);
  const [{ bundles, gaps, complete: foundAllBundles }, systemExtensions] = await Promise.all([
    findBundles(host, applications, auxPaths, signal),
    readSystemExtensions(careful, applications, signal),
  ]);
  onProgress?.('Reading what was installed with each extension');
  const judged = await judgeBundles(careful, bundles, applications, openCore, options);
  // Intel Macs do not have that sysctl, but only Apple silicon reports this policy.
  const isAppleSilicon =
    chip.value ??
    (bridge.ok
      ? bridge.value.ssv !== null || (bridge.value.secureBootText !== null && !bridge.value.hasT2)
      : null);
  const policy = await readPolicy(host);
  const forbidden = policy.allowsKextRemoval ? null : forbiddenBy(policy, 'Removing kernel extensions');
  const rows = kextRows(judged, { kernel, applications, isAppleSilicon }).map((row) => ({
    ...row,
    cannotRemove: row.cannotRemove ?? forbidden,
  }));
  const removals = await removalsOf(host, { entries: quarantine.entries, kernel, judged });
  signal?.throwIfAborted();

  const complete = foundAllBundles && systemExtensions.problems.length + quarantine.problems.length === 0;
  // A kext stays loaded until the restart, and its removal's row says so.
  const heldIds = quarantine.entries.flatMap(({ ids, main }) => (main.place === 'held' ? ids : []));
  const isAwaited = ({ id, path }: Kext): boolean => path === null && heldIds.includes(id);
  const findings = { kexts: rows.filter((row) => !isAwaited(row)), removals, complete };
  const report: KextReport = {
    schema: 1,
    ...answerOf(findings),
    ...findings,
    systemExtensions: systemExtensions.extensions,
    bootSecurity: bootSecurityOf(
      isAppleSilicon ? (bridge.value?.secureBoot ?? null) : null,
      rows,
      foundAllBundles && kernel.loaded.ok,
    ),
    problems: [
      ...describeGaps(gaps),
      ...(kernel.loaded.ok
        ? []
        : [`Castellan cannot tell which extensions are running, because ${kernel.loaded.cause}.`]),
      ...systemExtensions.problems,
      ...quarantine.problems,
    ],
  };
  return { report, judged, entries: quarantine.entries, kernel, foundAllBundles };
}
