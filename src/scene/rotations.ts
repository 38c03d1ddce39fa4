import { Quaternion, Vector3D } from '../math/index.js';
import { prependAxisAngle, prependRotation, prependRotationAbout } from '../math/matrix-elements.js';
import { NEARLY_ZERO } from '../math/scalars.js';
import { declareClass, DependencyObject, double, property } from '../properties/index.js';

/** The base of the rotations that a RotateTransform3D takes. */
export abstract class Rotation3D extends declareClass(
  'Rotation3D',
  DependencyObject,
  {},
  { abstract: true },
) {
  static get identity(): Rotation3D {
    return IDENTITY;
  }

  abstract toQuaternion(): Quaternion;

  /** @internal Multiplies the matrix at `at`, in place, so that it applies this rotation first. */
  prependTo(matrices: Float64Array, at: number): void {
    const { x, y, z, w } = this.toQuaternion();
    prependRotation(x, y, z, w, matrices, at);
  }
}

/** A rotation by an angle about an axis. */
export class AxisAngleRotation3D extends declareClass(
  'AxisAngleRotation3D',
  Rotation3D,
  {
    /** A zero axis means no rotation. */
    axis: property(Vector3D, [0, 1, 0]),
    /** In degrees, counter-clockwise as seen from the tip of the axis. */
    angle: property(double, 0),
  },
  { positional: ['axis', 'angle'], affects: 'transform' },
) {
  /** The axis that `coordinateAxis` was found for. Comparing it saves reading the vector from memory on every frame. */
  private knownAxis: Vector3D | undefined = undefined;
  /** 0, 1 or 2 if the axis is the unit vector along X, Y or Z, and otherwise -1. */
  private coordinateAxis = -1;

  toQuaternion(): Quaternion {
    return this.axis.length > NEARLY_ZERO ? new Quaternion(this.axis, this.angle) : Quaternion.identity;
  }

  // Most animations change an angle, so this method avoids allocating a Quaternion.
  /** @internal */
  override prependTo(matrices: Float64Array, at: number): void {
    const vector = axis.readFrom(this.slotValues);
    const degrees = angle.readFrom(this.slotValues);
    if (vector !== this.knownAxis) {
      const { x, y, z } = (this.knownAxis = vector);
      this.coordinateAxis = x * x + y * y + z * z !== 1 ? -1 : x === 1 ? 0 : y === 1 ? 1 : z === 1 ? 2 : -1;
    }
    if (this.coordinateAxis >= 0) prependRotationAbout(this.coordinateAxis, degrees, matrices, at);
    else prependAxisAngle(vector.x, vector.y, vector.z, degrees, matrices, at);
  }
}

const { axis, angle } = AxisAngleRotation3D.properties;

/** A rotation given as a quaternion. */
export class QuaternionRotation3D extends declareClass(
  'QuaternionRotation3D',
  Rotation3D,
  { quaternion: property(Quaternion, Quaternion.identity) },
  { positional: ['quaternion'], affects: 'transform' },
) {
  toQuaternion(): Quaternion {
    return this.quaternion;
  }
}

const IDENTITY = new QuaternionRotation3D().freeze();
