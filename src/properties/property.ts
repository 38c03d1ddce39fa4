import { InputError } from '../diagnostics/input-error.js';
import type { Affects, Link } from './changeable.js';
import type { DependencyObject } from './dependency-object.js';
import { capitalized } from './letter-case.js';
import { typedArray, type TypedArrayClass, type ValueType } from './value-types.js';

/** The arguments of a property's `changed` callback. */
export interface DependencyPropertyChangedEventArgs<Value = unknown> {
  readonly property: Property<Value>;
  readonly oldValue: Value;
  readonly newValue: Value;
}

// Owner is inferred from the callbacks. With any fixed type, TypeScript would compare it with a callback's parameter,
// and refuse a parameter whose type is the very class being declared.
export interface PropertyOptions<Value = unknown, Owner = never> {
  /** Called after the value has changed, whether by code, XAML, a style, a binding or an animation. */
  readonly changed?: (object: Owner, change: DependencyPropertyChangedEventArgs<Value>) => void;
  /** Returns the value to use instead of the given one, which is remembered. `coerceValue` calls this again. */
  readonly coerce?: (object: Owner, value: Value) => Value;
  /** @internal What a change invalidates. The default is the class's, or else 'values'. */
  readonly affects?: Affects;
  /** @internal How the object holds a value that can itself change. The default is 'owns'. */
  readonly link?: Link;
  /** Without a value of its own, an object takes its parent's. */
  readonly inherits?: boolean;
  /** The property is set by layout, input or the object itself, and XAML may not set it. */
  readonly readOnly?: boolean;
  /** Bindings on the property are two-way unless they say otherwise. */
  readonly twoWay?: boolean;
  /**
   * A Binding or DynamicResource written on the property is stored as its value instead of being applied, as in
   * Setter.Value.
   */
  readonly keepsExpressions?: boolean;
}

/** The one declaration of a property, from which code, XAML, bindings and animation all work. */
export class Property<Value = unknown, Input = never> {
  /** The name in camelCase. It is set when a class declares the property. */
  name = '';
  ownerName = '';
  /** @internal Where instances keep the value, or -1 if it can be set on objects of any class. */
  slot = -1;
  /** @internal */
  affects: Affects;
  /** @internal */
  readonly link: Link;
  readonly inherits: boolean;
  readonly options: PropertyOptions;
  /** @internal Whether there is a `changed` or `coerce` callback. Such a property always has a cell. */
  readonly hasCallbacks: boolean;

  constructor(
    readonly type: ValueType<Value, Input>,
    /** Undefined if each object gets its own from `createDefault`. */
    readonly defaultValue: Value | undefined,
    options: PropertyOptions<Value>,
    readonly createDefault?: () => Value,
  ) {
    this.options = options as PropertyOptions;
    this.affects = options.affects ?? 'values';
    this.link = options.link ?? 'owns';
    this.inherits = options.inherits ?? false;
    this.hasCallbacks = 'changed' in options || 'coerce' in options;
  }

  get xamlName(): string {
    return capitalized(this.name);
  }

  /** @internal Throws if XAML may not set the property. */
  checkSettable(): void {
    if (this.options.readOnly) throw readOnlyError(this.ownerName, this.xamlName);
  }

  /**
   * @internal Reads the property from an object's `slotValues`, if it has a slot. The result is undefined for a default that
   * `createDefault` has yet to make. All accessors share their code, so V8 cannot specialise them. Loops that run for
   * every model on every frame use this method instead.
   */
  readFrom(values: readonly unknown[]): Value {
    const value = values[this.slot];
    return (value === undefined ? this.defaultValue : value) as Value;
  }

  /** Checks any input and turns it into the property's type. */
  convert(input: unknown): Value {
    return this.type.from(input as Input);
  }
}

export function readOnlyError(owner: string, name: string): InputError {
  return new InputError(`${owner}.${name} is read-only`, {
    wayOut: 'Remove this. Bindings and triggers can read it.',
  });
}

/** Declares a property for `declareClass`. */
export function property<Value, Input, Owner = DependencyObject>(
  type: ValueType<Value, Input>,
  defaultValue: NoInfer<Input>,
  options?: PropertyOptions<NoInfer<Value>, Owner>,
): Property<Value, Input>;
/** Declares a property that holds a typed array. An array of that class is kept as it is, without a copy. */
export function property<Value extends object, Owner = DependencyObject>(
  type: TypedArrayClass<Value>,
  defaultValue: Iterable<number> | string,
  options?: PropertyOptions<NoInfer<Value>, Owner>,
): Property<Value, Iterable<number> | string>;
export function property(
  given: ValueType | TypedArrayClass<object>,
  defaultValue: unknown,
  options: PropertyOptions = {},
): Property {
  const type = 'BYTES_PER_ELEMENT' in given ? typedArray(given) : given;
  return new Property(type, type.from(defaultValue as never), options);
}

/** A property whose default is a new instance for each object, such as an empty collection. */
export function ownProperty<Value, Input>(
  type: ValueType<Value, Input>,
  createDefault: () => NoInfer<Value>,
  options: PropertyOptions<NoInfer<Value>> = {},
): Property<Value, Input> {
  return new Property(type, undefined, options, createDefault);
}

/** Declares a property that holds a collection, which starts empty. */
export function collectionProperty<Value, Input, Owner = DependencyObject>(
  type: ValueType<Value, Input> & (new () => unknown),
  options: PropertyOptions<NoInfer<Value>, Owner> = {},
): Property<Value, Input> {
  return ownProperty(type, () => new type() as Value, options);
}

/** A property that one class defines for any object, such as Grid.Row. A class offers it by the option `attached`. */
export function attached<Value, Input>(
  ownerName: string,
  name: string,
  declared: Property<Value, Input>,
): Property<Value, Input> {
  return Object.assign(declared, { ownerName, name });
}

/** The attached properties that a class defines, such as Grid's Row. */
export function attachedPropertiesOf(type: { readonly typeName?: string }): Property[] {
  const found: Property[] = [];
  for (const key in type) {
    const member: unknown = Reflect.get(type, key);
    if (member instanceof Property && member.ownerName === type.typeName) found.push(member as Property);
  }
  return found;
}
