export { CombinedGeometry } from './combined-geometry.js';
export {
  Drawing,
  DrawingBrush,
  DrawingCollection,
  DrawingGroup,
  DrawingImage,
  GeometryDrawing,
  GuidelineSet,
  ImageDrawing,
} from './drawings.js';
export {
  EllipseGeometry,
  Geometry,
  GeometryCollection,
  GeometryGroup,
  type GeometryLike,
  LineGeometry,
  RectangleGeometry,
  StreamGeometry,
} from './geometry.js';
export { PathFigure, PathFigureCollection, PathGeometry } from './path-geometry.js';
export {
  ArcSegment,
  BezierSegment,
  LineSegment,
  PathSegment,
  PathSegmentCollection,
  PolyBezierSegment,
  PolyLineSegment,
  PolyQuadraticBezierSegment,
  QuadraticBezierSegment,
} from './path-segments.js';
export { DashStyle, DashStyles, Pen } from './pen.js';
