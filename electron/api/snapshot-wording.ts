import type { Identity } from './status';

const CONTENTS =
  'The file holds this Mac’s model, versions and security settings; installed and waiting software; ' +
  'the paths and developers of apps and extensions; the names, programs and schedules of background items; ' +
  'the names of XProtect’s rules; the models, sizes and state of disks; ' +
  'the times of kernel panics, and the extensions that they point to; ' +
  'the times and fixed wording of log entries; and any malware finding, with its paths.';
const LEFT_OUT = 'servers and other files’ names are left out, and home folders and volumes are renamed.';

/** Said wherever a snapshot is saved. The test that plants markers holds it to be true. */
export const WHAT_A_SNAPSHOT_HOLDS = `${CONTENTS} Serial numbers, accounts, ${LEFT_OUT}`;

export const WHAT_AN_IDENTIFIED_SNAPSHOT_HOLDS =
  'This file identifies the Mac: it keeps the serial number, the host name, and a profile’s reasons for ignoring checks. ' +
  `${CONTENTS} Accounts, ${LEFT_OUT}`;

export const describeIdentity = ({ serialNumber, hostName }: Identity): string =>
  `Serial number: ${serialNumber ?? 'not known'} · Host name: ${hostName ?? 'not known'}`;
