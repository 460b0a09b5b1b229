import { requireSafeArgument } from '../../actions/privileged';
import type { Plan, Step } from '../../api/actions';
import type { CheckState } from '../../api/finding';
import { Refusal } from '../../base/errors';
import {
  kindOfUpdate,
  offeredVersions,
  SOFTWAREUPDATE,
  type OfferedUpdate,
} from '../../macos/softwareupdate-list';
import { FIRST_MACOS_WITH_XPROTECT_TOOL, XPROTECT } from '../../macos/xprotect';
import type { Facts } from '../status/facts';

const PRERELEASE_WARNING =
  'A prerelease is XProtect data that Apple has not finished testing. It may block harmless apps, and there is no known way back: this Mac keeps it until a newer version comes out.';
const NAMES = { xprotect: 'XProtect', remediator: 'XProtect Remediator' } as const;

export interface Install {
  label: string;
  kind: keyof typeof NAMES;
  version: string | null;
}

export interface UpdateRoute {
  installs: Install[];
  /** Whether and how `xprotect update` follows the installs. */
  activation: 'none' | 'release' | 'prerelease';
  /** Why Software Update's list is missing, if it is. */
  unanswered: string | null;
}

function installOf(update: OfferedUpdate): Install[] {
  const kind = kindOfUpdate(update);
  if (kind !== 'xprotect' && kind !== 'remediator') return [];
  requireSafeArgument(update.label, 'update label');
  return [{ label: update.label, kind, version: offeredVersions([update], kind)[0] ?? null }];
}

export function chooseRoute(
  { system, offered }: Facts<'system' | 'offered'>,
  xprotectState: CheckState | undefined,
  prerelease: boolean,
): UpdateRoute {
  if (!system.ok)
    throw new Refusal(`The way to update depends on the version of macOS, and ${system.cause}.`);
  const { major } = system.value;
  const hasTool = major >= FIRST_MACOS_WITH_XPROTECT_TOOL;
  if (!offered.ok && !hasTool)
    throw new Refusal(`Software Update is the only way to update macOS ${major}, and ${offered.cause}.`);
  const routine = hasTool && xprotectState !== 'pass' ? 'release' : 'none';
  return {
    installs: (offered.value ?? []).flatMap(installOf),
    activation: prerelease ? 'prerelease' : routine,
    unanswered: offered.ok ? null : offered.cause,
  };
}

export const nameOf = ({ kind, version }: Pick<Install, 'kind' | 'version'>): string =>
  [NAMES[kind], version].filter(Boolean).join(' ');

export function planOf({ installs, activation, unanswered }: UpdateRoute): Omit<Plan, 'title'> {
  const isPrerelease = activation === 'prerelease';
  const steps: Step[] = installs.map((install) => ({
    description: `Install ${nameOf(install)} from Software Update`,
    argv: [SOFTWAREUPDATE, '--install', '--include-config-data', install.label],
  }));
  if (isPrerelease)
    steps.push({
      description: 'Download Apple’s XProtect prerelease, and start using it',
      argv: [XPROTECT, 'update', '--prerelease'],
    });
  if (activation === 'release')
    steps.push({
      description: 'Download the newest XProtect, and start using it',
      argv: [XPROTECT, 'update'],
    });
  return {
    steps,
    warnings: [
      ...(isPrerelease ? [PRERELEASE_WARNING] : []),
      ...(unanswered
        ? [`Software Update did not answer, so it may have updates that this plan lacks: ${unanswered}.`]
        : []),
    ],
  };
}
