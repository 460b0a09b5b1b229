import { majorOf } from '../../../base/version';
import { SKINT_FILE, SYSUPDATES_FILE } from '../../reference/files';
import { compareWithExpected, couldNotTell, defineCheck, withoutVersions } from '../check';
import { expectationOf, fromApple } from '../expectation';

const MOST_NUMBERS_BEHIND_FOR_WARNING = 3;

export const xprotectRemediator = defineCheck({
  id: 'xprotect-remediator',
  title: 'XProtect Remediator',
  group: 'security-data',
  essential: true,
  purpose:
    'XProtect Remediator is the malware scanner that is built into macOS. It searches this Mac in the background and removes the malware that it recognises. Months can pass between its versions.',
  impact: 'Apple’s malware scanner may miss the newest malware.',
  needs: ['remediator', 'offered', 'reference'],
  judge({ remediator, offered, reference }) {
    const listed = [
      reference.fromSofa('XProtect Remediator', reference.sofa?.remediator),
      reference.fromOakley(SYSUPDATES_FILE, 'XPremed'),
      reference.fromOakley(SKINT_FILE, 'XPremed'),
    ];
    const expectation = expectationOf([...listed, fromApple(offered, 'remediator')]);
    if (!remediator.ok) return withoutVersions(couldNotTell(remediator), expectation.version);
    // What Apple's offer alone knows of may be an hour old, so only the references make a Mac far behind.
    const numbersBehind = majorOf(expectationOf(listed).version ?? '0') - majorOf(remediator.value);
    return compareWithExpected('XProtect Remediator', remediator, expectation, (expected) => ({
      state: numbersBehind > MOST_NUMBERS_BEHIND_FOR_WARNING ? 'fail' : 'warn',
      summary: `XProtect Remediator is out of date: ${expected} is available.`,
      advice: {
        text: 'Install the new version now with the Update button, or with `castellan update` in Terminal.',
      },
    }));
  },
});
