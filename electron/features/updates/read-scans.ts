import { cancellation, failure, UNCONFIRMED, type Conclusion } from '../../actions/action';
import script from '../../actions/shell/read-scans.sh?raw';
import type { Host } from '../../host/host';
import { SCAN_LOG, SCAN_LOG_TIMEOUT_MS } from '../../macos/remediator-log';
import type { Draft, Ended } from '../actions';
import { checkSecurity } from '../status/area';
import { complaintOf } from './outcome';

/** For a standard account, which may not read the log. A finding is kept, and the scans go into the history. */
export async function prepare(): Promise<Draft> {
  return {
    name: 'read-scans',
    plan: {
      steps: [
        {
          description:
            'Read the results of macOS’s malware scans from the log as an administrator, and change nothing',
          argv: [...SCAN_LOG],
        },
      ],
      warnings: [],
    },
    verb: 'Read Scans',
    intent: null,
    job: {
      script,
      args: [],
      prompt: 'Castellan wants to read XProtect Remediator’s scans from the log.',
      stepSeconds: SCAN_LOG_TIMEOUT_MS / 1000,
    },
  };
}

export async function settle({ run, subject }: Ended): Promise<Conclusion> {
  if (!run || run.ending === 'cancelled') return cancellation('Stopped.');
  const { stdout, transcript } = run;
  if (stdout === null) return UNCONFIRMED;
  const complaint = complaintOf(transcript?.steps[0]);
  if (complaint) return failure(`The log could not be read: ${complaint}.`);
  const { host } = subject;
  const answering: Host = {
    ...host,
    run: async (argv, options) =>
      argv === SCAN_LOG ? { stdout, stderr: '', exit: 0 } : host.run(argv, options),
  };
  const { checks } = (await checkSecurity({ ...subject, host: answering })).report;
  const scans = checks.find(({ id }) => id === 'remediator-scans');
  return scans
    ? { outcome: 'done', state: scans.state, summary: scans.summary, changes: [] }
    : failure('Castellan read the log, but could not work out the results of the scans.');
}
