import { InputError, type Problem } from '../../diagnostics/input-error.js';
import { type Cell, ValueLayer } from '../cell.js';
import type { DependencyObject } from '../dependency-object.js';
import type { Property } from '../property.js';
import { setWarning } from '../warnings.js';
import type { BindingBase, SourceValue } from './binding-base.js';
import { convertByDefault } from './conversions.js';
import { doNothing } from './converters.js';
import { dataContextProperty } from './data-context.js';
import { Missing } from './path-walk.js';
import { applyFormat } from './string-format.js';
import { batch, Watcher } from './watcher.js';

/** One use of a binding, on one property of one object. */
export class BindingExpression {
  private readonly cell: Cell;
  private readonly mode: BindingBase['mode'];
  private readonly watcher = new Watcher((watcher) => this.transfer(watcher));
  private reading: SourceValue | undefined = undefined;
  /** The DataContext that a OneTime binding has read. It reads again only when the DataContext changes. */
  private settledFor: { context: unknown } | undefined = undefined;
  /** The text that the user is typing into the target. */
  private typed: string | undefined = undefined;
  /** The source's value, as the target would show it, at the last transfer. */
  private presented: unknown = undefined;

  /** @internal */
  constructor(
    readonly binding: BindingBase,
    readonly object: DependencyObject,
    readonly property: Property,
    private readonly layer: ValueLayer,
  ) {
    const cell = (this.cell = object.cell(property));
    this.mode = binding.modeFor(property);
    const own = (cell.bindings ??= []);
    own[layer]?.detach();
    own[layer] = this;
    if (layer === ValueLayer.local || !cell.onAssign) cell.onAssign = (value) => assign(cell, value);
    this.watcher.start();
  }

  /** @internal */
  get writesBack(): boolean {
    return this.mode === 'TwoWay' || this.mode === 'OneWayToSource';
  }

  /** Reads the source again. */
  updateTarget(): void {
    this.settledFor = this.typed = undefined;
    this.watcher.start();
  }

  /** Sends the target's value to the source. With UpdateSourceTrigger=Explicit, only this call does so. */
  updateSource(): void {
    const { reading, binding } = this;
    this.endTyping();
    if (!this.writesBack || !reading || (!reading.write && reading.value instanceof Missing)) return;
    const own = this.cell.get(this.layer);
    const value = own === undefined ? this.cell.baseValue : own;
    this.warnOfFailure('back', () => {
      if (!reading.write) throw new InputError('its source is read-only', { wayOut: 'Add Mode=OneWay.' });
      const { targetNullValue } = binding;
      const isNull = targetNullValue !== undefined && Object.is(value, this.fit(targetNullValue));
      reading.write(isNull ? null : value);
    });
  }

  /** Ends the binding and empties its layer. */
  detach(): void {
    const own = this.cell.bindings;
    if (own?.[this.layer] !== this) return;
    own[this.layer] = undefined;
    this.watcher.stop();
    this.warn(undefined);
    this.cell.set(this.layer, undefined);
  }

  /**
   * @internal Offers an assigned value to the binding. Returns true if the binding writes it back and stays attached.
   */
  accept(value: unknown): boolean {
    const isCovered = this.layer !== ValueLayer.local && this.cell.get(ValueLayer.local) !== undefined;
    if (!this.writesBack || value === undefined || isCovered) return false;
    this.endTyping();
    batch(() => {
      this.cell.set(this.layer, value);
      if (this.binding.updateSourceTrigger !== 'Explicit') this.updateSource();
    });
    return true;
  }

  /** @internal Changes the target's value until the source next changes. */
  overwrite(value: unknown): void {
    if (!this.accept(value)) this.cell.set(this.layer, value);
  }

  /**
   * @internal Takes text that the user is typing, and sends it to the source if `updatesSource`. The text stays in
   * the target, exactly as typed, until the source gets a different value or `endTyping` is called.
   */
  enterText(text: string, updatesSource: boolean): void {
    batch(() => {
      this.cell.set(this.layer, text);
      if (updatesSource) this.updateSource();
      this.typed = text;
    });
  }

  /** @internal */
  endTyping(): void {
    this.typed = undefined;
  }

