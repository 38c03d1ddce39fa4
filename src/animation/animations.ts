// Every type that can be animated, each described once.
import {
  Color,
  Matrix,
  Point,
  Point3D,
  Quaternion,
  Rect,
  Size,
  Thickness,
  Vector,
  Vector3D,
} from '../math/index.js';
import { anything, boolean, double, instanceOf, int32, property, string } from '../properties/index.js';
import { Rotation3D } from '../scene/rotations.js';
import { byParts, doubles, integers, quaternions, rotations } from './arithmetic.js';
import { declareAnimations, declareDiscreteAnimations } from './declare-animations.js';

/** Colours mix as linear light, with straight alpha. */
const colors = byParts(
  Color.fromScRgb(0, 0, 0, 0),
  (a, b, f, k) =>
    Color.fromScRgb(f(a.scA, b.scA, k), f(a.scR, b.scR, k), f(a.scG, b.scG, k), f(a.scB, b.scB, k)),
  (alpha, red, green, blue) => alpha + red + green + blue,
);

// prettier-ignore
export const {
  DoubleAnimation, DoubleAnimationUsingKeyFrames, DoubleKeyFrame, DoubleKeyFrameCollection,
  DiscreteDoubleKeyFrame, LinearDoubleKeyFrame, SplineDoubleKeyFrame, EasingDoubleKeyFrame,
} = declareAnimations('Double', double, doubles);

// prettier-ignore
export const {
  Int32Animation, Int32AnimationUsingKeyFrames, Int32KeyFrame, Int32KeyFrameCollection,
  DiscreteInt32KeyFrame, LinearInt32KeyFrame, SplineInt32KeyFrame, EasingInt32KeyFrame,
} = declareAnimations('Int32', int32, integers);

// prettier-ignore
export const {
  ColorAnimation, ColorAnimationUsingKeyFrames, ColorKeyFrame, ColorKeyFrameCollection,
  DiscreteColorKeyFrame, LinearColorKeyFrame, SplineColorKeyFrame, EasingColorKeyFrame,
} = declareAnimations('Color', Color, colors);

// prettier-ignore
export const {
  PointAnimation, PointAnimationUsingKeyFrames, PointKeyFrame, PointKeyFrameCollection,
  DiscretePointKeyFrame, LinearPointKeyFrame, SplinePointKeyFrame, EasingPointKeyFrame,
} = declareAnimations('Point', Point, byParts(new Point(), (a, b, f, k) =>
  new Point(f(a.x, b.x, k), f(a.y, b.y, k))));

// prettier-ignore
export const {
  VectorAnimation, VectorAnimationUsingKeyFrames, VectorKeyFrame, VectorKeyFrameCollection,
  DiscreteVectorKeyFrame, LinearVectorKeyFrame, SplineVectorKeyFrame, EasingVectorKeyFrame,
} = declareAnimations('Vector', Vector, byParts(new Vector(), (a, b, f, k) =>
  new Vector(f(a.x, b.x, k), f(a.y, b.y, k))));

// prettier-ignore
export const {
  SizeAnimation, SizeAnimationUsingKeyFrames, SizeKeyFrame, SizeKeyFrameCollection,
  DiscreteSizeKeyFrame, LinearSizeKeyFrame, SplineSizeKeyFrame, EasingSizeKeyFrame,
} = declareAnimations('Size', Size, byParts(new Size(), (a, b, f, k) =>
  new Size(f(a.width, b.width, k), f(a.height, b.height, k))));

// prettier-ignore
export const {
  RectAnimation, RectAnimationUsingKeyFrames, RectKeyFrame, RectKeyFrameCollection,
  DiscreteRectKeyFrame, LinearRectKeyFrame, SplineRectKeyFrame, EasingRectKeyFrame,
} = declareAnimations('Rect', Rect, byParts(new Rect(), (a, b, f, k) =>
  new Rect(f(a.x, b.x, k), f(a.y, b.y, k), f(a.width, b.width, k), f(a.height, b.height, k))));

// prettier-ignore
export const {
  ThicknessAnimation, ThicknessAnimationUsingKeyFrames, ThicknessKeyFrame, ThicknessKeyFrameCollection,
  DiscreteThicknessKeyFrame, LinearThicknessKeyFrame, SplineThicknessKeyFrame, EasingThicknessKeyFrame,
} = declareAnimations('Thickness', Thickness, byParts(new Thickness(0), (a, b, f, k) =>
  new Thickness(f(a.left, b.left, k), f(a.top, b.top, k), f(a.right, b.right, k), f(a.bottom, b.bottom, k))));

// prettier-ignore
export const {
  Point3DAnimation, Point3DAnimationUsingKeyFrames, Point3DKeyFrame, Point3DKeyFrameCollection,
  DiscretePoint3DKeyFrame, LinearPoint3DKeyFrame, SplinePoint3DKeyFrame, EasingPoint3DKeyFrame,
} = declareAnimations('Point3D', Point3D, byParts(new Point3D(), (a, b, f, k) =>
  new Point3D(f(a.x, b.x, k), f(a.y, b.y, k), f(a.z, b.z, k))));

