// The steps that transform programs are made of, and which a transform needs.
import type { Tuple } from '../math/tuple.js';
import type { DependencyObject, Property } from '../properties/index.js';
import { Live } from '../properties/live-number.js';
import { AxisAngleRotation3D, QuaternionRotation3D } from './rotations.js';
import { RotateTransform3D, ScaleTransform3D, type Transform3D, TranslateTransform3D } from './transforms.js';

/** Each is followed by its operands. */
export const enum Step {
  end,
  /** A bank, a place in it, and how far ahead in the program that live number is to be copied. */
  load,
  translate,
  translateBack,
  scale,
  axisAngle,
  quaternion,
  /** The nine numbers of an affine matrix's first three rows. */
  linear,
}

/** A constant, or where a live number is. */
export type Operand = number | Pick<Live, 'numbers' | 'at'>;

const { offsetX, offsetY, offsetZ } = TranslateTransform3D.properties;
const { centerX, centerY, centerZ, scaleX, scaleY, scaleZ } = ScaleTransform3D.properties;
const OFFSET = [offsetX, offsetY, offsetZ];
export const CENTER = [centerX, centerY, centerZ];
const FACTORS = [scaleX, scaleY, scaleZ];
const { rotation: ROTATION } = RotateTransform3D.properties;
const { axis: AXIS, angle: ANGLE } = AxisAngleRotation3D.properties;
const { quaternion: TURN } = QuaternionRotation3D.properties;

function placesOf({ numbers, at }: Live, count: number): Operand[] {
  return Array.from({ length: count }, (_, part) => ({ numbers, at: at + part }));
}

export function operandsOf(
  object: DependencyObject,
  properties: readonly Property<number | Tuple>[],
): Operand[] {
  const operands: Operand[] = [];
  for (const property of properties) {
    const [stored, value] = [object.values[property.slot], object.getValue(property)];
    if (typeof value === 'number') operands.push(stored instanceof Live ? stored : value);
    else
      operands.push(...(stored instanceof Live ? placesOf(stored, value.toArray().length) : value.toArray()));
  }
  return operands;
}

/** What a transform does about its centre, if a step can say it. */
export function stepOf(transform: Transform3D): [Step, Operand[]] | undefined {
  if (transform instanceof TranslateTransform3D) return [Step.translate, operandsOf(transform, OFFSET)];
  if (transform instanceof ScaleTransform3D) return [Step.scale, operandsOf(transform, FACTORS)];
  const rotation = transform instanceof RotateTransform3D && transform.values[ROTATION.slot];
  if (rotation instanceof Live)
    return rotation.settle() ? [Step.quaternion, placesOf(rotation, 4)] : undefined;
  if (rotation instanceof AxisAngleRotation3D) return [Step.axisAngle, operandsOf(rotation, [AXIS, ANGLE])];
  if (rotation instanceof QuaternionRotation3D) return [Step.quaternion, operandsOf(rotation, [TURN])];
  return undefined;
}
