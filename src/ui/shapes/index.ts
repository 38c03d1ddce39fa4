export { Ellipse, Rectangle } from './box-shapes.js';
export { Image } from './image.js';
export { Line, Path, Polygon, Polyline } from './line-shapes.js';
export { Shape } from './shape.js';
