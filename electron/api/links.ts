const SETTINGS = 'x-apple.systempreferences:com.apple.';

/** The addresses that Castellan opens. The window asks for one by its key, never by URL. */
export const LINKS = {
  'software-update': { label: 'Open Software Update', url: `${SETTINGS}Software-Update-Settings.extension` },
  filevault: {
    label: 'Open FileVault Settings',
    url: `${SETTINGS}settings.PrivacySecurity.extension?FileVault`,
  },
  gatekeeper: {
    label: 'Open Privacy & Security',
    url: `${SETTINGS}settings.PrivacySecurity.extension?Security`,
  },
  firewall: { label: 'Open Network Settings', url: `${SETTINGS}Network-Settings.extension` },
  'lock-screen': { label: 'Open Lock Screen Settings', url: `${SETTINGS}Lock-Screen-Settings.extension` },
  users: { label: 'Open Users & Groups', url: `${SETTINGS}Users-Groups-Settings.extension` },
  sharing: { label: 'Open Sharing Settings', url: `${SETTINGS}Sharing-Settings.extension` },
  'time-machine': { label: 'Open Time Machine Settings', url: `${SETTINGS}Time-Machine-Settings.extension` },
  storage: { label: 'Open Storage Settings', url: `${SETTINGS}settings.Storage` },
  management: { label: 'Open Device Management', url: `${SETTINGS}Profiles-Settings.extension` },
  'security-releases': { label: 'Apple Security Releases', url: 'https://support.apple.com/en-us/100100' },
  sofa: { label: 'About SOFA’s Version Lists', url: 'https://github.com/macadmins/sofa' },
  oakley: { label: 'About Howard Oakley’s Version Lists', url: 'https://github.com/hoakleyelc/updates' },
} as const;

/** Besides those, the notes on a release of macOS, whose address comes from SOFA. */
export const APPLE_SUPPORT_PAGE = /^https:\/\/support\.apple\.com\/[\w/-]+$/;

export type LinkId = keyof typeof LINKS;
export const LINK_IDS = Object.keys(LINKS) as [LinkId, ...LinkId[]];

/** The pane that holds a check's setting, which its row offers whatever the verdict. */
export const PANE_OF_CHECK: ReadonlyMap<string, LinkId> = new Map([
  ['screen-lock', 'lock-screen'],
  ['automatic-login', 'users'],
  ['guest-account', 'users'],
  ['remote-login', 'sharing'],
  ['screen-sharing', 'sharing'],
  ['file-sharing', 'sharing'],
  ['filevault-recovery-key', 'filevault'],
  ['backup-encryption', 'time-machine'],
  ['management', 'management'],
]);
