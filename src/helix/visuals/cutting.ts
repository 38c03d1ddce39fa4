import { checkLimit, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { Matrix3D, Vector3D } from '../../math/index.js';
import { snapshotVersion } from '../../properties/changeable.js';
import {
  boolean,
  collectionOf,
  collectionProperty,
  declareClass,
  enumeration,
  instanceOf,
  property,
} from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import {
  GeometryModel3D,
  MeshGeometry3D,
  type Model3D,
  Model3DGroup,
  ModelVisual3D,
  Visual3D,
} from '../../scene/index.js';
import { shownChildren } from '../../scene/placed-models.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import { cut, type HalfSpace } from '../../mesh/cut.js';
import { halfSpaceOf } from '../geometry/contours.js';
import { Plane3D } from '../geometry/plane-3d.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { REBUILDS } from './value-types.js';

export const cuttingOperation = enumeration('CuttingOperation', ['Intersect', 'Subtract']);

class Plane3DCollection extends collectionOf('Plane3DCollection', instanceOf(Plane3D)) {}

/** Replaces a visual that a plane cuts. The children stay with their real parent, since a visual can have only one. */
class CutVisual3D extends Visual3D {
  constructor(
    original: Visual3D,
    private readonly model: Model3D | null,
    private readonly visuals: readonly Visual3D[],
  ) {
    super();
    this.transform = original.transform;
    this.name = original.name;
    this.location = original.location;
  }

  override get visual3DModel(): Model3D | null {
    return this.model;
  }

  override get visual3DChildren(): readonly Visual3D[] {
    return this.visuals;
  }
}

/**
 * The half-space in front of a plane, in a model's own space. The matrix leads from the model's space to the plane's.
 * `origin` is the point from which Helix measures the plane's distance; see `halfSpaceOf`.
 */
function frontOf(plane: Plane3D, { elements: m }: Matrix3D, origin: Vector3D): HalfSpace {
  const [a, b, c, d] = halfSpaceOf(plane.position.subtract(origin), plane.normal);
  const offset = d - Vector3D.dotProduct([a, b, c], origin);
  const part = (at: number): number => m[at] * a + m[at + 1] * b + m[at + 2] * c + m[at + 3] * offset;
  return [part(0), part(4), part(8), part(12)];
}

/** Makes cut copies of a group's visuals and models. Those that no plane touches are returned unchanged. */
class Cutter {
  private triangleCount = 0;

  constructor(
    private readonly group: CuttingPlaneGroup,
    private readonly limits: Limits,
  ) {}

  cutVisual(visual: Visual3D, groupFromParent: Matrix3D): Visual3D {
    if (shownChildren(visual).length === 0) return visual;
    const matrix = visual.transformMatrix.append(groupFromParent);
    const { visual3DModel: given, visual3DChildren: children } = visual;
    const model =
      given && this.cutModel(given, matrix, visual instanceof ProceduralVisual3D ? matrix : undefined);
    const visuals = children.map((child) => this.cutVisual(child, matrix));
    const isWhole = model === given && visuals.every((child, i) => child === children[i]);
    return isWhole ? visual : new CutVisual3D(visual, model, visuals);
  }

  /** `shapeSpace` is given for a shape, whose model's own transform only places a shared mesh. */
  private cutModel(model: Model3D, groupFromParent: Matrix3D, shapeSpace?: Matrix3D): Model3D {
    const { transform } = model;
    const matrix = model.transformMatrix.append(groupFromParent);
    if (model instanceof Model3DGroup) {
      const given = model.children.items;
      const children = given.map((child) => this.cutModel(child, matrix, shapeSpace));
      return children.every((child, i) => child === given[i])
        ? model
        : new Model3DGroup({ children, transform });
    }
    if (!(model instanceof GeometryModel3D && model.geometry instanceof MeshGeometry3D)) return model;
    const { material, backMaterial } = model;
    const pieces = this.cutMesh(
      model.geometry,
      matrix,
      (shapeSpace ?? matrix).transform([0, 0, 0]).toVector3D(),
    );
    if (pieces[0] === model.geometry) return model;
    const children = pieces.map((geometry) => new GeometryModel3D({ geometry, material, backMaterial }));
    return new Model3DGroup({ children, transform });
  }

  private cutMesh(mesh: MeshGeometry3D, matrix: Matrix3D, origin: Vector3D): MeshGeometry3D[] {
    const { cuttingPlanes, operation, location } = this.group;
    const behind: MeshGeometry3D[] = [];
    let inFront: MeshGeometry3D | undefined = mesh;
    for (const plane of cuttingPlanes.items) {
      if (!inFront) break;
      this.triangleCount += Math.max(inFront.triangleIndices.count / 3, inFront.positions.count);
      checkLimit(this.limits, 'shapeTriangles', this.triangleCount, location);
      const [a, b, c, d] = frontOf(plane, matrix, origin);
      const rest: MeshGeometry3D | undefined = cut(inFront, [a, b, c, d]);
      const piece = operation === 'Subtract' && rest !== inFront && cut(inFront, [-a, -b, -c, -d]);
      if (piece) behind.push(piece);
      inFront = rest;
    }
    return operation === 'Subtract' ? behind : inFront ? [inFront] : [];
  }
}

/** Shows the parts of its children that are in front of all its planes, or with Subtract the remaining parts. The
 * children themselves do not change. */
export class CuttingPlaneGroup extends declareClass(
  'CuttingPlaneGroup',
  ModelVisual3D,
  {
    cuttingPlanes: collectionProperty(Plane3DCollection),
    operation: property(cuttingOperation, 'Intersect'),
    isEnabled: property(boolean, true),
  },
  REBUILDS,
) {
  private limits = defaultLimits;
  private cached: { visuals: readonly Visual3D[]; madeAt: number } | undefined = undefined;
  private drawn: readonly Visual3D[] | undefined = undefined;

  override get visual3DChildren(): readonly Visual3D[] {
    const { items } = this.children;
    if (!this.isEnabled || this.cuttingPlanes.count === 0) return items;
    if (!this.cached || this.version > this.cached.madeAt) {
      checkSceneSize(items, this.limits);
      const cutter = new Cutter(this, this.limits);
      this.cached = {
        visuals: items.map((child) => cutter.cutVisual(child, Matrix3D.identity)),
        madeAt: snapshotVersion(),
      };
    }
    return this.cached.visuals;
  }

  /** Has no effect, because the cut follows every change. */
  updateModel(): void {
    return;
  }

  endInit(context: MarkupContext): void {
    this.limits = context.limits;
  }

  /** Moving a child changes where the planes cut, and so replaces models. The draw list must then be made again. */
  override followView(): void {
    const visuals = this.visual3DChildren;
    if (visuals === this.drawn) return;
    this.drawn = visuals;
    this.touch('structure');
    if (this.cached?.visuals === visuals) this.cached.madeAt = snapshotVersion();
  }
}
