import { RECORDED_QUERY_IDS } from '../../api/log-request';
import { MEGABYTE } from '../../base/limits';
import type { Host } from '../../host/host';
import { recordedQueryCommand } from '../../macos/log/show';

const LIMITS = { timeoutMs: 120_000, maxOutputBytes: 32 * MEGABYTE };

/** Runs the queries that a snapshot holds, whole, so that a recording host keeps them. Status runs the one for scans. */
export const runReadyMadeQueries = (host: Host, signal?: AbortSignal) =>
  Promise.all(
    RECORDED_QUERY_IDS.filter((id) => id !== 'scans').map((id) =>
      host.run(recordedQueryCommand(id), { ...LIMITS, signal }),
    ),
  );
