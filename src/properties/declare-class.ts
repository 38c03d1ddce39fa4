import type { Affects } from './changeable.js';
import type { DependencyObject } from './dependency-object.js';
import type { LenientSetters } from './lenient-setters.js';
import { attached, type Property } from './property.js';

type Declarations = Readonly<Record<string, Property>>;
type ValueOf<P> = P extends Property<infer Value> ? Value : never;
type InputOf<P> = P extends Property<unknown, infer Input> ? Input : never;
type LenientName = keyof LenientSetters<unknown, unknown>;
type Intersection<Union> = (Union extends unknown ? (part: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** A getter and a setter for each declared property. */
export type Accessors<Own> = {
  -readonly [Name in keyof Own as Exclude<Name, LenientName>]: ValueOf<Own[Name]>;
} & Intersection<
  {
    [Name in keyof Own & LenientName]: LenientSetters<ValueOf<Own[Name]>, InputOf<Own[Name]>>[Name];
  }[keyof Own & LenientName]
>;

/** A constructor's options: any of the class's properties, and a name. */
export type Init<All> = { readonly [Name in keyof All]?: InputOf<All[Name]> } & { readonly name?: string };
type Positional<All, Names extends readonly unknown[]> = {
  -readonly [I in keyof Names]?: InputOf<All[Names[I] & keyof All]>;
};

export type BaseClass = (abstract new (...args: never[]) => DependencyObject) & {
  readonly properties: object;
  readonly positional: readonly string[];
};
/** The properties of a class: those of its base, and its own. */
type AllOf<Base extends BaseClass, Own> = (Base['properties'] extends Declarations
  ? string extends keyof Base['properties']
    ? unknown
    : Base['properties']
  : Base['properties']) &
  Own;

/** Each property's identifier, as WPF names it: `angleProperty`. */
export type Identifiers<All> = { readonly [Name in keyof All & string as `${Name}Property`]: All[Name] };

/** What a class has for each property that it offers to other objects: `rowProperty`, `getRow` and `setRow`. */
export type AttachedMembers<All> = Identifiers<All> & {
  readonly [Name in keyof All & string as `get${Capitalize<Name>}`]: (
    object: DependencyObject,
  ) => ValueOf<All[Name]>;
} & {
  readonly [Name in keyof All & string as `set${Capitalize<Name>}`]: (
    object: DependencyObject,
    value: InputOf<All[Name]>,
  ) => void;
};

/**
 * The class that `declareClass` makes. Emitted declarations keep this alias, so they name the base class and list
 * only the class's own properties.
 */
export type DeclaredClass<
  Base extends BaseClass,
  Own,
  Names extends readonly string[] = [],
  Attached = object,
> = Constructors<InstanceType<Base> & Accessors<Own>, AllOf<Base, Own>, Names> &
  Identifiers<AllOf<Base, Own>> &
  AttachedMembers<Attached>;

/** A declared class takes one object of properties, or its positional values. */
export interface Constructors<Instance, All, Names extends readonly string[]> {
  new (init?: Init<All>): Instance;
  new (...values: Positional<All, Names>): Instance;
  readonly typeName: string;
  readonly properties: All;
  readonly contentName: string | undefined;
  readonly positional: Names;
  readonly isAbstract: boolean;
}

export interface ClassOptions<Name, Names, Attached> {
  /** The property that XAML children go to. */
  readonly content?: Name;
  /** The properties that the constructor takes in order. */
  readonly positional?: Names;
  /** What a change to the class's own properties invalidates, unless a property declares otherwise. */
  readonly affects?: Affects;
  /** True if XAML may not create the class. */
  readonly abstract?: boolean;
  /** The attached properties that the class offers to objects of any class, as Grid offers `row`. */
  readonly attached?: Attached;
}

/** Makes the static members for attached properties. A property that has no owner yet gets `ownerName`. */
export function attachedMembers<All extends Declarations>(ownerName: string, all: All): AttachedMembers<All> {
  const members: Record<string, unknown> = {};
  for (const [name, property] of Object.entries(all)) {
    if (!property.name) attached(ownerName, name, property);
    members[`${name}Property`] = property;
    members[`get${property.xamlName}`] = (object: DependencyObject) => object.getValue(property);
    members[`set${property.xamlName}`] = (object: DependencyObject, value: unknown) =>
      object.setValue(property, value);
  }
  return members as AttachedMembers<All>;
}

/**
 * Makes the base for a class with declared properties. A property that already belongs to another class
 * (an attached or inheriting one, such as FontSize) is shared with it.
 *
 * @example
 * class OrthographicCamera extends declareClass('OrthographicCamera', ProjectionCamera, {
 *   width: property(double, 2),
 * }) {}
 */
export function declareClass<
  Base extends BaseClass,
  Own extends Declarations,
  const Names extends readonly (keyof AllOf<Base, Own> & string)[] = [],
  Attached extends Declarations | object = object,
>(
  typeName: string,
  base: Base,
  own: Own,
  options: ClassOptions<keyof AllOf<Base, Own> & string, Names, Attached> = {},
): DeclaredClass<Base, Own, Names, Attached> {
  const parent = base as unknown as typeof DependencyObject;
  const unsetValues = [...parent.unsetValues];
  class Declared extends parent {
    static override readonly typeName = typeName;
    static override readonly properties = { ...parent.properties, ...own };
    static override readonly contentName = options.content ?? parent.contentName;
    static override readonly positional = options.positional ?? [];
    static override readonly isAbstract = options.abstract ?? false;
    static override readonly unsetValues = unsetValues;
  }
  for (const [name, property] of Object.entries(own)) {
    if (!property.name) {
      property.name = name;
      property.ownerName = typeName;
      property.affects = property.options.affects ?? options.affects ?? 'values';
      // An inheriting property is read on ancestors of any class, so it cannot have a slot.
      if (!property.inherits)
        property.slot =
          name in parent.properties ? parent.properties[name].slot : unsetValues.push(undefined) - 1;
    } else if (property.slot >= 0)
      throw new Error(`${property.ownerName}.${name} cannot be shared with ${typeName}`);
    Object.defineProperty(Declared.prototype, name, accessorsFor(property));
    // Only attached properties are enumerable, which is how the XAML reader tells them from the others.
    Object.defineProperty(Declared, `${name}Property`, {
      value: property,
      configurable: true,
      writable: true,
    });
  }
  const offered = attachedMembers(typeName, (options.attached ?? {}) as Declarations);
  return Object.defineProperties(Declared, Object.getOwnPropertyDescriptors(offered)) as never;
}

function accessorsFor(property: Property): PropertyDescriptor & ThisType<DependencyObject> {
  const { slot, defaultValue } = property;
  function getPlain(this: DependencyObject): unknown {
    const value = this.slotValues[slot];
    return value !== undefined
      ? value
      : defaultValue !== undefined
        ? defaultValue
        : this.unsetValue(property);
  }
  function getShared(this: DependencyObject): unknown {
    return this.getValue(property);
  }
  return {
    get: slot < 0 ? getShared : getPlain,
    set(input: unknown) {
      this.assign(property, property.convert(input));
    },
  };
}
