export { Brush, type BrushLike, SolidColorBrush } from './brush.js';
