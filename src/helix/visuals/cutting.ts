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
import { setWarning } from '../../properties/warnings.js';
import { MeshGeometry3D, ModelVisual3D, type Visual3D } from '../../scene/index.js';
import { replaceGeometry } from '../../scene/section/replace-geometry.js';
import { sectionOf } from '../../scene/section/section.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import { cut, type HalfSpace, opposite, pullBack } from '../../mesh/cut.js';
import { halfSpaceOf } from '../geometry/contours.js';
import { Plane3D } from '../geometry/plane-3d.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { REBUILDS } from './value-types.js';

export const cuttingOperation = enumeration('CuttingOperation', ['Intersect', 'Subtract']);

class Plane3DCollection extends collectionOf('Plane3DCollection', instanceOf(Plane3D)) {}

/**
 * The half-space in front of a plane, in a model's own space. The matrix leads from the model's space to the plane's.
 * `origin` is the point from which Helix measures the plane's distance; see `halfSpaceOf`.
 */
function frontOf(plane: Plane3D, matrix: Matrix3D, origin: Vector3D): HalfSpace {
  const [a, b, c, d] = halfSpaceOf(plane.position.subtract(origin), plane.normal);
  return pullBack([a, b, c, d - Vector3D.dotProduct([a, b, c], origin)], matrix);
}

/** Cuts a group's meshes as Helix does, and leaves the cuts open. */
class Cutter {
  private triangleCount = 0;

  constructor(
    private readonly group: CuttingPlaneGroup,
    private readonly limits: Limits,
  ) {}

  cutVisual(child: Visual3D): Visual3D {
    return replaceGeometry(child, Matrix3D.identity, ({ geometry, matrix, visual, visualMatrix }) => {
      if (!(geometry instanceof MeshGeometry3D)) return [geometry];
      // The transform of a shape's own model only places a shared mesh.
      const space = visual instanceof ProceduralVisual3D ? visualMatrix : matrix;
      return this.cutMesh(geometry, matrix, space.transform([0, 0, 0]).toVector3D());
    });
  }

  private cutMesh(mesh: MeshGeometry3D, matrix: Matrix3D, origin: Vector3D): MeshGeometry3D[] {
    const { cuttingPlanes, operation, location } = this.group;
    const behind: MeshGeometry3D[] = [];
    let inFront: MeshGeometry3D | undefined = mesh;
    for (const plane of cuttingPlanes.items) {
      if (!inFront) break;
      this.triangleCount += Math.max(inFront.triangleIndices.count / 3, inFront.positions.count);
      checkLimit(this.limits, 'shapeTriangles', this.triangleCount, location);
      const front = frontOf(plane, matrix, origin);
      const rest: MeshGeometry3D | undefined = cut(inFront, front);
      const piece = operation === 'Subtract' && rest !== inFront && cut(inFront, opposite(front));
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
    /** Closes the cuts through solids with caps, and cuts lines and points too. Helix has no such property. */
    isCapped: property(boolean, false),
    /** Whether caps have an outline and hatching. Helix has no such property. */
    isHatched: property(boolean, true),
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
      this.cached = { visuals: this.cutVisuals(items), madeAt: snapshotVersion() };
    }
    return this.cached.visuals;
  }

  private cutVisuals(visuals: readonly Visual3D[]): readonly Visual3D[] {
    if (!this.isCapped) {
      const cutter = new Cutter(this, this.limits);
      return visuals.map((child) => cutter.cutVisual(child));
    }
    // A cap that spans several parts needs one plane for all of them, so the length of a normal does not move the plane.
    const halfSpaces = this.cuttingPlanes.items
      .filter(({ normal }) => normal.length > 0)
      .map(({ position, normal }) => halfSpaceOf(position, normal.normalize()));
    const options = { halfSpaces, subtracts: this.operation === 'Subtract', isHatched: this.isHatched };
    const section = sectionOf(visuals, options);
    setWarning(this, 'caps', section.warning);
    return section.visuals;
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
