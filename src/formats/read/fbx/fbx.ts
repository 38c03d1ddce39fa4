import { Matrix3D, Quaternion } from '../../../math/index.js';
import type { Model3D } from '../../../scene/index.js';
import { placedGroup } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { meshModels } from './geometry.js';
import { type FbxMaterial, FbxMaterials } from './materials.js';
import { connectObjects, FbxObject } from './objects.js';
import { readRecords } from './records.js';

/** What is not read, by an object's kind, or by its kind and subtype. */
const UNREAD = new Map([
  ['AnimationCurve', 'animations'],
  ['Deformer Skin', 'skins'],
  ['Deformer BlendShape', 'blend shapes'],
  ['Model Camera', 'cameras'],
  ['Model Light', 'lights'],
]);

/** The axes of each RotationOrder, in the order in which they are applied. */
const ROTATION_ORDERS = ['012', '021', '120', '102', '201', '210'];
/** The InheritType of a model that its parent's scale does not affect. */
const IGNORES_PARENT_SCALE = 2;

type Triple = [number, number, number];

function unitAxis(axis: number, length = 1): Triple {
  return [axis === 0 ? length : 0, axis === 1 ? length : 0, axis === 2 ? length : 0];
}

function eulerMatrix(degrees: Triple, order = ROTATION_ORDERS[0]): Matrix3D {
  return Array.from(order, Number).reduce(
    (matrix, axis) => (degrees[axis] ? matrix.rotate(new Quaternion(unitAxis(axis), degrees[axis])) : matrix),
    Matrix3D.identity,
  );
}

/** From a model to its parent: scaling and then rotation, each about its own pivot and with its own offset. */
function localMatrix(model: FbxObject, parent: FbxObject): Matrix3D {
  // The rotation order, and the rotations before and after the model's own, count only if RotationActive is set.
  const isActive = model.number('RotationActive') !== 0;
  const fixed = (name: string): Matrix3D => (isActive ? eulerMatrix(model.triple(name)) : Matrix3D.identity);
  const order = isActive ? ROTATION_ORDERS[model.number('RotationOrder')] : undefined;
  const pivot = model.triple('RotationPivot');
  const inherited =
    model.number('InheritType') === IGNORES_PARENT_SCALE ? parent.triple('Lcl Scaling', 1) : [1, 1, 1];
  return Matrix3D.identity
    .scaleAt(model.triple('Lcl Scaling', 1), model.triple('ScalingPivot'))
    .translate(model.triple('ScalingOffset'))
    .translate(pivot.map((part) => -part))
    .append(fixed('PostRotation').invert())
    .append(eulerMatrix(model.triple('Lcl Rotation'), order))
    .append(fixed('PreRotation'))
    .translate(pivot)
    .translate(model.triple('RotationOffset'))
    .scale(inherited.map((part) => 1 / (part || 1)))
    .translate(model.triple('Lcl Translation'));
}

/** From a model's geometry to the model. The model's children do not inherit this transform. */
function geometricMatrix(model: FbxObject): Matrix3D {
  return Matrix3D.identity
    .scale(model.triple('GeometricScaling', 1))
    .append(eulerMatrix(model.triple('GeometricRotation')))
    .translate(model.triple('GeometricTranslation'));
}

/** From the file's axes and unit to metres with Y up. The unit is given in centimetres. */
function sceneMatrix(settings: FbxObject): Matrix3D {
  const metres = (settings.number('UnitScaleFactor', 1) || 1) / 100;
  const columns = ['Coord', 'Up', 'Front'].map((name, axis) =>
    unitAxis(settings.number(`${name}Axis`, axis), metres * Math.sign(settings.number(`${name}AxisSign`, 1))),
  );
  const matrix = new Matrix3D(
    ...[0, 1, 2].flatMap((row) => [...columns.map((column) => column[row]), 0]),
    0,
    0,
    0,
    1,
  );
  return matrix.determinant === 0 ? Matrix3D.identity.scale([metres, metres, metres]) : matrix;
}

/** Reads binary or text FBX of version 7, in metres with Y up. Each model becomes a group of its name. */
export async function read(file: ModelFile): Promise<Model3D> {
  const tree = readRecords(file);
  const { root, objects } = connectObjects(tree, file);
  for (const { kind, subtype } of objects) {
    const what = UNREAD.get(kind) ?? UNREAD.get(`${kind} ${subtype}`);
    if (what) file.leaveOut(what);
  }
  const groups = await new SceneReader(file, objects).childrenOf(root, 1);
  return placedGroup(groups, sceneMatrix(new FbxObject(tree.child('GlobalSettings') ?? tree)));
}

class SceneReader {
  private readonly materials: FbxMaterials;
  /** The models of each geometry, by the ids of the geometry and its materials. */
  private readonly meshes = new Map<string, Model3D[]>();
  /**
   * The models that have been placed. A model has one parent, so later connections are ignored, which also breaks
   * cycles.
   */
  private readonly placed = new Set<FbxObject>();

  constructor(
    private readonly file: ModelFile,
    objects: readonly FbxObject[],
  ) {
    this.materials = new FbxMaterials(file, objects);
  }

  /** A group for each child that has something to draw. */
  async childrenOf(parent: FbxObject, depth: number): Promise<Model3D[]> {
    const { file, placed } = this;
    file.checkLimit('elementDepth', depth);
    const groups: Model3D[] = [];
    for (const { object: model, property } of parent.inputs) {
      // A connection to a property is a link, such as a camera's target, and not a child.
      if (model.kind !== 'Model' || property || placed.has(model)) continue;
      placed.add(model);
      const children = [...(await this.geometryOf(model)), ...(await this.childrenOf(model, depth + 1))];
      if (children.length > 0) groups.push(placedGroup(children, localMatrix(model, parent), model.name));
      // The children of a group of levels of detail are the same object, the finest first.
      if (parent.subtype === 'LodGroup' && groups.length > 0) {
        file.leaveOut('coarser levels of detail');
        break;
      }
    }
    return groups;
  }

  private async geometryOf(model: FbxObject): Promise<Model3D[]> {
    const { file } = this;
    const geometry = model.inputsOf('Geometry').at(0);
    if (!geometry) return [];
    if (geometry.subtype !== 'Mesh' || model.number('Visibility', 1) === 0) {
      file.leaveOut(geometry.subtype === 'Mesh' ? 'hidden meshes' : 'curves and NURBS surfaces', model.name);
      return [];
    }
    const sources = model.inputsOf('Material');
    const materials: FbxMaterial[] = [];
    for (const source of sources) materials.push(await this.materials.get(source));
    const key = [geometry, ...sources].map(({ record }) => record.text()).join();
    const models = this.meshes.get(key) ?? meshModels(geometry.record, materials, file);
    this.meshes.set(key, models);
    const matrix = geometricMatrix(model);
    return matrix.isIdentity || models.length === 0 ? models : [placedGroup(models, matrix)];
  }
}
