import { Quaternion, Vector3D } from '../math/index.js';
import { prependAxisAngle, prependRotation } from '../math/matrix-elements.js';
import { NEARLY_ZERO } from '../math/scalars.js';
import { declareClass, DependencyObject, double, property } from '../properties/index.js';

/** The base of the turns that a RotateTransform3D takes. */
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

  /** Makes the matrix at `at` apply this rotation first. */
  prependTo(matrices: Float64Array, at: number): void {
    const { x, y, z, w } = this.toQuaternion();
    prependRotation(x, y, z, w, matrices, at);
  }
}

/** A turn by an angle about an axis. */
export class AxisAngleRotation3D extends declareClass(
  'AxisAngleRotation3D',
  Rotation3D,
  {
    /** A zero axis means no rotation. */
    axis: property(Vector3D, [0, 1, 0], { live: true }),
    /** In degrees, counter-clockwise as seen from the tip of the axis. */
    angle: property(double, 0, { live: true }),
  },
  { positional: ['axis', 'angle'] },
) {
  toQuaternion(): Quaternion {
    return this.axis.length > NEARLY_ZERO ? new Quaternion(this.axis, this.angle) : Quaternion.identity;
  }

  // Spins are the commonest animation, so this one makes no Quaternion.
  override prependTo(matrices: Float64Array, at: number): void {
    const { x, y, z } = this.axis;
    prependAxisAngle(x, y, z, this.angle, matrices, at);
  }
}

/** A turn given as a quaternion. */
export class QuaternionRotation3D extends declareClass(
  'QuaternionRotation3D',
  Rotation3D,
  { quaternion: property(Quaternion, Quaternion.identity, { live: true }) },
  { positional: ['quaternion'] },
) {
  toQuaternion(): Quaternion {
    return this.quaternion;
  }
}

const IDENTITY = new QuaternionRotation3D().freeze();
