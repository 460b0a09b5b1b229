// What planning a removal, a finish and a restore share.
import type { RootJob } from '../../../actions/privileged';
import kexts from '../../../actions/shell/kexts.sh?raw';
import quarantine from '../../../actions/shell/quarantine.sh?raw';
import type { Step } from '../../../api/actions';
import type { Host } from '../../../host/host';
import { REBUILD } from '../../../macos/kmutil-outcomes';
import { inSessionOf } from '../../../macos/launchd';
import type { Draft } from '../../actions';
import { planAndRecheck, type PlanningOf } from '../../quarantine/planning';
import { scanKexts, type KextScan } from '../scan-kexts';

const REBUILD_SECONDS = 300;

export type Planning = PlanningOf<KextScan>;

export const planWithRecheck = (
  host: Host,
  signal: AbortSignal | undefined,
  planFrom: (planning: Planning) => Draft | Promise<Draft>,
): Promise<Draft> => planAndRecheck(host, signal, { scan: scanKexts, noun: 'extensions' }, planFrom);

export const finalSteps = ({ consoleUid }: Planning): Step[] => [
  {
    description: 'Have macOS rebuild the set of extensions that it loads at startup',
    argv: consoleUid === null ? [...REBUILD] : inSessionOf(consoleUid, REBUILD),
  },
  { description: 'Restart when it suits you. Castellan checks the result when you next open it' },
];

export const quarantineJob = ({ consoleUid }: Planning, { script, args, prompt }: RootJob): RootJob => ({
  script: [quarantine, kexts, script].join('\n'),
  args: [String(consoleUid ?? '-'), ...args],
  prompt,
  stepSeconds: REBUILD_SECONDS,
});
