import { InputError } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { Cell, ValueLayer } from './cell.js';
import { Changeable } from './changeable.js';
import type { Dispatcher } from './dispatcher.js';
import { camelCase } from './letter-case.js';
import { componentBuilders } from './markup.js';
import { Property } from './property.js';
import { currentDispatcher, dispatcherOf } from './scene-clock.js';
import { hasMethod, notA } from './value-types.js';

/** Whether a new animation replaces those on its property, starting from their value, or goes on top of them. */
export type HandoffBehavior = 'SnapshotAndReplace' | 'Compose';

/** What `beginAnimation` takes. */
export interface PropertyAnimation<Playback> {
  beginOn(object: DependencyObject, property: Property, handoff: HandoffBehavior): Playback;
}

/** What `setBinding` takes. */
export interface PropertyBinding<Expression> {
  bindOn(object: DependencyObject, property: Property): Expression;
}

/** An object whose properties are declared with `declareClass`. */
export class DependencyObject extends Changeable {
  static override readonly typeName: string = 'DependencyObject';
  /** Every property of the class, inherited ones too, by its name in code. */
  static readonly properties: Readonly<Record<string, Property>> = {};
  /** The name of the property that XAML children go to. */
  static readonly contentName: string | undefined = undefined;
  /** The properties that a constructor takes in order, as WPF's does. */
  static readonly positional: readonly string[] = [];
  /** True if only its subclasses can be created. */
  static readonly isAbstract: boolean = false;
  /** @internal An array with an undefined for each slot, which new instances copy. */
  static readonly unsetValues: readonly unknown[] = [];

  /** The name by which `findName` finds the object. In XAML this is x:Name. */
  name: string | undefined = undefined;
  /**
   * @internal Each slot's current value, or undefined for the default. Only `commitValue` and `unsetValue` write here.
   */
  readonly slotValues: unknown[];
  private propertyCells: Map<Property, Cell> | undefined = undefined;

  /** Takes an object of property values, or the class's positional values. */
  constructor(...args: unknown[]) {
    super();
    const type = this.constructor as typeof DependencyObject;
    this.slotValues = type.unsetValues.slice();
    if (args.length === 0) return;
    const named = args.length === 1 && args[0] instanceof Object && args[0].constructor === Object;
    if (!named && args.length > type.positional.length) {
      throw new InputError(
        `new ${type.typeName}() takes (${type.positional.join(', ')}) or one object of properties`,
      );
    }
    const entries = named
      ? Object.entries(args[0] as object)
      : args.map((arg, i) => [type.positional[i], arg] as const);
    for (const [name, value] of entries) {
      if (name === 'name') this.name = value as string;
      else if (value !== undefined) this.setValue(this.propertyNamed(name), value);
    }
  }

  /** The nearest object that holds this one, skipping collections. */
  get parent(): DependencyObject | undefined {
    let node = this.holder;
    while (node && !(node instanceof DependencyObject)) node = node.holder;
    return node;
  }

  /** The dispatcher of the object's scene, or the current dispatcher while the object is in no scene. */
  get dispatcher(): Dispatcher {
    return dispatcherOf(this) ?? currentDispatcher();
  }

  /** Whether any of the object's own properties has an animation, even one that is over. */
  get hasAnimatedProperties(): boolean {
    return this.allCells().some(({ animation }) => animation?.hasTracks);
  }

  /** @internal */
  protected override get isDriven(): boolean {
    return this.hasAnimatedProperties || this.allCells().some(({ bindings }) => bindings?.some(Boolean));
  }

  /** Finds a property by its name in code or in XAML. */
  findProperty(name: string): Property | undefined {
    const { properties } = this.constructor as typeof DependencyObject;
    if (Object.hasOwn(properties, name)) return properties[name];
    const key = camelCase(name);
    return Object.hasOwn(properties, key) ? properties[key] : undefined;
  }

  /** Like `findProperty`, but throws an error that suggests the closest name. */
  propertyNamed(name: string): Property {
    const found = this.findProperty(name);
    if (found) return found;
    const properties = Object.values((this.constructor as typeof DependencyObject).properties);
    const known = properties.map((property) => (/^[A-Z]/.test(name) ? property.xamlName : property.name));
    throw new InputError(`${this.typeName} has no property ${name}`, { wayOut: suggestName(name, known) });
  }

