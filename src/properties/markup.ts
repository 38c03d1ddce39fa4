// How classes take part in the reading of XAML, which knows none of them. Besides what is declared here,
// the reader goes by these conventions:
// - `Owner.Name` is the attached property `nameProperty` of the class Owner, or else one of its own properties.
// - `{x:Static Owner.Name}` is the static `name` of the class Owner. `{x:Type Owner}` is the class itself.
// - `{Name a, b, Key=c}` makes the class Name or NameExtension; a and b go to its `positional` properties.
// - Text between tags goes to the content property, or with none, to the class's static `from`.
//   A collection with a static `keepsSpaces` (inlines) also gets the spaces between its items.
import type { Problem, SourceLocation } from '../diagnostics/input-error.js';
import type { Limits } from '../diagnostics/limits.js';
import type { PixelAccount } from '../diagnostics/pixel-account.js';
import type { Layer } from './cell.js';
import type { DependencyObject } from './dependency-object.js';
import type { Names } from './names.js';
import type { Property } from './property.js';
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

/** What a value may ask of the place where it is written. It stays valid after the reading. */
export interface MarkupContext {
  readonly location: SourceLocation;
  readonly limits: Limits;
  /** For images that are made from others. */
  readonly pixels: PixelAccount;
  /** The objects being read around the place, nearest first: a Setter, then its Style... */
  ancestors(): Iterable<object>;
  /** The class for "Button" or "local:Gauge". Throws if there is none. */
  resolveType(name: string): ClassOf<unknown>;
  /**
   * The property for "Grid.Row" or "local:Gauge.Value", or for a bare name, that of `owner`.
   * Undefined for one that WPF has and that means nothing here, such as Cursor. Throws if there is none.
   */
  resolveProperty(name: string, owner?: ClassOf<unknown>): Property | undefined;
  /** Reads text as if it were an attribute here, of that type. Errors get this place. */
  convert<Value>(type: ValueType<Value>, text: string): Value;
  /** Hands over an image before the file has finished loading; at once, if it has been read before. An optional one may be absent, with a warning. */
  loadImage(uri: string, use: (image: DecodedImage) => void, options?: { isOptional: boolean }): void;
  /** Hands over the root of a model file, as `loadImage` does an image. */
  loadModel(uri: string, use: (model: object) => void): void;
  /** Adds to the scene's warnings, at this place unless the problem has its own. */
  warn(problem: Problem): void;
}

/** What any object may have for the reader to call. */
export interface MarkupHooks {
  /** Called once its attributes and children are set, before it is given to its parent. */
  endInit?(context: MarkupContext): void;
  /** Makes it a markup extension: the result stands in its place. */
  provideValue?(context: MarkupContext): unknown;
  /** Its key in a dictionary when it has no x:Key, as a Style's is its TargetType. */
  readonly implicitKey?: unknown;
}

/**
 * A value that keeps a property up to date: a Binding, a TemplateBinding, a DynamicResource. The reader
 * attaches it to the property it is written on, unless that has the option `keepsExpressions`.
 */
export interface Expression {
  /** May be called for many objects, and before they have a parent. Returns how to detach and empty the layer. */
  attachTo(object: DependencyObject, property: Property, layer: Layer): () => void;
}

export function isExpression(value: unknown): value is Expression {
  return hasMethod(value, 'attachTo');
}

/** Puts a plain value or an expression into one layer of a property. Returns how to take it out. */
export function applyValue(
  object: DependencyObject,
  property: Property,
  layer: Layer,
  value: unknown,
): () => void {
  if (isExpression(value)) return value.attachTo(object, property, layer);
  const cell = object.cell(property);
  cell.set(layer, property.convert(value));
  return () => cell.set(layer, undefined);
}

export interface TemplateInstance {
  /** Its name scope is set already. */
  readonly root: DependencyObject;
  readonly names: Names;
}

/** Makes a new copy of a template's content. What XAML sets on the copy is in `Layer.parentTemplate`. */
export type TemplateContent = (templatedParent?: DependencyObject) => TemplateInstance;

/** The type of a property whose XAML is kept for later, and not built on the spot. */
export const templateContent: ValueType<TemplateContent | null, TemplateContent | null> = {
  typeName: 'TemplateContent',
  from(input: unknown) {
    if (input !== null && typeof input !== 'function') throw notA('TemplateContent', input);
    return input as TemplateContent | null;
  },
};

const templatedParents = new WeakMap<DependencyObject, DependencyObject>();

/** The reader calls this for every object in a template, before it sets anything on it. */
export function setTemplatedParent(object: DependencyObject, parent: DependencyObject): void {
  templatedParents.set(object, parent);
}

export function templatedParentOf(object: DependencyObject): DependencyObject | undefined {
  return templatedParents.get(object);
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

/** The built-in types that are objects and no classes, such as FontWeights. `{x:Type}` gives them, but they are no data. */
export const typeHolders = new WeakSet();
