export { Collection, collectionOf } from './collection.js';
export { declareClass } from './declare-class.js';
export { DependencyObject } from './dependency-object.js';
export {
  DoubleCollection,
  Int32Collection,
  type NumberCollection,
  Point3DCollection,
  PointCollection,
  Vector3DCollection,
} from './number-collections.js';
export {
  attached,
  collectionProperty,
  type DependencyPropertyChangedEventArgs,
  Property,
  property,
} from './property.js';
export { DynamicResource } from './dynamic-resource.js';
export { findResource, ResourceDictionary } from './resources.js';
export {
  anything,
  boolean,
  double,
  enumeration,
  instanceOf,
  int32,
  nullable,
  string,
  typedArray,
  type ValueType,
} from './value-types.js';
export type { NamedHandlers } from './named-handlers.js';
export { PropertyPath } from './property-path.js';
export {
  addHandler,
  raiseEvent,
  type RoutedEventArgs,
  type RoutedEventHandler,
  type RoutedEvents,
  type SelectionChangedEventArgs,
  type SizeChangedEventArgs,
  type ValueChangedEventArgs,
} from './routed-events.js';
export { clockOf, type SceneClock } from './scene-clock.js';
