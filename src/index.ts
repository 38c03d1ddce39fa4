export * from './diagnostics/index.js';
export * from './math/index.js';
export * from './properties/index.js';
export * from './properties/binding/index.js';
export * from './paint/brushes/index.js';
export * from './paint/drawing/index.js';
export * from './scene/index.js';
export * from './scene/extensions.js';
export * from './scene/physical/index.js';
export {
  type AssetAnimation,
  type AssetCamera,
  type AssetVariant,
  ModelAsset,
} from './scene/asset/model-asset.js';
export { NodeTransform3D } from './scene/asset/node-transform.js';
export { Viewport2DVisual3D } from './scene/viewport-2d-visual-3d.js';
export { GeneralTransform2DTo3D, GeneralTransform3DTo2D } from './scene/space-transforms.js';
export * from './scene/hit-testing/index.js';
export * from './animation/index.js';
export * from './ui/core/index.js';
export * from './ui/panels/index.js';
export * from './ui/shapes/index.js';
export * from './ui/text/index.js';
export * from './ui/styles/index.js';
export * from './ui/controls/index.js';
export * from './ui/application/index.js';
export * from './ui/input/index.js';
export * from './ui/visual-tree/index.js';
export * from './ui/items-visual/index.js';
export * from './mesh/index.js';
export * from './helix/builder/index.js';
export * from './helix/materials/index.js';
export * from './helix/geometry/index.js';
export * from './helix/visuals/index.js';
export * from './helix/composites/index.js';
export * from './helix/labels/index.js';
export * from './helix/viewport/index.js';
export * from './helix/helpers/index.js';
export * from './helix/files/index.js';
export * from './helix/manipulators/index.js';
export * from './helix/selection/index.js';
export * from './helix/color-axes/index.js';
export * from './figures/index.js';
export * from './xaml/index.js';
export type { DrawOptions } from './pipeline/draw-options.js';
export { pick, project, type ProjectOptions, unproject } from './pipeline/picking.js';
export * from './inspect/results.js';
export * from './effects/index.js';
export { SceneInput, type SceneInputOptions } from './pipeline/scene-input.js';
