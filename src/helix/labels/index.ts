export { BillboardTextVisual3D, BillboardVisual3D } from './billboards.js';
export { TextVisual3D } from './text-visual.js';
export { ViewCubeVisual3D } from './view-cube.js';
