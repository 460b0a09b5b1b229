import type { StorageFinding } from '../../api/storage';
import { THROTTLE_DEFAULTS, THROTTLE_SWITCH } from '../../macos/io-throttle';
import type { Reading } from '../readings/reading';
import { causeOf, couldNotTell, findingOf, type Verdict } from './finding';

function judgeThrottle(reading: Reading<Map<string, number>>): Verdict {
  if (!reading.ok) return couldNotTell(causeOf(reading));
  const changed = [...reading.value].filter(([name, value]) => value !== THROTTLE_DEFAULTS.get(name));
  if (changed.length === 0)
    return reading.value.size === THROTTLE_DEFAULTS.size
      ? {
          state: 'pass',
          summary: 'Backups and other background work give way to your apps, as macOS intends.',
        }
      : couldNotTell(
          `only ${reading.value.size} of the ${THROTTLE_DEFAULTS.size} settings could be read. Those are as macOS sets them`,
        );
  const changes = changed
    .map(([name, value]) => `${name} is ${value}, not ${THROTTLE_DEFAULTS.get(name)}`)
    .join('; ');
  return {
    state: 'warn',
    summary:
      reading.value.get(THROTTLE_SWITCH) === 0
        ? 'The limit that makes background work give way to your apps has been switched off.'
        : `The limit that makes background work give way to your apps has been changed: ${changes}.`,
    remedy:
      'The change affects all background disk work, not only Time Machine, and can slow the apps that you are using. Unless you meant to make the change, run this command in Terminal. If the change returns after a restart, look for the cause in Background Items or in /etc/sysctl.conf.',
    command: `sudo /usr/sbin/sysctl ${changed.map(([name]) => `${name}=${THROTTLE_DEFAULTS.get(name)}`).join(' ')}`,
  };
}

export const throttleFinding = (reading: Reading<Map<string, number>>): StorageFinding =>
  findingOf(
    { kind: 'throttle', title: 'Speed limit for background disk work', evidence: reading.evidence },
    judgeThrottle(reading),
  );
