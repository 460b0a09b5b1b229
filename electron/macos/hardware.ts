import { textOf, type Fields } from '../base/loose';
import { labelledLines } from '../base/text';
import { profilerCommand, profilerItems, withoutFirmwarePrefix } from './system-profiler';

export const HARDWARE = profilerCommand('SPHardwareDataType');

export type HardwareKind = 'apple-silicon' | 'intel-t2' | 'intel';

export interface Hardware {
  model: string;
  name: string | null;
  chip: string | null;
  kind: HardwareKind;
  /** As printed, less any prefix: it need not be a comparable version. */
  firmware: string | null;
  iBridge: string | null;
  osLoader: string | null;
  virtual: boolean;
  cores: number | null;
}

// Under Rosetta the tool prints Intel's keys, so only the model identifier gives the chip away.
const APPLE_SILICON_MODEL = /^(Mac\d+|VirtualMac\d+|MacBookAir10|MacBookPro1[78]|Macmini9|iMac21),/;
const VIRTUAL_FIRMWARE = /^(1\.00$|VMW|VirtualBox)/;

function fromPlainText(stdout: string): Fields {
  const lines = labelledLines(stdout);
  return {
    machine_model: lines.get('Model Identifier'),
    machine_name: lines.get('Model Name'),
    chip_type: lines.get('Chip'),
    number_processors: lines.get('Total Number of Cores'),
    boot_rom_version: lines.get('System Firmware Version') ?? lines.get('Boot ROM Version'),
    os_loader_version: lines.get('OS Loader Version'),
    serial_number: lines.get('Serial Number (system)'),
  };
}

const hardwareFields = (stdout: string): Fields =>
  profilerItems(stdout, 'SPHardwareDataType')?.[0] ?? fromPlainText(stdout);

/** Apart from `Hardware`, which reports show. A replaced logic board may have words in place of a number. */
export function parseSerialNumber(stdout: string): string | null {
  const serial = textOf(hardwareFields(stdout).serial_number);
  return serial === null || /^(0|unavailable|not available|system serial#)$/i.test(serial) ? null : serial;
}

export function parseHardware(stdout: string): Hardware | null {
  const item = hardwareFields(stdout);
  const model = textOf(item.machine_model);
  if (model === null) return null;

  const [bootRom = '', bridgePart] = (textOf(item.boot_rom_version) ?? '').split('(iBridge:');
  const firmware = textOf(withoutFirmwarePrefix(bootRom));
  const chip = textOf(item.chip_type);
  const osLoader = textOf(item.os_loader_version);
  // Only the first number, the total, keeps its meaning from chip to chip.
  const cores = /\d+/.exec(textOf(item.number_processors) ?? '')?.[0];
  const intelKind = bridgePart === undefined ? 'intel' : 'intel-t2';
  return {
    model,
    name: textOf(item.machine_name),
    chip: chip ?? textOf(item.cpu_type === 'Unknown' ? null : item.cpu_type),
    kind: chip !== null || APPLE_SILICON_MODEL.test(model) ? 'apple-silicon' : intelKind,
    firmware,
    iBridge: textOf(bridgePart?.split(/[,)]/)[0]),
    osLoader: osLoader && withoutFirmwarePrefix(osLoader),
    virtual:
      /^(VirtualMac|VMware|Parallels)/.test(model) ||
      (chip ?? '').endsWith('(Virtual)') ||
      VIRTUAL_FIRMWARE.test(firmware ?? ''),
    cores: cores === undefined ? null : Number(cores),
  };
}
