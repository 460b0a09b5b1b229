import { splitLines } from '../base/text';
import { NO_SUCH_SERVICE, printJobCommand } from './launchctl';

export const SHARING_SERVICES = {
  remoteLogin: 'com.openssh.sshd',
  screenSharing: 'com.apple.screensharing',
  fileSharing: 'com.apple.smbd',
} as const;

export const serviceCommand = (label: string) => printJobCommand(`system/${label}`);
export const serviceHeading = (label: string): string => `system/${label} = {`;
export const SERVICE_NOT_FOUND = /^Could not find service\b/m;

/** A service that launchd holds is on, even while it is "not running": a connection starts it. */
export function parseServiceIsOn(
  label: string,
  { stdout, stderr, exit }: { stdout: string; stderr: string; exit: number },
): boolean | null {
  if (exit === 0) return splitLines(stdout).includes(serviceHeading(label)) ? true : null;
  return exit === NO_SUCH_SERVICE && SERVICE_NOT_FOUND.test(`${stdout}\n${stderr}`) ? false : null;
}
