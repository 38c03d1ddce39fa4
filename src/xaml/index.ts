export type { FileAccess } from './file-access.js';
export { type ReadOptions, readXaml, type XamlOptions } from './read-xaml.js';
export { Scene, type SceneOptions } from './scene.js';
export type { OwnTypes } from './types/type-finder.js';
