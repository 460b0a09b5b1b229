import type { Identity } from '../../api/status';
import type { Host } from '../../host/host';
import { HARDWARE, parseSerialNumber } from '../../macos/hardware';
import { HOST_NAME_COMMANDS, parseHostName } from '../../macos/host-name';
import { PROFILER_TIMEOUT_MS } from '../../macos/system-profiler';
import { REDACTED } from '../readings/identifiers';
import { readCommand } from '../readings/reading';

export async function readIdentity(host: Host, signal?: AbortSignal): Promise<Identity> {
  const [serial, ...names] = await Promise.all([
    readCommand(host, {
      argv: HARDWARE,
      parse: ({ stdout }) => parseSerialNumber(stdout),
      timeoutMs: PROFILER_TIMEOUT_MS,
      signal,
    }),
    ...HOST_NAME_COMMANDS.map((argv) =>
      readCommand(host, {
        argv,
        parse: ({ stdout, exit }) => (exit === 0 ? parseHostName(stdout) : null),
        signal,
      }),
    ),
  ]);
  return {
    // Early snapshots have this word in the serial number's place.
    serialNumber: serial.ok && serial.value !== REDACTED ? serial.value : null,
    hostName: names.find(({ ok }) => ok)?.value ?? null,
  };
}
