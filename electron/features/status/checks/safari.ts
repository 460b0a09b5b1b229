import { highestVersion } from '../../../base/version';
import { kindOfUpdate, offeredVersions } from '../../../macos/softwareupdate-list';
import { couldNotTell, defineCheck } from '../check';

export const safari = defineCheck({
  id: 'safari',
  title: 'Safari',
  group: 'system',
  purpose:
    'On all but the newest macOS, Safari’s security fixes come as an update of their own. Other apps draw web pages with the same code, so these updates matter even if you use another browser.',
  impact: 'Safari’s updates usually fix security flaws that a web page could use.',
  needs: ['offered'],
  judge({ offered }) {
    if (!offered.ok) return couldNotTell(offered);
    const { evidence, value } = offered;
    const waiting = value.filter((update) => kindOfUpdate(update) === 'safari');
    if (waiting.length === 0) return { state: 'pass', summary: 'No update is waiting.', evidence };
    const version = highestVersion(offeredVersions(waiting, 'safari'));
    return {
      state: 'warn',
      causes: waiting.map(({ label }) => label),
      summary: `An update for Safari is waiting${version ? `: ${version}` : ''}.`,
      advice: { text: 'Quit Safari, then install the update in Software Update.', link: 'software-update' },
      evidence,
    };
  },
});
