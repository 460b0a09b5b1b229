import { shorten } from '../../../base/text';
import type { BootPolicy } from '../../../macos/ibridge';
import { evidenceOf } from '../../readings/reading';
import { couldNotTell, defineCheck, skipped } from '../check';
import { isVirtualMachine, kindOf, MACHINE_FACTS } from '../machine';
import { START_IN_RECOVERY } from '../recovery';

const LOWERED: Record<Exclude<BootPolicy, 'full'>, { state: 'warn' | 'fail'; name: string }> = {
  reduced: { state: 'warn', name: 'Reduced Security' },
  medium: { state: 'warn', name: 'Medium Security' },
  permissive: { state: 'fail', name: 'Permissive Security' },
  none: { state: 'fail', name: 'No Security' },
};

const LESS_STRICT = 'The Mac is less strict than usual about which system software it starts.';
const USUAL_CAUSE =
  'This is usually chosen for an app that needs a kernel extension (a driver that it adds to macOS).';

export const secureBoot = defineCheck({
  id: 'secure-boot',
  title: 'Secure boot',
  group: 'protections',
  purpose:
    'Secure boot checks macOS each time the Mac starts. At its usual setting, Full Security, the Mac starts only a system that Apple has approved for it.',
  risk: 'protection-off',
  impact: LESS_STRICT,
  needs: MACHINE_FACTS,
  judge(facts) {
    const { hardware, bridge, t2BootPolicy, isVirtual } = facts;
    const kind = kindOf(facts);
    if (isVirtualMachine(facts))
      return skipped('A virtual machine does not have this protection.', evidenceOf(hardware, isVirtual));
    if (kind === 'intel')
      return skipped('Intel Macs without a T2 chip do not have this protection.', hardware.evidence);

    const inNvram = kind === 'apple-silicon' ? null : t2BootPolicy;
    const evidence = inNvram ? evidenceOf(bridge, inNvram) : bridge.evidence;
    const policy = bridge.value?.secureBoot ?? inNvram?.value;
    if (policy === 'full')
      return {
        state: 'pass',
        summary: 'Full Security, so the Mac starts only a system that Apple has approved.',
        evidence,
      };
    if (policy) {
      const text = `${START_IN_RECOVERY}, open Startup Security Utility and choose Full Security. On Apple silicon, that stops kernel extensions (drivers that some apps add to macOS) from loading, so first make sure that no disk or device depends on one.`;
      return {
        state: LOWERED[policy].state,
        summary: `Secure boot is set to ${LOWERED[policy].name}.`,
        ...(policy === 'reduced' && { impact: `${LESS_STRICT} ${USUAL_CAUSE}` }),
        advice: { text },
        evidence,
      };
    }
    const printed = bridge.value?.secureBootText;
    if (printed)
      return couldNotTell({ cause: `the setting “${shorten(printed, 80)}” was not recognised`, evidence });
    const probe = kind === 'intel-t2' ? t2BootPolicy : bridge;
    return couldNotTell({
      cause: probe.ok ? 'macOS did not report the setting' : probe.cause,
      evidence,
    });
  },
});
