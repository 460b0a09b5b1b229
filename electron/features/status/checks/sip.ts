import { joinWithAnd, shorten } from '../../../base/text';
import { couldNotTell, defineCheck } from '../check';
import { START_IN_RECOVERY } from '../recovery';

export const sip = defineCheck({
  id: 'sip',
  title: 'System Integrity Protection',
  group: 'protections',
  essential: true,
  purpose:
    'System Integrity Protection (SIP) stops programs from changing macOS itself, even programs that you have given your password to.',
  risk: 'protection-off',
  impact: 'A harmful program could change parts of macOS that are normally locked.',
  needs: ['sip'],
  judge({ sip: reading }) {
    if (!reading.ok) return couldNotTell(reading);
    const { evidence, value } = reading;
    if (value.state === 'enabled')
      return { state: 'pass', summary: 'On, so programs cannot change macOS itself.', evidence };
    const parts =
      value.disabled.length > 0 ? ` These parts are off: ${shorten(joinWithAnd(value.disabled), 300)}.` : '';
    return {
      state: 'fail',
      summary: `System Integrity Protection is ${value.state === 'custom' ? 'partly ' : ''}off.`,
      advice: {
        text: `${START_IN_RECOVERY}, open Terminal from the Utilities menu, run \`csrutil enable\` and restart.${parts}`,
      },
      evidence,
    };
  },
});
