export interface RelatedRule {
  /** The rule's id in the macOS Security Compliance Project (github.com/usnistgov/macos_security). */
  mscp: string;
  /** Its number in the CIS benchmarks for macOS 15 and 26. Null unless both give it the same one. */
  cis: string | null;
}

const setting = (name: string, cis: string | null): RelatedRule => ({ mscp: `system_settings_${name}`, cis });

const RULES = new Map<string, RelatedRule[]>([
  ['filevault', [setting('filevault_enforce', '2.6.6')]],
  [
    'screen-lock',
    [
      setting('screensaver_ask_for_password_delay_enforce', '2.11.2'),
      setting('screensaver_password_enforce', null),
    ],
  ],
  ['automatic-login', [setting('automatic_login_disable', '2.13.3')]],
  ['guest-account', [setting('guest_account_disable', '2.13.1')]],
  ['remote-login', [setting('ssh_disable', '2.3.3.4')]],
  ['screen-sharing', [setting('screen_sharing_disable', '2.3.3.1')]],
  ['file-sharing', [setting('smbd_disable', '2.3.3.2')]],
  ['firewall', [setting('firewall_enable', '2.2.1')]],
  ['backup-encryption', [setting('time_machine_encrypted_configure', '2.3.4.2')]],
  ['management', [{ mscp: 'os_mdm_require', cis: null }]],
]);

/** Rules on the same subject. Most test for a profile, or set a stricter limit, so a pass here is not compliance. */
export const relatedRules = (checkId: string): RelatedRule[] => RULES.get(checkId) ?? [];

const listOf = (names: string[]) => new Intl.ListFormat('en-GB').format(names);

export function relatedInWords(checkId: string): string | null {
  const rules = relatedRules(checkId);
  if (rules.length === 0) return null;
  const mscp = `mSCP ${rules.length === 1 ? 'rule' : 'rules'} ${listOf(rules.map((rule) => rule.mscp))}`;
  const numbers = rules.flatMap(({ cis }) => cis ?? []);
  if (numbers.length === 0) return `Related to ${mscp}.`;
  return `Related to ${mscp}${rules.length === 1 ? '' : ','} and CIS ${listOf(numbers)}.`;
}
