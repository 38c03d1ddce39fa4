export { ItemsVisual3D } from './items-visual-3d.js';
