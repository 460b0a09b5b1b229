// Why a Mac cannot have an action, or null. A version of macOS that is not known stands in the way of nothing.
import { isOlder } from '../../base/version';
import { FIRST_MACOS_WITH_XPROTECT_TOOL } from '../../macos/xprotect';
import { forbiddenBy, type Policy } from '../settings/policy';

const FIRST_MACOS_WITH_PRERELEASES = '15.2';

const whyTooOld = (what: string, firstMacos: string, macos: string | null): string | null =>
  macos !== null && isOlder(macos, firstMacos)
    ? `${what} needs macOS ${firstMacos} or later, and this Mac has ${macos}.`
    : null;

export const whyNoPrerelease = (macos: string | null, policy: Policy | null): string | null =>
  policy && !policy.allowsPrereleases
    ? forbiddenBy(policy, 'Installing a prerelease')
    : whyTooOld('An XProtect prerelease', FIRST_MACOS_WITH_PRERELEASES, macos);

export const whyNoAskApple = (macos: string | null): string | null =>
  whyTooOld('Checking for a newer XProtect', String(FIRST_MACOS_WITH_XPROTECT_TOOL), macos);
