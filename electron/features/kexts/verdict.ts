import { posix } from 'node:path';
import type { Kext } from '../../api/kexts';
import { isBundledByApple, type Product } from './catalogue';
import { hasAppleId, matcherOf, listed } from '../software/names';
import type { Applications } from '../software/apps';
import type { Bundle } from './scan/bundles';
import type { Provenance } from '../software/receipts';
import type { TeamSearch } from '../software/team-owners';

export type Judgement = Pick<Kext, 'verdict' | 'reasons' | 'owner'>;

const judged = (verdict: Kext['verdict'], reason: string, owner: string | null = null): Judgement => ({
  verdict,
  reasons: [reason],
  owner,
});

export function whyProtected(
  { id, path, signature }: Pick<Bundle, 'id' | 'signature'> & { path: string | null },
  hasOpenCore: boolean,
): string | null {
  if (isBundledByApple(id)) return 'Apple ships this driver with macOS, under its maker’s name.';
  if (/^\/(Library\/Apple|System)\//.test(path ?? ''))
    return 'This extension is in one of Apple’s own folders.';
  if (signature.value?.byApple) return 'Apple signed this extension as part of macOS.';
  return hasOpenCore && hasAppleId(id)
    ? 'This is an Apple driver that OpenCore has put back for this Mac’s hardware.'
    : null;
}

/** The verdicts that the bundle's own place and signature decide. */
export function judgeByPlace(bundle: Bundle, protection: string | null): Judgement | null {
  if (protection) return judged('protected', protection, 'Apple');
  if (bundle.installed === false)
    return judged(
      'stale-copy',
      'The extension itself is gone, and only a working copy that macOS made (a staged copy) remains. The copy is harmless.',
    );
  if (bundle.installed === null || bundle.isLink)
    return judged('unknown', bundle.problem ?? 'The extension’s original file could not be read.');
  const app = /^.*?\.app(?=\/)/i.exec(bundle.path)?.[0];
  return app ? judged('owned', `This extension is part of ${posix.basename(app)}.`, app) : null;
}

/** `fromReceipt` is one of its receipts' apps that is installed. */
export function judgeByApps(
  fromReceipt: string | null,
  product: Product | null,
  { byName }: Applications,
): Judgement | null {
  if (fromReceipt)
    return judged(
      'owned',
      `This extension was installed with ${posix.basename(fromReceipt)}, which is still there.`,
      fromReceipt,
    );
  const isProductApp = matcherOf(product?.apps);
  const known = product?.apps && [...byName].find(([name]) => isProductApp(name))?.[1];
  return known
    ? judged(
        'owned',
        `This extension is known to belong to ${posix.basename(known)}, which is installed.`,
        known,
      )
    : null;
}

export interface OrphanEvidence {
  bundle: Bundle;
  provenance: Provenance;
  product: Product | null;
  applications: Applications;
  openCoreIsKnown: boolean;
}

/** Everything short of the apps' signatures that stands in the way of calling a kext an orphan. */
export function doubtsAbout({
  bundle,
  provenance,
  product,
  applications,
  openCoreIsKnown,
}: OrphanEvidence): string[] {
  const { signature, problem, id } = bundle;
  const hasApps = provenance.apps.length > 0;
  const noApps =
    provenance.packages.length > 0
      ? 'This extension’s installer put no app in Applications'
      : 'macOS has no record of installing this extension';
  return [
    problem,
    !hasApps &&
      !provenance.gap &&
      `${noApps}, so Castellan cannot tell whether the extension is still needed. Many drivers never had an app.`,
    product?.hasNoApp && `${product.product} normally comes without an app.`,
    provenance.gap &&
      `macOS’s installation records (receipts) could not all be read, because ${provenance.gap}.`,
    !signature.ok && `Who signed this extension is not known, because ${signature.cause}.`,
    hasAppleId(id) &&
      !openCoreIsKnown &&
      'This extension has an Apple identifier, and may have been put there by OpenCore, which runs newer macOS on older Macs.',
    ...(hasApps
      ? applications.gaps
          .slice(0, 3)
          .map(({ path, cause }) => `Its app may be in ${path}, which could not be read: ${cause}.`)
      : []),
  ].filter((doubt) => typeof doubt === 'string');
}

export function judgeByTeam(evidence: OrphanEvidence, { appByTeam, unanswered }: TeamSearch): Judgement {
  const teamId = evidence.bundle.signature.value?.teamId;
  const app = teamId && appByTeam.get(teamId);
  if (app)
    return judged(
      'owned',
      `${posix.basename(app)} is installed, and comes from the same developer (Team ID ${teamId}).`,
      app,
    );

  const doubts = doubtsAbout(evidence);
  if (doubts.length === 0 && unanswered.length > 0)
    doubts.push(`Its app may have been renamed: macOS did not say who signed ${listed(unanswered)}.`);
  if (doubts.length > 0) return { verdict: 'unknown', reasons: doubts, owner: null };
  const { apps, packages } = evidence.provenance;
  return {
    verdict: 'orphan',
    owner: null,
    reasons: [
      `This extension was installed with ${listed(apps)} (installer package ${listed(packages)}).`,
      `${apps.length === 1 ? 'That app is' : 'Those apps are'} nowhere in the Applications folders.`,
      teamId
        ? `No installed app comes from the same developer (Team ID ${teamId}).`
        : 'Its signature names no developer (no Team ID) that would tie it to another app.',
    ],
  };
}