  /** @internal This class's declaration of a property that is given by name, or by another class's identifier. */
  propertyFor<Value>(given: Property<Value> | string): Property<Value> {
    if (typeof given === 'string') return this.propertyNamed(given) as Property<Value>;
    if (!((given as unknown) instanceof Property))
      throw notA('property', given, "Give its name, such as 'angle'.");
    const isOwn =
      given.slot < 0 || (this.constructor as typeof DependencyObject).properties[given.name] === given;
    return isOwn ? given : (this.propertyNamed(given.name) as Property<Value>);
  }

  /** The current value. Like the methods below, this takes a name or an identifier such as `Light.colorProperty`. */
  getValue<Value>(property: Property<Value> | string): Value {
    const own = this.propertyFor(property);
    const value = this.ownValue(own);
    return value === undefined ? this.unsetValue(own) : value;
  }

  /** Sets the local value, from anything that the property's type accepts. */
  setValue(property: Property | string, input: unknown): void {
    const own = this.propertyFor(property);
    this.assign(own, own.convert(input));
  }

  /** Removes the local value or binding. */
  clearValue(property: Property | string): void {
    this.assign(this.propertyFor(property), undefined);
  }

  /** Calls a property's `coerce` callback again, after something that the callback depends on has changed. */
  coerceValue(property: Property | string): void {
    this.cell(this.propertyFor(property)).refresh();
  }

  /**
   * Builds the XAML of this object's class: sets its properties and content, fills a field for each x:Name, and
   * connects the handlers. A code-behind's constructor calls this. A second call does nothing.
   */
  initializeComponent(): void {
    for (
      let type = this.constructor as object | null;
      type;
      type = Object.getPrototypeOf(type) as object | null
    ) {
      const build = componentBuilders.get(type);
      if (!build) continue;
      build(this);
      return;
    }
    const { name } = this.constructor;
    throw new InputError(`no XAML has been read for the class ${name}`, {
      wayOut: `Export the class from the module that is given as code. Put ${name}.xaml beside the main file, or give the class a path such as static xaml = 'Controls/${name}.xaml'.`,
    });
  }

  /** Binds a property, in place of its local value. */
  setBinding<Expression>(property: Property | string, binding: PropertyBinding<Expression>): Expression {
    this.checkWritable();
    if (!hasMethod(binding, 'bindOn'))
      throw notA('binding', binding, "Give one such as new Binding('Path').");
    return binding.bindOn(this, this.propertyFor(property));
  }

  /**
   * Animates a property, starting at the scene's present time, or when this object joins a scene. The base value does
   * not change. Passing null removes every animation from the property.
   */
  beginAnimation<Playback>(
    property: Property | string,
    animation: PropertyAnimation<Playback>,
    handoff?: HandoffBehavior,
  ): Playback;
  beginAnimation(property: Property | string, animation: null): void;
  beginAnimation(
    property: Property | string,
    animation: PropertyAnimation<unknown> | null,
    handoff: HandoffBehavior = 'SnapshotAndReplace',
  ): unknown {
    this.checkWritable();
    const own = this.propertyFor(property);
    if (animation === null) this.findCell(own)?.animation?.clear();
    else if (!hasMethod(animation, 'beginOn'))
      throw notA('animation', animation, 'Give one such as a DoubleAnimation, or null.');
    return animation?.beginOn(this, own, handoff);
  }

  /** The value that the property would have without its animations. */
  getAnimationBaseValue<Value>(property: Property<Value> | string): Value {
    const cell = this.findCell(this.propertyFor(property));
    return cell ? cell.baseValue : this.getValue(property);
  }

  /** What was assigned to the property, or undefined if nothing was. */
  readLocalValue<Value>(property: Property<Value> | string): Value | undefined {
    const own = this.propertyFor(property);
    const cell = this.findCell(own);
    return cell ? cell.get(ValueLayer.local) : this.ownValue(own);
  }

  /** The properties that have a value from any layer, including attached properties. */
  *setProperties(): Iterable<Property> {
    for (const property of Object.values((this.constructor as typeof DependencyObject).properties)) {
      if (property.slot >= 0 && this.slotValues[property.slot] !== undefined) yield property;
    }
    for (const [property, cell] of this.propertyCells ?? [])
      if (property.slot < 0 && cell.current !== undefined) yield property;
  }

