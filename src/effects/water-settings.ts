import { InputError } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';

export interface WaterOptions {
  /** Cells along the longer side, where that leaves them 2 units wide or more. Default 256. */
  readonly resolution?: number;
  /** Of the waves, in units a second. Default 160. */
  readonly speed?: number;
  /** Waves shrink by a factor of e to this power each second. Default 1. */
  readonly damping?: number;
  /** Drops a second, at places that `seed` decides. Default 0. */
  readonly rain?: number;
  readonly seed?: number;
}

/** Each setting's default, least and greatest. */
const SETTINGS = {
  resolution: [256, 8, 1024],
  speed: [160, 1, 2000],
  damping: [1, 0.1, 60],
  rain: [0, 0, 200],
  seed: [1, -Infinity, Infinity],
} as const;

export function checkedSetting(
  name: string,
  value: number | undefined,
  [usual, least, most]: readonly number[],
): number {
  if (value === undefined) return usual;
  if (Number.isFinite(value) && value >= least && value <= most) return value;
  throw new InputError(`a ripple's ${name} must be from ${least} to ${most}, not ${quote(value)}`);
}

export function waterSettings(options: WaterOptions): Required<WaterOptions> {
  const settings = Object.entries(SETTINGS).map(([name, range]) => [
    name,
    checkedSetting(name, options[name as keyof WaterOptions], range),
  ]);
  return Object.fromEntries(settings) as Required<WaterOptions>;
}

/** The seconds after which nothing of a wave is left to see. */
export function waveLifetime(damping: number): number {
  return 12 / Math.max(damping, SETTINGS.damping[1]);
}
