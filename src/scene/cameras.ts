import { Matrix3D, Point3D, Vector3D } from '../math/index.js';
import { toRadians } from '../math/scalars.js';
import { declareClass, double, property } from '../properties/index.js';
import { Transformable } from './transforms.js';

/** The base of cameras. The `transform` property moves the camera. */
export abstract class Camera extends declareClass('Camera', Transformable, {}, { abstract: true }) {
  protected abstract get untransformedView(): Matrix3D;

  /** The matrix from view space to clip space, where x and y run from -1 to 1 and depth runs from 0 to 1. */
  abstract getProjectionMatrix(aspectRatio: number): Matrix3D;

  /** The matrix from world space to view space. It is undefined if the camera's Transform has no inverse. */
  getViewMatrix(): Matrix3D | undefined {
    return this.transformMatrix.inverse?.append(this.untransformedView);
  }
}

/** Makes a view matrix. As in WPF, a zero `look`, or an `up` parallel to it, gives NaN and an empty picture. */
export function lookAlong(position: Point3D, look: Vector3D, up: Vector3D): Matrix3D {
  const z = look.negate().normalize();
  const x = Vector3D.crossProduct(up, z).normalize();
  const y = Vector3D.crossProduct(z, x);
  const offsets = [x, y, z].map((axis) => -Vector3D.dotProduct(axis, position.toVector3D()));
  return new Matrix3D(x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, ...offsets, 1);
}

/** The base of cameras that have a position and a direction. */
export abstract class ProjectionCamera extends declareClass(
  'ProjectionCamera',
  Camera,
  {
    position: property(Point3D, [0, 0, 0]),
    lookDirection: property(Vector3D, [0, 0, -1]),
    upDirection: property(Vector3D, [0, 1, 0]),
    nearPlaneDistance: property(double, 0.125),
    farPlaneDistance: property(double, Infinity),
  },
  { abstract: true },
) {
  /** The projection matrix for the given near and far planes, in place of the camera's own. */
  abstract projectionBetween(aspectRatio: number, near: number, far: number): Matrix3D;

  protected get untransformedView(): Matrix3D {
    return lookAlong(this.position, this.lookDirection, this.upDirection);
  }

  getProjectionMatrix(aspectRatio: number): Matrix3D {
    return this.projectionBetween(aspectRatio, this.nearPlaneDistance, this.farPlaneDistance);
  }
}

/** A camera that shows distant things smaller. */
export class PerspectiveCamera extends declareClass(
  'PerspectiveCamera',
  ProjectionCamera,
  {
    /** Horizontal, in degrees. */
    fieldOfView: property(double, 45),
  },
  { positional: ['position', 'lookDirection', 'upDirection', 'fieldOfView'] },
) {
  projectionBetween(aspectRatio: number, near: number, far: number): Matrix3D {
    const scale = 1 / Math.tan(toRadians(this.fieldOfView) / 2);
    const depth = far === Infinity ? -1 : far / (near - far);
    return new Matrix3D(scale, 0, 0, 0, 0, aspectRatio * scale, 0, 0, 0, 0, depth, -1, 0, 0, near * depth, 0);
  }
}

/** A camera that shows things at the same size at any distance. */
export class OrthographicCamera extends declareClass(
  'OrthographicCamera',
  ProjectionCamera,
  {
    /** How many units the viewport spans from left to right. */
    width: property(double, 2),
  },
  { positional: ['position', 'lookDirection', 'upDirection', 'width'] },
) {
  projectionBetween(aspectRatio: number, near: number, far: number): Matrix3D {
    const scale = 2 / this.width;
    const depth = 1 / (near - far);
    return new Matrix3D(scale, 0, 0, 0, 0, aspectRatio * scale, 0, 0, 0, 0, depth, 0, 0, 0, near * depth, 1);
  }
}

/** Uses its matrices as given, with no correction for the viewport's shape. */
export class MatrixCamera extends declareClass(
  'MatrixCamera',
  Camera,
  {
    viewMatrix: property(Matrix3D, Matrix3D.identity),
    projectionMatrix: property(Matrix3D, Matrix3D.identity),
  },
  { positional: ['viewMatrix', 'projectionMatrix'] },
) {
  protected get untransformedView(): Matrix3D {
    return this.viewMatrix;
  }

  getProjectionMatrix(): Matrix3D {
    return this.projectionMatrix;
  }
}