  private transfer(watcher: Watcher): void {
    const context = this.mode === 'OneTime' ? watcher.value(this.object, dataContextProperty) : undefined;
    if (this.settledFor && this.settledFor.context === context) return;
    const previous = this.reading;
    const reading = (this.reading = this.binding.read(this, watcher));
    const { value } = reading;
    if (value instanceof Missing) {
      if (this.typed === undefined || !(previous?.value instanceof Missing)) this.fallBack(value.problem);
    } else if (this.mode === 'OneWayToSource') {
      this.warn(undefined);
      if (!previous?.write || previous.holder !== reading.holder) this.updateSource();
    } else if (value !== doNothing) {
      if (this.mode === 'OneTime') this.settledFor = { context };
      if (!this.warnOfFailure('', () => this.showInTarget(reading))) this.fallBack();
    }
  }

  /** A source is also read again when its neighbours change, which must not replace what the user is typing. */
  private showInTarget(reading: SourceValue): void {
    const [before, presented] = [this.presented, this.present(reading)];
    this.presented = presented;
    // While the user types "1." or "1.50", the number that was written back must not replace the text.
    if (this.typed !== undefined && (presented === before || Number(this.typed) === reading.value)) return;
    this.endTyping();
    this.cell.set(this.layer, presented);
  }

  private present({ value, parts }: SourceValue): unknown {
    const { stringFormat, targetNullValue } = this.binding;
    if (value === null && targetNullValue !== undefined) return this.fit(targetNullValue);
    if (stringFormat !== null && this.property.type.typeName === 'String')
      return this.fit(applyFormat(stringFormat, parts ?? [value]));
    if (parts) throw new InputError('it needs a Converter, or for a text, a StringFormat');
    return this.fit(value);
  }

  /** Uses the FallbackValue or the default. As in WPF, a binding without a value still hides the layers below it. */
  private fallBack(problem?: Problem): void {
    const { fallbackValue } = this.binding;
    const { cell, layer, property } = this;
    if (problem || this.reading?.value instanceof Missing) this.warn(problem);
    if (this.mode === 'OneWayToSource') return;
    try {
      const unset = property.inherits && property !== dataContextProperty ? undefined : property.defaultValue;
      cell.set(layer, fallbackValue === undefined ? unset : this.fit(fallbackValue));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      cell.set(layer, property.defaultValue);
      this.warn({ reason: `its FallbackValue ${error.reason}`, wayOut: error.wayOut });
    }
  }

  private fit(value: unknown): unknown {
    return convertByDefault(value, this.property.type);
  }

  private warnOfFailure(direction: '' | 'back', attempt: () => void): boolean {
    try {
      attempt();
      this.warn(undefined);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.warn({
        reason: direction ? `it cannot write back: ${error.reason}` : error.reason,
        wayOut: error.wayOut,
      });
      return false;
    }
  }

  private warn(problem: Problem | undefined): void {
    warnOfBinding(
      this.object,
      this,
      this.binding,
      `${this.object.typeName}.${this.property.xamlName}`,
      problem,
    );
  }
}

/** Sets a warning about a binding on `object`, or withdraws it if `problem` is undefined. */
export function warnOfBinding(
  object: DependencyObject,
  subject: unknown,
  binding: BindingBase,
  target: string,
  problem: Problem | undefined,
): void {
  const located = problem && {
    reason: `the binding of ${target}${binding.describeSource()} fails: ${problem.reason}`,
    wayOut: problem.wayOut,
    location: binding.location,
  };
  setWarning(object, subject, located);
}

/**
 * Handles an assignment to a bound property. A binding that writes back takes the value; any other local binding ends.
 */
function assign(cell: Cell, value: unknown): void {
  if (cell.strongestBinding?.accept(value)) return;
  batch(() => {
    cell.bindings?.[ValueLayer.local]?.detach();
    cell.set(ValueLayer.local, value);
  });
}

/** The binding in one layer of a property, or else the strongest. */
export function findExpression(
  object: DependencyObject,
  property: Property,
  layer?: ValueLayer,
): BindingExpression | undefined {
  const cell = object.findCell(property);
  return cell && (layer === undefined ? cell.strongestBinding : cell.bindings?.[layer]);
}
