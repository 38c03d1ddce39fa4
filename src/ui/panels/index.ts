export { Canvas } from './canvas.js';
export { DockPanel } from './dock-panel.js';
export { StackPanel, VirtualizingStackPanel } from './stack-panel.js';
export { UniformGrid } from './uniform-grid.js';
export { Viewbox } from './viewbox.js';
export { WrapPanel } from './wrap-panel.js';
