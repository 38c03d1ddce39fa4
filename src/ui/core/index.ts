export { Border } from './border.js';
export { Control } from './control.js';
export { CornerRadius, type CornerRadiusLike } from './corner-radius.js';
export { AdornerDecorator, Decorator } from './decorator.js';
export { FontFamily, FontStretches, FontStyles, FontWeights } from './font-properties.js';
export { FrameworkElement } from './framework-element.js';
export {
  ColumnDefinition,
  ColumnDefinitionCollection,
  GridLength,
  type GridLengthLike,
  RowDefinition,
  RowDefinitionCollection,
} from './grid-definitions.js';
export { Grid } from './grid.js';
export { type ElementHit, hitTestElements } from './hit-test.js';
export { Page, UserControl, Window } from './hosts.js';
export { Panel, UIElementCollection } from './panel.js';
export { RenderOptions, TextOptions } from '../../paint/render-options.js';
export { UIElement } from './ui-element.js';
export { Viewport3D, Viewport3DVisual } from './viewport-3d.js';
