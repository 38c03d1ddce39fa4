export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function toRadians(degrees: number): number {
  return degrees * (Math.PI / 180);
}

export function toDegrees(radians: number): number {
  return radians * (180 / Math.PI);
}

/** The length of a vector. Math.hypot is ten times slower, so it is used only if the squares overflow or underflow. */
export function lengthOf(x: number, y: number, z: number, w = 0): number {
  const squared = x * x + y * y + z * z + w * w;
  return squared > 1e-290 && squared < 1e290 ? Math.sqrt(squared) : Math.hypot(x, y, z, w);
}

/** WPF's bound for "zero", below which a determinant makes a matrix singular. */
export const NEARLY_ZERO = 10 * Number.EPSILON;

/** The smoothstep curve, which rises from 0 to 1 and is level at both ends. */
export function smoothStep(t: number): number {
  return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
}

/** Rounds to a whole number. Halves go to the even neighbour, as in .NET. */
export function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