// prettier-ignore
export const {
  Vector3DAnimation, Vector3DAnimationUsingKeyFrames, Vector3DKeyFrame, Vector3DKeyFrameCollection,
  DiscreteVector3DKeyFrame, LinearVector3DKeyFrame, SplineVector3DKeyFrame, EasingVector3DKeyFrame,
} = declareAnimations('Vector3D', Vector3D, byParts(new Vector3D(), (a, b, f, k) =>
  new Vector3D(f(a.x, b.x, k), f(a.y, b.y, k), f(a.z, b.z, k))));

// prettier-ignore
export const {
  QuaternionAnimation, QuaternionAnimationUsingKeyFrames, QuaternionKeyFrame, QuaternionKeyFrameCollection,
  DiscreteQuaternionKeyFrame, LinearQuaternionKeyFrame, SplineQuaternionKeyFrame, EasingQuaternionKeyFrame,
} = declareAnimations('Quaternion', Quaternion, quaternions, () => ({ useShortestPath: property(boolean, true) }));

// prettier-ignore
export const {
  Rotation3DAnimation, Rotation3DAnimationUsingKeyFrames, Rotation3DKeyFrame, Rotation3DKeyFrameCollection,
  DiscreteRotation3DKeyFrame, LinearRotation3DKeyFrame, SplineRotation3DKeyFrame, EasingRotation3DKeyFrame,
} = declareAnimations('Rotation3D', instanceOf(Rotation3D), rotations);

// prettier-ignore
export const {
  ObjectAnimationUsingKeyFrames, ObjectKeyFrame, ObjectKeyFrameCollection, DiscreteObjectKeyFrame,
} = declareDiscreteAnimations('Object', anything, null);

// prettier-ignore
export const {
  StringAnimationUsingKeyFrames, StringKeyFrame, StringKeyFrameCollection, DiscreteStringKeyFrame,
} = declareDiscreteAnimations('String', string, '');

// prettier-ignore
export const {
  BooleanAnimationUsingKeyFrames, BooleanKeyFrame, BooleanKeyFrameCollection, DiscreteBooleanKeyFrame,
} = declareDiscreteAnimations('Boolean', boolean, false);

// prettier-ignore
export const {
  MatrixAnimationUsingKeyFrames, MatrixKeyFrame, MatrixKeyFrameCollection, DiscreteMatrixKeyFrame,
} = declareDiscreteAnimations('Matrix', Matrix, Matrix.identity);

export type DoubleAnimation = InstanceType<typeof DoubleAnimation>;
export type DoubleAnimationUsingKeyFrames = InstanceType<typeof DoubleAnimationUsingKeyFrames>;
export type Int32Animation = InstanceType<typeof Int32Animation>;
export type Int32AnimationUsingKeyFrames = InstanceType<typeof Int32AnimationUsingKeyFrames>;
export type ColorAnimation = InstanceType<typeof ColorAnimation>;
export type ColorAnimationUsingKeyFrames = InstanceType<typeof ColorAnimationUsingKeyFrames>;
export type PointAnimation = InstanceType<typeof PointAnimation>;
export type PointAnimationUsingKeyFrames = InstanceType<typeof PointAnimationUsingKeyFrames>;
export type VectorAnimation = InstanceType<typeof VectorAnimation>;
export type VectorAnimationUsingKeyFrames = InstanceType<typeof VectorAnimationUsingKeyFrames>;
export type SizeAnimation = InstanceType<typeof SizeAnimation>;
export type SizeAnimationUsingKeyFrames = InstanceType<typeof SizeAnimationUsingKeyFrames>;
export type RectAnimation = InstanceType<typeof RectAnimation>;
export type RectAnimationUsingKeyFrames = InstanceType<typeof RectAnimationUsingKeyFrames>;
export type ThicknessAnimation = InstanceType<typeof ThicknessAnimation>;
export type ThicknessAnimationUsingKeyFrames = InstanceType<typeof ThicknessAnimationUsingKeyFrames>;
export type Point3DAnimation = InstanceType<typeof Point3DAnimation>;
export type Point3DAnimationUsingKeyFrames = InstanceType<typeof Point3DAnimationUsingKeyFrames>;
export type Vector3DAnimation = InstanceType<typeof Vector3DAnimation>;
export type Vector3DAnimationUsingKeyFrames = InstanceType<typeof Vector3DAnimationUsingKeyFrames>;
export type QuaternionAnimation = InstanceType<typeof QuaternionAnimation>;
export type QuaternionAnimationUsingKeyFrames = InstanceType<typeof QuaternionAnimationUsingKeyFrames>;
export type Rotation3DAnimation = InstanceType<typeof Rotation3DAnimation>;
export type Rotation3DAnimationUsingKeyFrames = InstanceType<typeof Rotation3DAnimationUsingKeyFrames>;
export type ObjectAnimationUsingKeyFrames = InstanceType<typeof ObjectAnimationUsingKeyFrames>;
export type StringAnimationUsingKeyFrames = InstanceType<typeof StringAnimationUsingKeyFrames>;
export type BooleanAnimationUsingKeyFrames = InstanceType<typeof BooleanAnimationUsingKeyFrames>;
export type MatrixAnimationUsingKeyFrames = InstanceType<typeof MatrixAnimationUsingKeyFrames>;
