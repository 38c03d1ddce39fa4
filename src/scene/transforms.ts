import {
  Matrix3D,
  Point3D,
  type Point3DLike,
  type Point4D,
  type Rect3D,
  Vector3D,
  type Vector3DLike,
} from '../math/index.js';
import {
  IDENTITY_ELEMENTS,
  prependMatrix,
  prependScale,
  prependTranslation,
} from '../math/matrix-elements.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  instanceOf,
  nullable,
  property,
} from '../properties/index.js';
import { cached } from '../properties/changeable.js';
import type { Init } from '../properties/declare-class.js';
import { GeneralTransform3D } from './general-transforms.js';
import { Rotation3D } from './rotations.js';

/** @internal One of the matrices whose product is a transform's matrix. */
export interface Factor {
  /** Multiplies the matrix at `at`, in place, so that it applies this factor first. */
  prependTo(matrices: Float64Array, at: number): void;
}

/** The base of transforms, which move a camera, model or visual. `value` is the transform's matrix. */
export abstract class Transform3D extends declareClass(
  'Transform3D',
  GeneralTransform3D,
  {},
  { abstract: true },
) {
  static get identity(): Transform3D {
    return IDENTITY;
  }

  /** @internal Multiplies the matrix at `at`, in place, so that it applies this transform first. */
  abstract prependTo(matrices: Float64Array, at: number): void;

  /**
   * @internal The factors to prepend, in order. A factor reads its numbers when it is used, so the list stays valid
   * through changes that affect only 'transform'. Keeping the list spares a moving model most of the objects between
   * it and its numbers.
   */
  factors(): readonly Factor[] {
    return [this];
  }

  get value(): Matrix3D {
    const elements = IDENTITY_ELEMENTS.slice();
    this.prependTo(elements, 0);
    return Matrix3D.from(elements);
  }

  get isAffine(): boolean {
    return this.value.isAffine;
  }

  get inverse(): Transform3D | null {
    const { value } = this;
    return value.hasInverse ? new MatrixTransform3D(value.invert()) : null;
  }

  transform(value: Vector3D): Vector3D;
  transform(value: Point4D): Point4D;
  transform(value: Point3DLike): Point3D;
  /** Replaces each item of the array. */
  transform(values: Point3D[] | Vector3D[] | Point4D[]): void;
  transform(value: unknown): unknown {
    return this.value.transform(value as Point3D);
  }

  transformBounds(box: Rect3D): Rect3D {
    return this.value.transformBounds(box);
  }
}

/** The base of transforms that keep parallel lines parallel. */
export abstract class AffineTransform3D extends declareClass(
  'AffineTransform3D',
  Transform3D,
  {},
  { abstract: true },
) {}

/** WPF's constructors take a vector or point wherever they take its three numbers. */
function spreadTriples(args: unknown[]): [] {
  const isTriple = (arg: unknown): arg is Vector3D | Point3D =>
    arg instanceof Vector3D || arg instanceof Point3D;
  return args.flatMap((arg) => (isTriple(arg) ? arg.toArray() : arg)) as [];
}

const offsets = {
  offsetX: property(double, 0),
  offsetY: property(double, 0),
  offsetZ: property(double, 0),
};

/** Moves by an offset. */
export class TranslateTransform3D extends declareClass('TranslateTransform3D', AffineTransform3D, offsets, {
  positional: ['offsetX', 'offsetY', 'offsetZ'],
  affects: 'transform',
}) {
  constructor(
    ...args:
      | [init?: Init<typeof offsets>]
      | [offset: Exclude<Vector3DLike, string>]
      | [x: number, y: number, z: number]
  ) {
    super(...spreadTriples(args));
  }

  /** @internal */
  prependTo(matrices: Float64Array, at: number): void {
    const { slotValues: values } = this;
    const { offsetX, offsetY, offsetZ } = offsets;
    prependTranslation(
      offsetX.readFrom(values),
      offsetY.readFrom(values),
      offsetZ.readFrom(values),
      matrices,
      at,
    );
  }
}

const centers = {
  centerX: property(double, 0),
  centerY: property(double, 0),
  centerZ: property(double, 0),
};

