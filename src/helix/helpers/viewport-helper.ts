import { InputError } from '../../diagnostics/index.js';
import {
  Matrix3D,
  Point,
  Point3D,
  type Point3DLike,
  type PointLike,
  Rect,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import { drawnIndices } from '../../mesh/mesh-geometry.js';
import type { Brush } from '../../paint/brushes/brush.js';
import { enumeration } from '../../properties/index.js';
import { hitTest, nearestHit, type Ray3D, type RayHit } from '../../scene/hit-testing/index.js';
import {
  type Camera,
  GeometryModel3D,
  Light,
  MeshGeometry3D,
  type Model3D,
  ProjectionCamera,
  type Transform3D,
  type Visual3D,
} from '../../scene/index.js';
import type { Viewport3D } from '../../ui/core/viewport-3d.js';
import { viewportRay } from '../../ui/core/viewport-picking.js';
import { exportViewport, saveBitmap } from '../files/exporters.js';
import { CameraHelper } from './camera-helper.js';
import { hitsInRectangle, type RectangleHitResult, type SelectionHitMode } from './rectangle-hits.js';
import { modelsOf, type TypeArgument, worldToViewport } from './visual-helper.js';

export const selectionHitMode = enumeration('SelectionHitMode', ['Touch', 'Inside']);

/** A triangle under a point of a viewport. The position and the normal are in world space. */
export interface HitResult {
  /** The distance from the camera. */
  readonly distance: number;
  readonly position: Point3D;
  readonly normal: Vector3D;
  readonly mesh: MeshGeometry3D;
  readonly model: Model3D;
  readonly visual: Visual3D;
  readonly rayHit: RayHit;
}

/** The values that C#'s FindNearest gives through its `out` parameters. */
export interface NearestHit {
  readonly point: Point3D;
  readonly normal: Vector3D;
  readonly visual: Visual3D;
}

const isVisible = (visual: Visual3D): boolean =>
  Reflect.get(visual, 'visibility') !== 'Collapsed' && Reflect.get(visual, 'visibility') !== 'Hidden';

/** The normal of a triangle's front, whichever side the ray met. */
const frontNormal = ({ normal, isBackFace }: RayHit): Vector3D => (isBackFace ? normal.negate() : normal);

function cameraOf({ camera }: Viewport3D): Camera {
  if (!camera) throw new InputError('the viewport has no camera');
  return camera;
}

const aspectRatioOf = ({ viewRect }: Viewport3D): number => viewRect.width / viewRect.height;

/** The ray from the near plane through a point of a viewport, or null if the viewport shows nothing. */
function getRay(viewport: Viewport3D, position: PointLike): Ray3D | null {
  return viewportRay(viewport, Point.from(position)) ?? null;
}

/** Every triangle under a point, nearest first. */
function findHits(viewport: Viewport3D, position: PointLike): HitResult[];
/** The models in a rectangle, including those that other models hide. */
function findHits(viewport: Viewport3D, rectangle: Rect, mode: SelectionHitMode): RectangleHitResult[];
function findHits(
  viewport: Viewport3D,
  where: PointLike | Rect,
  mode: SelectionHitMode = 'Touch',
): RectangleHitResult[] {
  if (where instanceof Rect) {
    const isPoint = where.width === 0 && where.height === 0;
    return isPoint
      ? findHits(viewport, [where.x, where.y])
      : hitsInRectangle(viewport, where, selectionHitMode.from(mode));
  }
  const ray = getRay(viewport, where);
  if (!ray) return [];
  const { camera } = viewport;
  const eye =
    camera instanceof ProjectionCamera ? camera.transformMatrix.transform(camera.position) : ray.origin;
  return hitTest(viewport, ray, { filter: isVisible }).map((rayHit): HitResult => ({
    distance: rayHit.worldPoint.subtract(eye).length,
    position: rayHit.worldPoint,
    normal: frontNormal(rayHit),
    mesh: rayHit.meshHit,
    model: rayHit.modelHit,
    visual: rayHit.visualHit,
    rayHit,
  }));
}

/** The nearest surface under a point, or null. */
function findNearest(viewport: Viewport3D, position: PointLike): NearestHit | null {
  const ray = getRay(viewport, position);
  const hit = ray && nearestHit(viewport, ray, { filter: isVisible });
  return hit ? { point: hit.worldPoint, normal: frontNormal(hit), visual: hit.visualHit } : null;
}

/** The matrix from clip space to a viewport's coordinates. */
function getViewportTransform({ viewRect: { x, y, width, height } }: Viewport3D): Matrix3D {
  return Matrix3D.identity.scale([width / 2, -height / 2, 1]).translate([x + width / 2, y + height / 2, 0]);
}

/** The matrix from world space to clip space. */
function getCameraTransform(viewport: Viewport3D): Matrix3D {
  return CameraHelper.getTotalTransform(cameraOf(viewport), aspectRatioOf(viewport));
}

/** The matrix from world space to a viewport's coordinates. Unlike the camera's own, it always has a depth to invert. */
function getTotalTransform(viewport: Viewport3D): Matrix3D {
  return getCameraTransform(viewport).append(getViewportTransform(viewport));
}

/** Where a point of world space is in a viewport. */
function point3DtoPoint2D(viewport: Viewport3D, point: Point3D): Point;
function point3DtoPoint2D(viewport: Viewport3D, points: Iterable<Point3D>): Point[];
function point3DtoPoint2D(viewport: Viewport3D, given: Point3D | Iterable<Point3D>): Point | Point[] {
  const matrix = worldToViewport(viewport);
  const project = (point: Point3D): Point => new Point(...matrix.transform(point).toArray().slice(0, 2));
  return given instanceof Point3D ? project(given) : Array.from(given, project);
}

/** Where the line of sight through a point meets a plane. By default the plane faces the camera, at its target. */
function unProject(
  viewport: Viewport3D,
  at: PointLike,
  position?: Point3DLike,
  normal?: Vector3DLike,
): Point3D | null {
  const { camera } = viewport;
  if (!position || !normal) {
    if (!(camera instanceof ProjectionCamera)) return null;
    return unProject(viewport, at, camera.position.add(camera.lookDirection), camera.lookDirection);
  }
  const ray = getRay(viewport, at);
  if (!ray) return null;
  const distance =
    Vector3D.dotProduct(normal, Point3D.from(position).subtract(ray.origin)) /
    Vector3D.dotProduct(normal, ray.direction);
  return Number.isFinite(distance) ? ray.pointAt(distance) : null;
}

/** Every model of a class beneath some visuals. */
function searchFor<Model extends Model3D>(visuals: Iterable<Visual3D>, type: TypeArgument<Model>): Model[] {
  return Array.from(modelsOf(visuals), ([model]) => model).filter(
    (model) => model instanceof type,
  ) as Model[];
}

/** Helix's functions for viewports. Points are in the viewport's own coordinates, so it must have been laid out. */
export const Viewport3DHelper = {
  findHits,
  findNearest,
  getCameraTransform,
  getRay,
  getTotalTransform,
  getViewportTransform,
  point2DtoRay3D: getRay,
  point3DtoPoint2D,
  saveBitmap,
  searchFor,
  unProject,
  /** Writes a picture or a model file, as the name's extension says. */
  export: (viewport: Viewport3D, fileName: string, background: Brush | null = null): Promise<void> =>
    exportViewport(viewport, fileName, background),
  findNearestPoint: (viewport: Viewport3D, position: PointLike): Point3D | null =>
    findNearest(viewport, position)?.point ?? null,
  findNearestVisual: (viewport: Viewport3D, position: PointLike): Visual3D | null =>
    findNearest(viewport, position)?.visual ?? null,
  getLights: (viewport: Viewport3D): Light[] => searchFor(viewport.children, Light),
  getProjectionMatrix: (viewport: Viewport3D): Matrix3D =>
    CameraHelper.getProjectionMatrix(cameraOf(viewport), aspectRatioOf(viewport)),
  getViewMatrix: (viewport: Viewport3D): Matrix3D => CameraHelper.getViewMatrix(cameraOf(viewport)),
  /** The transform from a visual's space to world space. */
  getTransform: (_viewport: Viewport3D, visual: Visual3D): Transform3D => visual.transformToAncestor(),
  getTotalNumberOfTriangles(viewport: Viewport3D): number {
    const geometries = searchFor(viewport.children, GeometryModel3D).map(({ geometry }) => geometry);
    return geometries.reduce(
      (count, mesh) => count + (mesh instanceof MeshGeometry3D ? drawnIndices(mesh).length / 3 : 0),
      0,
    );
  },
  /** Two points on the line of sight through a point, close to the near and far planes; or null. */
  point2DtoPoint3D(
    viewport: Viewport3D,
    position: PointLike,
  ): { pointNear: Point3D; pointFar: Point3D } | null {
    const toWorld = getRay(viewport, position) && getTotalTransform(viewport).inverse;
    const { x, y } = Point.from(position);
    return toWorld
      ? { pointNear: toWorld.transform([x, y, 0.01]), pointFar: toWorld.transform([x, y, 0.99]) }
      : null;
  },
  /** Gives a viewport a size, and lays it out. */
  resizeAndArrange(viewport: Viewport3D, width: number, height: number): void {
    Object.assign(viewport, { width, height });
    if (width >= 0 && height >= 0) viewport.layOut([width, height]);
  },
} as const;
