import { InputError } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';

export interface WaterOptions {
  /** The number of cells along the longer side. A cell is never narrower than 2 units. Default 256. */
  readonly resolution?: number;
  /** The speed of the waves, in units per second. Default 160. */
  readonly speed?: number;
  /** Waves shrink by a factor of e^damping each second. Default 1. */
  readonly damping?: number;
  /** Raindrops per second, at places that `seed` decides. Default 0. */
  readonly rain?: number;
  readonly seed?: number;
}

/** Each setting's default, minimum and maximum. */
const SETTINGS = {
  resolution: [256, 8, 1024],
  speed: [160, 1, 2000],
  damping: [1, 0.1, 60],
  rain: [0, 0, 200],
  seed: [1, -Infinity, Infinity],
} as const;

/** Returns a ripple's setting, or its default if it is undefined. Throws if the value is out of range. */
export function checkedSetting(
  name: string,
  value: number | undefined,
  [fallback, min, max]: readonly number[],
): number {
  if (value === undefined) return fallback;
  if (Number.isFinite(value) && value >= min && value <= max) return value;
  throw new InputError(`a ripple's ${name} must be from ${min} to ${max}, not ${quote(value)}`);
}

export function waterSettings(options: WaterOptions): Required<WaterOptions> {
  const settings = Object.entries(SETTINGS).map(([name, range]) => [
    name,
    checkedSetting(name, options[name as keyof WaterOptions], range),
  ]);
  return Object.fromEntries(settings) as Required<WaterOptions>;
}

/** The number of seconds after which a wave is too small to see. */
export function waveLifetime(damping: number): number {
  return 12 / Math.max(damping, SETTINGS.damping[1]);
}
