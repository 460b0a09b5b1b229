import { basename } from 'node:path';
import type { FleetRow } from '../../api/fleet';
import type { Check, StatusReport } from '../../api/status';
import type { Subject } from '../subject';

export const isException = ({ state, reason }: Check): boolean =>
  state === 'skipped' ? reason === 'ignored' : state !== 'pass';

export const unreadableRow = (file: string, headline: string, checkIds: string[]): FleetRow => ({
  file,
  name: basename(file),
  state: 'unknown',
  headline,
  isReadable: false,
  capturedAt: null,
  ageSeconds: null,
  model: null,
  macos: null,
  xprotect: null,
  serialNumber: null,
  hostName: null,
  sha256: null,
  exposure: null,
  checks: Object.fromEntries(checkIds.map((id) => [id, 'unknown'])),
  exceptions: {},
});

export async function rowOf(
  report: StatusReport,
  { label, identity, sha256 }: Pick<Subject, 'label' | 'identity' | 'sha256'>,
  nowMs: number,
): Promise<FleetRow> {
  const file = report.source.name ?? '';
  const checkNamed = (id: string): Check | undefined => report.checks.find((check) => check.id === id);
  const exceptions = report.checks.filter(isException);
  // A copy, because a substring keeps the whole text that it was cut from in memory.
  return structuredClone({
    file,
    name: label?.trim() || basename(file),
    state: report.state,
    headline: report.headline,
    isReadable: true,
    capturedAt: report.checkedAt,
    ageSeconds: Math.floor((nowMs - Date.parse(report.checkedAt)) / 1000),
    model: report.mac.model,
    macos: report.mac.macos,
    xprotect: checkNamed('xprotect')?.installed ?? null,
    serialNumber: identity?.serialNumber ?? null,
    hostName: identity?.hostName ?? null,
    sha256: (await sha256?.()) ?? null,
    exposure: checkNamed('macos')?.exposure ?? null,
    checks: Object.fromEntries(report.checks.map(({ id, state }) => [id, state])),
    exceptions: Object.fromEntries(exceptions.map(({ id, summary, reason }) => [id, { summary, reason }])),
  });
}
