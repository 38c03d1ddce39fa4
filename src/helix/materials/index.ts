export { BrushHelper } from './brush-helper.js';
export { ColorHelper } from './color-helper.js';
export { MaterialHelper, type MaterialOptions, type UriKind } from './material-helper.js';
export { GradientBrushes, Materials } from './presets.js';
