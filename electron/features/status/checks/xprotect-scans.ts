import { joinWithAnd } from '../../../base/text';
import { FIRST_MACOS_WITH_XPROTECT_TOOL } from '../../../macos/xprotect';
import { couldNotTell, defineCheck, skipped } from '../check';

export const xprotectScans = defineCheck({
  id: 'xprotect-scans',
  title: 'XProtect scans',
  group: 'security-data',
  purpose:
    'XProtect is the malware protection that is built into macOS. It scans apps as they open (launch scans), and scans the Mac in the background.',
  risk: 'protection-off',
  impact: 'While those scans are off, macOS can miss malware that it knows.',
  needs: ['system', 'scanSwitches'],
  judge({ system, scanSwitches }) {
    if (system.ok && system.value.major < FIRST_MACOS_WITH_XPROTECT_TOOL) {
      return skipped('Only macOS 15 and later report whether these scans are on.', system.evidence);
    }
    if (!scanSwitches.ok) return couldNotTell(scanSwitches);
    const { evidence, value } = scanSwitches;
    const off = [
      value.launchScans === false && 'launch',
      value.backgroundScans === false && 'background',
    ].filter((kind) => kind !== false);
    if (off.length > 0) {
      const text =
        'Make sure that Gatekeeper, System Integrity Protection and automatic updates are on, then restart. If the scans stay off, ask whoever manages this Mac, or Apple Support.';
      return {
        state: 'fail',
        summary: `XProtect’s ${joinWithAnd(off)} scans are off.`,
        advice: { text },
        evidence,
      };
    }
    if (value.launchScans && value.backgroundScans)
      return { state: 'pass', summary: 'On, both when an app opens and in the background.', evidence };
    return couldNotTell({ cause: 'macOS reported only one of the two kinds of scan', evidence });
  },
});
