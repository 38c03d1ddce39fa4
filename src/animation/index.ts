export * from './actions.js';
export { type AnimatedValue, animatedValues } from './animated-values.js';
export { AnimationTimeline, HandoffBehavior } from './animation-timeline.js';
export * from './animations.js';
export {
  BackEase,
  BounceEase,
  CircleEase,
  CubicEase,
  type Curve,
  EasingFunctionBase,
  EasingMode,
  ElasticEase,
  ExponentialEase,
  PowerEase,
  QuadraticEase,
  QuarticEase,
  QuinticEase,
  SineEase,
} from './easing.js';
export { KeySpline, type KeySplineLike } from './key-spline.js';
export * from './path-animations.js';
export { type Playback, TimeSeekOrigin } from './playback.js';
export { Storyboard } from './storyboard.js';
export { FillBehavior, MediaTimeline, ParallelTimeline, Timeline, TimelineCollection } from './timeline.js';
export * from './times.js';
export {
  EventTrigger,
  TriggerAction,
  TriggerActionCollection,
  TriggerBase,
  TriggerCollection,
} from './triggers.js';
