// How classes take part in the reading of XAML, which knows none of them. Besides what is declared here,
// the reader goes by these conventions:
// - `Owner.Name` is the attached property `nameProperty` of the class Owner, or else one of its own properties.
// - `{x:Static Owner.Name}` is the static `name` of the class Owner. `{x:Type Owner}` is the class itself.
// - `{Name a, b, Key=c}` makes the class Name or NameExtension; a and b go to its `positional` properties.
// - Text between tags goes to the content property, or with none, to the class's static `from`.
//   A collection with a static `keepsSpaces` (inlines) also gets the spaces between its items.
import type { Problem, SourceLocation } from '../diagnostics/input-error.js';
import type { Limits } from '../diagnostics/limits.js';
import type { SceneAccount } from '../diagnostics/scene-account.js';
import type { ValueLayer } from './cell.js';
import type { DependencyObject } from './dependency-object.js';
import type { Names } from './names.js';
import type { Property } from './property.js';
import type { RoutedEventHandler } from './routed-events.js';
import { type ClassOf, hasMethod, notA, type ValueType } from './value-types.js';

/** Pixels as RGBA bytes with straight alpha, top row first. */
export interface DecodedImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
  /** 96 if absent. */
  readonly dpiX?: number;
  readonly dpiY?: number;
}

/**
 * What a value can ask the XAML reader about the place where it is written. The context stays valid after the file is
 * read.
 */
export interface MarkupContext {
  readonly location: SourceLocation;
  readonly limits: Limits;
  /** Counts the pixels of images that are derived from others, against the limits. */
  readonly pixels: SceneAccount;
  /** The objects being read around the place, nearest first: a Setter, then its Style... */
  ancestors(): Iterable<object>;
  /** The class for "Button" or "local:Gauge". Throws if there is none. */
  resolveType(name: string): ClassOf<unknown>;
  /**
   * The property for "Grid.Row" or "local:Gauge.Value". A bare name is looked up on `owner`. Returns undefined for a
   * WPF property that has no effect here, such as Cursor, and throws at an unknown name.
   */
  resolveProperty(name: string, owner?: ClassOf<unknown>): Property | undefined;
  /** Converts text as if it were an attribute of that type. An error is reported at this place. */
  convert<Value>(type: ValueType<Value>, text: string): Value;
  /**
   * Loads an image and calls `use` before the file finishes loading, or at once if the image was read before. An
   * optional image that is missing gives a warning instead of an error.
   */
  loadImage(uri: string, use: (image: DecodedImage) => void, options?: { isOptional: boolean }): void;
  /** Loads a model file and passes its root to `use`, as `loadImage` does for an image. */
  loadModel(uri: string, use: (model: object) => void): void;
  /** Loads any other file, and passes its content to `use`. A missing file gives a warning. */
  loadBytes(uri: string, use: (bytes: Uint8Array) => void): void;
  /** @internal A handler that calls the code-behind's method of that name. Undefined if the file has no code-behind. */
  findHandler(name: string): RoutedEventHandler | undefined;
  /** Adds to the scene's warnings, at this place unless the problem has its own. */
  warn(problem: Problem): void;
}

/** Optional members that the XAML reader looks for on any object. */
export interface MarkupHooks {
  /** Called once the object's attributes and children are set, before the object is given to its parent. */
  endInit?(context: MarkupContext): void;
  /** @internal Called if a lenient reader has left out the value of one of the object's members. */
  onValueLeftOut?(): void;
  /** Makes the object a markup extension. The result replaces the object. */
  provideValue?(context: MarkupContext): unknown;
  /** The object's key in a dictionary when it has no x:Key. A Style's is its TargetType. */
  readonly implicitKey?: unknown;
}

/**
 * A value that keeps a property up to date: a Binding, a TemplateBinding, a DynamicResource. The reader
 * attaches it to the property it is written on, unless that has the option `keepsExpressions`.
 */
export interface Expression {
  /**
   * May be called for many objects, even before they have a parent. Returns a function that detaches the expression.
   */
  attachTo(object: DependencyObject, property: Property, layer: ValueLayer): () => void;
}

export function isExpression(value: unknown): value is Expression {
  return hasMethod(value, 'attachTo');
}

/** Puts a plain value or an expression into one layer of a property. Returns a function that takes it out. */
export function applyValue(
  object: DependencyObject,
  property: Property,
  layer: ValueLayer,
  value: unknown,
): () => void {
  if (isExpression(value)) return value.attachTo(object, property, layer);
  const cell = object.cell(property);
  cell.set(layer, property.convert(value));
  return () => cell.set(layer, undefined);
}

export interface TemplateInstance {
  /** The root of the new copy, with its name scope already set. */
  readonly root: DependencyObject;
  readonly names: Names;
}

/** Makes a new copy of a template's content. What XAML sets on the copy is in `ValueLayer.parentTemplate`. */
export type TemplateContent = (templatedParent?: DependencyObject) => TemplateInstance;

/** The type of a property whose XAML is kept for later, and not built on the spot. */
export const templateContent: ValueType<TemplateContent | null, TemplateContent | null> = {
  typeName: 'TemplateContent',
  from(input: unknown) {
    if (input !== null && typeof input !== 'function') throw notA('TemplateContent', input);
    return input as TemplateContent | null;
  },
};

/** The reader calls this for every object in a template, before it sets anything on it. */
export function setTemplatedParent(object: DependencyObject, parent: DependencyObject): void {
  object.ownExtras().templatedParent = parent;
}

/** The control whose template or default look created an object, if any. */
export function templatedParentOf(object: DependencyObject): DependencyObject | undefined {
  return object.extras?.templatedParent;
}

/** The type of a property that names a class, such as TargetType. */
export const typeReference: ValueType<ClassOf<unknown>, ClassOf<unknown>> = {
  typeName: 'Type',
  from(input: unknown) {
    if (typeof input !== 'function') throw notA('Type', input);
    return input as ClassOf<unknown>;
  },
  fromMarkup: (text, context) => context.resolveType(text.trim()),
};

/**
 * The built-in types that are plain objects instead of classes, such as FontWeights. Bindings must not treat them as
 * data.
 */
export const typeHolders = new WeakSet();

/** For each of the application's classes that has its own XAML, the function that builds that XAML into an instance. */
export const componentBuilders = new WeakMap<object, (instance: object) => void>();
