import { Tuple } from '../math/tuple.js';
import type { BindingExpression } from './binding/binding-expression.js';
import type { DependencyObject } from './dependency-object.js';
import type { Property } from './property.js';

/**
 * WPF's order of precedence for a property's value, weakest first. Inherited values and the default are below all of
 * these.
 */
export const ValueLayer = {
  defaultStyle: 0,
  style: 1,
  templateTrigger: 2,
  styleTrigger: 3,
  parentTemplate: 4,
  parentTemplateTrigger: 5,
  local: 6,
  animation: 7,
} as const;
export type ValueLayer = (typeof ValueLayer)[keyof typeof ValueLayer];

/** The animations of a property, which fill its cell's animation layer. */
export interface CellAnimation {
  /** Whether any animation affects the value at present. */
  readonly isAnimating: boolean;
  /** Whether there is any animation, even one that has not begun or is over. */
  readonly hasTracks: boolean;
  /** Recomputes the animated value. The cell calls this when the base value may have changed. */
  reconsider(): void;
  /** Removes every animation from the property. */
  clear(): void;
}

/**
 * The state of one property of one object, once it needs more than a plain value. A cell keeps a value for each layer
 * of precedence, and the property's listeners, bindings and animations.
 */
export class Cell<Value = unknown> {
  /** If set, this function receives the values that code assigns, instead of the local layer. A binding sets it. */
  onAssign: ((value: Value) => void) | undefined = undefined;
  /** Coerces the strongest layer's value, as a slider's range does. Call `refresh` when the result may have changed. */
  coerce: ((value: Value | undefined) => Value | undefined) | undefined = undefined;
  /** The bindings, by layer. Sources refer to bindings weakly, so only this array keeps a binding alive. */
  bindings: (BindingExpression | undefined)[] | undefined = undefined;
  animation: CellAnimation | undefined = undefined;
  /** The strongest layer's value, or undefined if none has one. */
  current: Value | undefined;
  private readonly layers: (Value | undefined)[] = [];
  private listeners: Set<() => void> | undefined = undefined;

  constructor(
    readonly object: DependencyObject,
    readonly property: Property<Value>,
    local: Value | undefined,
  ) {
    this.current = this.layers[ValueLayer.local] = local;
    if (property.hasCallbacks) this.connectCallbacks();
  }

  get strongestBinding(): BindingExpression | undefined {
    return this.bindings?.findLast(Boolean);
  }

  /** The value without animation. */
  get baseValue(): Value {
    const strongest = this.strongestBelow(ValueLayer.animation);
    const value = this.coerce ? this.coerce(strongest) : strongest;
    return value === undefined ? this.object.unsetValue(this.property) : value;
  }

  get isObserved(): boolean {
    return this.listeners !== undefined;
  }

  get(layer: ValueLayer): Value | undefined {
    return this.layers[layer];
  }

  /** Sets one layer. `value` must already have the property's type; undefined empties the layer. */
  set(layer: ValueLayer, value: Value | undefined): void {
    const previous = this.layers[layer];
    if (Object.is(value, previous)) return;
    this.object.exchangeHeld(this.property, previous, value);
    this.layers[layer] = value;
    if (layer !== ValueLayer.animation) this.animation?.reconsider();
    this.refresh();
  }

  /** Works out the current value from the layers. */
  refresh(): void {
    const strongest = this.strongestBelow(this.layers.length);
    const current = this.coerce ? this.coerce(strongest) : strongest;
    if (Object.is(current, this.current)) return;
    this.current = current;
    this.object.commitValue(this.property, current);
    if (this.listeners) for (const listener of [...this.listeners]) listener();
  }

  /** Stores a default that was made for this object alone. This does not count as a change. */
  adoptDefault(value: Value): void {
    this.layers[ValueLayer.defaultStyle] = value;
    this.current ??= value;
  }

  /** Calls back after the value changes. Returns a function that stops the calls. */
  observe(listener: () => void): () => void {
    const listeners = (this.listeners ??= new Set());
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  /** Connects the `coerce` and `changed` callbacks of the property's declaration. */
  private connectCallbacks(): void {
    const { object, property } = this;
    const { options } = property;
    if (options.coerce) {
      this.coerce = (value) => {
        const given = value === undefined ? object.unsetValue(property) : value;
        const coerced = options.coerce?.(object as never, given);
        return Object.is(coerced, given) ? value : property.convert(coerced);
      };
    }
    let reported = this.current ?? property.defaultValue;
    this.observe(() => {
      const [oldValue, newValue] = [reported as Value, object.getValue(property)];
      reported = newValue;
      const isSame = newValue instanceof Tuple ? newValue.equals(oldValue) : Object.is(oldValue, newValue);
      if (!isSame) options.changed?.(object as never, { property, oldValue, newValue });
    });
  }

  private strongestBelow(limit: number): Value | undefined {
    for (let layer = limit - 1; layer >= 0; layer--)
      if (this.layers[layer] !== undefined) return this.layers[layer];
    return undefined;
  }
}
