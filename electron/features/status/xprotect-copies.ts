import { FIRST_MACOS_WITH_XPROTECT_TOOL } from '../../macos/xprotect';
import { evidenceOf, unread, type Reading } from '../readings/reading';
import type { Facts } from './facts';

export const XPROTECT_COPY_FACTS = ['system', 'activeXProtect', 'newXProtect', 'legacyXProtect'] as const;
export type XProtectCopyFacts = Facts<(typeof XPROTECT_COPY_FACTS)[number]>;

/** Null when that cannot be told. An answer from the `xprotect` tool is itself a sign of macOS 15. */
export function hasTwoCopies({ system, activeXProtect }: XProtectCopyFacts): boolean | null {
  if (system.ok) return system.value.major >= FIRST_MACOS_WITH_XPROTECT_TOOL;
  return activeXProtect.ok ? true : null;
}

export function copyInUse(facts: XProtectCopyFacts): Reading<string> {
  const { system, activeXProtect, newXProtect, legacyXProtect } = facts;
  const twoCopies = hasTwoCopies(facts);
  if (twoCopies === null)
    return unread(
      'the version of macOS is not known, and that decides which copy of XProtect is in use',
      system.evidence,
    );
  if (!twoCopies) return legacyXProtect;

  const evidence = evidenceOf(activeXProtect, newXProtect, legacyXProtect);
  if (activeXProtect.ok) return { ok: true, value: activeXProtect.value.version, evidence };
  // An unreadable new copy may still be the one in use, so the legacy one says nothing then.
  return { ...(!newXProtect.ok && newXProtect.absent ? legacyXProtect : newXProtect), evidence };
}
