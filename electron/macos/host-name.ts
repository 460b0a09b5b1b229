/** `HostName` exists only where an administrator set it. `LocalHostName` is the one in Sharing. Neither asks the network. */
export const HOST_NAME_COMMANDS = ['HostName', 'LocalHostName'].map(
  (name) => ['/usr/sbin/scutil', '--get', name] as const,
);

/** For a name that is not set, the tool exits 1 and says so on stderr. */
export const parseHostName = (stdout: string): string | null => /^[^\r\n]+$/.exec(stdout.trim())?.[0] ?? null;
