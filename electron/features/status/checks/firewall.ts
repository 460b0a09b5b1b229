import { couldNotTell, defineCheck } from '../check';

export const firewall = defineCheck({
  id: 'firewall',
  title: 'Firewall',
  group: 'protections',
  purpose:
    'The firewall decides which apps on this Mac other computers may connect to. It does not limit what your apps send.',
  needs: ['firewall'],
  judge({ firewall: reading }) {
    if (!reading.ok) return couldNotTell(reading);
    const { evidence, value } = reading;
    if (value > 0)
      return {
        state: 'pass',
        summary:
          value === 2
            ? 'On, and blocking all incoming connections.'
            : 'On, so macOS controls which apps other computers may connect to.',
        evidence,
      };
    const text =
      'The firewall is worth having if this Mac joins public Wi-Fi networks. Turn it on in System Settings ▸ Network ▸ Firewall.';
    return {
      state: 'info',
      summary: 'Off, as it is on a new Mac. It is worth turning on if you use public Wi-Fi.',
      advice: { text, link: 'firewall' },
      evidence,
    };
  },
});
