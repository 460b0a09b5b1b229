import { isProblem } from '../../../electron/api/finding';
import { ageAt, dateAndTime, plural } from '../../../electron/api/format';
import type { HistoryOverview } from '../../../electron/api/history';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { StateIcon } from '../../components/state-icon';

function FindingsRow({ findings, now }: Pick<HistoryOverview, 'findings' | 'now'>) {
  const [latest] = findings;
  if (!latest) return null;
  const modules = [...new Set(findings.map(({ subject }) => subject))];
  return (
    <div className="row" id="scan-findings">
      <StateIcon state={findings.some(({ state }) => state === 'fail') ? 'fail' : 'warn'} />
      <RowText
        title={`The scan for ${modules.join(', ')} reported something`}
        subtitle={`${plural(findings.length, 'scan')} in this period found something or ended in an unfamiliar way. The latest was ${ageAt(latest.time, now)}: ${latest.detail}`}
      />
    </div>
  );
}

export function ScanModules({ overview }: { overview: HistoryOverview }) {
  const { modules, moduleSpanDays, findings, now } = overview;
  const lately = `in the last ${moduleSpanDays} days`;
  if (modules.length === 0) {
    return (
      <Group title="Malware scans by XProtect Remediator">
        <FindingsRow findings={findings} now={now} />
        <p className="empty">
          No scan is on record {lately}. Castellan collects the scans from the log at each check, which needs
          an administrator’s account.
        </p>
      </Group>
    );
  }
  const isClean = modules.some(({ state }) => state === 'pass') && !modules.some(isProblem);
  const scanCount = modules.reduce((sum, { count }) => sum + count, 0);
  const quietVerdict = isClean ? `No malware was found ${lately}` : `No scan finished ${lately}`;
  const summary = (
    <>
      <StateIcon state={findings.length > 0 ? 'info' : isClean ? 'pass' : 'unknown'} />
      <RowText
        title={findings.length > 0 ? `The scans ${lately}` : quietVerdict}
        subtitle={`${plural(scanCount, 'scan')} for ${plural(modules.length, 'kind')} of malware`}
      />
    </>
  );
  return (
    <Group title="Malware scans by XProtect Remediator">
      <FindingsRow findings={findings} now={now} />
      <DisclosureRow id="scan-modules" summary={summary}>
        <table>
          <thead>
            <tr>
              <th>Scan for</th>
              <th>Worst result</th>
              <th>Scans</th>
              <th>Latest</th>
            </tr>
          </thead>
          <tbody>
            {modules.map(({ module, state, status, count, lastAt }) => (
              <tr key={module}>
                <td>{module}</td>
                <td className={`state-${state}`}>{status}</td>
                <td>{count}</td>
                <td>{dateAndTime(lastAt)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </DisclosureRow>
    </Group>
  );
}
