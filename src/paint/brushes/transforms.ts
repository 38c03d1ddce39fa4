import { Matrix, type MatrixLike, Point, type PointLike, type Rect } from '../../math/index.js';
import { toRadians } from '../../math/scalars.js';
import { cached } from '../../properties/changeable.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  nullable,
  property,
  type ValueType,
} from '../../properties/index.js';

/** A 2D transform, or a matrix to make a transform from. */
export type TransformLike = Transform | MatrixLike;

// A change invalidates layout, because any transform may be in use as a LayoutTransform.
const affects = 'layout';

/** An affine transform in 2D. */
export abstract class Transform extends declareClass('Transform', DependencyObject, {}, { abstract: true }) {
  static get identity(): Transform {
    return IDENTITY;
  }

  static from(input: TransformLike): Transform {
    return input instanceof Transform ? input : new MatrixTransform(input);
  }

  abstract get value(): Matrix;

  get inverse(): Transform | null {
    const { inverse } = this.value;
    return inverse ? new MatrixTransform(inverse) : null;
  }

  transform(point: PointLike): Point {
    return this.value.transform(Point.from(point));
  }

  transformBounds(rect: Rect): Rect {
    return this.value.transformBounds(rect);
  }
}

/** Any 2D affine matrix. */
export class MatrixTransform extends declareClass(
  'MatrixTransform',
  Transform,
  { matrix: property(Matrix, Matrix.identity) },
  { positional: ['matrix'], affects },
) {
  get value(): Matrix {
    return this.matrix;
  }
}

const IDENTITY: Transform = new MatrixTransform().freeze();

/** The type of a property that holds a 2D transform or nothing. */
export const optionalTransform: ValueType<Transform | null, TransformLike | null> = nullable(Transform);

/** A transform's matrix, or the identity for null. */
export function matrixOf(transform: Transform | null): Matrix {
  return transform?.value ?? Matrix.identity;
}

/** Moves in 2D. */
export class TranslateTransform extends declareClass(
  'TranslateTransform',
  Transform,
  { x: property(double, 0), y: property(double, 0) },
  { positional: ['x', 'y'], affects },
) {
  get value(): Matrix {
    return Matrix.identity.translate(this.x, this.y);
  }
}

const center = () => ({ centerX: property(double, 0), centerY: property(double, 0) });

/** Scales in 2D about a centre. */
export class ScaleTransform extends declareClass(
  'ScaleTransform',
  Transform,
  { scaleX: property(double, 1), scaleY: property(double, 1), ...center() },
  { positional: ['scaleX', 'scaleY', 'centerX', 'centerY'], affects },
) {
  get value(): Matrix {
    return Matrix.identity.scale(this.scaleX, this.scaleY).about(this.centerX, this.centerY);
  }
}

/** Turns clockwise on screen, in degrees. */
export class RotateTransform extends declareClass(
  'RotateTransform',
  Transform,
  { angle: property(double, 0), ...center() },
  { positional: ['angle', 'centerX', 'centerY'], affects },
) {
  get value(): Matrix {
    return Matrix.identity.rotate(this.angle).about(this.centerX, this.centerY);
  }
}

/** Slants in 2D about a centre, by angles in degrees. */
export class SkewTransform extends declareClass(
  'SkewTransform',
  Transform,
  { angleX: property(double, 0), angleY: property(double, 0), ...center() },
  { positional: ['angleX', 'angleY', 'centerX', 'centerY'], affects },
) {
  get value(): Matrix {
    const [x, y] = [this.angleX, this.angleY].map((angle) => Math.tan(toRadians(angle % 360)));
    return new Matrix(1, y, x, 1).about(this.centerX, this.centerY);
  }
}

export class TransformCollection extends collectionOf<Transform, TransformLike>(
  'TransformCollection',
  Transform,
  affects,
) {}

/** Applies its first child first. */
export class TransformGroup extends declareClass(
  'TransformGroup',
  Transform,
  { children: collectionProperty(TransformCollection) },
  { content: 'children', positional: ['children'], affects },
) {
  get value(): Matrix {
    return productOf(this);
  }
}

const productOf = cached((group: TransformGroup): Matrix =>
  group.children.items.reduce((matrix, child) => matrix.append(child.value), Matrix.identity),
);
