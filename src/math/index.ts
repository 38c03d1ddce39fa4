export { Color, type ColorLike } from './color.js';
export { Matrix3D, type Matrix3DLike } from './matrix-3d.js';
export { Matrix, type MatrixLike } from './matrix.js';
export {
  Point3D,
  type Point3DLike,
  Point4D,
  type Point4DLike,
  Vector3D,
  type Vector3DLike,
} from './point-3d.js';
export { Point, type PointLike, Vector, type VectorLike } from './point.js';
export { Quaternion, type QuaternionLike } from './quaternion.js';
export { Rect3D, type Rect3DLike, Size3D, type Size3DLike } from './rect-3d.js';
export { Rect, type RectLike, Size, type SizeLike } from './rect.js';
export { Thickness, type ThicknessLike } from './thickness.js';
