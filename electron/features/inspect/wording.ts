import { plural } from '../../api/format';
import type { Inspection } from '../../api/inspection';
import { joinWithAnd } from '../../base/text';

export type Judged = Pick<
  Inspection,
  'kind' | 'signer' | 'notarised' | 'integrity' | 'revoked' | 'gatekeeper'
>;

const GATEKEEPER_WORDS = {
  accepts: ', and Gatekeeper would let it open',
  rejects: ', and Gatekeeper would block it',
  off: ', but Gatekeeper is turned off',
  'not-applicable': '',
};
const INTEGRITY_WORDS = {
  intact: 'is intact',
  damaged: 'has been changed or damaged since it was signed',
  irregular: 'fails the strict check of its signature',
  unsigned: null,
};

const present = (parts: (string | false | null | undefined)[]): string[] =>
  parts.filter((part) => typeof part === 'string');

function signerWords({ kind, name, confirmed }: NonNullable<Judged['signer']>): string {
  if (kind === 'unsigned') return 'is not signed';
  if (kind === 'ad-hoc') return 'has an ad hoc signature that names nobody';
  return confirmed ? `is signed by ${name}` : `names ${name} as its signer`;
}

export function headlineOf(
  name: string,
  { signer, notarised, integrity, revoked, gatekeeper }: Judged,
): string {
  // Apple notarises neither its own software nor the App Store's.
  const needsNoNotary = signer?.confirmed && (signer.kind === 'apple' || signer.kind === 'app-store');
  const isSettled = revoked || integrity === 'damaged';
  const known = present([
    signer && signerWords(signer),
    revoked && 'has been revoked',
    notarised !== null && (notarised ? 'is notarised' : 'is not notarised'),
    !revoked && integrity && INTEGRITY_WORDS[integrity],
  ]);
  const doubts = present([
    notarised === null && !needsNoNotary && 'notarised',
    integrity === null && 'intact',
    revoked === null && signer?.name !== null && 'revoked',
  ]);
  const unknown = present([
    !signer && 'who signed it',
    doubts.length > 0 && `whether it is ${doubts.join(', ').replace(/, (?=\w+$)/, ' or ')}`,
    gatekeeper === null && 'what Gatekeeper would do',
  ]);
  const clauses = joinWithAnd(known).replace(/is notarised and is intact$/, 'is notarised and intact');
  const gate = gatekeeper ? GATEKEEPER_WORDS[gatekeeper] : '';
  const notKnown = `it is not known ${unknown.join(', or ')}`;
  if (known.length === 0) return `For ${name}, ${notKnown}${gate}.`;
  return `${name} ${clauses}${gate}${unknown.length > 0 && !isSettled ? `; ${notKnown}` : ''}.`;
}

export function notesOf(
  { kind, signer, notarised, integrity, revoked, gatekeeper }: Judged,
  onlineChecks: Inspection['onlineChecks'],
  changedFileCount: number,
): string[] {
  return present([
    onlineChecks === 'offline' && 'Castellan is offline, so it skipped the checks that can contact Apple.',
    revoked &&
      'The maker’s certificate or Apple’s approval has been withdrawn (revoked). Do not open this software.',
    integrity === 'damaged' &&
      `${changedFileCount > 0 ? `${plural(changedFileCount, 'file')} changed. ` : ''}Get a fresh copy from its maker.`,
    integrity === 'irregular' &&
      'Careless packaging or stray Finder data can cause this, so it does not prove tampering.',
    gatekeeper === 'off' &&
      'With Gatekeeper off, macOS accepts nearly anything, so being allowed to open says nothing about this software.',
    gatekeeper === 'rejects' &&
      notarised &&
      integrity === 'intact' &&
      'This Mac may be set to allow only apps from the App Store.',
    gatekeeper === 'rejects' &&
      notarised === false &&
      signer?.confirmed &&
      'A Mac that cannot reach Apple may give this answer for notarised software too.',
    gatekeeper === 'not-applicable' && 'This is not an app, so Gatekeeper was not asked.',
    signer?.name &&
      !signer.confirmed &&
      onlineChecks !== 'waiting' &&
      'macOS has not confirmed the signer’s name, and anyone can put a name on a certificate.',
    kind === 'disk-image' &&
      'The disk image was not mounted. An app inside has a signature of its own, so inspect that app too.',
    kind === 'package' &&
      'The package was not unpacked, so only its signature was checked, and not what it installs.',
    integrity === 'intact' && !revoked && 'A valid signature does not mean that the software can be trusted.',
  ]);
}
