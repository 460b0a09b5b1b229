import type { HardwareKind } from '../../../macos/hardware';
import { APPLE_SILICON_FILE, SKINT_FILE } from '../../reference/files';
import { modelKey } from '../../reference/oakley';
import { defineCheck } from '../check';
import type { Claim, DatedReference } from '../expectation';
import { FIRMWARE_FACTS, firmwareDoesNotApply, intelClaim, judgeFirmware } from '../firmware-rules';
import { kindOf } from '../machine';

function appleSiliconClaims(reference: DatedReference, model: string): Claim[] {
  const key = (row: string): string => modelKey(row, 'iBootversion');
  return [
    reference.fromOakley(SKINT_FILE, 'mBoot1'),
    reference.fromOakley(APPLE_SILICON_FILE, key('mBoot1')),
    reference.fromOakley(APPLE_SILICON_FILE, key(model), key('other')),
  ];
}

export const firmware = defineCheck({
  id: 'firmware',
  title: 'Firmware',
  group: 'system',
  purpose:
    'Firmware is the built-in software that starts the Mac and then loads macOS. It is called iBoot on Apple silicon and EFI on Intel Macs, and is updated along with macOS.',
  needs: FIRMWARE_FACTS,
  judge(facts) {
    const kind = kindOf(facts);
    const claims = (model: string, known: HardwareKind): Claim[] =>
      known === 'apple-silicon'
        ? appleSiliconClaims(facts.reference, model)
        : [intelClaim(facts.reference, model, known, 'EFIversion')];
    return (
      firmwareDoesNotApply(facts) ?? {
        ...judgeFirmware('firmware', facts, (hardware) => hardware.firmware, claims),
        ...(kind && { title: kind === 'apple-silicon' ? 'iBoot firmware' : 'EFI firmware' }),
      }
    );
  },
});
