import { Matrix3D, Quaternion, Vector3D } from '../../math/index.js';
import {
  prependMatrix,
  prependRotation,
  prependScale,
  prependTranslation,
} from '../../math/matrix-elements.js';
import { declareClass, property } from '../../properties/index.js';
import { selfAndAncestors } from '../../properties/tree.js';
import { Model3D } from '../models.js';
import {
  AffineTransform3D,
  type Factor,
  type Transform3D,
  Transform3DGroup,
  Transformable,
} from '../transforms.js';

/** Scales, then rotates, then moves. A model file's animated nodes have this transform. */
export class NodeTransform3D extends declareClass(
  'NodeTransform3D',
  AffineTransform3D,
  {
    scale: property(Vector3D, [1, 1, 1]),
    rotation: property(Quaternion, Quaternion.identity),
    translation: property(Vector3D, [0, 0, 0]),
  },
  { affects: 'transform' },
) {
  /** @internal */
  prependTo(matrices: Float64Array, at: number): void {
    const { scale, rotation, translation } = this;
    prependTranslation(translation.x, translation.y, translation.z, matrices, at);
    prependRotation(rotation.x, rotation.y, rotation.z, rotation.w, matrices, at);
    prependScale(scale.x, scale.y, scale.z, matrices, at);
  }
}

/** A model's matrix with those of the groups above it. `known` keeps the results that several calls share. */
export function worldMatrixOf(model: Model3D, known = new Map<Model3D, Matrix3D>()): Matrix3D {
  let matrix = known.get(model);
  if (!matrix) {
    const { parent, transformMatrix } = model;
    matrix =
      parent instanceof Model3D ? transformMatrix.append(worldMatrixOf(parent, known)) : transformMatrix;
    known.set(model, matrix);
  }
  return matrix;
}

/** A group of transforms with the scale taken out of their product. */
class RigidTransform3D extends Transform3DGroup {
  override factors(): readonly Factor[] {
    return [this];
  }

  override prependTo(matrices: Float64Array, at: number): void {
    const product = this.children.items.reduce((sum, { value }) => sum.append(value), Matrix3D.identity);
    const z = product.transform(new Vector3D(0, 0, 1)).normalize();
    const x = Vector3D.crossProduct(product.transform(new Vector3D(0, 1, 0)), z).normalize();
    const axes = [x, Vector3D.crossProduct(z, x), z].flatMap((axis) => [...axis.toArray(), 0]);
    prependMatrix([...axes, ...product.elements.slice(12)], matrices, at);
  }
}

/** A transform that follows a model's position and orientation as it moves, but ignores its scale, as a camera must. */
export function rigidTransformOf(model: Model3D): Transform3D {
  const path = [...selfAndAncestors(model)];
  return new RigidTransform3D(
    path.flatMap((node) => (node instanceof Transformable ? (node.transform ?? []) : [])),
  );
}
