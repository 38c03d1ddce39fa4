import { NEARLY_ZERO, toRadians } from '../math/scalars.js';
import { Step } from './transform-steps.js';

/**
 * Prepends the steps at `next` to the affine matrix at `from`, and leaves the result at `to`. The sums are those of
 * matrix-elements.ts, but on variables: each use of an array costs a bounds check.
 */
// prettier-ignore
export function runSteps(
  code: Float64Array, next: number, banks: readonly Float64Array[], m: Float64Array, from: number, to: number,
): void {
  let m11 = m[from], m12 = m[from + 1], m13 = m[from + 2];
  let m21 = m[from + 4], m22 = m[from + 5], m23 = m[from + 6];
  let m31 = m[from + 8], m32 = m[from + 9], m33 = m[from + 10];
  let offsetX = m[from + 12], offsetY = m[from + 13], offsetZ = m[from + 14];
  for (;;) {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the steps share an array with their operands.
    const step: Step = code[next] | 0;
    if (step === Step.end) break;
    let x = code[next + 1], y = code[next + 2], z = code[next + 3];
    next += 4;
    if (step === Step.load) code[next - 1 + (z | 0)] = banks[x | 0][y | 0];
    else if (step === Step.translate || step === Step.translateBack) {
      const sign = step === Step.translate ? 1 : -1;
      offsetX += sign * (x * m11 + y * m21 + z * m31);
      offsetY += sign * (x * m12 + y * m22 + z * m32);
      offsetZ += sign * (x * m13 + y * m23 + z * m33);
    } else if (step === Step.scale) {
      m11 *= x; m12 *= x; m13 *= x;
      m21 *= y; m22 *= y; m23 *= y;
      m31 *= z; m32 *= z; m33 *= z;
    } else {
      let r11, r12, r13, r21, r22, r23, r31, r32, r33;
      if (step === Step.linear) {
        r11 = x; r12 = y; r13 = z;
        r21 = code[next++]; r22 = code[next++]; r23 = code[next++];
        r31 = code[next++]; r32 = code[next++]; r33 = code[next++];
      } else {
        let w = code[next++];
        if (step === Step.axisAngle) {
          const length = Math.sqrt(x * x + y * y + z * z);
          if (!(length > NEARLY_ZERO)) continue;
          const half = toRadians(w) / 2;
          const sine = Math.sin(half) / length;
          x *= sine; y *= sine; z *= sine; w = Math.cos(half);
        }
        r11 = 1 - 2 * (y * y + z * z); r12 = 2 * (x * y + w * z); r13 = 2 * (x * z - w * y);
        r21 = 2 * (x * y - w * z); r22 = 1 - 2 * (x * x + z * z); r23 = 2 * (y * z + w * x);
        r31 = 2 * (x * z + w * y); r32 = 2 * (y * z - w * x); r33 = 1 - 2 * (x * x + y * y);
      }
      x = m11; y = m21; z = m31;
      m11 = r11 * x + r12 * y + r13 * z; m21 = r21 * x + r22 * y + r23 * z; m31 = r31 * x + r32 * y + r33 * z;
      x = m12; y = m22; z = m32;
      m12 = r11 * x + r12 * y + r13 * z; m22 = r21 * x + r22 * y + r23 * z; m32 = r31 * x + r32 * y + r33 * z;
      x = m13; y = m23; z = m33;
      m13 = r11 * x + r12 * y + r13 * z; m23 = r21 * x + r22 * y + r23 * z; m33 = r31 * x + r32 * y + r33 * z;
    }
  }
  m[to] = m11; m[to + 1] = m12; m[to + 2] = m13; m[to + 3] = 0;
  m[to + 4] = m21; m[to + 5] = m22; m[to + 6] = m23; m[to + 7] = 0;
  m[to + 8] = m31; m[to + 9] = m32; m[to + 10] = m33; m[to + 11] = 0;
  m[to + 12] = offsetX; m[to + 13] = offsetY; m[to + 14] = offsetZ; m[to + 15] = 1;
}
