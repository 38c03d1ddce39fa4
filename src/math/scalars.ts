export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function toRadians(degrees: number): number {
  return degrees * (Math.PI / 180);
}

export function toDegrees(radians: number): number {
  return radians * (180 / Math.PI);
}

/** WPF's bound for "zero", below which a determinant makes a matrix singular. */
export const NEARLY_ZERO = 10 * Number.EPSILON;
