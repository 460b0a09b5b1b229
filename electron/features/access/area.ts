// Who can get into the Mac. It is an area of its own so that plain `status` runs none of its probes.
import type { AreaReports } from '../../api/areas';
import type { Area } from '../areas';
import { callProbe } from '../doctor/call-probe';
import { ACCESS_CHECKS } from './checks';
import { startAccessProbes } from './probes';
import { redactAccess } from './redact';

export const area: Area<'access'> = {
  checks: ACCESS_CHECKS.map(({ id, title, purpose, group = 'access' }) => ({
    id,
    title,
    purpose,
    group,
    essential: false,
  })),
  async read({ host }, { signal, onProgress }) {
    const probes = startAccessProbes(host, signal);
    const report: AreaReports['access'] = {};
    await Promise.all(
      ACCESS_CHECKS.map(async ({ id, judge }) => {
        report[id] = await judge(probes);
        onProgress?.({ report: { ...report } });
      }),
    );
    signal?.throwIfAborted();
    return { report, doctorProbes: ({ calls, mac }) => calls.map((call) => callProbe('status', call, mac)) };
  },
  findings: (report) => report,
  redact: redactAccess,
  details: () => ({}),
};
