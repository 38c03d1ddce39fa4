import type { DependencyObject } from './dependency-object.js';
import type { Property } from './property.js';

/** Where a value can come from, weakest first. Below them all are inherited values and the default. */
export const Layer = {
  defaultStyle: 0,
  style: 1,
  templateTrigger: 2,
  styleTrigger: 3,
  parentTemplate: 4,
  parentTemplateTrigger: 5,
  local: 6,
  animation: 7,
} as const;
export type Layer = (typeof Layer)[keyof typeof Layer];

/** What fills a cell's animation layer. */
export interface CellAnimation {
  /** Whether any animation has a say in the value just now. */
  readonly isAnimating: boolean;
  /** Whether it has any, even one that has not begun or is over. */
  readonly hasTracks: boolean;
  /** The base value has changed, or the cell has got its first listener. */
  reconsider(): void;
  /** Takes every animation off the property. */
  clear(): void;
}

/** One property of one object, once it has more than a plain local value: layers, listeners or a binding. */
export class Cell<Value = unknown> {
  /** Takes the values that code assigns, in place of the local layer. A binding sets it. */
  onAssign: ((value: Value) => void) | undefined = undefined;
  /** Corrects the strongest layer's value, as a slider's range does. Call `refresh` when its answer may differ. */
  coerce: ((value: Value | undefined) => Value | undefined) | undefined = undefined;
  /** Set while a binding is at work on it. */
  isBound = false;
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
    this.current = this.layers[Layer.local] = local;
  }

  /** The value without animation. */
  get baseValue(): Value {
    const strongest = this.strongestBelow(Layer.animation);
    const value = this.coerce ? this.coerce(strongest) : strongest;
    return value === undefined ? this.object.unsetValue(this.property) : value;
  }

  /** Only a cell that nothing has ever observed may have a Live in its animation layer. */
  get isObserved(): boolean {
    return this.listeners !== undefined;
  }

  get(layer: Layer): Value | undefined {
    return this.layers[layer];
  }

  /** `value` must have the property's type already; undefined empties the layer. */
  set(layer: Layer, value: Value | undefined): void {
    const previous = this.layers[layer];
    if (Object.is(value, previous)) return;
    this.object.exchangeHeld(this.property, previous, value);
    this.layers[layer] = value;
    if (layer !== Layer.animation) this.animation?.reconsider();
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

  /** Keeps a default that was made for this object alone, without calling it a change. */
  adoptDefault(value: Value): void {
    this.layers[Layer.defaultStyle] = value;
    this.current ??= value;
  }

  /** Calls back after the value changes. Returns how to stop. */
  observe(listener: () => void): () => void {
    const isFirst = !this.isObserved;
    const listeners = (this.listeners ??= new Set());
    if (isFirst) this.animation?.reconsider();
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  private strongestBelow(limit: number): Value | undefined {
    for (let layer = limit - 1; layer >= 0; layer--)
      if (this.layers[layer] !== undefined) return this.layers[layer];
    return undefined;
  }
}
