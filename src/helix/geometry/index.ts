export { BoundingSphere } from './bounding-sphere.js';
export { type ContourFacet, ContourHelper } from './contours.js';
export {
  Matrix3DExtensions,
  type PlaneIntersectionType,
  Point3DExtensions,
  Rect3DExtensions,
  Vector3DExtensions,
} from './extensions.js';
export { LoopSubdivision, type SubdivisionScheme } from './loop-subdivision.js';
export { Mesh3D } from './mesh-3d.js';
export { MeshGeometryHelper } from './mesh-geometry-helper.js';
export { MeshSimplification } from './mesh-simplification.js';
export { ElementSortingHelper, Model3DHelper, Transform3DHelper } from './model-helpers.js';
export {
  CuttingEarsTriangulator,
  LineSegment2D,
  Polygon2D,
  Polygon3D,
  SweepLinePolygonTriangulator,
  Triangle,
} from './polygons.js';
export { CanonicalSplineHelper } from './splines.js';
