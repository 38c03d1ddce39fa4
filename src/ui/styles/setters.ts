import { getOrInsert } from '../../math/groups.js';
import { type ActionContext, findNamed } from '../../animation/triggers.js';
import { InputError } from '../../diagnostics/input-error.js';
import type { ValueLayer } from '../../properties/cell.js';
import {
  anything,
  boolean,
  collectionOf,
  declareClass,
  DependencyObject,
  instanceOf,
  nullable,
  type Property,
  property,
  string,
} from '../../properties/index.js';
import { addHandler, type RoutedEventHandler } from '../../properties/routed-events.js';
import { applyValue, isExpression, type MarkupContext } from '../../properties/markup.js';
import { addNamedHandler } from '../../properties/named-handlers.js';
import {
  deferredValue,
  locatedAt,
  type ObjectClass,
  propertyName,
  propertyOf,
  propertyOn,
  valueFor,
} from './deferred-text.js';

/** The base of Setter and EventSetter. */
export abstract class SetterBase extends declareClass(
  'SetterBase',
  DependencyObject,
  {},
  { abstract: true },
) {}

/** Gives a property a value, a binding or a dynamic resource. */
export class Setter extends declareClass(
  'Setter',
  SetterBase,
  {
    property: property(propertyName, null),
    value: property(deferredValue, undefined, { link: 'shows', keepsExpressions: true }),
    /** In a template's trigger, the named part to change. */
    targetName: property(nullable(string), null),
  },
  { content: 'value', positional: ['property', 'value', 'targetName'], affects: 'nothing' },
) {
  /** @internal True if a lenient reader skipped the setter's property or value. Such a setter does nothing. */
  isIncomplete = false;

  /** @internal */
  onValueLeftOut(): void {
    this.isIncomplete = true;
  }

  /** Throws the error that applying the setter to the class `owner` would throw later. */
  check(owner: ObjectClass | undefined): void {
    if (this.targetName !== null || this.isIncomplete) return;
    locatedAt(this, () => {
      const target = propertyOf(owner, this.property, this);
      target?.checkSettable();
      if (target?.name === 'style')
        throw new InputError('a Setter cannot set the Style of its own element', { wayOut: 'Use BasedOn.' });
      const value = target && valueFor(this.value, target);
      if (value !== undefined && !isExpression(value)) target?.convert(value);
    });
  }
}

/** Gives each element of a style a handler: a method of the code-behind, or a function in the scene's `handlers`. */
export class EventSetter extends declareClass(
  'EventSetter',
  SetterBase,
  {
    event: property(anything, null),
    handler: property(anything, null),
    handledEventsToo: property(boolean, false),
  },
  { affects: 'nothing' },
) {
  private method: RoutedEventHandler | undefined = undefined;

  /** @internal */
  endInit(context: MarkupContext): void {
    this.method = context.findHandler(String(this.handler));
  }

  /** Adds the handler to an element. Returns a function that removes it. */
  applyTo(element: DependencyObject): () => void {
    if (this.method) return addHandler(element, String(this.event), this.method, this.handledEventsToo);
    return addNamedHandler(element, String(this.event), this.handler, this.handledEventsToo);
  }
}

export class SetterBaseCollection extends collectionOf(
  'SetterBaseCollection',
  instanceOf(SetterBase),
  'nothing',
) {}

/** The setters that are currently applied to one element. If several set the same property, the last setter wins. */
export class AppliedSetters {
  private applied = new Map<DependencyObject, Map<Property, { setter: Setter; undo: () => void }>>();

  constructor(
    private readonly context: ActionContext,
    private readonly layers: { readonly own: ValueLayer; readonly parts: ValueLayer },
  ) {}

  /** Replaces the applied setters. A setter that is already applied is not applied again. */
  update(setters: Iterable<SetterBase>): void {
    const wanted = this.winners(setters);
    for (const [target, own] of this.applied) {
      for (const [property, { setter, undo }] of own) {
        if (wanted.get(target)?.get(property) === setter) continue;
        own.delete(property);
        undo();
      }
    }
    for (const [target, winners] of wanted) {
      const own = getOrInsert(this.applied, target, () => new Map());
      for (const [property, setter] of winners) {
        if (own.has(property)) continue;
        const layer = setter.targetName === null ? this.layers.own : this.layers.parts;
        const undo = locatedAt(setter, () =>
          applyValue(target, property, layer, valueFor(setter.value, property)),
        );
        own.set(property, { setter, undo });
      }
    }
  }

  private winners(setters: Iterable<SetterBase>): Map<DependencyObject, Map<Property, Setter>> {
    const winners = new Map<DependencyObject, Map<Property, Setter>>();
    for (const setter of setters) {
      if (!(setter instanceof Setter) || setter.isIncomplete || setter.value === undefined) continue;
      const { targetName } = setter;
      const target = targetName === null ? this.context.element : findNamed(targetName, this.context, setter);
      const property = locatedAt(setter, () => propertyOn(target, setter.property, setter));
      if (property) getOrInsert(winners, target, () => new Map()).set(property, setter);
    }
    return winners;
  }
}
