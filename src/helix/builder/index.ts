export { BoxFaces } from './box-faces.js';
export type { TextMeshOptions } from './extruded-text.js';
export { MeshBuilder } from './mesh-builder.js';
export type { MeshFaces } from './triangle-builder.js';
