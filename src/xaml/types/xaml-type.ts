import {
  collectionProperty,
  declareClass,
  DependencyObject,
  Property,
  ResourceDictionary,
} from '../../properties/index.js';
import type { ValueType } from '../../properties/value-types.js';

/** What a name in XAML can stand for: a class, a type of values, or a holder of statics such as Colors. */
export type XamlType = object & {
  readonly name?: string;
  readonly typeName?: string;
  readonly prototype?: unknown;
  readonly isAbstract?: boolean;
  readonly properties?: Readonly<Record<string, Property>>;
  readonly contentName?: string;
  /**
   * A plain class names its content field here. On a declared class, this is the identifier of its Content
   * property.
   */
  readonly contentProperty?: unknown;
  readonly positional?: readonly string[];
  /** The names of the numbers in a value such as a Point3D. */
  readonly parts?: readonly string[];
  /** Set on a stand-in: a class used in place of an unimplemented WPF type, or of an unknown type. */
  readonly standsIn?: 'wpf' | 'unknown';
};

/** Classes by their names in XAML. A module's namespace object is such a table. */
export type TypeTable = Readonly<Record<string, unknown>>;

/** A type's name, for messages. */
export function nameOf(type: XamlType): string {
  return type.typeName ?? type.name ?? 'Object';
}

/** An object's class. */
export function typeOf(object: object): XamlType {
  return object.constructor;
}

/** Whether the type converts values with `from`. */
export function isValueType(type: XamlType): type is XamlType & ValueType {
  return 'from' in type && typeof type.from === 'function';
}

/** Whether `type` is `base` or derives from it. */
export function isSubclass(type: XamlType, base: unknown): boolean {
  return type === base || (typeof base === 'function' && type.prototype instanceof base);
}

/** The key in `keys` for a XAML name. XAML writes FieldOfView where code has fieldOfView. */
export function keyFor(name: string, keys: object, ignoresCase: boolean): string | undefined {
  const camel = name.charAt(0).toLowerCase() + name.slice(1);
  if (camel !== name && camel in keys && !(camel in Object.prototype)) return camel;
  if (!ignoresCase) return undefined;
  const lower = name.toLowerCase();
  for (const key in keys) if (key.toLowerCase() === lower) return key;
  return undefined;
}

/** A class's own property of that XAML name. */
export function ownPropertyOf(type: XamlType, name: string, ignoresCase: boolean): Property | undefined {
  const { properties = {} } = type;
  const key = keyFor(name, properties, ignoresCase);
  return key === undefined ? undefined : properties[key];
}

/** The property that a class offers to other objects, as Grid does Row. */
export function attachedPropertyOf(type: XamlType, name: string, ignoresCase: boolean): Property | undefined {
  const key = keyFor(`${name}Property`, type, ignoresCase);
  const found: unknown = key === undefined ? undefined : Reflect.get(type, key);
  return found instanceof Property && found.slot < 0 ? found : undefined;
}

/** The base of the stand-ins for WPF classes that have no implemented base class. */
export class LeftOut extends declareClass('LeftOut', DependencyObject, {
  resources: collectionProperty(ResourceDictionary),
}) {}

/** A class that behaves as `base` under another name. */
export function standIn(
  typeName: string,
  standsIn: XamlType['standsIn'],
  base: XamlType = LeftOut,
): XamlType {
  return class extends (base as typeof DependencyObject) {
    static override readonly typeName = typeName;
    static override readonly isAbstract = false;
    static readonly standsIn = standsIn;
  };
}
