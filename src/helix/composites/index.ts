export { ClonedVisual3D, Expander3D, Exploder3D } from './expander.js';
export { MeshNormalsVisual3D, MeshVisual3D, VectorFieldVisual3D } from './mesh-visuals.js';
export { PanoramaCube3D } from './panorama.js';
export { ParticleSystem } from './particles.js';
export {
  MapTexture,
  SlopeDirectionTexture,
  SlopeTexture,
  TerrainModel,
  TerrainTexture,
} from './terrain-model.js';
export { TerrainVisual3D } from './terrain.js';
