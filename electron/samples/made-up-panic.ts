import { PANIC_FOLDER } from '../macos/panic-report';
import type { MadeUpMac } from './made-up-mac';

const kextRow = (id: string): string =>
  `${id}(1.0)[00000000-0000-4000-8000-000000000002]@0xfffffe0010000000->0xfffffe0010003fff`;

/** In the layout that xnu prints. Another developer's kext is always among those that were merely loaded. */
export const panicText = (...inBacktrace: string[]): string =>
  [
    'panic(cpu 2 caller 0xfffffe0010001234): Kernel data abort.',
    'Panicked task 0xfffffe1000000000: 900 pages, 9 threads: pid 321: coreaudiod',
    '\t\t  lr: 0xfffffe0010001234  fp: 0xfffffe5000000000',
    ...(inBacktrace.length > 0 ? ['      Kernel Extensions in backtrace:'] : []),
    ...inBacktrace.flatMap((id) => [
      `         ${kextRow(id)}`,
      `            dependency: ${kextRow('org.example.library')}`,
    ]),
    '',
    'last started kext at 1234567890: org.example.raid\t1.0 (addr 0xfffffe0011000000, size 4096)',
    'loaded kexts:',
    'org.example.raid\t1.0',
    '>!AMobileFileIntegrity\t1.0.5',
  ].join('\n');

export function withPanic(
  mac: MadeUpMac,
  time: string,
  body: object,
  { folder = PANIC_FOLDER, prefix = 'panic-full' }: { folder?: string; prefix?: string } = {},
): MadeUpMac {
  const [date, clock] = [time.slice(0, 10), time.slice(11, 19)];
  const header = {
    bug_type: '210',
    timestamp: `${date} ${clock}.00 +0000`,
    os_version: `macOS ${mac.traits.macos}`,
    incident_id: '00000000-0000-4000-8000-000000000003',
  };
  return mac.file(`${folder}/${prefix}-${date}-${clock.replaceAll(':', '')}.0002.panic`, {
    text: `${JSON.stringify(header)}\n${JSON.stringify(body, null, 2)}\n`,
  });
}
