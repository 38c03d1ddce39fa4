// Skinned and morphed meshes. A change to a joint or a weight only marks the vertices as changed. They are computed
// when something reads them, so seeking costs little, and drawing, picking and writing all see the same pose.
import { InputError } from '../../diagnostics/input-error.js';
import { Matrix3D } from '../../math/index.js';
import { prependMatrix } from '../../math/matrix-elements.js';
import { type Geometry3D, MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { deform, type Pose, type RestMesh } from '../../mesh/skinning.js';
import { cached, type Changeable } from '../../properties/changeable.js';
import {
  declareClass,
  DependencyObject,
  DoubleCollection,
  instanceOf,
  nullable,
  Point3DCollection,
  property,
  type ValueType,
  Vector3DCollection,
} from '../../properties/index.js';
import {
  GivenNumbers,
  type NumberCollection,
  type StoredNumbers,
} from '../../properties/number-collections.js';
import { selfAndAncestors } from '../../properties/tree.js';
import type { Model3D } from '../models.js';
import { worldMatrixOf } from './node-transform.js';

/** The joints that move a skinned mesh. A skin counts as changed when a node that it follows changes. */
export class Skin extends DependencyObject {
  private readonly followed = new Set<Changeable>();

  constructor(
    readonly joints: readonly Model3D[],
    /** For each joint, the 16 numbers of the matrix from the mesh's space to the joint's. */
    readonly inverseBindMatrices: Float32Array,
  ) {
    super();
  }

  /**
   * Tracks changes only in the branches of `root` that hold these nodes, so that moving the whole model does not skin
   * it again.
   */
  follow(nodes: readonly Model3D[], root: Model3D): void {
    for (const node of nodes) {
      const branch = [...selfAndAncestors(node)].find(({ holder }) => holder?.holder === root);
      if (!branch || this.followed.has(branch)) continue;
      this.followed.add(branch);
      branch.onChange(() => this.touch('values'));
    }
  }
}

const weightList: ValueType<readonly number[], string | Iterable<number>> = {
  typeName: 'Weights',
  from: (input) => [...DoubleCollection.from(input)],
};

/** The morph weights and the skin that the meshes of one node share. */
export class Deformer extends declareClass('Deformer', DependencyObject, {
  weights: property(weightList, []),
  skin: property(nullable(instanceOf(Skin)), null),
}) {
  constructor(
    readonly node: Model3D,
    /** The names of the morph targets, if the file has any. */
    readonly targetNames?: readonly string[],
  ) {
    super();
  }
}

/** The joints' matrices, in the node's space. Only the joints place a skinned mesh, so the node's own matrix is undone. */
const jointMatricesOf = cached(({ skin, node }: Deformer): Float64Array | undefined => {
  if (!skin) return undefined;
  const known = new Map<Model3D, Matrix3D>();
  const toNode = worldMatrixOf(node, known).inverse ?? Matrix3D.identity;
  const matrices = new Float64Array(16 * skin.joints.length);
  for (const [index, joint] of skin.joints.entries()) {
    matrices.set(toNode.elements, 16 * index);
    prependMatrix(worldMatrixOf(joint, known).elements, matrices, 16 * index);
    prependMatrix(skin.inverseBindMatrices, matrices, 16 * index, 16 * index);
  }
  return matrices;
});

/** Where a deformed geometry's vertices come from. */
export interface Deformation {
  readonly deformer: Deformer;
  readonly rest: RestMesh;
}

type CollectionClass = new (input?: Iterable<number>) => NumberCollection;

/** A read-only subclass of a collection, whose numbers are those of the present pose. */
function deformedClassOf(Base: CollectionClass, name: keyof Pose) {
  return class DeformedCollection extends Base {
    constructor(
      readonly deformation: Deformation,
      private readonly poseOf: (deformer: Deformer) => Pose,
    ) {
      super(new GivenNumbers(deformation.rest[name]));
      this.hold(deformation.deformer, 'shows');
    }

    override get stored(): StoredNumbers {
      return this.poseOf(this.deformation.deformer)[name];
    }

    override get numbers(): Float64Array {
      return snapshotOf(this).numbers;
    }

    override get(index: number): unknown {
      return snapshotOf(this).get(index);
    }

    override held(): Iterable<Changeable> {
      return [this.deformation.deformer];
    }

    /** The copy keeps the present pose, and can be changed. */
    override clone(): this {
      return new Base(new GivenNumbers(this.stored)) as this;
    }

    protected override checkWritable(): void {
      throw new InputError(`these ${name} are computed from a skin or from morph targets`, {
        wayOut: 'Change a clone() of the geometry, which keeps its present pose.',
      });
    }
  };
}

const snapshotOf = cached((collection: NumberCollection) => collection.clone());
const DeformedPositions = deformedClassOf(Point3DCollection, 'positions');
const DeformedNormals = deformedClassOf(Vector3DCollection, 'normals');
const DeformedTangents = deformedClassOf(DoubleCollection, 'tangents');

/** Makes a geometry's positions, normals and tangents follow a deformer. */
export function setDeformation(geometry: Geometry3D, deformation: Deformation): void {
  const { rest } = deformation;
  const poseOf = cached((deformer: Deformer) => deform(rest, deformer.weights, jointMatricesOf(deformer)));
  geometry.setValue('positions', new DeformedPositions(deformation, poseOf));
  if (!(geometry instanceof MeshGeometry3D)) return;
  if (rest.normals.length) geometry.setValue('normals', new DeformedNormals(deformation, poseOf));
  if (rest.tangents.length) geometry.setValue('tangents', new DeformedTangents(deformation, poseOf));
}

/** What deforms a geometry, if anything does. */
export function deformationOf({ positions }: Geometry3D): Deformation | undefined {
  return positions instanceof DeformedPositions ? positions.deformation : undefined;
}
