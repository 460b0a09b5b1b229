import { couldNotTell, defineCheck } from '../check';

export const gatekeeper = defineCheck({
  id: 'gatekeeper',
  title: 'Gatekeeper',
  group: 'protections',
  essential: true,
  purpose:
    'Before a downloaded app first opens, Gatekeeper checks who made the app and that Apple has scanned it for malware.',
  risk: 'protection-off',
  impact: 'Downloaded apps can open without macOS checking who made them.',
  needs: ['gatekeeper'],
  judge({ gatekeeper: reading }) {
    if (!reading.ok) return couldNotTell(reading);
    const { evidence } = reading;
    if (reading.value)
      return {
        state: 'pass',
        summary: 'On, so downloaded apps are checked before they first open.',
        evidence,
      };
    const text =
      'Open System Settings ▸ Privacy & Security. Under Security, change “Allow applications from” from Anywhere to the App Store and known developers.';
    return { state: 'fail', summary: 'Gatekeeper is off.', advice: { text, link: 'gatekeeper' }, evidence };
  },
});
