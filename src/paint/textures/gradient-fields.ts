import { boxFromUnit, shapeFromBrush } from '../brushes/brush.js';
import type { GradientBrush, LinearGradientBrush, RadialGradientBrush } from '../brushes/index.js';
import { Matrix, Point, type Rect } from '../../math/index.js';
import type { Texture } from '../pixels.js';
import { paintRamp, rampShape, texelAt } from './gradient-ramp.js';
import { wrapIndex } from '../brushes/resample.js';

function shapeFromPoints({ mappingMode }: GradientBrush, box: Rect): Matrix {
  return mappingMode === 'Absolute' ? Matrix.identity : boxFromUnit(box);
}

/** The transform from the shape to a space whose x is the gradient's offset. Undefined if the gradient has no length. */
export function lineFromShape(brush: LinearGradientBrush, box: Rect): Matrix | undefined {
  const [start, end] = [brush.startPoint, brush.endPoint].map((point) =>
    shapeFromPoints(brush, box).transform(point),
  );
  const { x, y } = end.subtract(start);
  return new Matrix(x, y, -y, x, start.x, start.y).append(shapeFromBrush(brush, box)).inverse;
}

/** The transform to the shape from the space in which the gradient's ellipse is the unit circle. */
export function shapeFromCircle(brush: RadialGradientBrush, box: Rect): Matrix {
  return new Matrix(brush.radiusX, 0, 0, brush.radiusY, brush.center.x, brush.center.y)
    .append(shapeFromPoints(brush, box))
    .append(shapeFromBrush(brush, box));
}

/** The point of offset 0, in the space of the unit circle. */
export function focusOf({ gradientOrigin, center, radiusX, radiusY }: RadialGradientBrush): Point {
  return new Point((gradientOrigin.x - center.x) / radiusX, (gradientOrigin.y - center.y) / radiusY);
}

/**
 * Writes a gradient's colour into `into` at `at`. The ramp is the gradient's row of texels, and is filtered linearly at
 * `position`.
 */
export function sampleRamp(
  { data, width, wrapU }: Texture,
  position: number,
  into: Uint8Array,
  at: number,
): void {
  const before = Math.floor(position - 0.5);
  const share = position - 0.5 - before;
  const left = 4 * wrapIndex(before, width, wrapU);
  const right = 4 * wrapIndex(before + 1, width, wrapU);
  for (let c = 0; c < 4; c++)
    into[at + c] = data[left + c] + share * (data[right + c] - data[left + c]) + 0.5;
}

/** The ramp is filtered once into a table with this many entries for each texel, instead of at every pixel. */
const STEPS = 32;

/** The pixels of a radial gradient. `pixelFromCircle` must have an inverse. */
export function paintRadial(
  brush: RadialGradientBrush,
  pixelFromCircle: Matrix,
  width: number,
  height: number,
): Uint8Array {
  const { m11, m12, m21, m22 } = pixelFromCircle;
  const shape = rampShape(brush, Math.max(Math.hypot(m11, m12), Math.hypot(m21, m22)), true);
  const ramp = paintRamp(brush, shape);
  const period = ramp.width * (ramp.wrapU === 'mirror' ? 2 : 1);
  const table = new Uint32Array(STEPS * period + 1);
  const tableBytes = new Uint8Array(table.buffer);
  for (let step = 0; step < table.length - 1; step++)
    sampleRamp(ramp, (step + 0.5) / STEPS, tableBytes, 4 * step);
  sampleRamp(ramp, period - 0.5, tableBytes, 4 * (table.length - 1));

  const focus = focusOf(brush);
  const fromFocus = Matrix.identity
    .translate(0.5, 0.5)
    .append(pixelFromCircle.inverse as Matrix)
    .translate(-focus.x, -focus.y);
  const pixels = new Uint32Array(width * height);
  const stepsPerOffset = STEPS * texelAt(1, shape);
  for (let y = 0; y < height; y++)
    paintRow(
      pixels.subarray(y * width, (y + 1) * width),
      y,
      fromFocus,
      focus,
      table,
      stepsPerOffset,
      shape.padsEnd,
    );
  return new Uint8Array(pixels.buffer);
}

/**
 * Paints one row of a radial gradient. `table` holds the colours of one period of the gradient, and then its last
 * texel.
 */
function paintRow(
  row: Uint32Array,
  y: number,
  { m11, m12, m21, m22, offsetX, offsetY }: Matrix,
  { x: focusX, y: focusY }: Point,
  table: Uint32Array,
  stepsPerOffset: number,
  pads: boolean,
): void {
  const beyond = table.length - 1;
  const lastStep = pads ? beyond : 2 ** 30;
  for (let x = 0; x < row.length; x++) {
    const dx = x * m11 + y * m21 + offsetX;
    const dy = x * m12 + y * m22 + offsetY;
    // The offset is how far the pixel lies along the ray from the focus, as a fraction of the way to the circle.
    const squared = dx * dx + dy * dy + 1e-30;
    const cross = dx * focusY - dy * focusX;
    const step =
      (stepsPerOffset * squared) / (Math.sqrt(squared - cross * cross) - dx * focusX - dy * focusY);
    // A ray that misses the circle, from a focus outside it, takes the last texel. Neither such a pixel
    // nor the focus is filtered across the seam of a repeating gradient.
    row[x] = table[step >= 0 && step < lastStep ? Math.max(step, STEPS / 2) & (beyond - 1) : beyond];
  }
}
