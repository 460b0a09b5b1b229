import { HIDDEN_BY_OPENCORE } from '../../api/skips';
import { shorten } from '../../base/text';
import { versionOf } from '../../base/version';
import type { Hardware, HardwareKind } from '../../macos/hardware';
import type { Verdict } from '../areas';
import { evidenceOf } from '../readings/reading';
import { intelFileOf } from '../reference/files';
import { modelKey } from '../reference/oakley';
import { compareWithExpected, couldNotTell, skipped, withoutVersions } from './check';
import { expectationOf, type Claim, type DatedReference } from './expectation';
import type { Facts } from './facts';
import { isVirtualMachine, kindOf, MACHINE_FACTS } from './machine';
import { MACOS_FACTS, macosStanding } from './macos-standing';

export const FIRMWARE_FACTS = [...MACHINE_FACTS, ...MACOS_FACTS] as const;
export type FirmwareFacts = Facts<(typeof FIRMWARE_FACTS)[number]>;

// Every T2 gets the same firmware, and the tables have gaps.
const STAND_IN_T2_MODEL = 'iMacPro1,1';
const OPENCORE_PLACEHOLDER = /^9999\.999\./;

export function intelClaim(
  reference: DatedReference,
  model: string,
  kind: HardwareKind,
  field: string,
): Claim {
  const lookUp = (id: string): Claim =>
    reference.fromOakley(intelFileOf(id), modelKey(id, `${field}15`), modelKey(id, field));
  const own = lookUp(model);
  return own.version === null && kind === 'intel-t2' ? lookUp(STAND_IN_T2_MODEL) : own;
}

export function firmwareDoesNotApply(facts: FirmwareFacts): Verdict | null {
  const { hardware, isVirtual, openCore } = facts;
  if (isVirtualMachine(facts)) {
    return withoutVersions(
      skipped('A virtual machine has no firmware of its own to update.', evidenceOf(hardware, isVirtual)),
    );
  }
  if (openCore.value || OPENCORE_PLACEHOLDER.test(hardware.value?.firmware ?? '')) {
    return withoutVersions(skipped(HIDDEN_BY_OPENCORE, evidenceOf(hardware, openCore)));
  }
  return null;
}

function whenBehind(name: string, expected: string, facts: FirmwareFacts): Omit<Verdict, 'evidence'> {
  const summary = `Newer ${name} is out: ${expected}.`;
  const macos = facts.system.ok ? macosStanding(facts.system.value, facts) : null;
  if (macos?.postponement)
    return { state: 'info', summary: `${summary} It will come with the macOS update that has been put off.` };
  const impact = 'Firmware starts the Mac, and its updates can fix security flaws.';
  if (macos?.isBehind) {
    const text =
      'Firmware arrives only as part of a macOS update, so install the macOS update that is waiting in Software Update.';
    return {
      state: 'warn',
      summary,
      impact: `${impact} Updating macOS also updates the firmware.`,
      advice: { text, link: 'software-update' },
    };
  }
  if (kindOf(facts) === 'intel') {
    const text =
      'Firmware is installed along with macOS, and on Intel Macs without a T2 chip that can fail without any message. Back up, then install the newest macOS that this Mac supports on its internal disk again.';
    return { state: 'warn', summary, impact, advice: { text } };
  }
  return {
    state: 'info',
    summary: `Some Macs have newer ${name} (${expected}), but no known update would bring it to this Mac.`,
    advice: {
      text: 'There is nothing to do. Firmware comes only with macOS, and each major version carries its own.',
    },
  };
}

export function judgeFirmware(
  name: string,
  facts: FirmwareFacts,
  printedVersion: (hardware: Hardware) => string | null,
  claims: (model: string, kind: HardwareKind) => Claim[],
): Verdict {
  const { hardware } = facts;
  if (!hardware.ok) return withoutVersions(couldNotTell(hardware));
  const expectation = expectationOf(claims(hardware.value.model, kindOf(facts) ?? hardware.value.kind));
  const printed = printedVersion(hardware.value);
  const installed = versionOf(printed);
  if (installed === null) {
    const cause =
      printed === null
        ? 'macOS left the version out, as it does when the Intel edition of Castellan runs on Apple silicon (under Rosetta)'
        : `the version “${shorten(printed, 60)}” is not one that can be compared`;
    return withoutVersions(couldNotTell({ cause, evidence: hardware.evidence }), expectation.version);
  }
  return compareWithExpected(`the ${name}`, { ...hardware, value: installed }, expectation, (expected) =>
    whenBehind(name, expected, facts),
  );
}
