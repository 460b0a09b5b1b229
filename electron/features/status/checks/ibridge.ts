import { defineCheck, skipped, withoutVersions } from '../check';
import { FIRMWARE_FACTS, firmwareDoesNotApply, intelClaim, judgeFirmware } from '../firmware-rules';
import { kindOf } from '../machine';

export const ibridge = defineCheck({
  id: 'ibridge',
  title: 'iBridge firmware (T2 chip)',
  group: 'system',
  purpose:
    'Later Intel Macs have a T2 security chip, which guards their startup and their disk. iBridge is the software inside that chip, and is updated along with macOS.',
  needs: FIRMWARE_FACTS,
  judge(facts) {
    const kind = kindOf(facts);
    if (kind === 'apple-silicon' || kind === 'intel')
      return withoutVersions(skipped('This Mac has no T2 chip.', facts.hardware.evidence));
    return (
      firmwareDoesNotApply(facts) ??
      judgeFirmware(
        'T2 firmware',
        facts,
        (hardware) => hardware.iBridge,
        (model) => [intelClaim(facts.reference, model, 'intel-t2', 'iBridge')],
      )
    );
  },
});
