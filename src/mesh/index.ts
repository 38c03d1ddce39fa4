export type { ExtrusionOptions } from './extrusions.js';
export type { TubeOptions } from './tubes.js';
export type { ArrowOptions, ConeOptions, CylinderOptions, LatheOptions, TorusOptions } from './lathes.js';
export type { BoxOptions } from './box.js';
export type { PolyhedronOptions } from './polyhedra.js';
export type { EllipsoidOptions, SphereOptions } from './sphere.js';
export type { GridOptions, HeightFieldOptions, SurfaceOptions } from './surfaces.js';
export { flip, orient, unshare, weld } from './mesh-tools.js';
export {
  findEdges,
  withCreaseNormals,
  withDefaultNormals,
  withFlatNormals,
  withSmoothNormals,
} from './normal-tools.js';
