export { Brush, type BrushLike, SolidColorBrush } from './brush.js';
export {
  GradientBrush,
  GradientStop,
  GradientStopCollection,
  LinearGradientBrush,
  RadialGradientBrush,
} from './gradient-brushes.js';
export { type Bitmap, BitmapImage, BitmapSource, CroppedBitmap, ImageSource } from './images.js';
export { Brushes, Colors } from './named-colors.js';
export { ImageBrush, TileBrush } from './tile-brush.js';
export {
  MatrixTransform,
  RotateTransform,
  ScaleTransform,
  SkewTransform,
  Transform,
  TransformCollection,
  TransformGroup,
  type TransformLike,
  TranslateTransform,
} from './transforms.js';
export { BitmapCacheBrush, VisualBrush } from './visual-brush.js';
