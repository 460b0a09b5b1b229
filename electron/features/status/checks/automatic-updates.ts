import { joinWithAnd } from '../../../base/text';
import type { UpdatePreferences, UpdateSwitch } from '../../../macos/update-preferences';
import { evidenceOf, type Reading } from '../../readings/reading';
import { couldNotTell, defineCheck } from '../check';

const FIRST_MACOS_WITHOUT_CHECK_SWITCH = 27;
const SWITCHES: readonly { key: UpdateSwitch; name: string }[] = [
  { key: 'ConfigDataInstall', name: 'security data' },
  { key: 'CriticalUpdateInstall', name: 'security responses' },
  { key: 'AutomaticCheckEnabled', name: 'background checks' },
];

type Setting = { on: boolean; managed: boolean } | { cause: string };

function settingOf(
  key: UpdateSwitch,
  managed: Reading<UpdatePreferences>,
  local: Reading<UpdatePreferences>,
): Setting {
  for (const file of [managed, local]) {
    if (!file.ok && !file.absent) return { cause: file.cause };
    const on = file.value?.switches[key];
    if (on === null) return { cause: `the value of ${key} was not recognised` };
    if (on !== undefined) return { on, managed: file === managed };
  }
  return { on: true, managed: false };
}

export const automaticUpdates = defineCheck({
  id: 'automatic-updates',
  title: 'Automatic updates',
  group: 'system',
  purpose:
    'macOS can install new malware protection (XProtect, its “security data”) and urgent security fixes by itself, without waiting for you.',
  impact: 'New malware protection or urgent fixes may not arrive until you install them yourself.',
  needs: ['system', 'updatePreferences', 'managedUpdatePreferences', 'enrollment'],
  judge({ system, updatePreferences, managedUpdatePreferences, enrollment }) {
    const caveat = enrollment.value?.mdm
      ? ' This Mac is managed, and its declarative settings, which can overrule this, were not read.'
      : '';
    const evidence = evidenceOf(managedUpdatePreferences, updatePreferences);
    const settings = SWITCHES.flatMap(({ key, name }) => {
      const setting = settingOf(key, managedUpdatePreferences, updatePreferences);
      if (key !== 'AutomaticCheckEnabled' || ('on' in setting && setting.on)) return { name, ...setting };
      if (!system.ok) return { name, cause: system.cause };
      return system.value.major < FIRST_MACOS_WITHOUT_CHECK_SWITCH ? { name, ...setting } : [];
    });

    const off = settings.flatMap((setting) => ('on' in setting && !setting.on ? setting : []));
    if (off.length > 0) {
      const summary = `Automatic updates are off for ${joinWithAnd(off.map(({ name }) => name))}.${caveat}`;
      const advice = off.some(({ managed }) => managed)
        ? {
            text: 'Whoever manages this Mac has set this with a configuration profile. Ask them how this Mac gets its security updates.',
          }
        : {
            text: 'Open System Settings ▸ General ▸ Software Update, and click the ⓘ beside Automatic Updates. Turn on the switch that installs security responses and system files, and the one that checks for updates if there is one.',
            link: 'software-update' as const,
          };
      return { state: 'warn', summary, advice, evidence };
    }
    const [cause] = settings.flatMap((setting) => ('cause' in setting ? setting.cause : []));
    return cause
      ? couldNotTell({ cause, evidence })
      : {
          state: 'pass',
          summary: `On, so malware protection and urgent fixes install by themselves.${caveat}`,
          evidence,
        };
  },
});
