import { posix } from 'node:path';
import type { Inspection } from '../../api/inspection';
import { printable } from '../../base/text';
import { REDACTED } from '../readings/identifiers';
import { evidenceOf } from '../readings/reading';
import { isAssessed, type LocalFindings, type OnlineFindings } from './findings';
import { headlineOf, notesOf, type Judged } from './wording';

type Signer = NonNullable<Inspection['signer']>;

/** Gatekeeper names these sources only for a certificate that Apple issued. */
const SIGNER_OF_SOURCE = new Map<unknown, Signer['kind']>([
  ['notarised', 'developer-id'],
  ['unnotarised', 'developer-id'],
  ['developerId', 'developer-id'],
  ['appStore', 'app-store'],
  ['apple', 'apple'],
]);

function signerNamed(authority: string): Omit<Signer, 'confirmed'> {
  if (/^((macOS )?Software Signing|Software Update)$/.test(authority))
    return { kind: 'apple', name: 'Apple', teamId: null };
  if (authority === 'Apple Mac OS Application Signing')
    return { kind: 'app-store', name: 'the App Store', teamId: null };
  const [, name, teamId = null] =
    /^Developer ID (?:Application|Installer): (.+?)(?: \((\w{10})\))?$/.exec(authority) ?? [];
  return name ? { kind: 'developer-id', name, teamId } : { kind: 'other', name: authority, teamId };
}

function signerOf({ signature }: LocalFindings, online: OnlineFindings): Signer | null {
  const [shown, assessed, ofPackage] = [
    signature?.value,
    online.assessment?.value,
    online.packageSignature?.value,
  ];
  const authority = assessed?.origin ?? shown?.authorities[0] ?? ofPackage?.authority;
  const nobody = { name: null, teamId: null, confirmed: false };
  if (authority === REDACTED) return null;
  if (authority) {
    const signer = signerNamed(authority);
    const confirmed = SIGNER_OF_SOURCE.get(assessed?.kind) === signer.kind || ofPackage?.kind === 'valid';
    return { ...signer, teamId: signer.teamId ?? shown?.teamId ?? null, confirmed };
  }
  if (shown?.adHoc) return { kind: 'ad-hoc', ...nobody };
  const isUnsigned = shown
    ? !shown.signed
    : [online.verification?.value?.kind, ofPackage?.kind, assessed?.kind].includes('unsigned');
  return isUnsigned ? { kind: 'unsigned', ...nobody } : null;
}

function gatekeeperOf({ assessment, isGatekeeperOn }: OnlineFindings): Inspection['gatekeeper'] {
  const { verdict, kind, source, overridden } = assessment?.value ?? {};
  // Revoked code stays blocked with Gatekeeper off.
  if (kind === 'revoked') return 'rejects';
  if (overridden || isGatekeeperOn?.value === false) return 'off';
  if (verdict === 'accepted') return source ? 'accepts' : null;
  return assessment?.ok ? 'rejects' : null;
}

function judge(local: LocalFindings, online: OnlineFindings): Judged {
  const signer = signerOf(local, online);
  const assessed = online.assessment?.value?.kind;
  const checked = (online.verification ?? online.packageSignature)?.value?.kind;
  const found = [assessed, checked];
  const isNobodys = signer?.kind === 'unsigned' || signer?.kind === 'ad-hoc';

  let integrity: Judged['integrity'] = null;
  if (found.includes('damaged')) integrity = 'damaged';
  else if (signer?.kind === 'unsigned') integrity = 'unsigned';
  else if (found.includes('irregular') || checked === 'unsigned') integrity = 'irregular';
  else if (checked === 'valid') integrity = 'intact';

  // A revoked certificate can pass codesign, so only Gatekeeper can rule that out.
  const revoked = found.includes('revoked') || (SIGNER_OF_SOURCE.has(assessed) ? false : null);
  let notarised: Judged['notarised'] = null;
  if (isNobodys || assessed === 'unnotarised') notarised = false;
  else if (!revoked && (assessed === 'notarised' || online.packageSignature?.value?.saysNotarised))
    notarised = true;

  const gatekeeper = isAssessed(local.kind) ? gatekeeperOf(online) : 'not-applicable';
  return { kind: local.kind, signer, notarised, integrity, revoked, gatekeeper };
}

function stateOf({ signer, notarised, integrity, revoked, gatekeeper }: Judged): Inspection['state'] {
  if (revoked || integrity === 'damaged') return 'fail';
  if (notarised === false || integrity === 'irregular' || gatekeeper === 'rejects' || gatekeeper === 'off')
    return 'warn';
  if (integrity !== 'intact' || !signer) return 'unknown';
  if (gatekeeper === 'not-applicable') return 'info';
  const isCleared = notarised || signer.kind === 'apple' || signer.kind === 'app-store';
  return gatekeeper === 'accepts' && signer.confirmed && isCleared ? 'pass' : 'unknown';
}

/** In place of the online findings, it takes the reason why there are none. */
export function inspectionOf(
  local: LocalFindings,
  checks: OnlineFindings | 'offline' | 'waiting',
): Inspection {
  const [online, onlineChecks] = typeof checks === 'string' ? [{}, checks] : [checks, 'done' as const];
  const { path, signature, quarantine, whereFroms, carries } = local;
  const judged = judge(local, online);
  const name = printable(posix.basename(path));
  const mark = quarantine.value === 'absent' ? undefined : quarantine.value;
  const signing = [signature, online.verification, online.packageSignature, online.assessment].filter(
    (reading) => reading !== undefined,
  );
  return {
    schema: 1,
    path,
    name,
    identifier: signature?.value?.identifier ?? null,
    state: stateOf(judged),
    headline: printable(headlineOf(name, judged)),
    notes: [
      ...new Set(
        signing.flatMap((reading) => (reading.ok ? [] : `${reading.cause.replace(/^the /, 'The ')}.`)),
      ),
      ...notesOf(judged, onlineChecks, online.verification?.value?.changedFileCount ?? 0),
    ],
    onlineChecks,
    ...judged,
    download: {
      quarantined: quarantine.ok ? mark !== undefined : null,
      approved: mark?.approved ?? null,
      time: mark?.time ?? null,
      agent: mark?.agent ?? null,
      host: whereFroms.value?.host ?? null,
    },
    architectures: signature?.value?.architectures.length ? signature.value.architectures : null,
    carries,
    evidence: [
      ...evidenceOf(...signing),
      ...(online.isGatekeeperOn?.evidence ?? []),
      ...evidenceOf(quarantine, whereFroms),
    ],
  };
}
