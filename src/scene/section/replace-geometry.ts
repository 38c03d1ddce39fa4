import type { Matrix3D } from '../../math/index.js';
import type { Geometry3D } from '../../mesh/mesh-geometry.js';
import { GeometryModel3D, type Model3D, Model3DGroup } from '../models.js';
import { shownChildren } from '../placed-models.js';
import { Visual3D } from '../visuals.js';

/** Stands in for a visual that a plane cuts. The children stay with their real parent, since a visual can have only one. */
export class CutVisual3D extends Visual3D {
  constructor(
    private readonly model: Model3D | null,
    private readonly visuals: readonly Visual3D[] = [],
    private readonly scenery = false,
  ) {
    super();
  }

  override get visual3DModel(): Model3D | null {
    return this.model;
  }

  override get visual3DChildren(): readonly Visual3D[] {
    return this.visuals;
  }

  override get isScenery(): boolean {
    return this.scenery;
  }
}

/** One use of a model. Both matrices lead to the space of the visuals that were given. */
export interface ModelUse {
  readonly model: GeometryModel3D;
  readonly geometry: Geometry3D;
  readonly matrix: Matrix3D;
  /** The visual that shows the model. */
  readonly visual: Visual3D;
  readonly visualMatrix: Matrix3D;
}

/**
 * A copy of a visual in which each use of a model, in drawing order, has the pieces that `piecesOf` returns for its
 * geometry. A visual or model in which nothing changes is not copied.
 */
export function replaceGeometry(
  visual: Visual3D,
  fromParent: Matrix3D,
  piecesOf: (use: ModelUse) => readonly Geometry3D[],
): Visual3D {
  if (shownChildren(visual).length === 0) return visual;
  const visualMatrix = visual.transformMatrix.append(fromParent);
  const replace = (model: Model3D, above: Matrix3D): Model3D => {
    const { transform, name, location } = model;
    const matrix = model.transformMatrix.append(above);
    let children: Model3D[];
    if (model instanceof Model3DGroup) {
      const given = model.children.items;
      children = given.map((child) => replace(child, matrix));
      if (children.every((child, i) => child === given[i])) return model;
    } else if (model instanceof GeometryModel3D && model.geometry && (model.material ?? model.backMaterial)) {
      const { geometry: whole, material, backMaterial } = model;
      const pieces = piecesOf({ model, geometry: whole, matrix, visual, visualMatrix });
      if (pieces[0] === whole) return model;
      children = pieces.map((geometry) =>
        Object.assign(new GeometryModel3D({ geometry, material, backMaterial }), { location }),
      );
    } else return model;
    return Object.assign(new Model3DGroup({ children, transform }), { name, location });
  };
  const { visual3DModel: given, visual3DChildren: children, transform, name, location } = visual;
  const model = given && replace(given, visualMatrix);
  const visuals = children.map((child) => replaceGeometry(child, visualMatrix, piecesOf));
  if (model === given && visuals.every((child, i) => child === children[i])) return visual;
  return Object.assign(new CutVisual3D(model, visuals), { transform, name, location });
}