  /**
   * @internal A property's cell, which is made on first use. Styles, bindings, animations and listeners work through
   * it.
   */
  cell<Value>(property: Property<Value>): Cell<Value> {
    let cell = this.findCell(property);
    if (!cell) {
      cell = new Cell(this, property, this.ownValue(property));
      (this.propertyCells ??= new Map()).set(property, cell);
    }
    return cell;
  }

  /** @internal */
  allCells(): Cell[] {
    return [...(this.propertyCells?.values() ?? [])];
  }

  /** @internal */
  findCell<Value>(property: Property<Value>): Cell<Value> | undefined {
    return this.propertyCells?.get(property) as Cell<Value> | undefined;
  }

  /** Returns a deep, unfrozen copy of the local values. Bindings and animations are not copied. */
  clone(): this {
    const copy = new (this.constructor as new () => this)();
    copy.location = this.location;
    for (const property of this.setProperties()) {
      // What XAML sets on a named object in a template is not local.
      const local = this.readLocalValue(property);
      const value = local === undefined ? this.findCell(property)?.get(ValueLayer.parentTemplate) : local;
      copy.assign(property, property.link === 'owns' && value instanceof Changeable ? value.clone() : value);
    }
    return copy;
  }

  /** @internal */
  override passCurrentValues(copy: this): void {
    for (const property of this.setProperties()) {
      const value = this.ownValue(property);
      const isOwned = property.link === 'owns' && value instanceof Changeable;
      if (value !== this.readLocalValue(property))
        copy.assign(property, isOwned ? value.cloneCurrentValue() : value);
      else if (isOwned) value.passCurrentValues?.(copy.getValue(property) as Changeable);
    }
  }

  /** @internal */
  *held(): Iterable<Changeable> {
    for (const property of this.setProperties()) {
      const value = this.ownValue(property);
      if (property.link !== 'none' && value instanceof Changeable) yield value;
    }
  }

  /** @internal The value when no layer has one: inherited, or the default. */
  unsetValue<Value>(property: Property<Value>): Value {
    for (let node = property.inherits ? this.parent : undefined; node; node = node.parent) {
      const value = node.ownValue(property);
      if (value !== undefined) return value;
    }
    if (!property.createDefault) return property.defaultValue as Value;
    // Making a default on first read does not count as a change.
    const created = property.createDefault();
    if (this.isFrozen && created instanceof Changeable) return created.freeze();
    this.hold(created, property.link);
    // An empty collection counts as a local value, since items are added to it. Other defaults must give way to styles.
    (created instanceof DependencyObject ? this.cell(property) : this.findCell(property))?.adoptDefault(
      created,
    );
    this.slotValues[property.slot] ??= created;
    return created;
  }

  /** @internal Moves the link for change tracking from a property's previous value to its next. */
  exchangeHeld(property: Property, previous: unknown, next: unknown): void {
    if (typeof next === 'object') this.hold(next, property.link);
    if (typeof previous === 'object') this.release(previous, property.link);
  }

  /**
   * @internal Stores a property's new effective value. Every change passes through here, whether it comes from code, a
   * style, a binding or an animation, so a subclass overrides this method to react to changes.
   */
  commitValue(property: Property, value: unknown): void {
    if (property.slot >= 0) this.slotValues[property.slot] = value;
    this.touch(property.affects);
    if (property.inherits) this.contextChanged();
  }

  private ownValue<Value>(property: Property<Value>): Value | undefined {
    const value = property.slot < 0 ? this.findCell(property)?.current : this.slotValues[property.slot];
    return value as Value | undefined;
  }

  /** @internal Sets a local value that has the property's type already. */
  assign(property: Property, value: unknown): void {
    this.checkWritable();
    const cell = property.slot < 0 || property.hasCallbacks ? this.cell(property) : this.findCell(property);
    if (cell?.onAssign) cell.onAssign(value);
    else if (cell) cell.set(ValueLayer.local, value);
    else if (!Object.is(value, this.slotValues[property.slot])) {
      this.exchangeHeld(property, this.slotValues[property.slot], value);
      this.commitValue(property, value);
    }
  }
}
