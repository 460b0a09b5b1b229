import type { Sensor } from './cores';

/** Every platform's sensors, apart from the numbered fans. */
const SENSORS = {
  'temperature.cpu': { label: 'CPU temperature', unit: '°C' },
  'temperature.gpu': { label: 'GPU temperature', unit: '°C' },
  'temperature.battery': { label: 'Battery temperature', unit: '°C' },
  'power.system': { label: 'Whole computer’s power', unit: 'W' },
  'power.dram': { label: 'Memory power', unit: 'W' },
  'power.package': { label: 'Whole chip’s power', unit: 'W' },
  'disk.read': { label: 'Disk reading', unit: 'B/s' },
  'disk.write': { label: 'Disk writing', unit: 'B/s' },
  'network.in': { label: 'Network, receiving', unit: 'B/s' },
  'network.out': { label: 'Network, sending', unit: 'B/s' },
  'battery.health': { label: 'Battery health', unit: '%' },
  'battery.cycles': { label: 'Battery charge cycles', unit: '' },
};

/** Fans count from 1. */
type FanId = `fan.${number}`;
export type SensorId = keyof typeof SENSORS | FanId;

const isFan = (id: SensorId): id is FanId => id.startsWith('fan.');

/** A list of one to spread into `sensors`, or of none when the value is not known. */
export function sensorOf(id: SensorId, value: number | null): Sensor[] {
  if (value === null || !Number.isFinite(value)) return [];
  const words = isFan(id) ? { label: `Fan ${id.slice('fan.'.length)}`, unit: 'rpm' } : SENSORS[id];
  return [{ id, ...words, value }];
}