abstract class CenteredTransform3D extends declareClass('AffineTransform3D', AffineTransform3D, centers, {
  abstract: true,
}) {
  /** @internal */
  protected abstract prependAboutOrigin(matrices: Float64Array, at: number): void;

  /** @internal */
  prependTo(matrices: Float64Array, at: number): void {
    const { slotValues: values } = this;
    const centerX = centers.centerX.readFrom(values);
    const centerY = centers.centerY.readFrom(values);
    const centerZ = centers.centerZ.readFrom(values);
    prependTranslation(centerX, centerY, centerZ, matrices, at);
    this.prependAboutOrigin(matrices, at);
    prependTranslation(-centerX, -centerY, -centerZ, matrices, at);
  }
}

const scales = {
  scaleX: property(double, 1),
  scaleY: property(double, 1),
  scaleZ: property(double, 1),
};

/** Scales along the axes, about a centre. */
export class ScaleTransform3D extends declareClass('ScaleTransform3D', CenteredTransform3D, scales, {
  positional: ['scaleX', 'scaleY', 'scaleZ', 'centerX', 'centerY', 'centerZ'],
  affects: 'transform',
}) {
  constructor(
    ...args:
      | [init?: Init<typeof scales & typeof centers>]
      | [scale: Exclude<Vector3DLike, string>, center?: Exclude<Point3DLike, string>]
      | [x: number, y: number, z: number, ...center: number[]]
  ) {
    super(...spreadTriples(args));
  }

  /** @internal */
  protected prependAboutOrigin(matrices: Float64Array, at: number): void {
    prependScale(this.scaleX, this.scaleY, this.scaleZ, matrices, at);
  }
}

const rotations = { rotation: property(nullable(instanceOf(Rotation3D)), Rotation3D.identity) };

/** Rotates about a centre. */
export class RotateTransform3D extends declareClass('RotateTransform3D', CenteredTransform3D, rotations, {
  positional: ['rotation', 'centerX', 'centerY', 'centerZ'],
}) {
  constructor(
    ...args:
      | [init?: Init<typeof rotations & typeof centers>]
      | [rotation: Rotation3D, center?: Exclude<Point3DLike, string>]
      | [rotation: Rotation3D, x: number, y: number, z: number]
  ) {
    super(...spreadTriples(args));
  }

  /** @internal */
  protected prependAboutOrigin(matrices: Float64Array, at: number): void {
    rotations.rotation.readFrom(this.slotValues)?.prependTo(matrices, at);
  }

  /** @internal */
  override factors(): readonly Factor[] {
    const { rotation, centerX, centerY, centerZ } = this;
    return [rotation && centerX === 0 && centerY === 0 && centerZ === 0 ? rotation : this];
  }
}

/** Any 4x4 matrix. */
export class MatrixTransform3D extends declareClass(
  'MatrixTransform3D',
  Transform3D,
  { matrix: property(Matrix3D, Matrix3D.identity) },
  { positional: ['matrix'], affects: 'transform' },
) {
  /** @internal */
  prependTo(matrices: Float64Array, at: number): void {
    if (this !== IDENTITY) prependMatrix(this.matrix.elements, matrices, at);
  }
}

export class Transform3DCollection extends collectionOf(
  'Transform3DCollection',
  instanceOf(Transform3D),
  'values',
) {}

/** Applies its children in order. */
export class Transform3DGroup extends declareClass(
  'Transform3DGroup',
  Transform3D,
  { children: collectionProperty(Transform3DCollection) },
  { content: 'children', positional: ['children'] },
) {
  /** @internal */
  prependTo(matrices: Float64Array, at: number): void {
    for (const factor of this.factors()) factor.prependTo(matrices, at);
  }

  /** @internal */
  override factors(): readonly Factor[] {
    const factors: Factor[] = [];
    for (const child of this.children.items.toReversed())
      factors.push(...(child instanceof Transform3DGroup ? [nestedGroupFactor(child)] : child.factors()));
    return factors;
  }
}

/** A nested group's matrix is cached, or groups that each use the next one twice would take exponential time. */
function nestedGroupFactor(group: Transform3DGroup): Factor {
  return { prependTo: (matrices, at) => prependMatrix(cachedValue(group).elements, matrices, at) };
}

const cachedValue = cached((group: Transform3DGroup) => group.value);

const IDENTITY: Transform3D = new MatrixTransform3D().freeze();

/** The base of cameras, models and visuals. */
export abstract class Transformable extends declareClass(
  'Transformable',
  DependencyObject,
  { transform: property(nullable(instanceOf(Transform3D)), IDENTITY) },
  { abstract: true },
) {
  /** The transform's matrix, or the identity if there is none. */
  get transformMatrix(): Matrix3D {
    const { transform } = this;
    return transform && transform !== IDENTITY ? transform.value : Matrix3D.identity;
  }
}
