export {
  BillboardTextGroupVisual3D,
  BillboardTextItem,
  BillboardTextVisual3D,
  BillboardVisual3D,
} from './billboards.js';
export { TextItem } from './label.js';
export { SpatialTextItem, TextCreator, TextGroupVisual3D, TextVisual3D } from './text-visual.js';
export { ViewCubeVisual3D } from './view-cube.js';
