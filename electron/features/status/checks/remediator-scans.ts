import { commandLine } from '../../../api/command-line';
import { plural } from '../../../api/format';
import { joinWithAnd, shorten } from '../../../base/text';
import { SCAN_LOG, SCAN_WINDOW_HOURS, type Scan, type ScanOutcome } from '../../../macos/remediator-log';
import type { Verdict } from '../../areas';
import type { Reading } from '../../readings/reading';
import { describeScan, type ScanLog } from '../../readings/scans';
import { couldNotTell, defineCheck } from '../check';
import { keyOfFinding, type KnownFinding } from '../known-findings';

const listScans = (scans: readonly Pick<Scan, 'module' | 'status'>[]): string =>
  shorten(joinWithAnd([...new Set(scans.map(({ module, status }) => `${module} (${status})`))]), 300);

const WHAT_TO_DO =
  '“ThreatRemediated” means that the malware was removed. With any other result, the malware may still be there. Update XProtect and macOS, restart, and check again tomorrow. Change important passwords from another device, and tell whoever manages this Mac, or Apple Support.';
const HOW_LONG_IT_STAYS = `A finding stays here for ${SCAN_WINDOW_HOURS} hours, and after that until the same scan finds nothing or you choose I Know.`;

function malware(findings: readonly KnownFinding[], scanLog: Reading<ScanLog>): Verdict {
  const isLogged = ({ module, time }: KnownFinding): boolean | undefined =>
    scanLog.value?.scans.some((scan) => scan.module === module && (scan.time ?? time) === time);
  const remembered = findings.filter((finding) => !isLogged(finding));
  const earlier = {
    kind: 'command' as const,
    source: commandLine(SCAN_LOG),
    output: remembered.map(describeScan).join('\n'),
    note: 'from an earlier reading',
  };
  return {
    state: 'fail',
    risk: 'malware',
    // The button that reads the log as an administrator is then the only way to see a later, clean scan.
    ...(scanLog.value?.notPermitted && { reason: 'not-permitted' }),
    causes: findings.map(keyOfFinding),
    summary: `Apple’s scanner reported malware: ${listScans(findings)}.`,
    impact: 'Malware may have read your passwords or files, even if it has since been removed.',
    advice: { text: `${WHAT_TO_DO} ${HOW_LONG_IT_STAYS}` },
    evidence: [...(remembered.length > 0 ? [earlier] : []), ...scanLog.evidence],
  };
}

export const remediatorScans = defineCheck({
  id: 'remediator-scans',
  title: 'Remediator scans',
  group: 'security-data',
  purpose: `XProtect Remediator, the malware scanner in macOS, writes its results to the system log and does not tell you. This check reads the results of the last ${SCAN_WINDOW_HOURS} hours.`,
  needs: ['scanLog', 'malwareFindings'],
  judge({ scanLog, malwareFindings }) {
    if (malwareFindings.length > 0) return malware(malwareFindings, scanLog);
    if (!scanLog.ok) return couldNotTell(scanLog);
    const { evidence, value } = scanLog;
    const having = (wanted: ScanOutcome): Scan[] => value.scans.filter(({ outcome }) => outcome === wanted);

    if (having('unrecognised').length > 0) {
      return {
        state: 'warn',
        causes: having('unrecognised').map(({ time, module, status }) => `${time} ${module} ${status}`),
        summary: `A malware scan ended in a way that needs a look: ${listScans(having('unrecognised'))}.`,
        advice: {
          text: 'Apple does not explain the results of its scans, and this result may be harmless. If the same scan reports it again tomorrow, show the evidence to Apple Support.',
        },
        evidence,
      };
    }
    if (value.notPermitted) {
      return {
        ...couldNotTell({ cause: 'only an administrator may read the system log', evidence }),
        reason: 'not-permitted',
        advice: {
          text: 'Castellan can read the scans once with an administrator’s name and password: choose Read as an Administrator, or run `castellan scans` in Terminal.',
        },
      };
    }
    if (!value.complete) return couldNotTell({ cause: 'the log could not be read to its end', evidence });
    if (having('clean').length > 0) {
      return {
        state: 'pass',
        summary: `${plural(having('clean').length, 'scan')} in the last ${SCAN_WINDOW_HOURS} hours found no malware.`,
        evidence,
      };
    }
    return {
      ...couldNotTell({
        cause: `the log holds no finished scan from the last ${SCAN_WINDOW_HOURS} hours`,
        evidence,
      }),
      advice: {
        text: 'macOS puts off its scans while the Mac sleeps or runs on battery. Leave the Mac awake and plugged in for a few hours, then check again.',
      },
    };
  },
});
