export { Plane3D } from '../geometry/plane-3d.js';
export { CuttingPlaneGroup } from './cutting.js';
export { FileModelVisual3D } from './file-model.js';
export {
  DefaultLights,
  DirectionalHeadLight,
  LightSetup,
  LightVisual3D,
  SpotHeadLight,
  SunLight,
  ThreePointLights,
} from './lights.js';
export {
  BoundingBoxWireFrameVisual3D,
  EdgesVisual3D,
  LinesVisual3D,
  PointsVisual3D,
  ScreenSpaceVisual3D,
  WireframeVisual3D,
} from './lines.js';
export { MeshElement3D, MeshGeometryVisual3D } from './mesh-element.js';
export {
  ArrowVisual3D,
  BoundingBoxVisual3D,
  CoordinateSystemVisual3D,
  PipeVisual3D,
  TruncatedConeVisual3D,
} from './axial-shapes.js';
export { GridLinesVisual3D, PieSliceVisual3D, QuadVisual3D, RectangleVisual3D } from './flat-shapes.js';
export {
  BoxVisual3D,
  CubeVisual3D,
  EllipsoidVisual3D,
  PolyhedronVisual3D,
  SphereVisual3D,
  TorusVisual3D,
} from './solids.js';
export { SortingVisual3D } from './sorting.js';
export {
  ExtrudedVisual3D,
  HelixVisual3D,
  ParametricSurface3D,
  type SurfacePoint,
  TubeVisual3D,
} from './sweeps.js';
export { Teapot } from './teapot.js';
