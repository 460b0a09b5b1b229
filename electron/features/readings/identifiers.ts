// Identifiers go by the field that holds them, never by their value: a user may well be called "mac".

export const REDACTED = 'redacted';

type Rule = readonly [pattern: RegExp, replacement: string];

// The closing quote is optional, as output may be cut off.
const jsonField = (names: string): Rule => [
  new RegExp(`("(?:${names})"\\s*:\\s*")[^"\\n]*`, 'gi'),
  `$1${REDACTED}`,
];
const labelledLine = (labels: string): Rule => [
  new RegExp(`((?:${labels}): )[^\\r\\n]*`, 'g'),
  `$1${REDACTED}`,
];

const PRIVATE_PROFILER_KEYS = '[\\w-]{0,40}(?:serial|uuid|udid)[\\w-]{0,20}|local_host_name|user_name';

const RULES_BY_TOOL = new Map<string, readonly Rule[]>(
  Object.entries({
    system_profiler: [
      jsonField(PRIVATE_PROFILER_KEYS),
      [new RegExp(`(<key>(?:${PRIVATE_PROFILER_KEYS})</key>\\s*<string>)[^<]*`, 'gi'), `$1${REDACTED}`],
      labelledLine('Serial Number(?: \\(\\w+\\))?|UUID|UDID'),
    ],
    fdesetup: [[/(for user ')[^\r\n]*/g, `$1${REDACTED}'.`]],
    profiles: [labelledLine('MDM server')],
    sysadminctl: [labelledLine('Automatic login user')],
    log: [jsonField('bootUUID')],
    // A managed Mac's errors quote the address of its employer's update server.
    softwareupdate: [
      [/(https?:\/\/)(?![\w.-]*\.apple\.com[/\s,])[^\s,}"]+/g, `$1${REDACTED}`],
      [/(server \()[^)\r\n]+/g, `$1${REDACTED}`],
    ],
    mount: [
      // A share can be mounted anywhere, under its server's or its user's name. /Volumes/NAME is renamed later.
      [
        /( on )\/(?!(?:dev|private\/var\/vm|(?:private\/var\/run\/com\.apple\.security\.cryptexd|Library\/Developer\/CoreSimulator)\/[^\r\n]+|System\/Volumes\/(?:Data\/home|[^/\r\n]+))? \(|Volumes\/[^/\r\n]+$)[^\r\n]+( \([^()\r\n]*\)\r?$)/gm,
        `$1/${REDACTED}$2`,
      ],
      [/(mounted by )[^,)\r\n]+/g, `$1${REDACTED}`],
      // Network shares and disk images name users and hosts in place of a device.
      [/^(?!\/dev\/|devfs |map )[^\r\n]+?( on \/)/gm, `${REDACTED}$1`],
    ],
  } satisfies Record<string, readonly Rule[]>),
);

/** A tool's output without serial numbers, hardware UUIDs, user and host names or the MDM address. */
export function redactIdentifiers(argv: readonly string[], text: string): string {
  const rules = RULES_BY_TOOL.get(argv[0]?.split('/').at(-1) ?? '') ?? [];
  return rules.reduce((redacted, [pattern, replacement]) => redacted.replace(pattern, replacement), text);
}
