// The name of each figure in a trace. The charts ask for figures by these names, and they head the CSV's columns.

export const COLUMNS = {
  cpuPowerW: 'cpu_power_w',
  thermal: 'thermal_pressure',
  lowPower: 'low_power_mode',
  move: 'move_between_clusters',
  gameMode: 'game_mode',
  highPower: 'high_power_mode',
  memoryPressure: 'memory_pressure',
  gpuActive: 'gpu_active_ratio',
  gpuMhz: 'gpu_mhz',
  gpuPowerW: 'gpu_power_w',
  memoryUsed: 'memory_used_bytes',
  memoryTotal: 'memory_total_bytes',
} as const;

export const THERMAL_LEVELS = ['Nominal', 'Moderate', 'Heavy', 'Trapping', 'Sleeping'];
const HEAT_TITLES = ['Normal', 'Warm', 'Hot', 'Very hot', 'Too hot to run'];
/** A level of thermal pressure in plain words. One that is new to Castellan keeps macOS's name. */
export const heatTitle = (level: string): string => HEAT_TITLES[THERMAL_LEVELS.indexOf(level)] ?? level;
export const MEMORY_LEVELS = ['normal', 'warning', 'critical'];

export const clusterColumn = (
  name: string,
  figure: 'active_ratio' | 'effective_ratio' | 'down_ratio' | 'mhz' | 'power_w',
): string => `${name} ${figure}`;

export const cpuColumn = (cpu: number, figure: 'active_ratio' | 'down_ratio'): string =>
  `cpu${cpu} ${figure}`;

/** A frame has this many points across, however long its span. */
export const FRAME_POINTS = 600;
/** A point runs from 0 to POINT_FULL, which stands for the top of its plot. */
export const POINT_FULL = 200;
export const POINT_UNKNOWN = 255;
